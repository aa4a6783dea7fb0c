import datetime
from typing import Any, get_args

import streamlit as st

from engine.errors import RefusalError
from engine.files import documents
from engine.store import earlier_folders
from engine.store.exchange import backup_format, backups, unpacking
from engine.store.preferences import Display, Font, Size
from preau import access
from preau.ui import decisions, folder_warnings, heading, notices, recovery, restore, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.therapy import lock

store = session.store()


def backup_controls() -> None:
    key = lock.key()

    def backup() -> bytes:
        if not store.unlocks(key):
            raise RefusalError("locked")
        return backups.back_up(store).data

    file_name = f"preau-{datetime.datetime.now():%Y-%m-%d-%Hh%M}.zip"
    widgets.download(t("settings.download"), backup, file_name, type="primary")
    upload = f"backup-{widgets.edition('restore')}"
    if file := widgets.upload(t("settings.restore_file"), upload, backup_format.MAX_MEGABYTES):
        with notices.refusals(), st.spinner(t("restore.reading")):
            unpacked = unpacking.unpack(store, file)
            name = widgets.upload_name(upload)
            widgets.forget_upload(upload)
            restore.propose(name, unpacked)
    restore.undo_button()
    recovery.automatic_backups()


heading.show("settings")
# A backup is made outside the page's run and may find damaged records, so the list refreshes by itself.
st.fragment(recovery.damaged_records, run_every=3)()
folder_warnings.show()
restore.preview()
restore.outcome()
decisions.show(of_patients=False)
with st.container(key="wide-settings"):
    left, middle, right = st.columns(3)

with left.container(border=True, key="card-display", height="stretch"):
    st.subheader(t("settings.display"))
    before = store.display()
    # Keys follow what is stored, so that a restore or another tab is never written over.
    not_persisted: dict[str, Any] = {"persist_state": None}
    font: Font = widgets.one_of(
        t("settings.font"),
        get_args(Font),
        before.font,
        lambda font: t(f"settings.font_{font}"),
        key=f"font-{before}",
        **not_persisted,
    )
    size: Size = widgets.one_of(
        t("settings.size"),
        get_args(Size),
        before.size,
        lambda size: t(f"settings.size_{size}"),
        key=f"size-{before}",
        **not_persisted,
    )
    case = widgets.one_of(
        t("settings.case"),
        ("script", "capitals"),
        "capitals" if before.capitals else "script",
        lambda case: t(f"settings.{case}"),
        key=f"case-{before}",
        **not_persisted,
    )
    display = Display(font, size, capitals=case == "capitals")
    if display != before:
        store.settings.put("display", documents.as_json(display))
        st.rerun()

with middle.container(border=True, key="card-backup", height="stretch"), notices.refusals():
    st.subheader(t("settings.backup"))
    st.caption(t("settings.backup_help"))
    if lock.is_open():
        backup_controls()
    else:
        st.caption(t("lock.backup"))
        lock.ask()
    st.caption(markdown_safe(t("settings.folder", path=store.database.path.parent)))
    for other in earlier_folders.left_behind():
        st.warning(markdown_safe(t("settings.stranded", path=other / store.database.path.name)))

with right.container(border=True, key="card-password", height="stretch"), notices.refusals():
    st.subheader(t("settings.password"))
    st.caption(t("settings.password_set" if store.password.is_set else "settings.password_unset"))
    with st.form("password", border=False, clear_on_submit=True):
        typed = [st.text_input(t(f"settings.{label}"), type="password") for label in ("new_password", "again")]
        change = st.form_submit_button(t("common.save"))
    if change:
        if typed[0] != typed[1]:
            raise RefusalError("passwords_differ")
        store.password.change(typed[0])
        notices.done(t("common.saved"))
    if not access.is_private(st.context.headers) and st.button(t("settings.sign_out"), icon=":material/logout:"):
        store.password.sign_out(st.context.cookies[access.TEACHER_COOKIE])
        st.rerun()
