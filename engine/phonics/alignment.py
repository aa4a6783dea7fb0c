"""Which letters of a word make which of its sounds."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from engine import resources
from engine.phonics import codes

_USUAL, _RARE = 10, 24
_SILENT_AT_END, _SILENT_INSIDE, _SILENT_VOWEL = 11, 20, 30
_SILENT_TAIL = re.compile(r"(?:[bcdefghlmnpqrstxz]*|ent)(?:$|[ '-])")


class Part(NamedTuple):
    """A spelling and what it says; silent letters have no sounds."""

    letters: str
    sounds: str


class _Grapheme(NamedTuple):
    letters: str
    sounds: str
    cost: int
    before: re.Pattern[str]


@cache
def _graphemes() -> dict[tuple[str, str], list[_Grapheme]]:
    """The table of spellings, by first letter and first sound."""
    table = defaultdict(list)
    for row in resources.records("lexicon/graphemes.tsv"):
        for column, cost in (("usual", _USUAL), ("rare", _RARE)):
            for entry in row[column].split():
                letters, _, before = entry.partition("/")
                grapheme = _Grapheme(letters, row["sounds"], cost, re.compile(before))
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
    def best(at: int, said: int) -> tuple[int, tuple[Part, ...]] | None:
        if at == len(word):
            return (0, ()) if said == len(heard) else None
        steps = [
            (grapheme.cost, len(grapheme.letters), len(grapheme.sounds))
            for grapheme in table.get((word[at], heard[said : said + 1]), ())
            if word.startswith(grapheme.letters, at)
            and heard.startswith(grapheme.sounds, said)
            and grapheme.before.match(word, at + len(grapheme.letters))
        ]
        steps.append((_silence_cost(word, at), 1, 0))
        cuts = [
            (cost + rest[0], (Part(word[at : at + width], sounds[said : said + count]), *rest[1]))
            for cost, width, count in steps
            if (rest := best(at + width, said + count))
        ]
        return min(cuts, key=lambda cut: cut[0], default=None)

    found = best(0, 0)
    return found[1] if found else ()


def pack(parts: tuple[Part, ...]) -> str:
    """The stored form, such as "|oi:wa|s:z|eau:o|", which a regular expression can search."""
    return "|" + "".join(f"{letters}:{sounds}|" for letters, sounds in parts) if parts else ""


def unpack(packed: str) -> tuple[Part, ...]:
    return tuple(Part(*part.split(":")) for part in packed.split("|")[1:-1])
