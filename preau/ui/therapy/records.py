"""A patient's results, notes and prints."""

import datetime

import streamlit as st

from engine.progress.visits import History
from engine.school.clinic import Clinic
from engine.therapy.patients import MAX_NOTE
from preau.ui import notices, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.therapy import class_work, identity, targets

_VISITS = 6


def note(clinic: Clinic, child: int, day: datetime.date, label: str) -> None:
    """Saved as it is typed."""
    key = f"note-{child}-{day}"
    saved = clinic.patient(child).note_of(day)

    def keep() -> None:
        clinic.note(child, day, st.session_state[key])

    # Another tab may have changed it.
    if key in st.session_state and st.session_state[key].strip() != saved.strip():
        st.session_state[key] = saved
    st.text_area(label, saved, 80, max(MAX_NOTE, len(saved)), key, on_change=keep)


def _homework(clinic: Clinic, child: int, name: str, day: datetime.date) -> None:
    if not (items := clinic.homework(child, day)):
        return
    title = f"{name} · {t('print.homework')}"
    page_language = language()
    images = session.store().media.body
    adult = clinic.patient(child).targets.adult

    def pdf() -> bytes:
        from engine.printing import worksheets
        from engine.printing.paper import Paper

        paper = Paper(title, page_language, images)
        worksheets.homework(paper, clinic.homework(child, day), adult)
        return paper.finish()

    widgets.download(t("visit.homework", n=len(items)), pdf, f"{title}.pdf")


def _report(clinic: Clinic, child: int, name: str) -> None:
    title = t("progress.report_title", name=name)
    page_language = language()
    aims = targets.worded(clinic.patient(child).targets)

    def pdf() -> bytes:
        from engine.printing.patient_report import report_pdf

        return report_pdf(title, aims, clinic.history(child), clinic.patient(child).notes, page_language)

    widgets.download(t("visit.report"), pdf, f"{title}.pdf")


def last_time(clinic: Clinic, child: int, name: str, history: History) -> None:
    today = datetime.date.today()
    patient = clinic.patient(child)
    if not history.rows:
        st.write(t("visit.first_help"))
    else:
        day = history.days[-1]
        last = history.on(day)
        widgets.table(
            [
                [*row[:2], row[2] if index else t("progress.result")]
                for index, row in enumerate(last.table(language(), 1))
            ],
            "last-time",
        )
        if last.missed:
            st.markdown(f"**{t('visit.missed')}** · {markdown_safe(', '.join(row.item for row in last.missed))}")
    if earlier := next((earlier_note for earlier_note in patient.notes if earlier_note.day < today), None):
        st.markdown(
            f"**{t('visit.note_of', day=f'{earlier.day:%d/%m/%Y}')}** · {markdown_safe(' '.join(earlier.text.split()))}"
        )
    note(clinic, child, today, t("visit.todays_note"))
    if history.rows:
        with st.container(horizontal=True):
            _homework(clinic, child, name, day)
            _report(clinic, child, name)


def over_time(clinic: Clinic, child: int, name: str, history: History) -> None:
    if history.rows:
        st.subheader(t("visit.results"))
        widgets.table(history.table(language(), _VISITS), "over-time")
        st.caption(t("visit.how_to_read"))
    if said := history.substitutions_worded(language()):
        st.markdown(f"**{t('visit.substitutions')}** · {markdown_safe(' · '.join(said))}")
    if earlier := [
        earlier_note for earlier_note in clinic.patient(child).notes if earlier_note.day != datetime.date.today()
    ]:
        with st.expander(f"{t('visit.notes')} ({len(earlier)})", icon=":material/edit_note:"):
            for earlier_note in earlier:
                note(clinic, child, earlier_note.day, f"{earlier_note.day:%d/%m/%Y}")
    class_work.show(clinic, child, name)
    with st.container(horizontal=True):
        if history.rows:
            day = f"{history.days[-1]:%d/%m/%Y}"
            if widgets.confirmed_delete(t("visit.delete_day_warning", day=day), f"day-{child}", t("visit.delete_day")):
                clinic.delete_last_day(child, history.days[-1])
                notices.done(t("common.deleted"))
        identity.controls(clinic, child, name)
