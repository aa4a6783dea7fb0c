"""How well a child knows each spelling or sound.

Each one has odds of being known, which every answer moves by Bayes's rule. An answer needs all the spellings at stake,
so a miss is blamed mostly on those that were already in doubt. Old evidence fades toward the starting odds.
"""

import datetime
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.activity import Attempt
from engine.exercises.exercise import SPELLING_SKILLS
from engine.learning.history import Dated

State = Literal["unseen", "learning", "fragile", "known"]

# Before any answer, most of what was taught is known. A spelling that is first met in its own lesson is less sure.
_STARTING_CHANCE, _STARTING_CHANCE_IN_ITS_LESSON = 0.9, 0.6
# The chance of a right answer from a child who knows everything at stake.
_RIGHT_IF_KNOWN = 0.93
# One who does not is still right this often, and guesses among the choices the rest of the time.
_RIGHT_IF_UNKNOWN = 0.4
# Odds are kept as logarithms. This bound lets a few answers overturn a long run.
_SUREST = 8
_HALF_LIFE_IN_DAYS = 60

_KNOWN_FROM = 0.995
_FRAGILE_UNDER = 0.35
# One slip cannot make a spelling fragile, nor a few lucky guesses make it known.
_LEAST_SLIPS, _LEAST_SEEN = 2, 5
_RECENT, _LEAST_RECENT_SUCCESS = 12, 0.75


def _log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))


class Mastery(NamedTuple):
    state: State = "unseen"
    seen: int = 0
    # That it is known, from 0 to 1.
    chance: float = _STARTING_CHANCE


@dataclass
class _Evidence:
    starting_log_odds: float
    log_odds: float
    day: datetime.date | None = None
    were_right: list[bool] = field(default_factory=list)

    @property
    def chance(self) -> float:
        return 1 / (1 + math.exp(-self.log_odds))

    def fade_until(self, day: datetime.date) -> None:
        if self.day is not None and day > self.day:
            kept = 0.5 ** ((day - self.day).days / _HALF_LIFE_IN_DAYS)
            self.log_odds = self.starting_log_odds + (self.log_odds - self.starting_log_odds) * kept
        self.day = day

    @property
    def state(self) -> State:
        recent = self.were_right[-_RECENT:]
        if self.chance < _FRAGILE_UNDER and recent.count(False) >= _LEAST_SLIPS:
            return "fragile"
        is_mostly_right = sum(recent) >= _LEAST_RECENT_SUCCESS * len(recent)
        if self.chance >= _KNOWN_FROM and len(self.were_right) >= _LEAST_SEEN and is_mostly_right:
            return "known"
        return "learning"


def subjects(attempt: Attempt) -> tuple[str, ...]:
    """What an attempt is evidence about. A question on no sound, such as a rhyme, goes by its own name."""
    if attempt.skill in SPELLING_SKILLS:
        return attempt.at_stake
    return (attempt.sound or attempt.position,)


def _weigh(at_stake: list[_Evidence], is_right: bool, options: int) -> None:
    guess = 1 / options if options else 0
    right_if_unknown = _RIGHT_IF_UNKNOWN + (1 - _RIGHT_IF_UNKNOWN) * guess
    chances = [evidence.chance for evidence in at_stake]
    all_known = math.prod(chances)
    for evidence, chance in zip(at_stake, chances, strict=True):
        others_known = all_known / chance
        right_if_known = others_known * _RIGHT_IF_KNOWN + (1 - others_known) * right_if_unknown
        ratio = right_if_known / right_if_unknown if is_right else (1 - right_if_known) / (1 - right_if_unknown)
        evidence.log_odds = max(-_SUREST, min(_SUREST, evidence.log_odds + math.log(ratio)))
        evidence.were_right.append(is_right)


def of(first_answers: Iterable[Dated], today: datetime.date) -> dict[str, Mastery]:
    """For one child in one skill. Needing help is a slip, and saying nothing is no evidence."""
    found: dict[str, _Evidence] = {}
    for day, attempt in first_answers:
        if attempt.result == "no answer":
            continue
        for subject in subjects(attempt):
            if subject not in found:
                start = _log_odds(_STARTING_CHANCE_IN_ITS_LESSON if subject == attempt.lesson else _STARTING_CHANCE)
                found[subject] = _Evidence(start, start)
        at_stake = [found[subject] for subject in subjects(attempt)]
        for evidence in at_stake:
            evidence.fade_until(day)
        _weigh(at_stake, attempt.result == "alone", attempt.options)
    for evidence in found.values():
        evidence.fade_until(today)
    return {
        subject: Mastery(evidence.state, len(evidence.were_right), evidence.chance)
        for subject, evidence in found.items()
    }
