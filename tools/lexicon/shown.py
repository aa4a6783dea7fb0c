"""Which words a search may show, and in what order."""

import re
from collections import defaultdict
from typing import Any

from engine import resources
from engine.phonics import codes, lexicon, pictures, syllables, typed_text

Row = dict[str, Any]
_CONTENT_WORDS = ("NOM", "VER", "ADJ", "ADV")
_VOWEL_LETTER = re.compile("[aeiouyœ]")
# A homograph this rare (ils content) does not make a word ambiguous to a reader.
_NEGLIGIBLE_SHARE = 0.02


def _levels() -> dict[str, int]:
    return {
        typed_text.tidy(word): level
        for level, name in enumerate(lexicon.LEVELS[:-1])
        for word in resources.lines(f"words/levels/{name}.txt")
    }


def _is_a_word(row: Row) -> bool:
    """Leaves out abbreviations, elisions and single letters."""
    word = row["word"]
    if len(word) <= 1 or not word[-1].isalpha() or not _VOWEL_LETTER.search(typed_text.unaccented(word)):
        return False
    return bool(row["parts"]) and not row["reformed"] and row["pos"] not in ("NAM", "ONO", "LIA")


def choose(rows: list[Row]) -> None:
    """Gives one row of each decent spelling its rank and the columns that searches read."""
    levels = _levels()
    pictured, paired = ({*map(typed_text.tidy, words)} for words in (pictures.by_word(), pictures.for_pairs()))
    by_word = defaultdict(list)
    for row in rows:
        by_word[row["word"].replace("œ", "oe")].append(row)
    chosen = []
    for word, readings in by_word.items():
        usable = [row for row in readings if _is_a_word(row) and not row["rude"]]
        listed = word in levels or word in paired
        if (
            not usable
            or not any(row["frequency"] or row["base"] for row in usable)
            or (not listed and any(row["rude"] for row in readings))
        ):
            continue
        row = max(
            usable,
            key=lambda reading: (word in paired and reading["pos"] == "NOM", reading["base"], reading["frequency"]),
        )
        floor = _NEGLIGIBLE_SHARE * row["frequency"]
        said = [other["sounds"] for other in [row, *readings] if other["frequency"] >= floor]
        row["said"] = " ".join(dict.fromkeys(said))
        row["plain"] = codes.for_pairs(row["sounds"])
        row["shape"] = syllables.shape(row["sounds"])
        row["level"] = levels.get(word, lexicon.LEVELS.index("CM" if word in paired else "all"))
        row["base"] = row["base"] or listed
        order = (not row["base"], row["level"], word not in pictured, row["pos"] not in _CONTENT_WORDS)
        chosen.append(((*order, row["pos"] != "NOM" and listed, -row["frequency"], word), row))
    for rank, (_, row) in enumerate(sorted(chosen, key=lambda pair: pair[0])):
        row["rank"] = rank
