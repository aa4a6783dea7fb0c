"""What is kept of a patient from one visit to the next."""

import datetime
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from pydantic import Field

from engine.activity import Erased, Kept
from engine.phonics.sets import PhonemeCard

MAX_NOTE = 2000


@dataclass(frozen=True)
class Targets:
    """`word_list` names a list of the user's. An `adult` gets a plain look."""

    cards: tuple[PhonemeCard, ...] = ()
    avoid: tuple[str, ...] = ()
    syllables: tuple[Annotated[int, Field(ge=1, le=20)], ...] = ()
    word_list: str = ""
    adult: bool = False


@dataclass(frozen=True)
class Note:
    day: datetime.date
    text: str


@dataclass(frozen=True)
class Patient:
    """`notes` has one for a day at most, the latest first."""

    targets: Targets = field(default_factory=Targets)
    notes: tuple[Note, ...] = ()

    def note_of(self, day: datetime.date) -> str:
        return next((note.text for note in self.notes if note.day == day), "")

    def noting(self, day: datetime.date, text: str) -> Self:
        notes = [note for note in self.notes if note.day != day] + [Note(day, text)] * bool(text.strip())
        return replace(self, notes=tuple(sorted(notes, key=lambda note: note.day, reverse=True)))


def _joined(ours: Patient, theirs: Patient) -> Patient:
    for note in theirs.notes:
        if note.text not in (mine := ours.note_of(note.day)):
            ours = ours.noting(note.day, note.text if mine in note.text else f"{mine}\n{note.text}")
    return ours if ours.targets.cards else replace(ours, targets=theirs.targets)


def _forgetting(patient: Patient, erased: Erased) -> Patient:
    targets = replace(patient.targets, word_list=erased.blank(patient.targets.word_list))
    return Patient(targets, tuple(Note(note.day, erased.blank(note.text)) for note in patient.notes))


PATIENTS = Kept("patients", Patient, by_child=True, forgetting=_forgetting, joined=_joined)
