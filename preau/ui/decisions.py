"""Texts on which the user has the last word: those that lost a conflict, and those that may name an erased child.

What concerns a patient is shown on the patients' page alone.
"""

import streamlit as st

from engine.store import subjects
from engine.store.erasing import mentions
from engine.store.erasing.mentions import Mention
from engine.store.erasing.traces import blanked
from engine.store.exchange import conflicts, entries
from engine.store.exchange.conflicts import Conflict
from engine.store.exchange.entries import Entry
from preau.ui import notices, session
from preau.ui.language import markdown_safe, say, t
from preau.ui.therapy import lock

# The next ones come as these are dealt with.
_SHOWN = 5


def _heading(entry: Entry, field: str) -> None:
    field_name = t("restore.detail_only", detail=entries.field_name(field))
    st.markdown(f"**{markdown_safe(say(entry.label))}** · {markdown_safe(field_name)}")


def _conflict(conflict: Conflict) -> None:
    store = session.store()
    entry = conflict.entry
    key = f"conflict-{conflict.id}"
    with st.container(border=True, key=f"card-{key}", gap="xsmall"):
        _heading(entry, conflict.field)
        left, right = st.columns(2)
        for column, side, value in ((left, "current", conflict.current), (right, "lost", conflict.lost)):
            column.caption(t(f"decide.{side}"))
            column.text(
                t("restore.blank") if value is None else t("restore.as_it_is", text=entry.worded(conflict.field, value))
            )
        is_dismissed = left.button(t("decide.dismiss"), key=f"{key}-dismiss")
        taking = "decide.keep_both" if conflicts.keeps_both(conflict) else "decide.take_back"
        is_taken = right.button(t(taking), key=f"{key}-take")
        with notices.refusals():
            if is_taken:
                conflicts.take_back(store, conflict)
                notices.done(t("common.saved"))
            if is_dismissed:
                conflicts.dismiss(store, conflict.id)
                notices.done(t("common.saved"))


def _highlighted(mention: Mention) -> str:
    text = mention.place.text
    pieces = []
    done = 0
    for start, end in mention.spans:
        pieces += [markdown_safe(text[done:start]), f":red-background[**{markdown_safe(text[start:end])}**]"]
        done = end
    return " ".join("".join([*pieces, markdown_safe(text[done:])]).split())


def _mention(mention: Mention, entry: Entry) -> None:
    store = session.store()
    text = mention.place.text
    key = f"mention-{mention.place.subject}-{mention.place.field}-{mention.digest}"
    decided = None
    with st.container(border=True, key=f"card-{key}", gap="xsmall"):
        _heading(entry, mention.place.field)
        st.markdown(_highlighted(mention))
        if not mention.spans:
            st.caption(t("decide.changed_since"))
        with st.container(horizontal=True):
            if st.button(t("decide.remove_name" if mention.spans else "decide.update_copies"), key=f"{key}-remove"):
                decided = blanked(text, mention.spans)
            if mention.spans:
                with st.popover(t("decide.edit"), key=f"{key}-edit"), st.form(f"{key}-form", border=False, width=480):
                    typed = st.text_area(t("decide.edit"), text, label_visibility="collapsed")
                    if st.form_submit_button(t("common.save"), type="primary"):
                        decided = typed
                if st.button(t("decide.leave"), key=f"{key}-leave"):
                    decided = text
        if decided is not None:
            with notices.refusals():
                mentions.decide(store, store.copies, mention, decided)
                notices.done(t("common.saved"))


def _pending_mentions(lost: list[Conflict]) -> list[tuple[Mention, Entry]]:
    store = session.store()
    pending = mentions.pending(store)
    found = entries.by_subject(store, {mention.place.subject for mention in pending})
    found |= {subjects.conflict(conflict.id): conflict.entry for conflict in lost}
    return [(mention, found[mention.place.subject]) for mention in pending if mention.place.subject in found]


def show(of_patients: bool) -> None:
    if of_patients:
        lock.require_open()
    every_conflict = conflicts.pending(session.store())
    every_mention = _pending_mentions(every_conflict)
    lost = [conflict for conflict in every_conflict if conflict.entry.is_private == of_patients]
    naming = [(mention, entry) for mention, entry in every_mention if entry.is_private == of_patients]
    if naming:
        st.warning(t("decide.mentions", n=len(naming)), icon=":material/person_search:")
    for mention, entry in naming[:_SHOWN]:
        _mention(mention, entry)
    if lost:
        st.warning(t("decide.conflicts", n=len(lost)), icon=":material/compare_arrows:")
    for conflict in lost[:_SHOWN]:
        _conflict(conflict)
    others = len(every_conflict) + len(every_mention) - len(lost) - len(naming)
    if others and not of_patients and lock.is_open():
        st.page_link("pages/visit.py", label=t("decide.for_patients", n=others), icon=":material/record_voice_over:")
