"""Reads and writes content/voice/checks.tsv. It needs no model."""

import hashlib
from typing import NamedTuple

from engine import resources
from engine.voice import clips, scripts
from tools.voice.pairs import Pair

_FILE = "voice/checks.tsv"
_FINGERPRINT_LENGTH = 8
_HEADER = """\
# Written by tools/check_voice.py. A pair passes with a margin of 2 nats. first_margin is that of its first clips,
# ways counts the ways of rendering that were tried, and clips is a fingerprint of the two that were checked.
first\tsecond\tcontrast\tscripts\tmargin\tfirst_margin\tways\tclips
"""


class Row(NamedTuple):
    margin: float
    first_margin: float
    ways: int
    clips: str


def fingerprint(pair: Pair) -> str:
    both = b"".join(clips.path_of(scripts.of(text)).read_bytes() for text in pair.texts)
    return hashlib.sha256(both).hexdigest()[:_FINGERPRINT_LENGTH]


def read() -> dict[Pair, Row]:
    return {
        Pair(row["first"], row["second"], row["contrast"]): Row(
            float(row["margin"]), float(row["first_margin"]), int(row["ways"]), row["clips"]
        )
        for row in resources.records(_FILE)
    }


def write(rows: dict[Pair, Row]) -> None:
    lines = ("\t".join(map(str, (*pair, " ".join(map(scripts.of, pair.texts)), *row))) for pair, row in rows.items())
    (resources.CONTENT / _FILE).write_text(_HEADER + "".join(f"{line}\n" for line in lines), encoding="utf-8")
