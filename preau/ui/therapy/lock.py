"""The optional password of the patients' pages. Unlocking opens one tab until it is reloaded; locking closes all."""

import streamlit as st

from engine.errors import RefusalError
from engine.school.clinic import Clinic
from engine.store.passwords import Password
from preau.classroom.limiter import Limiter
from preau.ui import notices, session
from preau.ui.language import t

_guesses = Limiter(each=5, overall=20)


def key() -> str:
    return str(st.session_state.get("lock-key", ""))


def is_open() -> bool:
    return session.store().unlocks(key())


def require_open() -> None:
    if not is_open():
        raise RefusalError("locked")


def clinic() -> Clinic:
    return Clinic(session.store(), key())


def password_given(password: Password, form_key: str) -> str:
    """Asks for it. Gives a token once it is right, and until then nothing."""
    with st.form(form_key, border=False, clear_on_submit=True, width=420):
        typed = st.text_input(t("lock.password"), type="password")
        opening = st.form_submit_button(t("lock.open"), type="primary", icon=":material/lock_open:")
    if opening:
        with notices.refusals():
            attempt = _guesses.attempt("")
            token = password.sign_in(typed)
            _guesses.forgive(attempt)
            return token
    return ""


def ask() -> None:
    if token := password_given(session.store().lock, "unlock"):
        st.session_state["lock-key"] = token
        st.rerun()


def controls() -> None:
    """For a page that is open."""
    lock = session.store().lock
    if lock.is_set and st.button(t("lock.close"), icon=":material/lock:"):
        lock.sign_everyone_out()
        st.rerun()
    with st.popover(t("lock.title"), icon=":material/key:", key=f"lock-{lock.is_set}"), notices.refusals():
        st.caption(t("lock.help"))
        with st.form("lock", border=False, clear_on_submit=True):
            typed = [st.text_input(t(f"settings.{label}"), type="password") for label in ("new_password", "again")]
            setting = st.form_submit_button(t("common.save"), type="primary")
        if setting:
            require_open()
            if typed[0] != typed[1]:
                raise RefusalError("passwords_differ")
            lock.change(typed[0])
            st.session_state["lock-key"] = lock.sign_in(typed[0])
            notices.done(t("common.saved"))
        if lock.is_set and st.button(t("lock.remove")):
            lock.remove()
            notices.done(t("common.deleted"))
