"""A child's profile, from what they said for each word."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from engine.deferred import pd
from engine.errors import RefusalError
from engine.speech import sounds, suggestions, transcription
from engine.speech.alignment import Sounds
from engine.speech.errors import PROCESSES, SaidWord
from engine.speech.suggestions import Suggestion

# A process is a pattern from this many times, and this share of its chances.
_LEAST_COUNT = 3
_LEAST_SHARE = Fraction(1, 5)
# Any consonant is a chance for these. Counted so, a lisp on every s would be too rare to be a pattern.
_OF_ANY_CONSONANT = ("distortion", "other")


class Tally(NamedTuple):
    """`examples` holds the words in which the process was heard."""

    process: str
    count: int  # type: ignore[assignment]
    chances: int
    examples: tuple[SaidWord, ...]

    @property
    def is_pattern(self) -> bool:
        return self.count >= _LEAST_COUNT and self.count >= _LEAST_SHARE * self.chances


@dataclass
class Cell:
    """One consonant at one position. `instead` counts what was said for it, where "" is an omission."""

    chances: int = 0
    right: int = 0
    instead: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, repr=False)
class Profile:
    """What one child said on one day. Its public parts are `consonants_correct`, `processes` and `targets`."""

    said: tuple[SaidWord, ...]
    months_old: int | None
    tallies: tuple[Tally, ...]
    cells: dict[tuple[str, str], Cell]
    suggestions: tuple[Suggestion, ...]

    @property
    def words(self) -> int:
        return len(self.said)

    @property
    def consonants(self) -> int:
        return sum(cell.chances for cell in self.cells.values())

    @property
    def consonants_right(self) -> int:
        return sum(cell.right for cell in self.cells.values())

    @property
    def consonants_correct(self) -> float:
        return self.consonants_right / self.consonants if self.consonants else float("nan")

    @property
    def processes(self) -> "pd.DataFrame":
        rows = [(tally.process, tally.count, tally.chances) for tally in self.tallies]
        return pd.DataFrame(rows, columns=["process", "count", "chances"])

    @property
    def targets(self) -> list[str]:
        return [suggestion.sound for suggestion in self.suggestions]

    def __repr__(self) -> str:
        return f"Profile(consonants_correct={self.consonants_correct:.2f}, targets={self.targets})"


def _tallies(said: Sequence[SaidWord], patterns: Collection[str]) -> tuple[Tally, ...]:
    chances = sum((word.chances() for word in said), Counter[str]())
    errors = [(word, error) for word in said for error in word.errors(patterns)]
    consonants = [word.meant[place] for word in said for place in word.consonants]
    found = []
    for process in PROCESSES:
        its_own = [(word, error) for word, error in errors if error.process == process]
        if process in _OF_ANY_CONSONANT:
            touched = {word.meant[place] for word, error in its_own for place in error.places}
            chances[process] = sum(sound in touched or not touched for sound in consonants)
        examples = tuple(dict.fromkeys(word for word, _ in its_own))
        found.append(Tally(process, len(its_own), chances[process], examples))
    return tuple(found)


def _patterns(tallies: Sequence[Tally]) -> set[str]:
    return {tally.process for tally in tallies if tally.is_pattern}


def _cells(said: Sequence[SaidWord]) -> dict[tuple[str, str], Cell]:
    cells: defaultdict[tuple[str, str], Cell] = defaultdict(Cell)
    for word in said:
        positions = sounds.positions(word.meant)
        for place in word.consonants:
            cell = cells[word.meant[place], positions[place]]
            cell.chances += 1
            if word.is_right(place):
                cell.right += 1
            else:
                cell.instead[word.heard[place]] += 1
    return dict(cells)


def analyse(said: Mapping[str, Sounds], months_old: int | None = None) -> Profile:
    """A word for which nothing was said is left out."""
    words = tuple(SaidWord(word, sounds.meant(word), tuple(heard)) for word, heard in said.items() if heard)
    # The first count finds the patterns. The second leaves out the assimilations that they explain.
    tallies = _tallies(words, _patterns(_tallies(words, ())))
    patterns = _patterns(tallies)
    of_patterns = ((word, error) for word in words for error in word.errors(patterns) if error.process in patterns)
    return Profile(words, months_old, tallies, _cells(words), suggestions.suggest(of_patterns, months_old))


def profile(said: Mapping[str, str | None]) -> Profile:
    """`said` gives what was said for each word, in IPA. A word with None or "" was not said, and is left out."""
    if not isinstance(said, Mapping):
        raise RefusalError("speech_not_words")
    found = analyse({word: transcription.from_ipa("" if ipa is None else ipa, word) for word, ipa in said.items()})
    if not found.consonants:
        raise RefusalError("speech_no_consonant")
    return found
