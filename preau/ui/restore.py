"""Restoring a backup: what it would do, the user's choices, what it did, and undoing it."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from engine.store.exchange import restoring, undoing
from engine.store.exchange.report import Offer, Report
from engine.store.exchange.unpacking import Unpacked
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, say, t
from preau.ui.therapy import lock

_LISTED = 1000
# Past this many, a drop-down list takes the place of tick boxes.
_TICK_BOXES = 12
# A longer list scrolls.
_ROWS_WITHOUT_SCROLLING = 6
_ACTION_ORDER = ("conflict", "replaced", "merged", "deleted", "added")


@dataclass
class _Pending:
    name: str
    backup: Unpacked
    report: Report
    is_password_given: bool = False

    @property
    def hides_patients(self) -> bool:
        """The backup's own lock guards them until it is here."""
        return self.report.lock == "adopted" and not self.is_password_given


def propose(name: str, backup: Unpacked) -> None:
    lock.require_open()
    _drop()
    st.session_state["restore-pending"] = _Pending(name, backup, restoring.preview(session.store(), backup))
    st.rerun()


def _drop() -> None:
    if pending := st.session_state.pop("restore-pending", None):
        pending.backup.close()
    widgets.start_afresh("restore")


def apply(backup: Unpacked, repeated: Sequence[Offer] = (), wanted_back: Sequence[Offer] = ()) -> None:
    lock.require_open()
    store = session.store()
    try:
        st.session_state["restored"] = restoring.apply(store, store.copies, backup, repeated, wanted_back)
    finally:
        store.catch_up()
    st.session_state["restore-erased"] = any(offer.is_of_children for offer in repeated)
    _drop()
    st.rerun()


def _offer_to_show_patients(pending: _Pending) -> None:
    report = pending.report
    hidden = [line for line in report.lines if line.private]
    hidden_deletions = [offer for offer in (*report.deleted_there, *report.deleted_here) if offer.private]
    if not (hidden or hidden_deletions):
        return
    st.markdown(t("restore.hidden", n=len(hidden) + len(hidden_deletions)))
    if hidden_deletions:
        st.warning(t("restore.hidden_deletions", n=len(hidden_deletions)), icon=":material/warning:")
    if lock.password_given(pending.backup.store.lock, "unlock-backup"):
        pending.is_password_given = True
        st.rerun()


def _lines(report: Report, hiding: bool, key: str) -> None:
    lines = sorted(
        (line for line in report.lines if not (hiding and line.private)),
        key=lambda line: _ACTION_ORDER.index(line.action),
    )
    rows = [
        [t(f"restore.{line.action}"), _capitalised(say(line.what)), t("restore.detail_only", detail=line.detail)]
        for line in lines[:_LISTED]
    ]
    if rows:
        with st.container(height=260 if len(rows) > _ROWS_WITHOUT_SCROLLING else "content", border=False):
            widgets.table([[t("restore.action"), t("restore.what"), t("restore.detail")], *rows], key)
    if len(lines) > _LISTED:
        st.caption(t("restore.more", n=len(lines) - _LISTED))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _warnings(report: Report) -> None:
    for name in report.left_out[:_TICK_BOXES]:
        st.warning(markdown_safe(t("damage.left_out", name=name)))
    if len(report.left_out) > _TICK_BOXES:
        st.warning(t("restore.more", n=len(report.left_out) - _TICK_BOXES))
    if report.lock:
        st.info(
            t(f"restore.lock_{report.lock}"),
            icon=":material/lock_open:" if report.lock in ("none", "removed_here") else ":material/lock:",
        )


def _ticked(name: str, offers: list[Offer], hiding: bool) -> list[Offer]:
    offers = [offer for offer in offers if not (offer.private and hiding)]
    if not offers:
        return []
    key = f"{name}-{widgets.edition('restore')}"
    labels = [_capitalised(say(offer.what)) for offer in offers]
    st.markdown(t(f"restore.{name}"))
    if len(offers) > 1 and st.checkbox(t("restore.tick_all"), key=f"{key}-all"):
        st.caption(markdown_safe(" · ".join(labels)))
        return offers
    if len(offers) > _TICK_BOXES:
        chosen = widgets.several(
            t(f"restore.{name}"), range(len(offers)), [], labels.__getitem__, key=key, label_visibility="collapsed"
        )
        return [offers[index] for index in chosen]
    return [
        offer for index, offer in enumerate(offers) if st.checkbox(markdown_safe(labels[index]), key=f"{key}-{index}")
    ]


def preview() -> None:
    pending: _Pending | None = st.session_state.get("restore-pending")
    if pending is None:
        return
    if not lock.is_open():
        _drop()
        return
    report = pending.report
    with st.container(border=True, key="card-restore"):
        st.subheader(t("restore.title"))
        st.markdown(f"{markdown_safe(pending.name)} · **{markdown_safe(say(report.summary))}**")
        _lines(report, pending.hides_patients, "restore-preview")
        if pending.hides_patients:
            _offer_to_show_patients(pending)
        if report.count("conflict"):
            st.caption(t("restore.conflict_help"))
        repeated = _ticked("deleted_there", report.deleted_there, pending.hides_patients)
        if any(offer.is_of_children for offer in repeated):
            st.warning(t("restore.erasing_is_final"), icon=":material/warning:")
        wanted_back = _ticked("deleted_here", report.deleted_here, pending.hides_patients)
        _warnings(report)
        has_work = bool(report.changes_anything or report.deleted_here or report.deleted_there)
        with st.container(horizontal=True):
            is_applied = has_work and st.button(
                t("restore.apply"), type="primary", icon=":material/history:", key="restore-apply"
            )
            st.button(t("restore.cancel" if has_work else "restore.close"), on_click=_drop, key="restore-cancel")
        if is_applied:
            with notices.refusals(), st.spinner(t("restore.reading")):
                apply(pending.backup, repeated, wanted_back)


def outcome() -> None:
    """Of the restore that was just made."""
    report: Report | None = st.session_state.pop("restored", None)
    if report is None:
        return
    st.success(markdown_safe(t("restore.done", summary=report.summary)))
    _warnings(report)


def undo_button() -> None:
    store = session.store()
    if undoing.can_undo(store) and st.button(t("restore.undo"), icon=":material/undo:"):
        lock.require_open()
        staying = store.undo_restore()
        st.session_state["undone"] = t("restore.undone_but", staying=staying) if staying else t("restore.undone")
        st.rerun()
    if message := st.session_state.pop("undone", None):
        st.success(markdown_safe(message))
        if st.session_state.pop("restore-erased", False):
            st.warning(t("restore.erased_stay_erased"))
