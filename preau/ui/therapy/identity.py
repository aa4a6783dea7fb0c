"""Who the patients are: adding them, their name and birth, merging two records, erasing one."""

import datetime

import streamlit as st

from engine.errors import RefusalError
from engine.files import pupils, rosters
from engine.school.clinic import Clinic
from engine.store import names
from engine.therapy.patients import Patient
from preau.ui import notices, widgets
from preau.ui.language import markdown_safe, t

_OLDEST_YEARS = 110
# From this age, months say nothing.
_ADULT_YEARS = 18


def age(patient: Patient) -> str:
    if (months_old := patient.months_old(datetime.date.today())) is None:
        return ""
    years, months = divmod(months_old, 12)
    return t("patient.age" if months and years < _ADULT_YEARS else "patient.age_in_years", years=years, months=months)


def _birth_fields(birth: str, key: str) -> tuple[int | None, int | None]:
    year, month = map(int, birth.split("-")) if birth else (None, None)
    months = t("patient.months").split()
    this_year = datetime.date.today().year
    years = list(range(this_year, min(this_year - _OLDEST_YEARS, (year or this_year) - 1), -1))
    left, right = st.columns(2)
    hint = t("patient.optional")
    chosen_month = left.selectbox(
        t("patient.month"),
        range(1, 13),
        month - 1 if month else None,
        lambda number: months[number - 1],
        key=f"{key}-month",
        placeholder=hint,
    )
    index = years.index(year) if year in years else None
    return right.selectbox(t("patient.year"), years, index, key=f"{key}-year", placeholder=hint), chosen_month


def _birth(year: int | None, month: int | None) -> str:
    if year is None and month is None:
        return ""
    if year is None or month is None:
        raise RefusalError("birth_incomplete")
    return f"{year}-{month:02}"


def _several(clinic: Clinic, key: str) -> None:
    typed = widgets.lines(t("classes.paste"), "", f"{key}-text", height=100)
    data = widgets.upload(t("classes.upload"), f"{key}-file") or typed.strip().encode()
    if not data:
        return
    listed = pupils.display_names(rosters.read(data).taken)
    known = {name.casefold() for name in clinic.everyone().values()}
    if here := [name for name in listed if name.casefold() in known]:
        st.caption(markdown_safe(t("patient.already_here", names=here)))
    new = [name for name in listed if name not in here]
    chosen = widgets.some_of(t("classes.see_preview"), new, new, str, key=f"{key}-{hash(data)}")
    if st.button(t("patient.add_several", n=len(chosen)), type="primary", disabled=not chosen, key=f"{key}-add"):
        clinic.admit_several(chosen)
        widgets.forget_upload(f"{key}-file")
        notices.done(t("common.saved"))


def new_patient(clinic: Clinic) -> None:
    key = f"new-patient-{len(clinic.everyone())}"
    with st.form("new-patient", border=False, width=420):
        name = st.text_input(t("visit.name"), max_chars=names.MAX_LENGTH, key=key)
        year, month = _birth_fields("", key)
        adding = st.form_submit_button(t("visit.add"), type="primary")
    with notices.refusals():
        if adding:
            st.session_state["patient"] = clinic.admit(name, _birth(year, month))
            st.rerun()
        with st.expander(t("patient.several"), icon=":material/group_add:", width=420):
            _several(clinic, f"{key}-several")


def name_and_birth(clinic: Clinic, child: int, name: str) -> None:
    birth = clinic.patient(child).birth
    key = f"record-{child}-{hash((name, birth))}"
    with st.popover(t("patient.record"), icon=":material/badge:", key=key), notices.refusals():
        with st.form(f"{key}-form", border=False, width=420):
            typed = st.text_input(t("visit.name"), name, names.MAX_LENGTH, key=f"{key}-name")
            year, month = _birth_fields(birth, key)
            saving = st.form_submit_button(t("common.save"), type="primary")
        if saving:
            clinic.set_birth(child, _birth(year, month))
            clinic.rename(child, typed)
            notices.done(t("common.saved"))


def _merge(clinic: Clinic, child: int, name: str) -> None:
    others = {other: other_name for other, other_name in clinic.everyone().items() if other != child}
    labels = {0: t("common.choose")} | others
    key = f"merge-patient-{child}-{len(labels)}"
    with st.popover(t("classes.merge"), icon=":material/merge:", key=f"ask-{key}", disabled=not others):
        gone = widgets.pick(
            markdown_safe(t("classes.merge_with", name=name)), list(labels), 0, labels.__getitem__, key=key
        )
        if gone:
            st.write(markdown_safe(t("patient.merge_warning", name=name, other=labels[gone])))
        if st.button(t("classes.confirm_merge"), type="primary", disabled=not gone):
            with notices.refusals():
                clinic.merge(child, gone)
                notices.done(t("classes.merged"))


def merge_or_erase(clinic: Clinic, child: int, name: str) -> None:
    _merge(clinic, child, name)
    if widgets.confirmed_delete(t("visit.erase_warning", name=name), f"patient-{child}", t("visit.erase")):
        with notices.refusals():
            clinic.erase(child)
            notices.done(t("common.deleted"))
