"""What is left of a text after it was edited, and where its corrections go."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from engine.reading.corrections import Corrections

# A run of letters, or one sign. The words of an analysis all start where one of these does.
_TOKEN = re.compile(r"[^\W\d_ʼ]+|\S")
_WHOLE_WORD = re.compile(r"[\w\u0300-\u036f\u00ad‐‑-]*")
# With less than this share of it left, a text was replaced rather than edited.
_ENOUGH_LEFT = 0.5


def _tokens(text: str) -> list[str]:
    return [token.casefold() for token in _TOKEN.findall(text)]


def _same_start(before: str, after: str) -> int:
    """How many characters."""
    shortest = min(len(before), len(after))
    return next((at for at in range(shortest) if before[at] != after[at]), shortest)


def _share_at_both_ends(before: str, after: str) -> float:
    start = _same_start(before, after)
    end = _same_start(before[start:][::-1], after[start:][::-1])
    return (start + end) / len(before)


def _share_of_pairs(before: str, after: str) -> float:
    """Lone words would not do: any two texts share many."""
    pairs = set(pairwise(_tokens(before)))
    return len(pairs & set(pairwise(_tokens(after)))) / len(pairs) if pairs else 0


def is_mostly_in(text: str, other: str) -> bool:
    text = text.strip()
    other = other.strip()
    return bool(text) and max(_share_at_both_ends(text, other), _share_of_pairs(text, other)) >= _ENOUGH_LEFT


def _word_at(text: str, start: int) -> str:
    """With all that is joined to it: the sounds given to "arc-en-ciel" do not suit "arc"."""
    word = _WHOLE_WORD.match(text, start)
    return word[0].casefold() if word else ""


def followed(corrections: Corrections, before: str, after: str) -> Corrections:
    """Each correction goes with its word. It is dropped if the word changed, or for a liaison, either of the two."""
    if not corrections.readings and not corrections.liaisons:
        return corrections
    old_starts = [token.start() for token in _TOKEN.finditer(before)]
    new_starts = [token.start() for token in _TOKEN.finditer(after)]
    words: dict[int, int] = {}
    pairs: dict[int, int] = {}
    for old, new, size in SequenceMatcher(None, _tokens(before), _tokens(after)).get_matching_blocks():
        moves = list(zip(old_starts[old : old + size], new_starts[new : new + size], strict=True))
        words.update(moves)
        pairs.update(moves[:-1])
    for start in (*corrections.readings, *corrections.liaisons):
        if start in words and _word_at(before, start) != _word_at(after, words[start]):
            del words[start]
            pairs.pop(start, None)
    return replace(
        corrections,
        readings={words[start]: sounds for start, sounds in corrections.readings.items() if start in words},
        liaisons={pairs[start]: is_made for start, is_made in corrections.liaisons.items() if start in pairs},
    )
