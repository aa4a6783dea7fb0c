"""What to do about damaged data."""

import datetime
from pathlib import Path
from typing import Literal

import streamlit as st

from engine.store import folder
from engine.store.restoring import Restored
from preau.ui import notices, session, widgets
from preau.ui.language import plain, say, t


def show_restored(restored: Restored) -> None:
    session.store().catch_up()
    st.session_state["restored"] = restored
    st.rerun()


def _report(restored: Restored) -> None:
    st.success(plain(say(restored.sentence)))
    for name in restored.left_out:
        st.warning(plain(t("damage.left_out", name=name)))


def _restore_button(copy: Path, primary: bool = False) -> None:
    day = f"{datetime.date.fromisoformat(folder.day_of(copy)):%d/%m/%Y}"
    kind: Literal["primary", "secondary"] = "primary" if primary else "secondary"
    if st.button(t("damage.restore_copy", day=day), key=f"restore-{copy.name}", type=kind, icon=":material/history:"):
        with notices.refusals():
            show_restored(session.store().copies.restore(copy))


def last_restore() -> None:
    if restored := st.session_state.pop("restored", None):
        _report(restored)


def lost_data() -> None:
    """Offers the latest automatic backup."""
    last_restore()
    store = session.store()
    if not store.copies.is_lost:
        return
    aside, copies = folder.damaged_files(store.database.path), store.copies.all()
    lines = [t("damage.lost"), *(t("damage.kept_aside", name=path.name) for path in aside[-1:])]
    st.warning(plain(" ".join(lines if copies else [*lines, t("damage.no_copy")])), icon=":material/warning:")
    with st.container(horizontal=True):
        for copy in copies[:1]:
            _restore_button(copy, primary=True)
        st.button(t("damage.go_on"), on_click=store.copies.go_on)


def automatic_backups() -> None:
    if copies := session.store().copies.all():
        with st.expander(t("damage.copies"), icon=":material/history:"):
            st.caption(t("damage.copies_help"))
            for copy in copies:
                _restore_button(copy)


def damaged_records() -> None:
    damaged = session.store().damaged()
    if damaged:
        st.warning(t("damage.found", n=len(damaged)), icon=":material/warning:")
    for at, record in enumerate(damaged):
        with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"card-damaged-{at}"):
            st.markdown(plain(say(record.name)), width="stretch")
            if widgets.confirmed_delete(t("damage.delete_warning"), f"damaged-{at}-{record.key}"):
                session.store().delete_damaged(record)
                notices.done(t("common.deleted"))


def uncleanable_files() -> None:
    """Erasing cannot reach into these."""
    if files := folder.damaged_files(session.store().database.path):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(plain(t("damage.uncleanable", n=len(files), names=[file.name for file in files])))
            if widgets.confirmed_delete(t("damage.delete_files_warning"), "set-aside", t("damage.delete_files")):
                for file in files:
                    folder.remove(file)
                notices.done(t("common.deleted"))
