"""One-minute readings."""

import datetime
import random
import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from engine.errors import RefusalError
from engine.reading import materials
from engine.reading.decodable import Knowledge

KINDS = ("syllable", "word", "text")
# The `exercise` of a reading whose text was not new to the child. It is no score.
TRAINING = "rereading"
SECONDS = 60
# In characters, so that a line is the same in any font.
LINE_LENGTH = 54
_GAP_IN_A_LIST = 3
MAX_WORDS = 400
# A time outside these is a slip of the hand.
MIN_SECONDS = 5
_MAX_SECONDS = 3600
_LIST_LENGTH = 90
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_OPENING_SIGNS = ("«", "—", "–", "-", "(")
# "1.", "2)", "(3)", "4 -", "5°", "6/", "a)" and "b." before a line; "M. Martin" and "1.5" are none.
_ITEM_NUMBER = re.compile(r"^(?:[(\[]?\d{1,3} ?[.)\]°/:–—-]+(?! ?\d)|\(?[a-zA-Z]\)|[a-h]\.(?=\s))\s*")
_BARE_NUMBER = re.compile(r"^(\d{1,3})\s+(?=\S)")
# The words so far, after a line: in brackets, in a column of their own, or after the end of a sentence.
_RUNNING_COUNT = re.compile(r"(?:\(\d{1,3}(?: mots)?\)|\[\d{1,3}\]|(?:\t|  |(?<=[.!?…»]) )\d{1,3})$")


class FluencyScore(NamedTuple):
    """`score` is the words read correctly in a minute."""

    kind: str
    title: str
    score: int
    seconds: float = SECONDS
    missed: tuple[str, ...] = ()


class TextReading(NamedTuple):
    """A stored reading of a text. `pace` is in words read correctly in a minute."""

    id: str
    child: int
    day: datetime.date
    title: str
    pace: int
    is_training: bool


def by_child_and_title(readings: Iterable[TextReading]) -> dict[tuple[int, str], list[TextReading]]:
    grouped: dict[tuple[int, str], list[TextReading]] = {}
    for reading in readings:
        grouped.setdefault((reading.child, reading.title), []).append(reading)
    return grouped


def gain(readings: Sequence[TextReading]) -> int | None:
    """From a child's first reading of one text to their latest. One reading shows none."""
    return readings[-1].pace - readings[0].pace if len(readings) > 1 else None


def _has_bare_line_numbers(lines: list[str]) -> bool:
    """Whether rising numbers stand in the margin. Those of "1 poule", then "2 canards", are part of the text."""
    numbered = [found for line in lines if (found := _BARE_NUMBER.match(line))]
    numbers = [int(found[1]) for found in numbered]
    if len(numbers) <= 1 or numbers != sorted(set(numbers)):
        return False
    first = numbered[0]
    return "\t" in first[0] or not first.string[first.end()].islower()


def _without_margins(text: str) -> list[str]:
    """The lines, less the numbers that a worksheet puts before and after them."""
    lines = [_RUNNING_COUNT.sub("", _ITEM_NUMBER.sub("", line.strip())) for line in text.splitlines()]
    return [_BARE_NUMBER.sub("", line) for line in lines] if _has_bare_line_numbers(lines) else lines


def _paragraphs(text: str) -> list[list[str]]:
    """The words of each line that has any."""
    found: list[list[str]] = []
    count = 0
    opening = ""
    for line in _without_margins(text):
        words: list[str] = []
        for at, piece in enumerate(line.split()):
            if _LETTER_OR_DIGIT.search(piece):
                words.append(opening + piece)
                opening = ""
            elif (words or found) and not opening and piece not in _OPENING_SIGNS and (at > 0 or piece == "»"):
                (words or found[-1])[-1] += f"\u00a0{piece}"
            else:
                opening += f"{piece}\u00a0"
        if words and count < MAX_WORDS:
            found.append(words[: MAX_WORDS - count])
            count += len(words)
        elif words:
            break
    return found


def tokens(text: str) -> list[str]:
    """What is counted as a word, with the punctuation and the blanks to fill around it: "l'ami" is one."""
    return [word for paragraph in _paragraphs(text) for word in paragraph]


def _filled(words: Sequence[str], width: int, gap: int) -> list[list[str]]:
    lines: list[list[str]] = []
    used = 0
    for word in words:
        if not lines or used + len(word) > width:
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += len(word) + gap
    return lines


def _evenly_filled(words: Sequence[str]) -> list[list[str]]:
    """As few lines as can be, and no stray word on the last."""
    fewest = len(_filled(words, LINE_LENGTH, 1))
    tries = (_filled(words, width, 1) for width in range(LINE_LENGTH // 2, LINE_LENGTH + 1))
    return next(lines for lines in tries if len(lines) == fewest)


def text_lines(text: str) -> list[list[str]]:
    """Its tokens, in the lines that paper and screens all keep. Each of the text's own lines starts a new one."""
    return [line for paragraph in _paragraphs(text) for line in _evenly_filled(paragraph)]


def list_lines(items: Sequence[str]) -> list[list[str]]:
    return _filled(items, LINE_LENGTH, _GAP_IN_A_LIST)


def listed(kind: str, spellings: str | Sequence[str], known: Knowledge, seed: int) -> list[str]:
    """A third on the week's spellings, the rest on those before. If there are too few, they are repeated."""
    rng = random.Random(seed)
    week = [spellings] if isinstance(spellings, str) else spellings
    of_each = _LIST_LENGTH // 3 // len(week)
    of_the_week = [item for spelling in week for item in materials.of(kind, spelling, known, of_each, seed)]
    of_any_week = materials.of(kind, None, known, _LIST_LENGTH, seed)
    items = list(dict.fromkeys((*of_the_week, *of_any_week)))[:_LIST_LENGTH]
    found: list[str] = []
    while items and len(found) < _LIST_LENGTH:
        found += rng.sample(items, len(items))
    return found[:_LIST_LENGTH]


def score(read: int, mistakes: int, seconds: float = SECONDS) -> int:
    """The words read correctly, at the pace of a minute, whether the reading took less or more."""
    if not 0 <= mistakes <= read <= MAX_WORDS:
        raise RefusalError("bad_score", read=read, mistakes=mistakes, limit=MAX_WORDS)
    if not MIN_SECONDS <= seconds <= _MAX_SECONDS:
        raise RefusalError("bad_reading_time", seconds=seconds, low=MIN_SECONDS, high=_MAX_SECONDS)
    return int((read - mistakes) * SECONDS / seconds + 0.5)


def from_paper(
    kind: str, title: str, read: int, mistakes: float | None, seconds: float | None, missed: str | None
) -> FluencyScore:
    """None stands for a cell left empty: the mistakes are then the missed words, and the time is a minute."""
    missed_words = tuple(re.findall(r"[^\s,;]+", missed or ""))
    mistake_count = len(missed_words) if mistakes is None else int(mistakes)
    time_taken = SECONDS if seconds is None else seconds
    return FluencyScore(kind, title, score(read, mistake_count, time_taken), time_taken, missed_words)


def marked(
    kind: str, title: str, words: list[str], read: int, mistakes: Collection[int], seconds: float
) -> FluencyScore:
    """`mistakes` are places among `words`, from 0. Those past the last word read do not count."""
    wrong = sorted(at for at in set(mistakes) if at in range(min(read, len(words))))
    missed = tuple(re.sub(r"^[\W_]+|[\W_]+$", "", words[at]) for at in wrong)
    return FluencyScore(kind, title, score(min(read, len(words)), len(wrong), seconds), seconds, missed)
