"""Syllables and pseudo-words. Each is built from taught spellings, then read back as any text would be."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product, zip_longest
from typing import NamedTuple

from engine import resources
from engine.phonics import lookup
from engine.phonics.own import NO_OWN_WORDS
from engine.reading import readable_words, words
from engine.reading.decodable import Knowledge

_CLUSTERS = ("bl", "cl", "fl", "gl", "pl", "br", "cr", "dr", "fr", "gr", "pr", "tr", "vr")
_CODAS = ("l", "r")
_TRIES = 4000
# To draw from: three pseudo-words in four have two syllables.
_SYLLABLE_COUNTS = (2, 2, 2, 3)
_MUTE_ENDING_SHARE = 0.4
# Letters that can be read in two ways wherever they stand.
_TWO_WAYS = re.compile(
    "ill[^e]|[^aeu]ill|[^ao]tie|ti[ao](?!n$)|^.?ex|ent?$|es$|er$|oy|ay|uy|^gn|^ç|é[^aeiou]+e$|é[gq]ue$"
)


class Unit(NamedTuple):
    """A row of content/reading/units.tsv, which explains the roles."""

    label: str
    letters: str
    sounds: str
    role: str
    before: str


_MUTE_E = Unit("", "e", "", "", "")


@cache
def _units() -> tuple[Unit, ...]:
    return tuple(Unit(**row) for row in resources.records("reading/units.tsv"))


class _Inventory:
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
        return [
            [consonant, coda]
            for consonant, coda in product(consonants, self.codas)
            if consonant.letters + coda.letters in _CLUSTERS
        ]

    def spelt(self, units: Sequence[Unit]) -> str:
        """The units' letters, or "" if they are not decodable, would be read otherwise than meant, or sound rude."""
        text = "".join(unit.letters for unit in units)
        sounds = "".join(unit.sounds for unit in units)
        at = 0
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
        said = word.sounds
        if units[-1].sounds == "°" and word.graphemes[-1].is_final_e:
            said += "°"
        return text if readable_words.heard(said.replace("'", "°")) == readable_words.heard(sounds) else ""


def _syllables_with(inventory: _Inventory, target: Unit) -> Iterator[list[list[Unit]]]:
    """The syllables that hold the target, in groups from the simplest shape to the hardest."""
    role = target.role.upper()
    if role == "C":
        yield [[target, vowel] for vowel in inventory.vowels]
        after_a_vowel = [[vowel, target] for vowel in inventory.simple if target in inventory.codas]
        in_a_cluster = [[*cluster, vowel] for cluster in inventory.clusters([target]) for vowel in inventory.simple]
        yield after_a_vowel + in_a_cluster
        yield [[target, vowel, coda] for vowel in inventory.simple for coda in inventory.codas]
    elif role == "M":
        yield [[vowel, target, _MUTE_E] for vowel in inventory.simple]
        yield [[onset, vowel, target, _MUTE_E] for onset in inventory.consonants for vowel in inventory.simple]
    else:
        codas = inventory.codas if target in inventory.simple else []
        yield [[onset, target] for onset in inventory.consonants]
        after_a_cluster = [[*cluster, target] for cluster in inventory.clusters(inventory.consonants)]
        yield after_a_cluster + [[target, coda] for coda in codas]
        yield [[onset, target, coda] for onset in inventory.consonants for coda in codas]
        stands_alone = target.role != "F" and (not inventory.consonants or len(target.letters) > 1)
        yield [[target]] if stands_alone else []
        if target.letters == "en":
            # With nothing after it, "len" could be read as in "examen".
            yield [[onset, target, last, _MUTE_E] for onset, last in product(inventory.consonants, repeat=2)]


def syllables(known: Knowledge, spelling: str | None, rng: random.Random) -> Iterator[str]:
    inventory = _Inventory(known, spelling)
    by_target = [_syllables_with(inventory, target) for target in inventory.targets]
    for equally_hard in zip_longest(*by_target):
        found = [units for group in equally_hard if group for units in group]
        yield from filter(None, map(inventory.spelt, rng.sample(found, len(found))))


def _pseudo_word(inventory: _Inventory, rng: random.Random) -> list[Unit]:
    target = rng.choice(inventory.targets)
    count = rng.choice(_SYLLABLE_COUNTS)
    role = target.role.upper()
    drawn = [(rng.choice(inventory.consonants), rng.choice(inventory.vowels)) for _ in range(count)]
    if role == "F":
        at = count - 1
    elif role == "M":
        at = rng.randrange(1, count)
    else:
        # A silent letter, such as h, starts the word.
        at = rng.randrange(count) if target.sounds else 0
    consonant, vowel = drawn[at]
    drawn[at] = (consonant, target) if role in ("V", "F") else (target, vowel)
    units = [unit for syllable in drawn for unit in syllable]
    if role != "F" and rng.random() < _MUTE_ENDING_SHARE:
        units += [rng.choice(inventory.consonants), _MUTE_E]
    return units


def pseudo_words(known: Knowledge, spelling: str | None, rng: random.Random) -> Iterator[str]:
    """None is a word, with or without its accents, nor sounds like one that a child knows."""
    inventory = _Inventory(known, spelling)
    if not (inventory.targets and inventory.consonants and inventory.vowels):
        return
    for _ in range(_TRIES):
        units = _pseudo_word(inventory, rng)
        text = "".join(unit.letters for unit in units)
        sounds = "".join(unit.sounds for unit in units)
        reads_two_ways = _TWO_WAYS.search(text) is not None and spelling not in ("-er", "ien")
        ends_oddly = units[-1].letters in ("è", "ê") or units[-1].sounds == "°"
        if reads_two_ways or ends_oddly:
            continue
        if readable_words.heard(sounds) in readable_words.sounds_of_words() or lookup.word_readings(text):
            continue
        if inventory.spelt(units):
            yield text
