"""The whole order at once: pasting a method's, setting the pace, and going back."""

import streamlit as st

from engine.phonics import spelling_lessons
from engine.reading import pasted_order
from engine.reading.pasted_order import Remark, Understood
from engine.reading.progression import MOST_IN_A_WEEK, PACES, Progression
from engine.store import order_changes
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.reading import progression

_HEIGHT = 250


def _apply(class_id: int | None, changed: Progression, message: str) -> None:
    order_changes.keep(session.store(), class_id, changed)
    progression.offer_undo(class_id)
    notices.done(message)


def _remarks(remarks: list[Remark]) -> list[str]:
    return [t("order.on_line", text=remark.text, n=remark.line) for remark in remarks]


def _weeks(understood: Understood) -> None:
    rows: list[list[object]] = [[t("order.week"), t("order.period"), t("order.spellings")]]
    rows += [[number, week.period, ", ".join(week.spellings)] for number, week in enumerate(understood.named, 1)]
    with st.container(height=_HEIGHT, border=False):
        widgets.table(rows, "pasted-weeks")


def _what_is_left(understood: Understood) -> None:
    if understood.not_understood:
        st.warning(markdown_safe(t("order.not_understood", items=_remarks(understood.not_understood))))
    notes = []
    if understood.repeated:
        notes.append(t("order.repeated", items=_remarks(understood.repeated)))
    if understood.spread_out:
        notes.append(t("order.spread_out", lines=understood.spread_out, limit=MOST_IN_A_WEEK))
    if understood.named and not understood.has_periods:
        notes.append(t("order.no_periods"))
    if understood.named and understood.unnamed:
        labels = " · ".join(week.spellings[0] for week in understood.unnamed)
        notes.append(t("order.unnamed", n=len(understood.unnamed), labels=labels))
    placed = {label for week in understood.named for label in week.spellings}
    covered = [
        t("order.with", label=label, other=within)
        for label, within in spelling_lessons.finer().items()
        if label not in placed
    ]
    if understood.named and covered:
        notes.append(t("order.covered", items=covered))
    st.caption("  \n".join(map(markdown_safe, notes)))


def _paste(class_id: int | None, kept: Progression) -> None:
    left, right = st.columns(2)
    form = f"pasted-order-{class_id}"
    with left:
        key = f"{form}-{widgets.edition(form)}"
        text = widgets.lines(t("order.paste"), "", key, height=_HEIGHT + 28, placeholder=t("order.example"))
    if not text.strip():
        right.caption(t("order.paste_help"))
        return
    with notices.refusals():
        understood = pasted_order.read(text)
        with right.container(gap="xsmall"):
            if understood.named:
                count = sum(len(week.spellings) for week in understood.named)
                st.markdown(t("order.understood", n=count, weeks=len(understood.named)))
                _weeks(understood)
            else:
                st.info(t("order.nothing_understood"))
        _what_is_left(understood)
        if not understood.named:
            return
        changed = kept.following(understood.weeks)
        with st.container(horizontal=True, vertical_alignment="center"):
            is_confirmed = st.button(t("order.apply"), type="primary", icon=":material/check:")
            st.caption(markdown_safe(t("order.will_be", label=changed.of_the_week)))
        if is_confirmed:
            widgets.start_afresh(form)
            _apply(class_id, changed, t("order.applied"))


def _pace(class_id: int | None, kept: Progression) -> None:
    st.write(t("order.pace_help"))
    with st.container(horizontal=True):
        for count in PACES:
            if st.button(t("order.pace", n=count)):
                _apply(class_id, kept.at_a_pace_of(count), t("order.applied"))


def _go_back(class_id: int | None, kept: Progression) -> None:
    store = session.store()
    with st.container(horizontal=True):
        if st.button(t("order.undo"), icon=":material/undo:", disabled=not order_changes.can_undo(store, class_id)):
            progression.undo(class_id)
            st.rerun()
        if st.button(t("method.redo"), icon=":material/redo:", disabled=not order_changes.can_redo(store, class_id)):
            progression.redo(class_id)
            st.rerun()
        is_asked = st.button(t("method.reset"), disabled=kept == kept.in_the_usual_order())
    if is_asked or st.session_state.get("confirm-usual-order"):
        st.warning(t("order.reset_question"))
        with st.container(horizontal=True):
            if st.button(t("order.reset_yes"), "confirm-usual-order", type="primary"):
                _apply(class_id, kept.in_the_usual_order(), t("order.is_reset"))
            st.button(t("order.reset_no"))


def _tabs(class_id: int | None) -> None:
    kept = session.store().progression(class_id)
    shows = {"order.paste_tab": _paste, "order.pace_tab": _pace, "order.back_tab": _go_back}
    shows[widgets.tabs(list(shows), "order-tab")](class_id, kept)


def button(class_id: int | None) -> None:
    if st.button(t("order.title"), icon=":material/content_paste:"):
        st.dialog(t("order.title"), width="large")(_tabs)(class_id)
