"""Where a class stands in its reading method."""

import re
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.errors import RefusalError
from engine.phonics import typed_text
from engine.reading.progression import PERIODS, Progression
from preau.ui import components, notices, session, widgets
from preau.ui.language import t

_KEY = "spellings"
_MOST_SIGHT_WORDS = 500


def pick_class() -> int | None:
    """None while there is no class."""
    return widgets.pick_class(label_visibility="collapsed", width=170) if session.store().classes.all() else None


def current(class_id: int | None) -> Progression:
    """The class's progression, with what was just clicked. Call it before `spellings` draws that."""
    store = session.store()
    for event in components.events(f"{_KEY}-{class_id}"):
        before = store.progression(class_id)
        if event["do"] == "here":
            after = before.at(event["label"])
        else:
            after = before.moved(event["label"], event["before"], int(event["period"]))
        store.keep_progression(class_id, after)
    return store.progression(class_id)


def spellings(class_id: int | None, progression: Progression) -> None:
    order = progression.by_period
    periods = [
        {
            "period": period,
            "title": t("method.period", n=period),
            "labels": [label for label in order if order[label] == period],
        }
        for period in PERIODS
    ]
    components.interactive(
        "reading/spellings", {"periods": periods, "taught": progression.taught}, f"{_KEY}-{class_id}", "method"
    )


def add_sight_word(class_id: int | None, word: str) -> None:
    store = session.store()
    before = store.progression(class_id)
    store.keep_progression(class_id, replace(before, sight_words=tuple(dict.fromkeys((*before.sight_words, word)))))


def options(class_id: int | None, progression: Progression) -> None:
    """The sight words and the other options, each saved as it is changed."""
    store = session.store()

    def keep_words(key: str) -> None:
        words = tuple(dict.fromkeys(filter(None, map(typed_text.tidy, re.split(r"[\s,;]+", st.session_state[key])))))
        with notices.refusals():
            if len(words) > _MOST_SIGHT_WORDS:
                raise RefusalError("too_many_words", limit=_MOST_SIGHT_WORDS)
            store.keep_progression(class_id, replace(store.progression(class_id), sight_words=words))
            st.session_state[f"{key}-saved"] = words

    # The field starts afresh only when the words were changed elsewhere.
    form = f"sight-words-{class_id}"
    key = f"{form}-{widgets.edition(form)}"
    if st.session_state.setdefault(f"{key}-saved", progression.sight_words) != progression.sight_words:
        widgets.start_afresh(form)
        key = f"{form}-{widgets.edition(form)}"
    words = ", ".join(progression.sight_words)
    st.text_area(t("method.sight_words"), words, 70, 10_000, key, on_change=keep_words, args=[key])
    with st.container(horizontal=True, vertical_alignment="center"):
        before = {name: getattr(progression, name) for name in ("doubles", "splits_doubles", "marks_liaisons")}
        switches = {name: st.toggle(t(f"method.{name}"), on, f"{name}-{class_id}-{on}") for name, on in before.items()}
        reset = st.button(t("method.reset"), type="tertiary") if progression.periods else False
    if reset or switches != before:
        changes: dict[str, Any] = {**switches, "periods": {} if reset else progression.periods}
        store.keep_progression(class_id, replace(store.progression(class_id), **changes))
        st.rerun()
