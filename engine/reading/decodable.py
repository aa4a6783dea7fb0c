"""Which spellings a word needs."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from engine.errors import RefusalError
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
def finest(grapheme: Grapheme, doubles: bool = False) -> frozenset[str]:
    """What it needs in a class that teaches every spelling apart."""
    if grapheme.is_final_e:
        return frozenset()
    if len(grapheme.parts) > 1 and (whole := _label(grapheme.parts)) != UNTAUGHT:
        return frozenset([whole])
    labels = set()
    for letters, sounds in grapheme.parts:
        label = _label([Part(letters, sounds)])
        labels.add(_label([Part(letters[0], sounds)]) if doubles and label == spelling_lessons.DOUBLES else label)
    return frozenset(labels or [UNTAUGHT])


@lru_cache(maxsize=4096)
def needs(grapheme: Grapheme, doubles: bool = False, apart: frozenset[str] = frozenset()) -> frozenset[str]:
    """Labels of spellings.tsv. With `doubles`, a double consonant needs only its single letter."""
    return frozenset(spelling_lessons.counted_under(label, apart) for label in finest(grapheme, doubles))


_covered = lru_cache(maxsize=256)(spelling_lessons.covered)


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
    # The finer spellings that have a lesson of their own, whether or not it has come. Those in `labels` always do.
    apart: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        object.__setattr__(self, "apart", self.apart.union(spelling_lessons.finer().keys() & (self.labels or ())))

    @classmethod
    def of(
        cls,
        taught: Iterable[str] | None,
        sight_words: Iterable[str] | None = (),
        doubles: bool = False,
        splits_doubles: bool = False,
        marks_liaisons: bool = True,
    ) -> "Knowledge":
        labels, to_come = spelling_lessons.taught_and_to_come(() if taught is None else _texts("taught", taught))
        words = (
            word
            for text in _texts("sight_words", () if sight_words is None else sight_words)
            for word in typed_text.tidy(text).split()
        )
        # To know "c'est" is to know both of its parts.
        known = frozenset(part for word in words for part in (word, *word.split("'")))
        learnt = None if taught is None else frozenset(labels)
        return cls(learnt, known, doubles, splits_doubles, marks_liaisons, frozenset(to_come))

    def reads(self, needed: frozenset[str]) -> bool:
        """`needed` is as `finest` gives it."""
        return self.labels is None or needed <= _covered(self.labels, self.apart)

    def finds_practice(self, spelling: str, practised: Collection[str]) -> bool:
        """`practised` is as `practising.spellings` gives it. Where "am" is taught apart, *jambe* is not for "an"."""
        if spelling not in practised:
            return False
        return not any(label in practised and spelling_lessons.finer().get(label) == spelling for label in self.apart)

    def lacks(self, grapheme: Grapheme) -> frozenset[str]:
        return frozenset() if self.labels is None else needs(grapheme, self.doubles, self.apart) - self.labels
