"""One-minute readings."""

import random
import re
from collections.abc import Collection
from typing import NamedTuple

from engine.errors import RefusalError
from engine.reading import materials
from engine.reading.decodable import Knowledge

KINDS = ("syllable", "word", "text")
SECONDS, MAX_WORDS = 60, 400
_LISTED, _SHORTEST = 90, 5


class Reading(NamedTuple):
    """`score` is the words read correctly in a minute."""

    kind: str
    title: str
    score: int
    seconds: float = SECONDS
    missed: tuple[str, ...] = ()


def tokens(text: str) -> list[str]:
    """What is counted as a word, with the punctuation around it: "l'ami" is one."""
    found: list[str] = []
    opening = ""
    for piece in text.split():
        if re.search(r"\w", piece):
            found.append(opening + piece)
            opening = ""
        elif found and piece not in "«—–-(":
            found[-1] += f"\u00a0{piece}"
        else:
            opening += f"{piece}\u00a0"
    return found[:MAX_WORDS]


def listed(kind: str, spelling: str, known: Knowledge, seed: int) -> list[str]:
    """A third on the week's spelling, the rest on those before. A short stock comes round again."""
    rng = random.Random(seed)
    stock = list(
        dict.fromkeys(
            (*materials.of(kind, spelling, known, _LISTED // 3, seed), *materials.of(kind, None, known, _LISTED, seed))
        )
    )[:_LISTED]
    found: list[str] = []
    while stock and len(found) < _LISTED:
        found += rng.sample(stock, len(stock))
    return found[:_LISTED]


def score(read: int, mistakes: int, seconds: float = SECONDS) -> int:
    """A child who reaches the end early is scored at the pace that they kept."""
    if not 0 <= mistakes <= read <= MAX_WORDS:
        raise RefusalError("bad_score", read=read, mistakes=mistakes, limit=MAX_WORDS)
    if not _SHORTEST <= seconds <= SECONDS:
        raise RefusalError("too_quick", low=_SHORTEST)
    return int((read - mistakes) * SECONDS / seconds + 0.5)


def marked(kind: str, title: str, words: list[str], read: int, mistakes: Collection[int], seconds: float) -> Reading:
    """`mistakes` are places among `words`, from 0. Those past the last word read do not count."""
    wrong = sorted(at for at in set(mistakes) if at in range(min(read, len(words))))
    missed = tuple(re.sub(r"^\W+|\W+$", "", words[at]) for at in wrong)
    return Reading(kind, title, score(min(read, len(words)), len(wrong), seconds), seconds, missed)
