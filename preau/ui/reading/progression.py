"""Where a class stands in its reading method."""

import re
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.errors import RefusalError
from engine.phonics import spelling_lessons, typed_text
from engine.reading import thin_weeks
from engine.reading.progression import MOST_IN_A_WEEK, PERIODS, Progression
from engine.store import order_changes
from preau.ui import components, notices, session, widgets
from preau.ui.language import markdown_safe, t

_KEY = "spellings"
_MOST_SIGHT_WORDS = 500


def pick_class() -> int | None:
    """None while there is no class."""
    return widgets.pick_class(label_visibility="collapsed", width=170) if session.store().classes.all() else None


def _reordered(before: Progression, event: components.Event) -> Progression:
    if event["do"] == "join":
        return before.joined_to(event["label"], event["other"])
    if event["do"] == "split":
        return before.split_at(event["label"])
    if event["do"] == "together":
        return before.no_longer_apart(event["label"])
    return before.moved(event["label"], event["before"], int(event["period"]))


def current(class_id: int | None, of_the_second_group: bool = False) -> Progression:
    """The class's progression, with what was just clicked. Call it before `spellings` draws that."""
    store = session.store()
    for event in components.events(f"{_KEY}-{class_id}"):
        before = store.progression(class_id)
        with notices.refusals():
            if event["do"] == "undo":
                undo(class_id)
            elif event["do"] == "redo":
                redo(class_id)
            elif event["do"] != "here":
                order_changes.keep(store, class_id, _reordered(before, event))
                offer_undo(class_id)
            else:
                move_to = before.with_the_second_group_at if of_the_second_group else before.at
                store.keep_progression(class_id, move_to(event["label"]))
                # Here, an undo would seem to be about the change of week.
                _offer(class_id)
    notices.show_done()
    kept = store.progression(class_id)
    return kept.of_the_second_group if of_the_second_group else kept


def _offer(class_id: int | None, *ways_back: str) -> None:
    """Beside the spellings, until the week changes or the page is reloaded. The order's window always has them."""
    st.session_state[f"ways-back-{class_id}"] = ways_back


def offer_undo(class_id: int | None) -> None:
    _offer(class_id, "undo")


def undo(class_id: int | None) -> None:
    order_changes.undo(session.store(), class_id)
    _offer(class_id, "undo", "redo")
    notices.later(t("order.undone"))


def redo(class_id: int | None) -> None:
    order_changes.redo(session.store(), class_id)
    offer_undo(class_id)
    notices.later(t("order.redone"))


def spellings(class_id: int | None, progression: Progression, has_a_heading: bool = False) -> None:
    """The heading gives the week, and the way to the next."""
    ways_back = st.session_state.get(f"ways-back-{class_id}", ())
    view = {
        "periods": [{"period": period, "title": t("method.period", n=period)} for period in PERIODS],
        "weeks": [week._asdict() for week in progression.weeks],
        "now": progression.week_index,
        "finer": spelling_lessons.finer(),
        "mostInAWeek": MOST_IN_A_WEEK,
        "hasAHeading": has_a_heading,
        "canUndo": "undo" in ways_back and order_changes.can_undo(session.store(), class_id),
        "canRedo": "redo" in ways_back and order_changes.can_redo(session.store(), class_id),
    }
    components.interactive("reading/spellings", view, f"{_KEY}-{class_id}", "method")


def warn_if_thin(class_id: int | None, progression: Progression) -> None:
    if not (thin := thin_weeks.of(progression.of_the_week, progression.knowledge)):
        return
    if not (thin.words or thin.sentences or thin.sight_words):
        st.caption(markdown_safe(t("order.nothing_to_read", label=thin.spellings)))
        return
    words = t("order.thin", label=thin.spellings, words=thin.words, sentences=thin.sentences)
    if not thin.sight_words:
        st.caption(markdown_safe(f"{words} {t('order.no_help')}"))
        return
    helping = t("order.would_help", words=thin.sight_words, n=len(thin.sight_words), more=thin.more_sentences)
    left, right = st.columns([3, 1], gap="xsmall", vertical_alignment="center")
    left.caption(markdown_safe(f"{words} {helping}"))
    label = t("order.add_sight_words", n=len(thin.sight_words))
    key = f"add-{class_id}-{'-'.join(thin.sight_words)}"
    right.button(label, key, on_click=add_sight_word, args=(class_id, *thin.sight_words), width="stretch")


def add_sight_word(class_id: int | None, *words: str) -> None:
    store = session.store()
    before = store.progression(class_id)
    store.keep_progression(class_id, replace(before, sight_words=tuple(dict.fromkeys((*before.sight_words, *words)))))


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
    if switches != before:
        changes: dict[str, Any] = switches
        store.keep_progression(class_id, replace(store.progression(class_id), **changes))
        st.rerun()
