"""What syllables and pseudo-words are built from."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from engine import resources
from engine.deferred import once
from engine.phonics import alignment, tolerances
from engine.phonics.lexicon import Entry

_CLUSTERS = ("bl", "cl", "fl", "gl", "pl", "br", "cr", "dr", "fr", "gr", "pr", "tr", "vr")
# Standing alone, these are words, and are said otherwise than in their lesson.
_ALSO_WORDS = ("et", "ai")


class Unit(NamedTuple):
    """A row of content/reading/units.tsv, which explains the roles."""

    label: str
    letters: str
    sounds: str
    role: str
    before: str

    def can_precede(self, letters: str) -> bool:
        return not (self.before and letters) or re.match(self.before, letters) is not None


@cache
def every_unit() -> tuple[Unit, ...]:
    return tuple(Unit(**row) for row in resources.records("reading/units.tsv"))


def letters_of(units: Iterable[Unit]) -> str:
    return "".join(unit.letters for unit in units)


def sounds_of(units: Iterable[Unit]) -> str:
    return "".join(unit.sounds for unit in units)


def clusters(firsts: Iterable[Unit], seconds: Iterable[Unit]) -> list[tuple[Unit, Unit]]:
    """The pairs that can start a syllable."""
    return [
        (first, second)
        for first, second in product(firsts, seconds)
        if first.letters + second.letters in _CLUSTERS and first.can_precede(second.letters)
    ]


@once
def _open_syllables() -> dict[str, str]:
    """The sounds of a consonant or a cluster, then a vowel, by their letters."""
    consonants = [unit for unit in every_unit() if unit.role in ("C", "c")]
    vowels = [unit for unit in every_unit() if unit.role in ("V", "v")]
    onsets = [(consonant,) for consonant in consonants] + [*clusters(consonants, consonants)]
    return {
        letters_of((*onset, vowel)): sounds_of((*onset, vowel))
        for onset, vowel in product(onsets, vowels)
        if onset[-1].can_precede(vowel.letters)
    }


@once
def _lone_letters() -> dict[str, str]:
    """The first sound that is taught for the letters of each unit."""
    sounds = {unit.letters: unit.sounds for unit in reversed(every_unit()) if unit.letters not in _ALSO_WORDS}
    return sounds | {f"{vowel}m": sounds[f"{vowel}n"] for vowel in "aeio"}


def as_taught(letters: str) -> Entry | None:
    """A lone syllable or spelling, read as a child is taught to: "len" as in *lent*, "re" with its e, "f" as /f/."""
    sounds = _open_syllables().get(letters) or _lone_letters().get(letters)
    parts = tolerances.mark(alignment.align(letters, sounds)) if sounds else ()
    if not parts:
        return None
    return Entry(letters, "".join(part.sounds for part in parts), alignment.pack(parts), letters, "", 0, False)
