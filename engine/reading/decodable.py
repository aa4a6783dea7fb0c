"""Which spellings a word needs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from engine.errors import RefusalError, require_choice
from engine.phonics import spelling_lessons, typed_text
from engine.phonics.alignment import Part
from engine.phonics.graphemes import Grapheme

# Needed by a grapheme that no lesson teaches, such as the ch of "chorale".
UNTAUGHT = "?"


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {label: re.compile(lesson.parts) for label, lesson in spelling_lessons.lessons().items()}


def _label(parts: Iterable[Part]) -> str:
    packed = "|".join(f"{letters}:{sounds}" for letters, sounds in parts)
    return next((label for label, pattern in _patterns().items() if pattern.fullmatch(packed)), UNTAUGHT)


@lru_cache(maxsize=4096)
def needs(grapheme: Grapheme, doubles: bool = False) -> frozenset[str]:
    """Labels of spellings.tsv. With `doubles`, a double consonant needs only its single letter."""
    if grapheme.is_final_e:
        return frozenset()
    if len(grapheme.parts) > 1 and (whole := _label(grapheme.parts)) != UNTAUGHT:
        return frozenset([whole])
    labels = set()
    for letters, sounds in grapheme.parts:
        label = _label([Part(letters, sounds)])
        labels.add(_label([Part(letters[0], sounds)]) if doubles and label == spelling_lessons.DOUBLES else label)
    return frozenset(labels or [UNTAUGHT])


def _texts(field: str, values: Iterable[str]) -> list[str]:
    if isinstance(values, str):
        return [values]
    listed = list(values) if isinstance(values, Iterable) else [values]
    if stray := [value for value in listed if not isinstance(value, str)]:
        raise RefusalError("not_texts", field=field, value=stray[0])
    return listed


@dataclass(frozen=True)
class Knowledge:
    """What a class has learnt. With no `labels`, everything. One that `splits_doubles` cuts pom·me, not po·mme."""

    labels: frozenset[str] | None = None
    sight_words: frozenset[str] = frozenset()
    doubles: bool = False
    splits_doubles: bool = False
    marks_liaisons: bool = True

    @classmethod
    def of(
        cls,
        taught: Iterable[str] | None,
        sight_words: Iterable[str] | None = (),
        doubles: bool = False,
        splits_doubles: bool = False,
        marks_liaisons: bool = True,
    ) -> "Knowledge":
        labels = None if taught is None else _texts("taught", taught)
        for label in labels or ():
            require_choice("spelling", label, spelling_lessons.lessons())
        words = (
            word
            for text in _texts("sight_words", () if sight_words is None else sight_words)
            for word in typed_text.tidy(text).split()
        )
        # To know "c'est" is to know both of its parts.
        known = frozenset(part for word in words for part in (word, *word.split("'")))
        return cls(None if labels is None else frozenset(labels), known, doubles, splits_doubles, marks_liaisons)

    def lacks(self, grapheme: Grapheme) -> frozenset[str]:
        return frozenset() if self.labels is None else needs(grapheme, self.doubles) - self.labels
