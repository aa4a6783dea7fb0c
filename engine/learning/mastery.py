"""How well a child knows each spelling or sound.

Each one has odds of being known, which every answer moves by Bayes's rule. An answer needs all the spellings at stake,
so a miss is blamed mostly on those that were already in doubt. Old evidence fades toward the starting odds.
"""

import datetime
import math
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from engine.activity import Attempt
from engine.exercises import decoys
from engine.exercises.exercise import SPELLING_SKILLS
from engine.learning import ladder
from engine.learning.history import Dated, Totals

State = Literal["unseen", "learning", "fragile", "known"]

# Before any answer, most of what was taught is known. A spelling that is first read aloud in its lesson is less sure.
_STARTING_CHANCE, _STARTING_CHANCE_IN_ITS_LESSON = 0.9, 0.6
# The chance of a right answer from a child who knows everything at stake.
_RIGHT_IF_KNOWN = 0.93
# One who does not is still right this often, and guesses among the choices the rest of the time.
_RIGHT_IF_UNKNOWN = 0.4
# How often an unknown spelling spoils an answer that is about other letters of the item.
_NEED_OF_A_BYSTANDER = 0.5
# Odds are kept as logarithms. This bound lets a few answers overturn a long run.
_SUREST = 8
# Above this, a spelling that is not at stake would take next to no blame, so it is not weighed.
_SURE_ENOUGH_FOR_A_BYSTANDER = 6.5
_HALF_LIFE_IN_DAYS = 60

# A chance, with the answers that it must rest on, so that a few lucky guesses make nothing known. Fewer will do for a
# spelling that was also read in many other items.
_KNOWN_FROM = ((0.99, 5), (0.997, 3))
_FRAGILE_UNDER = 0.35
# One slip cannot make a spelling fragile.
_LEAST_SLIPS = 2
_RECENT, _LEAST_RECENT_SUCCESS = 12, 0.75
# The highest chance of being known, by how often the same confusion is among so many of the latest answers.
_SEARCHED_FOR_CONFUSIONS = 20
_MOST_BY_SAME_CONFUSIONS = (1, 0.75, 0.5, 0.3)
_RIGHT_TO_FORGET_ONE = 5
# A child who guesses because of other letters confuses nothing: the rest of the item must be this likely to be known.
_LEAST_OF_THE_OTHERS_FOR_A_CONFUSION = 0.55
_SLIP = "?"
# A long word or a sentence can be missed for its length alone, so each of those rungs has odds of its own.
_RUNG = "rung "
# What a right answer and a slip do to the log odds, where only their totals are read.
_WORTH_OF_A_RIGHT_ANSWER, _WORTH_OF_A_SLIP = 0.5, -1.5


def _log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))


def _bounded(log_odds: float) -> float:
    return max(-_SUREST, min(_SUREST, log_odds))


def _most_with_confusions(recent: tuple[str, ...]) -> float:
    """A child who takes b for d is right whenever no d is offered, so the odds alone would miss it."""
    confusions = [answer for answer in recent if answer not in ("", _SLIP)]
    times = max(map(confusions.count, confusions), default=0)
    is_behind_them = times == 1 and not any(recent[-_RIGHT_TO_FORGET_ONE:])
    return 1 if is_behind_them else _MOST_BY_SAME_CONFUSIONS[min(times, len(_MOST_BY_SAME_CONFUSIONS) - 1)]


class Mastery(NamedTuple):
    state: State = "unseen"
    # The answers in which it was at stake.
    seen: int = 0
    # That it is known, from 0 to 1.
    chance: float = _STARTING_CHANCE


class _Evidence(NamedTuple):
    starting_log_odds: float
    log_odds: float
    day: datetime.date
    seen: int = 0
    # Each of the latest answers: nothing if it was right, and otherwise its confusion, or _SLIP.
    recent: tuple[str, ...] = ()

    def log_odds_on(self, day: datetime.date) -> float:
        if day <= self.day:
            return self.log_odds
        kept: float = 0.5 ** ((day - self.day).days / _HALF_LIFE_IN_DAYS)
        return self.starting_log_odds + (self.log_odds - self.starting_log_odds) * kept

    def mastery(self, today: datetime.date) -> Mastery:
        chance = 1 / (1 + math.exp(-self.log_odds_on(today)))
        latest = self.recent[-_RECENT:]
        slips = [answer for answer in latest if answer]
        if any(self.recent) and (today - self.day).days < _HALF_LIFE_IN_DAYS:
            chance = min(chance, _most_with_confusions(self.recent))
        is_mostly_right = len(slips) <= (1 - _LEAST_RECENT_SUCCESS) * len(latest)
        state: State = "learning" if self.seen else "unseen"
        if chance < _FRAGILE_UNDER and len(slips) >= _LEAST_SLIPS:
            state = "fragile"
        elif is_mostly_right and any(chance >= least and self.seen >= seen for least, seen in _KNOWN_FROM):
            state = "known"
        return Mastery(state, self.seen, chance)


