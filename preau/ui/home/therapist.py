"""Today's patients."""

import datetime

import streamlit as st

from engine.school.clinic import Clinic
from engine.therapy.activity import KIND
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.therapy import lock


def _open_the_record(child: int) -> None:
    session.choose_patient(child)
    st.switch_page("pages/visit.py")


def _buttons(clinic: Clinic, child: int, key: str) -> None:
    """A patient with no targets starts with a screening, on their page."""
    has_targets = bool(clinic.patient(child).targets.cards)
    if has_targets and st.button(t("visit.start"), type="primary", icon=":material/play_arrow:", key=f"start-{key}"):
        with notices.refusals():
            session.choose_patient(child)
            session.go_to_game(KIND, clinic.resume(child))
    if st.button(t("home.record"), icon=":material/folder_open:", key=f"record-{key}"):
        _open_the_record(child)


def work() -> None:
    st.subheader(t("home.todays_patients"))
    if not lock.is_open():
        lock.ask()
        return
    clinic = lock.clinic()
    everyone = clinic.everyone()
    if not everyone:
        st.write(t("home.no_patient"))
        with st.container(horizontal=True, gap="xsmall"):
            if st.button(t("home.add_a_patient"), type="primary", icon=":material/person_add:"):
                st.switch_page("pages/visit.py")
        return
    expected = clinic.expected_on(datetime.date.today())
    st.caption(t("home.expected" if expected else "home.nobody_expected"))
    for child in expected:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(f"**{markdown_safe(everyone[child])}**", width=220)
            _buttons(clinic, child, str(child))
    if others := [child for child in everyone if child not in expected]:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            other = widgets.pick(
                t("visit.patient"),
                others,
                session.wanted_patient(),
                everyone.__getitem__,
                label_visibility="collapsed",
                width=220,
            )
            _buttons(clinic, other, "another")
