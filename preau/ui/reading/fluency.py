"""The parts of the fluency page."""

import datetime
import hashlib
import secrets
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from engine.errors import RefusalError
from engine.progress import queries
from engine.reading import fluency, library
from engine.reading.fluency import FluencyScore
from engine.reading.progression import MAX_GOAL, Progression
from engine.store import readings
from engine.store.open_text import OpenText
from preau.ui import components, notices, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.reading import my_texts, training

_KEY = "fluency"
_TEXT_ASKED_FOR = "fluency-text-asked-for"
_LISTS = ("A", "B", "C")
_LATEST_SCORES = 100
_NUMBER_COLUMNS = ("read", "mistakes", "seconds")


class Material(NamedTuple):
    kind: str
    title: str
    lines: list[list[str]]

    @property
    def words(self) -> list[str]:
        return [word for line in self.lines for word in line]

    @property
    def subject(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:12]


def material(method: Progression, children: dict[int, str]) -> Material:
    """What is to be read. A list stays the same until the class's marker moves, so that paper and screen agree."""
    kind = widgets.one_of(
        t("fluency.what"),
        fluency.KINDS,
        "word",
        lambda name: t(f"fluency.{name}"),
        key="fluency-kind",
        label_visibility="collapsed",
    )
    if kind != "text":
        letter = widgets.one_of(
            t("fluency.list"),
            _LISTS,
            "A",
            lambda name: t("fluency.nth_list", letter=name),
            key="fluency-list",
            label_visibility="collapsed",
        )
        title = t("fluency.list_title", kind=t(f"fluency.{kind}"), label=method.week, letter=letter)
        items = fluency.listed(kind, method.of_the_week, method.knowledge, _LISTS.index(letter))
        return Material(kind, title, fluency.list_lines(items))
    return _text(method, children)


def _newest_to_the_class(stories: list[library.Text], children: dict[int, str]) -> str:
    """Today's readings do not count, so that a reload halfway through the class finds the same text."""
    yesterday = datetime.date.today() - datetime.timedelta(days=1)
    met = [readings.texts_met(session.store().database, child, yesterday) for child in children]
    return min((story.title for story in stories), key=lambda title: sum(title in own for own in met), default="")


def _text(method: Progression, children: dict[int, str]) -> Material:
    """One of her own texts, or of Préau's that the class can read. The one open on the Textes page comes first."""
    store = session.store()
    last = OpenText.last(store).name
    own = store.texts.all()
    texts = {
        f"own/{name}": library.Text(own[name].title or name, own[name].body)
        for name in sorted(own, key=lambda name: (name != last, name.casefold()))
    }
    labels = {f"own/{name}": t("fluency.own_text", name=name) for name in own}
    stories = library.latest_first(library.readable_texts(method.knowledge))
    for story in stories:
        texts[story.title] = story
        labels[story.title] = my_texts.story_label(story)
    if not texts:
        return Material("text", "", [])
    usual = f"own/{last}" if last else _newest_to_the_class(stories, children)
    chosen = widgets.pick(
        t("fluency.text"),
        list(texts),
        st.session_state.get(_TEXT_ASKED_FOR, usual),
        labels.__getitem__,
        key=f"fluency-text-{widgets.edition(_TEXT_ASKED_FOR)}",
        label_visibility="collapsed",
        width=280,
    )
    return Material("text", texts[chosen].title, fluency.text_lines(texts[chosen].body))


def _pdf(to_read: Material, page_language: str) -> bytes:
    from engine.printing.fluency_sheets import fluency_sheets

    return fluency_sheets(to_read.title, to_read.lines, to_read.kind != "text", page_language)


def download(to_read: Material) -> None:
    widgets.download(t("fluency.print"), partial(_pdf, to_read, language()), f"{to_read.title}.pdf")


def timed(children: dict[int, str], to_read: Material, method: Progression) -> None:
    database = session.store().database
    today = datetime.date.today()
    shown: dict[str, Material] = st.session_state.setdefault("fluency-shown", {})
    shown[to_read.subject] = to_read
    asked_for = ""
    for event in components.events(_KEY):
        if "text" in event:
            asked_for = event["text"]
            continue
        with notices.refusals():
            if (timed_on := shown.get(event["subject"])) is None:
                raise RefusalError("stale")
            result = fluency.marked(
                timed_on.kind, timed_on.title, timed_on.words, int(event["read"]), event["mistakes"], event["seconds"]
            )
            readings.keep(database, event["id"], int(event["child"]), today, result)
    if asked_for:
        st.session_state[_TEXT_ASKED_FOR] = asked_for
        widgets.start_afresh(_TEXT_ASKED_FOR)
        st.rerun()
    rereading = training.rereading(list(children), to_read.title, method.knowledge) if to_read.kind == "text" else {}
    scores_of_today = {
        score.child: score.score
        for score in queries.fluency(database, list(children), today)
        if (score.day, score.kind) == (today, to_read.kind)
    }
    view = {
        "subject": to_read.subject,
        "lines": to_read.lines,
        "isAList": to_read.kind != "text",
        "seconds": fluency.SECONDS,
        "minSeconds": fluency.MIN_SECONDS,
        "children": [
            {"id": child, "name": name, "score": scores_of_today.get(child), "rereading": rereading.get(child)}
            for child, name in children.items()
        ],
    }
    components.interactive("reading/fluency", view, _KEY, "timing")


