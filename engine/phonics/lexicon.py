"""The lexicon that tools/build_lexicon.py writes: one row for each reading of each spelling."""

import io
from bisect import bisect_left
from typing import NamedTuple

from engine import resources
from engine.deferred import arrow_csv, once, pa, pq
from engine.phonics import alignment, typed_text

PATH = resources.CONTENT / "lexicon" / "lexicon.parquet"
LEVELS = ("GS", "CP", "CE", "CM", "all")


class Entry(NamedTuple):
    word: str
    sounds: str
    parts: str
    lemma: str
    pos: str
    frequency: int  # per 200 million words
    rude: bool

    @property
    def aligned(self) -> tuple[alignment.Part, ...]:
        return alignment.unpack(self.parts)


def table() -> "pa.Table":
    """Sorted by key, then from the most frequent reading to the rarest."""
    return pq.ParquetFile(PATH).read(use_threads=False)


@once
def _lines() -> list[str]:
    """One string for each row: a fraction of the memory of a tuple, and far quicker to reach than Arrow."""
    lines: list[str] = []
    options = arrow_csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
    for batch in pq.ParquetFile(PATH).iter_batches(8192, columns=["key", *Entry._fields], use_threads=False):
        text = io.BytesIO()
        arrow_csv.write_csv(batch, text, options)
        lines += text.getvalue().decode().splitlines()
    return lines


def entries(key: str) -> list[Entry]:
    """Every reading of every spelling that has these letters, whatever its accents and hyphens."""
    lines, prefix = _lines(), key + "\t"
    row = bisect_left(lines, prefix)
    found = []
    while row < len(lines) and lines[row].startswith(prefix):
        _, word, sounds, parts, lemma, pos, frequency, rude = lines[row].split("\t")
        found.append(Entry(word, sounds, parts, lemma, pos, int(frequency), rude == "true"))
        row += 1
    return found


def readings(word: str) -> list[Entry]:
    """The readings of exactly this spelling."""
    wanted = typed_text.tidy(word)
    return [entry for entry in entries(typed_text.key(word)) if typed_text.tidy(entry.word) == wanted]


@once
def shown() -> "pa.Table":
    """One row for each word that a search may show: by level, familiar base forms first."""
    rows = table()
    return rows.filter(rows["rank"].is_valid()).sort_by("rank").combine_chunks()