# All that the answers so far say, by subject.
Beliefs = Mapping[str, _Evidence]


def subjects(attempt: Attempt) -> tuple[str, ...]:
    """What an attempt is evidence about. A question on no sound, such as a rhyme, goes by its own name."""
    if attempt.skill in SPELLING_SKILLS:
        return attempt.at_stake
    return (attempt.sound or attempt.position,)


def from_totals(earlier: Mapping[str, Totals]) -> Beliefs:
    """For answers that are too old to be read one by one."""
    start = _log_odds(_STARTING_CHANCE)
    beliefs = {}
    for subject, (right, slips, last_day) in earlier.items():
        if seen := right + slips:
            log_odds = _bounded(start + right * _WORTH_OF_A_RIGHT_ANSWER + slips * _WORTH_OF_A_SLIP)
            kept = min(seen, _RECENT)
            slips_kept = round(kept * slips / seen)
            recent = (_SLIP,) * slips_kept + ("",) * (kept - slips_kept)
            beliefs[subject] = _Evidence(start, log_odds, last_day, seen, recent)
    return beliefs


def _needs(attempt: Attempt, at_stake: tuple[str, ...]) -> dict[str, float]:
    """How surely the answer needs each subject to be known."""
    needs: dict[str, float] = dict.fromkeys(attempt.held, _NEED_OF_A_BYSTANDER) | dict.fromkeys(at_stake, 1.0)
    if attempt.rung >= ladder.FIRST_RUNG_OF_WORDS:
        needs[f"{_RUNG}{attempt.rung}"] = 1
    return needs


def _close_confusion(attempt: Attempt) -> str:
    taken, _, right = attempt.detail.partition("/")
    return attempt.detail if attempt.rung and taken in decoys.close_spellings().get(right, ()) else ""


def _weigh(beliefs: dict[str, _Evidence], day: datetime.date, attempt: Attempt) -> None:
    is_right = attempt.result == "alone"
    at_stake = subjects(attempt)
    answer = "" if is_right else _close_confusion(attempt) or _SLIP
    guess = 1 / attempt.options if attempt.options else 0
    right_if_spoilt = _RIGHT_IF_UNKNOWN + (1 - _RIGHT_IF_UNKNOWN) * guess
    gain_if_unspoilt = _RIGHT_IF_KNOWN - right_if_spoilt

    weighed = []
    none_spoils = 1.0
    for subject, need in _needs(attempt, at_stake).items():
        if subject not in beliefs:
            is_in_its_lesson = subject == attempt.lesson and not attempt.rung
            start = _log_odds(_STARTING_CHANCE_IN_ITS_LESSON if is_in_its_lesson else _STARTING_CHANCE)
            beliefs[subject] = _Evidence(start, start, day)
        log_odds = beliefs[subject].log_odds_on(day)
        if need < 1 and log_odds > _SURE_ENOUGH_FOR_A_BYSTANDER:
            continue
        does_not_spoil = 1 - need / (1 + math.exp(log_odds))
        none_spoils *= does_not_spoil
        weighed.append((subject, need, log_odds, does_not_spoil))

    for subject, need, log_odds, does_not_spoil in weighed:
        no_other_spoils = none_spoils / does_not_spoil
        if_known = right_if_spoilt + gain_if_unspoilt * no_other_spoils
        if_unknown = right_if_spoilt + gain_if_unspoilt * no_other_spoils * (1 - need)
        ratio = if_known / if_unknown if is_right else (1 - if_known) / (1 - if_unknown)
        start, _, _, seen, recent = beliefs[subject]
        if subject in at_stake:
            is_explained = answer and no_other_spoils < _LEAST_OF_THE_OTHERS_FOR_A_CONFUSION
            seen, recent = seen + 1, (*recent[1 - _SEARCHED_FOR_CONFUSIONS :], _SLIP if is_explained else answer)
        beliefs[subject] = _Evidence(start, _bounded(log_odds + math.log(ratio)), day, seen, recent)


def after(before: Beliefs, first_answers: Iterable[Dated]) -> Beliefs:
    """For one child in one skill. Needing help is a slip, and saying nothing is no evidence."""
    beliefs = dict(before)
    for day, attempt in first_answers:
        if attempt.result != "no answer":
            _weigh(beliefs, day, attempt)
    return beliefs


def of(beliefs: Beliefs, today: datetime.date) -> dict[str, Mastery]:
    return {subject: evidence.mastery(today) for subject, evidence in beliefs.items() if not subject.startswith(_RUNG)}
