"""The words of a text, each with its neighbours in its sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from engine.phonics import typed_text
from engine.phonics.lexicon import Entry
from engine.phonics.own import OwnWords
from engine.reading import words
from engine.reading.context import cutting, word_lists
from engine.reading.context.cutting import Span
from engine.reading.words import Candidates

# No rule looks further than this many words, so a text with no punctuation is as quick as any.
_REACH = 20
_SPACES = re.compile(r"[ \t\u00a0\u202f]*")
_HYPHEN = re.compile(f"[{cutting.HYPHENS}]")
_SENTENCE_END = re.compile(r"[.!?…\r\n]")

Joint = Literal["space", "hyphen", "pause"]


@dataclass(eq=False, slots=True)
class Token:
    """`key` is the tidy spelling, with its apostrophe if it is elided. `joint` is what stands before it."""

    span: Span
    key: str
    candidates: Candidates
    joint: Joint = "pause"
    sentence: list["Token"] = field(default_factory=list, repr=False)
    at: int = 0

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.candidates.entries

    @property
    def previous(self) -> "Token":
        """`EDGE` if punctuation comes first."""
        return EDGE if self.joint == "pause" else self.sentence[self.at - 1]

    @property
    def next(self) -> "Token":
        """`EDGE` if punctuation comes first."""
        if self.at + 1 < len(self.sentence) and self.sentence[self.at + 1].joint != "pause":
            return self.sentence[self.at + 1]
        return EDGE

    def earlier(self) -> list["Token"]:
        """The words before it in its sentence, nearest first."""
        return self.sentence[max(0, self.at - _REACH) : self.at][::-1]

    def later(self) -> list["Token"]:
        return self.sentence[self.at + 1 : self.at + 1 + _REACH]

    def back_to_a_pause(self) -> Iterator["Token"]:
        following = self
        for token in self.earlier():
            if following.joint == "pause":
                return
            yield token
            following = token

    def is_a(self, *kinds: str) -> bool:
        """Whether one of these lists of context.toml or liaisons.toml has it."""
        return self.key in word_lists.of_kind(*kinds)

    def is_a_form_of(self, kind: str) -> bool:
        return any(entry.lemma in word_lists.of_kind(kind) for entry in self.entries)

    def stands_between(self, before: Sequence[str], after: Sequence[str]) -> bool:
        """Whether these keys come just before it, and those just after."""
        left = right = self
        for key in reversed(before):
            left = left.previous
            if left.key != key:
                return False
        for key in after:
            right = right.next
            if right.key != key:
                return False
        return True


_NO_CANDIDATES = Candidates(())
# What lies beyond a punctuation mark. It is of no kind, and is its own neighbour.
EDGE = Token(Span("", 0), "", _NO_CANDIDATES)


def _joint(gap: str, last: Token) -> Joint:
    if last is EDGE:
        return "pause"
    if last.span.linking_t or _HYPHEN.fullmatch(gap):
        return "hyphen"
    return "space" if _SPACES.fullmatch(gap) else "pause"


def _title(span: Span, last: Token, rest: str) -> str:
    """The word that an abbreviation such as "Mme" stands for. `rest` is the start of what follows it."""
    titles: dict[str, str] = word_lists.context()["titles"]
    # In another case, "dr" and "STE" are more likely on a sheet of syllables.
    is_in_capitals = span.text.isupper() and span.text.startswith("M")
    title = titles.get(span.text) or (titles.get(span.text.capitalize(), "") if is_in_capitals else "")
    if span.text.lower() not in ("m", "mm"):
        return title
    # Or else it is a letter: "un M", "M comme maman".
    is_a_letter = last.key in ("lettre", "un", "le", "du") or last.span.in_digits
    name_follows = re.match(r"\.\s*(?:[A-ZÀ-ÝŒ]|(?:le|et|de|du|LE|ET)\b|[ld]['’])| [A-ZÀ-ÝŒ]\w", rest)
    return title if span.text.isupper() and name_follows and not is_a_letter else ""


def of(text: str, own: OwnWords) -> list[Token]:
    """Every word, and every number in digits."""

    @cache
    def looked_up(written: str, starts_a_sentence: bool) -> tuple[str, Candidates]:
        key = typed_text.tidy(written)
        return f"{key}'" if words.is_elided(written) else key, words.candidates(written, own, starts_a_sentence)

    tokens: list[Token] = []
    sentence: list[Token] = []
    last = EDGE
    end = 0
    for span in cutting.spans(text, own):
        gap = text[end : span.start]
        end = span.start + len(span.text)
        joint = _joint(gap, last)
        if joint == "pause" and _SENTENCE_END.search(gap):
            sentence = []
        previous = EDGE if joint == "pause" else last
        if span.in_digits:
            key, candidates = span.text, _NO_CANDIDATES
        else:
            key, candidates = looked_up(span.text, joint == "pause")
        if title := _title(span, previous, text[end : end + len(".  le ")]):
            candidates = words.abbreviation(span.text, title, candidates)
            if text.startswith(".", end):
                end += 1
        elif previous.span.in_digits and (unit := word_lists.context()["units"].get(span.text)):
            candidates = words.abbreviation(span.text, unit, candidates)
        last = Token(span, key, candidates, joint, sentence, len(sentence))
        sentence.append(last)
        tokens.append(last)
    return tokens
