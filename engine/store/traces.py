"""Finding a child's name in what users typed, without touching a namesake's, or a word that is spelt the same."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine.phonics import lexicon, spelling

BLANK = "•••"
_JOINT = re.compile(r"[ '’-]+")


def forms(names: Iterable[str]) -> set[str]:
    """Léa M. is also written Léa."""
    return {form for name in names for form in (name, re.sub(r"( \S+\.)?( \(\d+\))?$", "", name), name.split()[0])}


def keys(names: Iterable[str]) -> set[str]:
    return {spelling.key(form) or form for form in forms(names)}


def is_a_word(name: str) -> bool:
    return any(entry.pos != "NAM" and entry.word.islower() for entry in lexicon.readings(name))


def _bare(text: str) -> str:
    """Without accents or case, and as long as the text, so that a match in one has its place in the other."""
    return text.lower() if text.isascii() else "".join(unicodedata.normalize("NFD", c)[0].lower()[0] for c in text)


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
    def _needing_a_capital(self) -> set[str]:
        return {spelling.key(name) for name in self.capitalised} - {spelling.key(name) for name in self.names}

    def _is_meant(self, found: str) -> bool:
        if spelling.key(found) in self._needing_a_capital and found[0].islower():
            return False
        # "rené" is not "rêne": accents may be missing only where that makes no other word.
        spellings = {spelling.tidy(name) for name in self.names | self.capitalised}
        return spelling.tidy(found) in spellings or not is_a_word(found)

    def blank(self, text: str) -> str:
        for match in reversed(list(self._pattern.finditer(_bare(text)))):
            if self._is_meant(text[match.start() : match.end()]):
                text = text[: match.start()] + BLANK + text[match.end() :]
        return text

    def is_name(self, word: str) -> bool:
        return self.blank(word) == BLANK != word

    def may_be_in(self, data: bytes) -> bool:
        """A quick first look at a whole save."""
        return bool(self._pattern.search(spelling.unaccented(data.decode(errors="ignore")).lower()))
