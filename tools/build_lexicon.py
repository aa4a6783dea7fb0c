"""Builds content/lexicon/lexicon.parquet. Run: python -m tools.build_lexicon"""

import hashlib

import pyarrow as pa
import pyarrow.parquet as pq

from engine import resources
from engine.phonics import alignment, lexicon, tolerances, typed_text
from engine.phonics.alignment import Part
from tools.lexicon import shown, sources

_INPUTS = ("lexicon/*.tsv", "words/levels/*.txt", "words/blocked.txt", "pictures/words.tsv")
_TEXT_COLUMNS = ("key", "word", "sounds", "parts", "lemma", "pos", "said", "plain", "shape")
_SCHEMA = pa.schema(
    [(name, pa.string()) for name in _TEXT_COLUMNS]
    + [("frequency", pa.int32()), ("rude", pa.bool_()), ("base", pa.bool_()), ("literary", pa.bool_())]
    + [("level", pa.int8()), ("rank", pa.int32())]
)


def fingerprint() -> bytes:
    """Changes with any list that the build reads, so that a test can tell a stale lexicon."""
    paths = sorted(path for pattern in _INPUTS for path in resources.CONTENT.glob(pattern))
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    return hashlib.sha256(text.encode()).hexdigest().encode()


def _with_ligatures(word: str, parts: tuple[Part, ...]) -> tuple[str, tuple[Part, ...]]:
    """Lexique writes coeur. It is cœur wherever o and e make one vowel, unlike moelle and coexister."""
    joined = tuple(
        Part(letters.replace("oe", "œ") if sounds in tuple("29eEéè") else letters, sounds) for letters, sounds in parts
    )
    if joined == parts:
        return word, parts
    return word.replace("oe", "œ").replace("Oe", "Œ"), joined


def _row(reading: sources.Reading, blocked: set[str]) -> shown.Row:
    aligned = alignment.align(reading.word.lower(), reading.sounds)
    word, parts = _with_ligatures(reading.word, tolerances.mark(aligned))
    return vars(reading) | {
        "key": typed_text.key(word),
        "word": word,
        "frequency": round(reading.frequency * sources.MILLIONS_OF_WORDS),
        "sounds": "".join(part.sounds for part in parts) or reading.sounds,
        "parts": alignment.pack(parts),
        "rude": not blocked.isdisjoint((reading.lemma, reading.word, f"={reading.word}")),
    }


def main() -> None:
    blocked = set(resources.lines("words/blocked.txt"))
    rows = [_row(reading, blocked) for reading in dict.fromkeys(sources.all_readings())]
    shown.choose(rows)
    rows.sort(key=lambda row: (row["key"], -row["frequency"]))
    table = pa.Table.from_pylist(rows, _SCHEMA.with_metadata({"inputs": fingerprint()}))
    pq.write_table(
        table,
        lexicon.PATH,
        compression="zstd",
        compression_level=19,
        use_dictionary=["pos", "shape"],
        column_encoding={name: "DELTA_BYTE_ARRAY" for name in _TEXT_COLUMNS if name not in ("pos", "shape")},
    )
    print(f"{len(rows)} readings, {lexicon.PATH.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
