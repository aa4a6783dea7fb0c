"""Where the words of a text are."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.errors import RefusalError
from engine.phonics import grammar, lexicon, lookup
from engine.phonics.own import OwnWords
from engine.reading.context.word_lists import of_kind

MAX_WORDS = 20_000
MAX_CHARACTERS = 1_000_000
_MOST_WORDS_IN_A_COMPOUND = 5
_LETTER = r"[^\W\d_²³¹º½¼¾ʼ]"
_LETTERS = rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f]|\u00ad(?={_LETTER}))*+"
_APOSTROPHES = "'’ʼ‘´`"
HYPHENS = r"\-‐‑"
_JOINT = re.compile(f"([{_APOSTROPHES}{HYPHENS}])")
# Letters that touch a digit (3e, CE1) belong to a number.
_CHUNK = re.compile(rf"(?P<number>{_LETTER}*+\d\w*)|{_LETTERS}(?:[{_APOSTROPHES}{HYPHENS}]{_LETTERS}(?!\d))*")


class Span(NamedTuple):
    """A word, or a number in digits."""

    text: str
    start: int
    in_digits: bool = False
    # Whether the t of "joue-t-il" follows.
    linking_t: bool = False


def _is_one_word(bits: list[str], own: OwnWords) -> bool:
    written = "".join(bits)
    if bits[-2] not in _APOSTROPHES and bits[-1].lower() in of_kind("after_a_verb"):
        # A look-up ignores hyphens, so it would take "joue-t" for "jouet". But "rendez-vous" is a noun.
        is_her_word = any(word.word.lower() == written.lower() for word in own.words.values())
        return is_her_word or any(entry.pos in ("NOM", "NAM") for entry in lexicon.readings(written))
    return not written.lower().startswith("est-ce") and bool(lookup.word_readings(written, own))


def _starts_with_a_linking_t(bits: list[str]) -> bool:
    """These bits follow a word. People also write "joue-t'il"."""
    if len(bits) < len(("-", "t", "-", "il")):
        return False
    return bits[0] not in _APOSTROPHES and bits[1] in "tT" and bits[3].lower() in of_kind("after_a_linking_t")


def _split(chunk: str, start: int, own: OwnWords) -> Iterator[Span]:
    """The words of "l'arc-en-ciel" and "dit-il"."""
    # Letters and joints alternate in this list.
    bits = _JOINT.split(chunk)
    index = 0
    while index < len(bits):
        if index + 1 < len(bits) and bits[index + 1] in _APOSTROPHES and f"{bits[index].lower()}'" in grammar.elided():
            end = index + 1
            yield Span(bits[index] + bits[index + 1], start)
        else:
            ends_longest_first = range(min(len(bits), index + 2 * _MOST_WORDS_IN_A_COMPOUND - 1), index + 1, -2)
            end = next((end for end in ends_longest_first if _is_one_word(bits[index:end], own)), index + 1)
            linking_t = _starts_with_a_linking_t(bits[end : end + 4])
            yield Span("".join(bits[index:end]), start, linking_t=linking_t)
            if linking_t:
                end += 2
        start += len("".join(bits[index : end + 1]))
        index = end + 1


def _chunks(text: str) -> Iterator[re.Match[str]]:
    for are_numbers, run in groupby(_CHUNK.finditer(text), key=lambda chunk: bool(chunk["number"])):
        first, *rest = run
        yield first
        # Inside a run of numbers, none is next to a word.
        yield from rest[-1:] if are_numbers else rest


def spans(text: str, own: OwnWords) -> list[Span]:
    if not isinstance(text, str):
        raise RefusalError("not_a_text", value=text)
    if len(text) > MAX_CHARACTERS:
        raise RefusalError("text_too_long", limit=MAX_WORDS)
    chunks = list(_chunks(text))
    numbers = sum(bool(chunk["number"]) for chunk in chunks)
    if len(chunks) - numbers > MAX_WORDS:
        raise RefusalError("text_too_long", limit=MAX_WORDS)
    found = []
    for chunk in chunks:
        if chunk["number"] or chunk[0].isalpha():
            found.append(Span(chunk[0], chunk.start(), in_digits=bool(chunk["number"])))
            continue
        for span in _split(chunk[0], chunk.start(), own):
            found.append(span)
            if len(found) - numbers > 2 * MAX_WORDS:
                raise RefusalError("text_too_long", limit=MAX_WORDS)
    return found
