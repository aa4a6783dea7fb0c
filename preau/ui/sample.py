"""Offering the sample class and the sample patient, and marking them."""

import streamlit as st

from engine.school import sample
from engine.school.clinic import Clinic
from preau.ui import notices, session
from preau.ui.language import language, t
from preau.ui.therapy import lock


def offer() -> None:
    if st.button(t("sample.offer"), icon=":material/visibility:", key="sample-offer"):
        session.choose_class(sample.add(session.store(), language()))
        st.switch_page("pages/progress.py")


def mark(class_id: int | None) -> None:
    """If that is the sample class."""
    if not class_id or class_id != sample.class_id(session.store()):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="sample-mark"):
        st.markdown(t("sample.mark"), width="stretch")
        if st.button(t("sample.remove"), icon=":material/delete:", key="sample-remove"):
            staying = sample.remove(session.store())
            notices.done(t("sample.staying", names=staying) if staying else t("common.deleted"))


def offer_a_patient() -> None:
    if st.button(t("sample_patient.offer"), icon=":material/visibility:", key="sample-patient-offer"):
        with notices.refusals():
            session.choose_patient(sample.add_patient(lock.clinic(), language()))
            st.switch_page("pages/visit.py")


def mark_a_patient(clinic: Clinic, child: int) -> None:
    """If that is the sample patient."""
    if child != sample.patient_id(clinic):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="sample-mark"):
        st.markdown(t("sample_patient.mark"), width="stretch")
        if st.button(t("sample.remove"), icon=":material/delete:", key="sample-patient-remove"):
            with notices.refusals():
                sample.remove_patient(clinic)
                notices.done(t("common.deleted"))
