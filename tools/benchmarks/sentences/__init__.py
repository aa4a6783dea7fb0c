"""Liaisons and words with two readings, against labelled sentences. The header of tuning.txt explains the marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from engine.phonics import codes
from engine.reading import analysis
from engine.reading.analysis import Placed
from tools.benchmarks.report import show

FOLDER = Path(__file__).parent
_MARK = re.compile(r"\[([-+=])([^\]]*)\]")
# Differences of accent, which no trap is about.
_ALIKE = str.maketrans({"ɛ": "e", "ɔ": "o", "œ": "ø", "ə": "", "ɡ": "g"})


class Mark(NamedTuple):
    """`end` is where its word ends in the plain sentence."""

    kind: str
    value: str
    end: int


@dataclass
class Score:
    """Each list holds the sentences that went wrong, once for each time."""

    words: int = 0
    flagged: int = 0
    obligatory: int = 0
    forbidden: int = 0
    traps: int = 0
    unlabelled: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    wrongly_marked: list[str] = field(default_factory=list)
    misread: list[str] = field(default_factory=list)
    misread_unflagged: list[str] = field(default_factory=list)


def _marks(line: str) -> Iterator[Mark]:
    removed = 0
    for mark in _MARK.finditer(line):
        yield Mark(mark[1], mark[2], mark.start() - removed)
        removed += len(mark[0])


def _liaison(word: Placed, end: int) -> str:
    """In a compound such as "peut-être", it is the sound of the letter that ends at `end`."""
    at = word.start
    if end == at + len(word.word.text):
        return codes.ipa(word.liaison)
    for grapheme in word.word.graphemes:
        if at + len(grapheme.letters.rstrip("-")) == end and grapheme.sounds[-1:] in codes.CONSONANTS:
            return codes.ipa(grapheme.sounds[-1:])
        at += len(grapheme.letters)
    return ""


def _is_read_as(ipa: str, word: Placed, previous: Placed | None) -> bool:
    ways = [word.word.sounds]
    if previous and previous.word.is_elided:
        ways.append(previous.word.sounds + word.word.sounds)
    return ipa.translate(_ALIKE) in [codes.ipa(sounds).translate(_ALIKE) for sounds in ways]


def _add(line: str, total: Score) -> None:
    text = _MARK.sub("", line)
    placed = analysis.place_words(text)
    marks = list(_marks(line))
    total.words += len(placed)
    total.flagged += sum(word.word.is_doubtful for word in placed)
    labelled = {mark.end for mark in marks if mark.kind != "="}
    for word in placed:
        if word.liaison and word.start + len(word.word.text) not in labelled:
            total.unlabelled.append(f"{word.word.text}: {text}")
    for kind, value, end in marks:
        at = max((at for at, word in enumerate(placed) if word.start < end), default=0)
        word = placed[at]
        where = f"{word.word.text}: {text}"
        if kind == "+":
            total.obligatory += 1
            if _liaison(word, end) != value:
                total.missed.append(where)
        elif kind == "-":
            total.forbidden += 1
            if _liaison(word, end):
                total.wrongly_marked.append(where)
        else:
            total.traps += 1
            if not _is_read_as(value, word, placed[at - 1] if at else None):
                total.misread.append(where)
                if not word.word.is_doubtful:
                    total.misread_unflagged.append(where)


def score(path: Path) -> Score:
    total = Score()
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            _add(line, total)
    return total


def _share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count} of {total})"


def run() -> None:
    for path in sorted(FOLDER.glob("*.txt"), reverse=True):
        found = score(path)
        print(f"  {path.name}")
        right_liaisons = found.obligatory - len(found.missed)
        right_or_flagged = found.traps - len(found.misread_unflagged)
        show("  Obligatory liaisons found, with their sound", _share(right_liaisons, found.obligatory), "target 97%")
        show("  Forbidden liaisons marked", _share(len(found.wrongly_marked), found.forbidden), "target 1%")
        show("  Liaisons marked where there is no label", str(len(found.unlabelled)))
        show("  Trap words right or flagged", _share(right_or_flagged, found.traps), "target 95%")
        show("  Trap words right", _share(found.traps - len(found.misread), found.traps))
        show("  Words flagged", _share(found.flagged, found.words))
