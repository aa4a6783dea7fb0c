"""The picture that a child would name with a word."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from engine import resources

Own = Mapping[str, str]
NONE: Own = MappingProxyType({})


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {row["word"]: row for row in resources.records("pictures/words.tsv")}


@cache
def by_word() -> dict[str, str]:
    return {word: row["picture"] for word, row in _rows().items() if row["use"] != "pair"}


@cache
def for_pairs() -> dict[str, str]:
    """Every picture, including those that are clear only beside the other picture of a minimal pair."""
    return {word: row["picture"] for word, row in _rows().items()}


def of(word: str, own: Own = NONE) -> str:
    return own.get(word) or by_word().get(word, "")


def in_a_pair(word: str, own: Own = NONE) -> str:
    return own.get(word) or for_pairs().get(word, "")


def article(word: str) -> str:
    """The definite article of a pictured noun."""
    return _rows().get(word, {}).get("article", "")
