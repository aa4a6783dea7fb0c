"""A patient's screenings, and the targets that follow from one."""

import datetime
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import cast

from engine.errors import RefusalError
from engine.phonics.sets import PhonemeCard, Position
from engine.school.clinic import Clinic
from engine.speech import pictures, suggestions
from engine.speech.analysis import Profile
from engine.therapy.patients import Patient, Targets
from engine.therapy.screening.activity import KIND
from engine.therapy.screening.done import Done
from engine.therapy.screening.sheet import Setup, Sheet


def _done(screening_id: str, sheet: Sheet, patient: Patient) -> Done:
    state = sheet.state
    words = sheet.setup.words
    said = {word: state.said[word] for word in words if word in state.said}
    months_old = patient.months_old(sheet.setup.day)
    # The month of birth may have been set since, to a later one.
    if months_old is not None and months_old < 0:
        months_old = None
    repeated = {word for word in said if word in state.repeated}
    return Done(screening_id, sheet.setup.day, said, repeated, months_old, sheet.noted, len(words))


def of(clinic: Clinic, child: int) -> list[Done]:
    """Oldest first, with those that are unfinished. A damaged one is listed with the other damaged records instead."""
    games = clinic.school_of(child).games
    patient = clinic.patient(child)
    found = []
    for saved in sorted(games.of_child(child), key=lambda saved: saved.started_at):
        if saved.kind == KIND:
            with suppress(RefusalError):
                found.append(_done(saved.id, games.load(saved.id).game, patient))
    return sorted(found, key=lambda done: done.day)


def start(clinic: Clinic, child: int, day: datetime.date) -> str:
    """Gives the id of a new screening, or of that day's unfinished one. A paper form has the day it was taken on."""
    school = clinic.school_of(child)
    if day > datetime.date.today():
        raise RefusalError("screening_to_come")
    if (clinic.patient(child).months_old(day) or 0) < 0:
        raise RefusalError("screening_before_birth")
    with school.database.transaction():
        for done in of(clinic, child):
            if done.day == day and not done.is_finished:
                return done.id
        return school.games.add(Sheet(Setup(child, day, pictures.words())), school.classes.class_of(child))


def delete(clinic: Clinic, child: int, screening_id: str) -> None:
    if screening_id not in (done.id for done in of(clinic, child)):
        raise RefusalError("no_such_game")
    clinic.school_of(child).delete_game(screening_id)


def targets_from(profile: Profile, ticked: Collection[str], before: Targets) -> Targets:
    """The suggested sounds that she `ticked`. Her other settings stay as `before`."""
    chosen = [suggestion for suggestion in profile.suggestions if suggestion.sound in ticked]
    cards = [PhonemeCard(target.sound, cast(tuple[Position, ...], target.positions)) for target in chosen]
    return replace(
        before,
        cards=tuple(cards),
        avoid=suggestions.to_avoid(chosen),
        contrasts=tuple((suggestion.sound, other) for suggestion in chosen for other in suggestion.contrasts),
    )


def adopt(clinic: Clinic, child: int, profile: Profile, ticked: Collection[str]) -> None:
    targets = targets_from(profile, ticked, clinic.patient(child).targets)
    if not targets.cards:
        raise RefusalError("no_suggestion_ticked")
    clinic.set_targets(child, targets)
