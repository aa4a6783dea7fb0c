"""Backing up, restoring and erasing in ten times a busy practice."""

import datetime
import random
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from engine.files.source import MEGABYTE
from engine.phonics.sets import PhonemeCard
from engine.reading import library
from engine.school import School
from engine.school.clinic import Clinic
from engine.store.exchange import backups, restoring, unpacking
from engine.store.folder import FILE_NAME
from engine.therapy.patients import PATIENTS, Note, Patient, Targets
from tools.benchmarks.report import seconds, show

PATIENT_COUNT = 3000
NOTES_EACH = 70
SENTENCES_IN_A_NOTE = 30
_FIRST_DAY = datetime.date(2025, 1, 6)


def _fill(school: School) -> None:
    rng = random.Random(1)
    sentences = list(library.sentences())
    days = [_FIRST_DAY + datetime.timedelta(weeks=week) for week in reversed(range(NOTES_EACH))]
    with school.database.transaction():
        for number in range(PATIENT_COUNT):
            child = school.classes.add(school.classes.caseload(), f"Patient {number}" if number else "Chlodwig")
            notes = tuple(Note(day, " ".join(rng.sample(sentences, SENTENCES_IN_A_NOTE))) for day in days)
            school.shelf(PATIENTS).put(str(child), Patient(Targets((PhonemeCard("k"),)), notes))


def _restore(school: School, backup: bytes) -> None:
    """As the page does it: the preview, then the restore."""
    with closing(unpacking.unpack(school, backup)) as unpacked:
        restoring.preview(school, unpacked)
        restoring.apply(school, school.copies, unpacked)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        here, there = (School(Path(folder, name, FILE_NAME)) for name in ("here", "there"))
        _fill(here)
        made: list[bytes] = []
        took = seconds(lambda: made.append(backups.back_up(here).data))
        size = here.database.path.stat().st_size
        show(f"A backup of {size // MEGABYTE} MB of records", f"{took:.0f} s, {len(made[0]) // MEGABYTE} MB")
        for case in ("into an empty folder", "again, with nothing new"):
            show(f"Preview and restore {case}", f"{seconds(partial(_restore, there, made[0])):.0f} s")
        records = [list(school.shelf(PATIENTS).all().values()) for school in (here, there)]
        show("Records that came back the same", f"{sum(map(Patient.__eq__, *records))} of {PATIENT_COUNT}")
        show("An automatic copy", f"{seconds(here.copies.keep):.0f} s")
        first = next(iter(here.classes.patients()))
        show("Erasing a patient, there and in that copy", f"{seconds(partial(Clinic(here).erase, first)):.0f} s")
        for school in (here, there):
            school.database.close()
