"""What is kept of a patient from one visit to the next."""

import datetime
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from pydantic import Field

from engine.files.documents import Document
from engine.phonics.sets import PhonemeCard, cards_worded
from engine.record_kinds import Erased, Fields, Layout, RecordKind, worded
from engine.texts import Phrase, phrase

MAX_NOTE = 2000
MAX_VISITS_RUNNING = 10


@dataclass(frozen=True)
class Targets:
    """`word_list` names a list of the user's. An `adult` gets a plain look.

    Each of `contrasts` is a target and the sound that its minimal pairs oppose it to, such as k and t, or kl and k.
    With `any_age`, words and pairs are not kept to the patient's age.
    """

    cards: tuple[PhonemeCard, ...] = ()
    avoid: tuple[str, ...] = ()
    syllables: tuple[Annotated[int, Field(ge=1, le=20)], ...] = ()
    word_list: str = ""
    adult: bool = False
    contrasts: tuple[tuple[str, str], ...] = ()
    any_age: bool = False


@dataclass(frozen=True)
class Note:
    day: datetime.date
    text: str


@dataclass(frozen=True)
class Criterion:
    """A target is reached at `percent` right without help, on that many `visits` running."""

    percent: Annotated[int, Field(ge=1, le=100)] = 80
    visits: Annotated[int, Field(ge=1, le=MAX_VISITS_RUNNING)] = 2

    @property
    def worded(self) -> Phrase:
        key = "criterion.once" if self.visits == 1 else "criterion.running"
        return phrase(key, percent=self.percent, n=self.visits)


@dataclass(frozen=True)
class Patient:
    """`notes` has one for a day at most, the latest first. `birth` is a month, such as "2021-03", or empty.

    `added_to_homework` holds the missed words that the therapist chose to send home.
    """

    targets: Targets = field(default_factory=Targets)
    notes: tuple[Note, ...] = ()
    birth: Annotated[str, Field(pattern=r"^(\d{4}-(0[1-9]|1[0-2]))?$")] = ""
    criterion: Criterion = field(default_factory=Criterion)
    added_to_homework: tuple[str, ...] = ()

    def months_old(self, day: datetime.date) -> int | None:
        if not self.birth:
            return None
        year, month = map(int, self.birth.split("-"))
        return 12 * (day.year - year) + day.month - month

    def note_of(self, day: datetime.date) -> str:
        return next((note.text for note in self.notes if note.day == day), "")

    def noting(self, day: datetime.date, text: str) -> Self:
        notes = [note for note in self.notes if note.day != day] + [Note(day, text)] * bool(text.strip())
        return replace(self, notes=tuple(sorted(notes, key=lambda note: note.day, reverse=True)))


def _joined(ours: Patient, theirs: Patient) -> Patient:
    for note in theirs.notes:
        if note.text not in (mine := ours.note_of(note.day)):
            ours = ours.noting(note.day, note.text if mine in note.text else f"{mine}\n{note.text}")
    targets = ours.targets if ours.targets.cards else theirs.targets
    return replace(
        ours,
        targets=targets,
        birth=ours.birth or theirs.birth,
        criterion=theirs.criterion if ours.criterion == Criterion() else ours.criterion,
        added_to_homework=tuple(dict.fromkeys((*ours.added_to_homework, *theirs.added_to_homework))),
    )


def _forgetting(patient: Patient, erased: Erased) -> Patient:
    """The notes stay as they are: the user decides on those."""
    targets = replace(patient.targets, word_list=erased.blank(patient.targets.word_list))
    return replace(patient, targets=targets, added_to_homework=tuple(map(erased.blank, patient.added_to_homework)))


def _split(patient: Document) -> Fields:
    notes = {f"note/{note['day']}": note["text"] for note in patient.get("notes", ())}
    whole = {name: patient.get(name) for name in ("birth", "criterion", "added_to_homework")}
    return {**patient.get("targets", {}), **notes, **whole}


def _join(fields: Fields) -> Document:
    days = sorted((name.removeprefix("note/") for name in fields if name.startswith("note/")), reverse=True)
    return {
        "targets": {name: fields[name] for name in Targets.__dataclass_fields__ if name in fields},
        "notes": [{"day": day, "text": fields[f"note/{day}"]} for day in days],
        "birth": fields.get("birth", ""),
        "criterion": fields.get("criterion", {}),
        "added_to_homework": fields.get("added_to_homework", []),
    }


def _worded(name: str, value: Any) -> Phrase | str:
    if name == "criterion":
        return Criterion(**value).worded
    if name == "contrasts":
        return ", ".join(f"[{sound}] / [{other}]" for sound, other in value)
    return cards_worded(value) if name == "cards" else worded(name, value)


PATIENTS = RecordKind(
    "patients",
    Patient,
    by_child=True,
    forgetting=_forgetting,
    joined=_joined,
    layout=Layout(_split, _join),
    worded=_worded,
)
