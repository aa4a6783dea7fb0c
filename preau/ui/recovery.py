"""What to do about damaged data. The home page asks at each launch, so what mends it is loaded only when needed."""

import datetime
from contextlib import closing
from pathlib import Path
from typing import Literal

import streamlit as st

from engine.store import folder
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, say, t


def _day(copy: Path) -> str:
    return f"{datetime.date.fromisoformat(folder.day_of(copy)):%d/%m/%Y}"


def _is_chosen(copy: Path, kind: Literal["primary", "secondary"]) -> bool:
    label = t("damage.restore_copy", day=_day(copy))
    return st.button(label, key=f"restore-{copy.name}", type=kind, icon=":material/history:")


def lost_data() -> None:
    """Offers the latest automatic backup."""
    store = session.store()
    if not store.copies.is_lost and "restored" not in st.session_state:
        return
    from engine.store.exchange import unpacking
    from preau.ui import restore

    restore.outcome()
    if not store.copies.is_lost:
        return
    aside = folder.damaged_files(store.database.path)
    copies = store.copies.all()
    lines = [t("damage.lost"), *(t("damage.kept_aside", name=path.name) for path in aside[-1:])]
    st.warning(markdown_safe(" ".join(lines if copies else [*lines, t("damage.no_copy")])), icon=":material/warning:")
    with st.container(horizontal=True):
        is_restored = bool(copies) and _is_chosen(copies[0], "primary")
        st.button(t("damage.go_on"), on_click=store.copies.go_on)
    if is_restored:
        with notices.refusals(), closing(unpacking.from_a_copy(store, copies[0])) as backup:
            restore.apply(backup)


def automatic_backups() -> None:
    from engine.store.exchange import unpacking
    from preau.ui import restore

    if copies := session.store().copies.all():
        with st.expander(t("damage.copies"), icon=":material/history:"):
            st.caption(t("damage.copies_help"))
            for copy in copies:
                if _is_chosen(copy, "secondary"):
                    restore.propose(
                        t("restore.from_a_copy", day=_day(copy)), unpacking.from_a_copy(session.store(), copy)
                    )


def damaged_records() -> None:
    if not (found := session.store().damaged()):
        return
    from preau.ui.therapy import lock

    damaged = [record for record in found if not record.private or lock.is_open()]
    if damaged:
        st.warning(t("damage.found", n=len(damaged)), icon=":material/warning:")
    for index, record in enumerate(damaged):
        with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"card-damaged-{index}"):
            st.markdown(markdown_safe(say(record.name)), width="stretch")
            if widgets.confirmed_delete(t("damage.delete_warning"), f"damaged-{index}-{record.key}"):
                session.store().delete_damaged(record)
                notices.done(t("common.deleted"))


def uncleanable_files() -> None:
    """Erasing cannot reach into these."""
    from preau.ui.therapy import lock

    if files := folder.damaged_files(session.store().database.path):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(markdown_safe(t("damage.uncleanable", n=len(files), names=[file.name for file in files])))
            if widgets.confirmed_delete(t("damage.delete_files_warning"), "set-aside", t("damage.delete_files")):
                with notices.refusals():
                    lock.require_open()
                    for file in files:
                        folder.remove(file)
                    notices.done(t("common.deleted"))
