"""Believable runs of practice, for the sample class and the benchmarks. Real ones would take minutes to play."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from engine.activity import Attempt
from engine.exercises import spellings
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading.decodable import Knowledge

_EXERCISES = {"reading": ("close", "picture", "puzzle"), "writing": ("gap", "build_word")}
_SHARE_OF_WRITING = 0.3
# The share of a run that is on the week's spelling, and on the pupil's own weak ones.
_SHARE_OF_THE_WEEK, _SHARE_OF_THE_WEAK = 0.3, 0.3
_MISSES_WHERE_WEAK, _SHARE_OF_CONFUSIONS = 0.65, 0.8
_RUNG, _OPTIONS = 5, 4


class Pupil(NamedTuple):
    """`weak` gives, for each skill, the spellings that are often missed and the letters taken for them, if any."""

    child: int
    weak: Mapping[str, Mapping[str, str]]
    slips: float = 0.03
    rushes: float = 0


class Practice:
    """Runs on a stock of words."""

    def __init__(self, words: Iterable[str], knowledge: Knowledge, rng: random.Random) -> None:
        self._rng = rng
        self._held = {word: spellings.held(word, knowledge) for word in words}
        self._words: dict[str, list[str]] = defaultdict(list)
        for word, held in self._held.items():
            for spelling in held:
                self._words[spelling].append(word)
        self._spellings = list(self._words)

    def _spelling(self, week: str, weak: Iterable[str]) -> Spelling:
        draw = self._rng.random()
        wanted: Iterable[str] = ()
        if draw < _SHARE_OF_THE_WEEK:
            wanted = [week]
        elif draw < _SHARE_OF_THE_WEEK + _SHARE_OF_THE_WEAK:
            wanted = weak
        return Spelling(self._rng.choice([label for label in wanted if label in self._words] or self._spellings))

    def _attempt(self, pupil: Pupil, week: str) -> Attempt:
        rng = self._rng
        skill = "writing" if rng.random() < _SHARE_OF_WRITING else "reading"
        weak = pupil.weak.get(skill, {})
        spelling = self._spelling(week, weak)
        word = rng.choice(self._words[spelling])
        at_stake: tuple[Spelling, ...] = (spelling,)
        result, confusion = "alone", ""
        if rng.random() < pupil.rushes:
            result = "rushed"
        elif rng.random() < (_MISSES_WHERE_WEAK if spelling in weak else pupil.slips):
            result = "missed"
            if (taken := weak.get(spelling)) and rng.random() < _SHARE_OF_CONFUSIONS:
                confusion = f"{taken}/{spelling_lessons.letters_of(spelling)}"
        else:
            # A right pick also rules out choices that differ elsewhere.
            at_stake = tuple(dict.fromkeys((spelling, *(other for other in self._held[word][:2] if other not in weak))))
        return Attempt(
            pupil.child,
            skill,
            spelling_lessons.lessons()[spelling].sound,
            "anywhere",
            word,
            result,
            seconds=0.4 if result == "rushed" else round(rng.uniform(2, 7), 1),
            step="word",
            detail=confusion,
            exercise=rng.choice(_EXERCISES[skill]),
            lesson=spelling,
            spelling=spelling,
            answer=word if result == "alone" else "",
            at_stake=at_stake,
            options=_OPTIONS,
            held=self._held[word],
            rung=_RUNG,
        )

    def run(self, pupil: Pupil, week: str, day: str, answers: int) -> Iterator[tuple[int, str, Attempt]]:
        """As `attempts.add` takes them."""
        return ((number, day, self._attempt(pupil, week)) for number in range(answers))
