"""What syllables and pseudo-words are built from."""

import re
from functools import cache
from itertools import product
from typing import NamedTuple

from engine import resources
from engine.deferred import once
from engine.phonics import alignment, tolerances
from engine.phonics.lexicon import Entry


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


@once
def _open_syllables() -> dict[str, str]:
    """The sounds of a consonant and a vowel, by their letters."""
    onsets = [unit for unit in every_unit() if unit.role in ("C", "c")]
    vowels = [unit for unit in every_unit() if unit.role in ("V", "v")]
    return {
        onset.letters + vowel.letters: onset.sounds + vowel.sounds
        for onset, vowel in product(onsets, vowels)
        if onset.can_precede(vowel.letters)
    }


def as_taught(letters: str) -> Entry | None:
    """A lone syllable, read as a child is taught to: "len" as in *lent*, "re" with its e."""
    sounds = _open_syllables().get(letters)
    parts = tolerances.mark(alignment.align(letters, sounds)) if sounds else ()
    if not parts:
        return None
    return Entry(letters, "".join(part.sounds for part in parts), alignment.pack(parts), letters, "", 0, False)
