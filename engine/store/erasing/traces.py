"""Finding a child's name in what users typed, without touching a namesake's, or a word that is spelt the same."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Self

from engine.phonics import lexicon, typed_text
from engine.reading import library

BLANK = "•••"
Span = tuple[int, int]
_JOINT = re.compile(r"[ '’-]+")
# They stand in a name, and name nobody.
_TITLES = frozenset({"m", "mr", "mme", "mlle", "dr", "monsieur", "madame", "mademoiselle", "docteur"})
_PARTICLES = frozenset({"le", "la", "les", "de", "du", "des", "d", "l", "el", "al", "da", "di", "van", "von", "et"})
# Once in a million words, in the lexicon's unit. "Charlotte" is rarer than this as a word, and "prune" is not.
_RARE_WORD = 200


def _identifies_someone(part: str) -> bool:
    is_an_initial = part.endswith(".") or len(part) <= 1
    return any(map(str.isalpha, part)) and not is_an_initial and typed_text.key(part) not in _TITLES | _PARTICLES


def forms(name: str) -> set[str]:
    """Léa M. is also written Léa, and Mme Le Goff is also Goff."""
    return {name, *filter(_identifies_someone, name.split())}


def _key(form: str) -> str:
    return typed_text.key(form) or form


def is_ordinary(text: str, least_frequency: int = 0) -> bool:
    """Whether it is made of words that are not only names."""

    def is_a_word(part: str) -> bool:
        words = [entry for entry in lexicon.readings(part) if entry.pos != "NAM" and entry.word.islower()]
        is_known = any(entry.frequency >= least_frequency for entry in words)
        return is_known or typed_text.key(part) in _TITLES | _PARTICLES

    return all(map(is_a_word, _JOINT.split(text)))


class _BareLetters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = unicodedata.normalize("NFD", chr(code))[0].lower()[0]
        return self[code]


_BARE_LETTERS = _BareLetters()


def _bare(text: str) -> str:
    """Without accents or case, and as long as the text, so that a match in one has its place in the other."""
    return text.translate(_BARE_LETTERS)


def _ascii_letters(text: str) -> bytes:
    """Much quicker than `_bare`, but it loses the places."""
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").lower()


@cache
def our_own_texts() -> frozenset[str]:
    """A first name in one of these is not the child's."""
    return frozenset((*library.sentences(), *(text.title for text in library.texts())))


def blanked(text: str, spans: Iterable[Span]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + BLANK + text[end:]
    return text


@dataclass(frozen=True)
class Traces:
    """`names` are found whatever their case and accents; `capitalised` ones only as a name is written."""

    names: frozenset[str]
    capitalised: frozenset[str] = frozenset()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self.names | self.capitalised, key=len, reverse=True)
        spelt = (_JOINT.pattern.join(map(re.escape, _JOINT.split(_bare(name)))) for name in longest_first)
        return re.compile(rf"(?<![^\W\d_])(?:{'|'.join(spelt) or '(?!)'})(?![^\W\d_])")

    @cached_property
    def _beginnings(self) -> set[bytes]:
        return {_ascii_letters(_JOINT.split(name)[0]) for name in self.names | self.capitalised}

    @cached_property
    def _needing_capitals(self) -> set[str]:
        return set(map(_key, self.capitalised)) - set(map(_key, self.names))

    def _is_meant(self, found: str) -> bool:
        parts = [part for part in _JOINT.split(found) if _identifies_someone(part)] or [found]
        if _key(found) in self._needing_capitals and any(part[0].islower() for part in parts):
            return False
        # "rené" is not "rêne": accents may be missing only where that makes no other word.
        spellings = {typed_text.tidy(name) for name in self.names | self.capitalised}
        return typed_text.tidy(found) in spellings or " " in found or not is_ordinary(found)

    def spans(self, text: str) -> list[Span]:
        found = [match.span() for match in self._pattern.finditer(_bare(text))]
        if found and text in our_own_texts():
            return []
        return [(start, end) for start, end in found if self._is_meant(text[start:end])]

    def blank(self, text: str) -> str:
        return blanked(text, self.spans(text))

    def is_name(self, word: str) -> bool:
        return word != BLANK and self.blank(word) == BLANK

    def may_be_in(self, data: bytes) -> bool:
        """A quick first look at a whole record. JSON's escapes are removed, as they would add a letter to a name."""
        text = data.decode(errors="ignore")
        letters = _ascii_letters(text)
        if not any(beginning in letters for beginning in self._beginnings):
            return False
        return bool(self._pattern.search(_bare(re.sub(r"\\[nrt]", " ", text))))


class Names(NamedTuple):
    """`certain` can only be the children who leave. `possible` also holds ordinary words, and namesakes.

    In what their own class typed, a name that is also a rare word is taken for the child too.
    """

    certain: Traces
    in_their_class: Traces
    possible: Traces

    @classmethod
    def of(cls, leaving: Iterable[str], staying: Iterable[str]) -> Self:
        written = frozenset(form for name in leaving for form in forms(name))
        borne_by_others = {_key(form) for name in staying for form in forms(name)}
        ordinary = frozenset(filter(is_ordinary, written))
        unshared = frozenset(form for form in written if _key(form) not in borne_by_others)
        # "Marie-Rose" is two ordinary words, but not with both capitals.
        compound = frozenset(
            form for form in unshared & ordinary if sum(map(_identifies_someone, _JOINT.split(form))) > 1
        )
        common = frozenset(form for form in ordinary if is_ordinary(form, _RARE_WORD))
        return cls(
            certain=Traces(unshared - ordinary, compound),
            in_their_class=Traces(unshared - common, compound),
            possible=Traces(written - ordinary, ordinary),
        )
