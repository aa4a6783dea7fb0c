"""A patient's results and notes: the last visit, and all of them."""

import datetime

import streamlit as st

from engine.progress.visits import History
from engine.school.clinic import Clinic
from engine.school.written_record import WrittenRecord
from engine.therapy.patients import MAX_NOTE
from preau.ui import notices, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.therapy import class_work, curves, identity, report, targets

_VISITS = 6


def note(clinic: Clinic, child: int, day: datetime.date, label: str, height: int = 80) -> None:
    """Saved as it is typed."""
    key = f"note-{child}-{day}"
    saved = clinic.patient(child).note_of(day)

    def keep() -> None:
        clinic.note(child, day, st.session_state[key])

    # Another tab may have changed it.
    if key in st.session_state and st.session_state[key].strip() != saved.strip():
        st.session_state[key] = saved
    st.text_area(label, saved, height, max(MAX_NOTE, len(saved)), key, on_change=keep)


def _last_visit(history: History) -> None:
    if not history.rows:
        st.subheader(t("visit.first"))
        st.write(t("visit.first_help"))
        return
    day = history.days[-1]
    st.subheader(t("visit.today" if day == datetime.date.today() else "visit.last", day=f"{day:%d/%m/%Y}"))
    last = history.on(day)
    (target, work, _), *rows = last.table(language(), 1)
    widgets.table([[target, work, t("progress.result")], *rows], "last-time")
    if last.missed:
        st.markdown(f"**{t('visit.missed')}** · {markdown_safe(', '.join(row.item for row in last.missed))}")


def visit_tab(clinic: Clinic, child: int, _name: str) -> None:
    today = datetime.date.today()
    patient = clinic.patient(child)
    if patient.targets.cards:
        st.markdown(markdown_safe(targets.worded(patient.targets)))
    with st.container(key="wide-visit"):
        left, right = st.columns(2)
    with left.container(border=True, key="card-work", height="stretch"):
        _last_visit(clinic.history(child))
    with right.container(border=True, key="card-last", height="stretch"):
        st.subheader(t("visit.notes"))
        if earlier := next((written for written in patient.notes if written.day < today), None):
            heading = t("visit.note_of", day=f"{earlier.day:%d/%m/%Y}")
            st.markdown(f"**{heading}** · {markdown_safe(' '.join(earlier.text.split()))}")
        note(clinic, child, today, t("visit.todays_note"), height=160)


def _delete_last_day(clinic: Clinic, child: int, day: datetime.date) -> None:
    warning = t("visit.delete_day_warning", day=f"{day:%d/%m/%Y}")
    if widgets.confirmed_delete(warning, f"day-{child}", t("visit.delete_day")):
        with notices.refusals():
            clinic.delete_last_day(child, day)
            notices.done(t("common.deleted"))


def follow_up_tab(clinic: Clinic, child: int, name: str) -> None:
    history = clinic.history(child)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(t("visit.results"), width="stretch")
        curves.criterion_choice(clinic, child)
        report.button(clinic, child, name)
    if history.rows:
        curves.show(history, clinic.patient(child).criterion)
        widgets.table(history.table(language(), _VISITS), "over-time")
        st.caption(t("visit.how_to_read"))
    if written_work := WrittenRecord(clinic, child).table(language()):
        st.subheader(t("patient_report.written"))
        widgets.table(written_work, "written-over-time")
    elif not history.rows:
        st.write(t("visit.no_results"))
    if said := history.substitutions_worded(language()):
        st.markdown(f"**{t('visit.substitutions')}** · {markdown_safe(' · '.join(said))}")
    if notes := clinic.patient(child).notes:
        with st.expander(f"{t('visit.notes')} ({len(notes)})", icon=":material/edit_note:"):
            for written in notes:
                note(clinic, child, written.day, f"{written.day:%d/%m/%Y}")
    class_work.show(clinic, child, name)
    with st.container(horizontal=True):
        if history.rows:
            _delete_last_day(clinic, child, history.days[-1])
        identity.merge_or_erase(clinic, child, name)
