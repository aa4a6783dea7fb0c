"""What the words before a word say about it."""

from collections.abc import Sequence
from functools import cache

from engine import resources
from engine.phonics import alignment, codes, typed_text
from engine.phonics.lexicon import Entry

_VERBS = ("VER", "AUX")
_OBJECTS = ("le", "la", "les", "l'", "leur", "lui", "y", "en")


@cache
def leaders() -> dict[str, str]:
    """The kind of each article, possessive and pronoun."""
    return {word: kind for kind, words in resources.toml("grammar.toml")["leaders"].items() for word in words.split()}


@cache
def openings() -> tuple[list[str], ...]:
    return tuple(phrase.split() for phrase in resources.toml("grammar.toml")["openings"]["phrases"])


@cache
def elided() -> dict[str, Entry]:
    return {
        word: Entry(word, sounds, alignment.pack(alignment.align(word, sounds)), word, "PRO", 0, False)
        for word, sounds in resources.toml("grammar.toml")["elided"].items()
    }


@cache
def _by_number() -> dict[str, dict[str, str]]:
    return dict(resources.toml("grammar.toml")["by_number"])


@cache
def first_names() -> frozenset[str]:
    return frozenset(typed_text.tidy(row["word"]) for row in resources.records("lexicon/first_names.tsv"))


def announces(before: Sequence[str]) -> str:
    """What these tidy words lead one to expect: a "verb", a "singular", a "plural", or nothing."""
    kinds = [leaders().get(word, "") for word in before[-2:]]
    if not kinds:
        return ""
    # In "il le porte", "le" is no article.
    is_an_object_pronoun = before[-1] in _OBJECTS and kinds[:-1] in (["subject"], ["verb"])
    if kinds[-1] in ("subject", "verb") or is_an_object_pronoun:
        return "verb"
    return kinds[-1] if kinds[-1] in ("singular", "plural") else ""


def _is_plural(entry: Entry) -> bool:
    return entry.word[-1] in "sx" and entry.lemma[-1] not in "sx"


def fitting(readings: list[Entry], expected: str) -> list[Entry]:
    """The readings that are what `announces` led one to expect, or all of them if none is."""
    if not expected or len(readings) <= 1:
        return readings
    if expected == "verb":
        return [entry for entry in readings if entry.pos in _VERBS] or readings
    nouns = [entry for entry in readings if entry.pos in ("NOM", "ADJ", "NAM")] or readings
    if said := _by_number().get(nouns[0].word):
        return [entry for entry in nouns if codes.unmarked(entry.sounds) == said[expected]] or nouns
    if expected == "singular":
        return [entry for entry in nouns if not _is_plural(entry)] or nouns
    return nouns
