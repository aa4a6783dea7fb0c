"""Syllables and pseudo-words. Each is built from taught spellings, then read back as any text would be."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from engine import resources
from engine.phonics import lookup
from engine.phonics.own import NO_OWN_WORDS
from engine.reading import readable_words, words
from engine.reading.decodable import Knowledge

_CLUSTERS = ("bl", "cl", "fl", "gl", "pl", "br", "cr", "dr", "fr", "gr", "pr", "tr", "vr")
_CODAS = ("l", "r")
_TRIES = 4000
# Letters that can be read in two ways wherever they stand.
_TWO_WAYS = re.compile(
    "ill[^e]|[^aeu]ill|[^ao]tie|ti[ao](?!n$)|^.?ex|ent?$|es$|er$|oy|ay|uy|^gn|^ç|é[^aeiou]+e$|é[gq]ue$"
)


class Unit(NamedTuple):
    label: str
    letters: str
    sounds: str
    role: str
    before: str


_MUTE_E = Unit("", "e", "", "", "")


@cache
def _units() -> tuple[Unit, ...]:
    return tuple(Unit(**row) for row in resources.records("reading/units.tsv"))


class _Kit:
    """The units that may be used, and those of the spelling to practise."""

    def __init__(self, known: Knowledge, spelling: str | None) -> None:
        self.known = known
        taught = [unit for unit in _units() if known.labels is None or unit.label in known.labels]
        self.vowels, self.consonants = ([unit for unit in taught if unit.role == role] for role in "VC")
        self.simple = [unit for unit in self.vowels if unit.letters in ("a", "i", "o", "u", "ou")]
        self.codas = [unit for unit in self.consonants if unit.letters in _CODAS]
        self.targets = (
            [unit for unit in taught if unit.label == spelling] if spelling else self.vowels + self.consonants
        )

    def clusters(self, consonants: Sequence[Unit]) -> list[list[Unit]]:
        return [[one, coda] for one, coda in product(consonants, self.codas) if one.letters + coda.letters in _CLUSTERS]

    def reading(self, units: Sequence[Unit]) -> str:
        """Its letters, if they can be read, are read as they were meant, and sound like nothing rude."""
        text, sounds, at = "".join(unit.letters for unit in units), "".join(unit.sounds for unit in units), 0
        for unit in units:
            at += len(unit.letters)
            if unit.before and text[at:] and not re.match(unit.before, text[at:]):
                return ""
        if readable_words.sounds_rude(sounds):
            return ""
        word = words.read(text, ("",), NO_OWN_WORDS, {})
        if word.ambiguous or any(map(self.known.lacks, word.graphemes)) or readable_words.sounds_rude(word.sounds):
            return ""
        # Alone, "re" is said in full.
        said = word.sounds + "°" * (units[-1].sounds == "°" and word.graphemes[-1].is_final_e)
        return text if readable_words.heard(said.replace("'", "°")) == readable_words.heard(sounds) else ""


def _shapes(kit: _Kit, target: Unit) -> Iterator[list[list[Unit]]]:
    """The simplest shapes first."""
    role = target.role.upper()
    if role == "C":
        yield [[target, vowel] for vowel in kit.vowels]
        yield [[vowel, target] for vowel in kit.simple if target in kit.codas] + [
            [*cluster, vowel] for cluster in kit.clusters([target]) for vowel in kit.simple
        ]
        yield [[target, vowel, coda] for vowel in kit.simple for coda in kit.codas]
    elif role == "M":
        yield [[vowel, target, _MUTE_E] for vowel in kit.simple]
        yield [[one, vowel, target, _MUTE_E] for one in kit.consonants for vowel in kit.simple]
    else:
        yield [[one, target] for one in kit.consonants]
        yield [[*cluster, target] for cluster in kit.clusters(kit.consonants)] + [
            [target, coda] for coda in kit.codas if target in kit.simple
        ]
        yield [[one, target, coda] for one in kit.consonants for coda in kit.codas if target in kit.simple]
        yield [[target]] * (target.role != "F" and (not kit.consonants or len(target.letters) > 1))
        # With nothing after it, "len" could be read as in "examen".
        yield [
            [one, target, last, _MUTE_E] for one in kit.consonants for last in kit.consonants if target.letters == "en"
        ]


def syllables(known: Knowledge, spelling: str | None, rng: random.Random) -> Iterator[str]:
    kit = _Kit(known, spelling)
    by_target = [list(_shapes(kit, target)) for target in kit.targets]
    for rank in range(5):
        found = [units for shapes in by_target for shape in shapes[rank : rank + 1] for units in shape]
        yield from filter(None, map(kit.reading, rng.sample(found, len(found))))


def _pseudo_word(kit: _Kit, rng: random.Random) -> list[Unit]:
    target, count = rng.choice(kit.targets), rng.choice((2, 2, 2, 3))
    role = target.role.upper()
    units = [[rng.choice(kit.consonants), rng.choice(kit.vowels)] for _ in range(count)]
    if role == "F":
        units[-1][1] = target
    elif role == "M":
        units[rng.randrange(1, count)][0] = target
    else:
        units[0 if not target.sounds else rng.randrange(count)][role == "V"] = target
    flat = [unit for syllable in units for unit in syllable]
    if role != "F" and rng.random() < 0.4:
        flat += [rng.choice(kit.consonants), _MUTE_E]
    return flat


def pseudo_words(known: Knowledge, spelling: str | None, rng: random.Random) -> Iterator[str]:
    """None is a word, with or without its accents, nor sounds like one that a child knows."""
    kit = _Kit(known, spelling)
    for _ in range(_TRIES if kit.targets and kit.consonants and kit.vowels else 0):
        units = _pseudo_word(kit, rng)
        text, sounds = "".join(unit.letters for unit in units), "".join(unit.sounds for unit in units)
        is_doubtful = (
            (_TWO_WAYS.search(text) and spelling not in ("-er", "ien"))
            or units[-1].letters in ("è", "ê")
            or units[-1].sounds == "°"
        )
        if (
            not is_doubtful
            and readable_words.heard(sounds) not in readable_words.sounds_of_words()
            and not lookup.word_readings(text)
        ):
            yield from filter(None, [kit.reading(units)])
