"""The page that goes in a patient's file."""

import datetime
from typing import TYPE_CHECKING

from engine.progress import criterion
from engine.school import screenings
from engine.school.clinic import Clinic
from engine.school.written_record import WrittenRecord
from engine.speech import wording
from engine.texts import text
from preau.ui import widgets
from preau.ui.language import language, t
from preau.ui.therapy import targets

if TYPE_CHECKING:
    from engine.printing.patient_report import PatientFile


def _file(clinic: Clinic, child: int, title: str, aims: str, in_language: str, screening_id: str) -> "PatientFile":
    from engine.printing.patient_report import PatientFile
    from engine.printing.speech_profile import Screened

    today = datetime.date.today()
    patient = clinic.patient(child)
    history = clinic.history(child)
    age = wording.age(patient.months_old(today), in_language)
    screened = []
    for done in screenings.of(clinic, child):
        if done.said:
            screened.append(Screened(done.day, done.profile, done.repeated))
        if done.id == screening_id:
            break
    return PatientFile(
        title,
        history,
        identity=text("patient_report.identity", in_language, day=f"{today:%d/%m/%Y}", age=age),
        targets=aims,
        criterion=criterion.summary(history, patient.criterion).in_language(in_language),
        notes=patient.notes,
        screenings=screened,
        written=WrittenRecord(clinic, child).table(in_language),
    )


def button(clinic: Clinic, child: int, name: str, screening_id: str = "") -> None:
    """It details that screening, or else the latest."""
    title = t("patient_report.title", name=name)
    in_language = language()
    chosen = clinic.patient(child).targets
    aims = targets.worded(chosen) if chosen.cards else ""

    def pdf() -> bytes:
        from engine.printing.patient_report import report_pdf

        return report_pdf(_file(clinic, child, title, aims, in_language, screening_id), in_language)

    widgets.download(t("patient_report.button"), pdf, f"{title}.pdf")
