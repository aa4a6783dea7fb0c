"""Which letters of a word make which of its sounds."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from engine import resources
from engine.phonics import codes

# What each kind of step costs. The cheapest way through a word is its alignment.
_USUAL = 10
_RARE = 24
_SILENT_AT_END = 11
_SILENT_INSIDE = 20
_SILENT_VOWEL = 30
_SILENT_TAIL = re.compile(r"(?:[bcdefghlmnpqrstxz]*|ent)(?:$|[ '-])")


class Part(NamedTuple):
    """A spelling and what it says; silent letters have no sounds."""

    letters: str
    sounds: str


class _Grapheme(NamedTuple):
    letters: str
    sounds: str
    cost: int
    followed_by: re.Pattern[str]


@cache
def _graphemes() -> dict[tuple[str, str], list[_Grapheme]]:
    """The table of spellings, by first letter and first sound."""
    table = defaultdict(list)
    for row in resources.records("lexicon/graphemes.tsv"):
        for column, cost in (("usual", _USUAL), ("rare", _RARE)):
            for entry in row[column].split():
                letters, _, followed_by = entry.partition("/")
                grapheme = _Grapheme(letters, row["sounds"], cost, re.compile(followed_by))
                table[letters[0], row["sounds"][0]].append(grapheme)
    return dict(table)


def _silence_cost(word: str, at: int) -> int:
    letter = word[at]
    if not letter.isalpha():
        return 0
    if letter in "eh" or _SILENT_TAIL.match(word, at):
        return _SILENT_AT_END
    return _SILENT_INSIDE if letter in "bcdfglmnpqrstwxz" else _SILENT_VOWEL


def align(word: str, sounds: str) -> tuple[Part, ...]:
    """The likeliest cut of a lower-case word into its spellings, or () if no known spelling fits."""
    heard = codes.as_at_school(sounds).replace("E", "e")
    table = _graphemes()

    @cache
    def cheapest_from(letter_at: int, sound_at: int) -> tuple[int, tuple[Part, ...]] | None:
        if letter_at == len(word):
            return (0, ()) if sound_at == len(heard) else None
        steps = [
            (grapheme.cost, len(grapheme.letters), len(grapheme.sounds))
            for grapheme in table.get((word[letter_at], heard[sound_at : sound_at + 1]), ())
            if word.startswith(grapheme.letters, letter_at)
            and heard.startswith(grapheme.sounds, sound_at)
            and grapheme.followed_by.match(word, letter_at + len(grapheme.letters))
        ]
        steps.append((_silence_cost(word, letter_at), 1, 0))
        cuts = [
            (
                cost + rest[0],
                (Part(word[letter_at : letter_at + letter_count], sounds[sound_at : sound_at + sound_count]), *rest[1]),
            )
            for cost, letter_count, sound_count in steps
            if (rest := cheapest_from(letter_at + letter_count, sound_at + sound_count))
        ]
        return min(cuts, key=lambda cut: cut[0], default=None)

    found = cheapest_from(0, 0)
    return found[1] if found else ()


def pack(parts: tuple[Part, ...]) -> str:
    """The stored form, such as "|oi:wa|s:z|eau:o|", which a regular expression can search."""
    return "|" + "".join(f"{letters}:{sounds}|" for letters, sounds in parts) if parts else ""


def unpack(packed: str) -> tuple[Part, ...]:
    return tuple(Part(*part.split(":")) for part in packed.split("|")[1:-1])