def _paper_grid(form: str, children: dict[int, str]) -> dict[int, list[Any]]:
    """What is typed for each child: the words read, the mistakes, the seconds and the missed words, or None."""
    edition = widgets.edition(form)
    draft: dict[int, list[Any]] = st.session_state.setdefault(f"{form}-draft-{edition}", {})
    columns = (*_NUMBER_COLUMNS, "missed")
    rows = pd.DataFrame(
        [draft.get(child, [None] * len(columns)) for child in children],
        pd.Index(children.values(), name=t("progress.child")),
        columns,
    )
    rows = rows.astype(dict.fromkeys(_NUMBER_COLUMNS, "float") | {"missed": "string"})
    # No column has a maximum, since the grid would silently put it in place of a higher number.
    config = {
        name: st.column_config.NumberColumn(t(f"fluency.{name}"), min_value=0, step=1) for name in _NUMBER_COLUMNS
    }
    config["missed"] = st.column_config.TextColumn(t("fluency.missed"), max_chars=300)
    subject = (edition, language(), tuple(children.items()))
    typed = widgets.grid(
        form, subject, rows, column_config=config, disabled=["_index"], placeholder="", alt=t("fluency.paper")
    )
    cells = typed.astype(object).where(typed.notna(), None).to_numpy().tolist()
    draft.update(zip(children, cells, strict=True))
    return {child: draft[child] for child in children}


def _paper_scores(cells: dict[int, list[Any]], children: dict[int, str], to_read: Material) -> dict[int, FluencyScore]:
    scores = {}
    for child, (count, mistakes, seconds, missed) in cells.items():
        if count is None:
            if mistakes or seconds or missed:
                raise RefusalError("no_count", name=children[child])
            continue
        try:
            scores[child] = fluency.from_paper(to_read.kind, to_read.title, int(count), mistakes, seconds, missed)
        except RefusalError as refusal:
            raise RefusalError("bad_paper_score", name=children[child], reason=refusal.phrase) from None
    if not scores:
        raise RefusalError("no_scores")
    return scores


def from_paper(class_id: int, children: dict[int, str], to_read: Material) -> None:
    database = session.store().database
    form = f"paper-scores-{class_id}"
    st.caption(markdown_safe(t("fluency.paper_help", title=to_read.title)))
    if to_read.kind == "text":
        training.warn_of_paper_readings(children, to_read.title)
    cells = _paper_grid(form, children)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        today = datetime.date.today()
        day = st.date_input(
            t("fluency.day"),
            today,
            max_value=today,
            format="DD/MM/YYYY",
            key=f"{form}-day",
            width=170,
            persist_state="session",
        )
        save = st.button(t("fluency.save_scores"), type="primary", icon=":material/save:")
    if not save:
        return
    with notices.refusals():
        scores = _paper_scores(cells, children, to_read)
        with database.transaction():
            trained = sum(
                readings.keep(database, secrets.token_hex(8), child, day, score) for child, score in scores.items()
            )
        widgets.start_afresh(form)
        counts = {"fluency.saved": len(scores) - trained, "training.saved": trained}
        notices.done(" ".join(t(key, n=count) for key, count in counts.items() if count))


def goal_and_latest_scores(class_id: int, children: dict[int, str], method: Progression) -> None:
    """The latest scores, to take one back, and the class's goal."""
    store = session.store()
    latest = {
        score.id: score for score in reversed(queries.fluency(store.database, list(children), None)[-_LATEST_SCORES:])
    }
    labels = {"": t("common.choose")} | {
        key: f"{score.day:%d/%m/%Y} · {children[score.child]} · {score.title} · {score.score}"
        for key, score in latest.items()
    }
    labels |= training.latest(children, _LATEST_SCORES)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = f"fluency-goal-{class_id}-{method.goal}"
        goal = st.number_input(t("fluency.goal"), 1, MAX_GOAL, method.goal, key=key, width=260)
        if goal != method.goal:
            store.keep_progression(class_id, replace(method, goal=goal))
        chosen = widgets.pick(
            t("fluency.wrong_score"), list(labels), "", labels.__getitem__, key=f"fluency-kept-{len(labels)}"
        )
        if chosen and widgets.confirmed_delete(t("fluency.delete_warning"), "score"):
            store.games.delete(chosen)
            notices.done(t("common.deleted"))
