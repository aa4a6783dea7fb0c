"""Close spellings for a word that the lexicon lacks."""

import re

from engine.deferred import once, rapidfuzz
from engine.phonics import lexicon, typed_text

_CANDIDATES = 25_000
_SHORTEST_WORD = 2
# One slip is allowed, and one more for each this many letters.
_LETTERS_PER_SLIP = 7
_MOST_NEAR_WORDS = 30
# A slip that is heard counts as much as this many that are only seen.
_SEEN_PER_HEARD_SLIP = 3
_UNLEVELLED = lexicon.LEVELS.index("all")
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
    if len(key) < _SHORTEST_WORD:
        return ()
    words, keys, heard, levels = _candidates()
    said = _as_heard(key)
    distance = rapidfuzz.distance.DamerauLevenshtein.distance
    near = {
        index
        for query, choices in ((key, keys), (said, heard))
        for *_, index in rapidfuzz.process.extract(
            query, choices, scorer=distance, score_cutoff=1 + len(query) // _LETTERS_PER_SLIP, limit=_MOST_NEAR_WORDS
        )
    }

    def remoteness(index: int) -> float:
        slips: float = distance(said, heard[index]) + distance(key, keys[index]) / _SEEN_PER_HEARD_SLIP
        return slips + 1 if levels[index] == _UNLEVELLED else slips

    scores = {index: remoteness(index) for index in near}
    ranked = sorted(scores, key=lambda index: (scores[index], index))[:limit]
    return tuple(words[index] for index in ranked if scores[index] <= scores[ranked[0]] + 1)
