"""Reading a text again. Its gains are shown apart from the scores."""

import datetime
from typing import TypedDict

import streamlit as st

from engine.reading import fluency, library
from engine.reading.decodable import Knowledge
from engine.store import readings
from preau.ui import session, widgets
from preau.ui.language import markdown_safe, t


class Rereading(TypedDict):
    """The pace of the child's first reading and of today's training, and a text that would give a score."""

    first: int | None
    today: int | None
    gain: int | None
    newText: str


def rereading(children: list[int], title: str, known: Knowledge) -> dict[int, Rereading]:
    """For each of these children to whom the text is not new."""
    database = session.store().database
    today = datetime.date.today()
    stories = library.latest_first(library.readable_texts(known))
    earlier = fluency.by_child_and_title(readings.of_texts(database, children))
    found = {}
    for child in children:
        met = readings.texts_met(database, child, today)
        if title not in met:
            continue
        own = earlier.get((child, title), [])
        has_trained_today = bool(own) and own[-1].is_training and own[-1].day == today
        found[child] = Rereading(
            first=own[0].pace if own else None,
            today=own[-1].pace if has_trained_today else None,
            gain=fluency.gain(own) if has_trained_today else None,
            newText=next((story.title for story in stories if story.title not in met), ""),
        )
    return found


def warn_of_paper_readings(children: dict[int, str], title: str) -> None:
    database = session.store().database
    today = datetime.date.today()
    if names := [name for child, name in children.items() if title in readings.texts_met(database, child, today)]:
        st.caption(markdown_safe(t("training.on_paper", names=names)))


def gains(children: dict[int, str]) -> None:
    """A row for each child and each text that they have trained on, the latest first."""
    grouped = fluency.by_child_and_title(readings.of_texts(session.store().database, list(children)))
    trained = [own for own in grouped.values() if any(reading.is_training for reading in own)]
    if not trained:
        return
    titles = ("progress.child", "fluency.text", "training.paces", "training.gain", "training.last_day")
    rows = [[t(title) for title in titles]]
    for own in sorted(trained, key=lambda own: own[-1].day, reverse=True):
        last = own[-1]
        gain = fluency.gain(own)
        paces = " → ".join(str(reading.pace) for reading in own)
        rows.append([children[last.child], last.title, paces, "" if gain is None else f"{gain:+}", f"{last.day:%d/%m}"])
    with st.expander(t("training.title"), icon=":material/trending_up:"):
        st.caption(t("training.help"))
        widgets.table(rows, "training-gains")


def latest(children: dict[int, str], limit: int) -> dict[str, str]:
    """By id, as the list of readings to delete words them."""
    trained = [one for one in readings.of_texts(session.store().database, list(children)) if one.is_training]
    return {
        one.id: f"{one.day:%d/%m/%Y} · {children[one.child]} · {one.title} · {one.pace} ({t('training.label')})"
        for one in reversed(trained[-limit:])
    }
