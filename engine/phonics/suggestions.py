"""Close spellings for a word that the lexicon lacks."""

import re

from engine.deferred import once, rapidfuzz
from engine.phonics import lexicon, typed_text

_CANDIDATES = 25_000
# A beginner writes what they hear, so spellings that sound alike are made equal before comparing.
_ALIKE = (
    ("ph", "f"), ("ch|sh", "S"), ("h", ""), ("c(?=[eiy])", "s"), ("qu|ck|[cq]", "k"), ("ge(?=[ao])|g(?=[eiy])", "j"),
    ("gu", "g"), ("(?<=[aeiou])s(?=[aeiou])", "z"), ("e?au", "o"), ("oi|oua", "wa"), ("y", "i"), ("oeu", "eu"),
    ("[ae][nm](?![aeiounm])", "@"), ("(?:[ae]?i|u)[nm](?![aeiounm])", "5"), ("o[nm](?![aeiounm])", "§"),
    ("[ae]i", "e"), (r"(\w)\1", r"\1"), ("e[rz]$|e?[stdxp]*$", ""),
)  # fmt: skip


def _as_heard(lines: str) -> str:
    for pattern, replacement in _ALIKE:
        lines = re.sub(pattern, replacement, lines, flags=re.MULTILINE)
    return lines


@once
def _candidates() -> tuple[list[str], list[str], list[str], list[int]]:
    rows = lexicon.shown().slice(0, _CANDIDATES)
    keys = rows["key"].to_pylist()
    return rows["word"].to_pylist(), keys, _as_heard("\n".join(keys)).split("\n"), rows["level"].to_pylist()


def close_spellings(typed: str, limit: int = 3) -> tuple[str, ...]:
    """Decent words only; between two as close, the one that children know."""
    key = typed_text.key(typed.replace("ç", "ss"))
    if len(key) < 2:
        return ()
    words, keys, heard, levels = _candidates()
    said = _as_heard(key)
    distance = rapidfuzz.distance.DamerauLevenshtein.distance
    near = {
        index
        for query, choices in ((key, keys), (said, heard))
        for *_, index in rapidfuzz.process.extract(
            query, choices, scorer=distance, score_cutoff=1 + len(query) // 7, limit=30
        )
    }
    scores = {
        index: distance(said, heard[index]) + distance(key, keys[index]) / 3 + (levels[index] == 4) for index in near
    }
    ranked = sorted(scores, key=lambda index: (scores[index], index))[:limit]
    return tuple(words[index] for index in ranked if scores[index] <= scores[ranked[0]] + 1)
