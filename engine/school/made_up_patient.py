"""A child of six, seen weekly between two screenings. [k] has come, and [ch] is on its way."""

import random
from collections import Counter
from collections.abc import Mapping

from engine.exercises import registry
from engine.exercises.said_instead import Instead
from engine.phonics.sets import PhonemeCard
from engine.practice.written import dealing as written_dealing
from engine.practice.written import series
from engine.practice.written.choice import CHOICES, Choice
from engine.school import made_up
from engine.school.clinic import Clinic
from engine.speech import pictures, sounds
from engine.speech.sounds import G
from engine.store import names
from engine.texts import text
from engine.therapy import dealing
from engine.therapy.patients import Targets
from engine.therapy.screening import sheet
from engine.therapy.visit import Aim, Next, Point, Score, Setup, Visit

_DAYS_OLD = 2400
# Visits call sounds by their names, and screenings by their IPA symbols.
_TARGETS_SAID_AS = {"k": "t", "ch": "s"}
_SAID_INSTEAD = {"k": "t", G: "d", "ʃ": "s", "ʒ": "z"}
# One position each, so that every visit has enough tries to count toward the criterion.
_TARGETS = Targets(
    cards=tuple(PhonemeCard(sound, ("start",)) for sound in _TARGETS_SAID_AS),
    avoid=tuple(_TARGETS_SAID_AS.values()),
    contrasts=tuple(_TARGETS_SAID_AS.items()),
)
# By how many days ago: the share of misses on each sound.
_SCREENINGS = {
    50: {"k": 0.85, G: 0.8, "ʃ": 1, "ʒ": 1},
    1: {"k": 0, G: 0.25, "ʃ": 0.5, "ʒ": 0.75},
}
_VISITS = {
    43: {"k": 0.7, "ch": 0.9},
    36: {"k": 0.6, "ch": 0.8},
    29: {"k": 0.4, "ch": 0.8},
    22: {"k": 0.3, "ch": 0.6},
    15: {"k": 0.2, "ch": 0.6},
    8: {"k": 0.1, "ch": 0.5},
    1: {"k": 0, "ch": 0.4},
}
_NOTES = {43: "sample_patient.first_note", 22: "sample_patient.middle_note", 1: "sample_patient.last_note"}
_WRITTEN_WORK = {15: 0.4, 8: 0.3, 1: 0.15}
_WRITTEN_CHOICE = Choice(("ch", "j"))
_EXERCISES_OF_A_VISIT = ("hear", "say", "say")
# A sound is heard right sooner than it is said right.
_SHARE_OF_MISSES_IN_HEARING = 0.4


class _Misses:
    """Spreads misses evenly over the tries at each thing. Chance would blur the story on so few."""

    def __init__(self, shares: Mapping[str, float]) -> None:
        self._shares = shares
        self._tries: Counter[str] = Counter()

    def next_is_missed(self, tried: str) -> bool:
        share, before = self._shares.get(tried, 0), self._tries[tried]
        self._tries[tried] += 1
        return round(share * (before + 1)) > round(share * before)


def _screening(child: int, days_ago: int) -> sheet.Sheet:
    misses = _Misses(_SCREENINGS[days_ago])

    def said(sound: str) -> str:
        return _SAID_INSTEAD[sound] if misses.next_is_missed(sound) else sound

    heard = (sheet.Hear(tuple(map(said, sounds.meant(word)))) for word in pictures.words())
    return sheet.Sheet.replay(sheet.Setup(child, made_up.day(days_ago), pictures.words()), heard)


def _answered(visit: Visit, misses: _Misses) -> Visit:
    """Its next prompt. One that comes back after a miss is done with help."""
    trial = visit.state.queue[0]
    prompt = trial.prompt
    is_missed = not trial.returned and misses.next_is_missed(prompt.target.sound)
    if not visit.state.to_say:
        right = prompt.choices.index(prompt.answer)
        return visit.do(Point((right + 1) % len(prompt.choices) if is_missed else right), Next())
    if is_missed:
        return visit.do(Score("missed"), Instead(_TARGETS_SAID_AS[prompt.target.sound]))
    return visit.do(Score("helped" if trial.returned else "alone"))


def _visit(clinic: Clinic, child: int, days_ago: int) -> Visit:
    shares = _VISITS[days_ago]
    in_saying = _Misses(shares)
    in_hearing = _Misses({sound: share * _SHARE_OF_MISSES_IN_HEARING for sound, share in shares.items()})
    visit = Visit(Setup(child, seed=days_ago)).do(Aim(clinic.brief(child)))
    for name in _EXERCISES_OF_A_VISIT:
        visit = dealing.begin(visit, registry.named(name), "word", clinic.own_words())
        while visit.state.queue:
            visit = _answered(visit, in_saying if visit.state.to_say else in_hearing)
    return visit


def _written_work(child: int, days_ago: int) -> series.Series:
    rng = random.Random(days_ago)
    items = written_dealing.for_the_screen(_WRITTEN_CHOICE, rng)
    misses = _Misses({"item": _WRITTEN_WORK[days_ago]})
    work = series.Series(series.Setup(child, days_ago, _WRITTEN_CHOICE, items))
    for _ in items:
        is_missed = misses.next_is_missed("item")
        answer = series.Answer(is_right=not is_missed, is_a_confusion=is_missed, seconds=round(rng.uniform(4, 9), 1))
        work = work.do(answer).do(series.Next())
    return work


def add(clinic: Clinic, language: str, uid: str) -> int:
    """Gives their id."""
    name = names.unused(text("sample_patient.name", language), clinic.everyone().values())
    child = clinic.admit(name, f"{made_up.day(_DAYS_OLD):%Y-%m}", uid)
    school = clinic.school_of(child)
    caseload = school.classes.class_of(child)
    for days_ago in _SCREENINGS:
        made_up.add_game(school, f"screening{days_ago}", _screening(child, days_ago), caseload, days_ago)
    clinic.set_targets(child, _TARGETS)
    for days_ago in _VISITS:
        made_up.add_game(school, f"visit{days_ago}", _visit(clinic, child, days_ago), caseload, days_ago)
    school.shelf(CHOICES).put(str(child), _WRITTEN_CHOICE)
    for days_ago in _WRITTEN_WORK:
        made_up.add_game(school, f"written{days_ago}", _written_work(child, days_ago), caseload, days_ago)
    for days_ago, note in _NOTES.items():
        clinic.note(child, made_up.day(days_ago), text(note, language))
    return child
