"""The picture that a child would name with a word."""

from functools import cache

from engine import resources


@cache
def by_word() -> dict[str, str]:
    """OpenMoji codes."""
    return {row["word"]: row["picture"] for row in resources.records("pictures/words.tsv")}


def of(word: str) -> str:
    return by_word().get(word, "")
