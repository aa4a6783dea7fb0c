"""What a reading sheet holds at each of its three difficulties."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.reading import library, materials
from engine.reading.decodable import Knowledge
from engine.reading.steps import STEPS, Step

# How many of each kind.
_RECIPES: dict[Step, dict[str, int]] = {
    "syllable": {"syllable": 24, "word": 10},
    "word": {"syllable": 10, "word": 16, "pseudo-word": 4, "sentence": 3},
    "sentence": {"word": 12, "pseudo-word": 5, "sentence": 8},
}
# At most one item in this many is a review.
_ITEMS_FOR_EACH_REVIEW = 3


class Sheet(NamedTuple):
    """`sections` gives the items of each kind that has any."""

    spelling: str
    step: Step
    sections: dict[str, tuple[str, ...]]
    name: str = ""
    splits_doubles: bool = False


def sheet(
    spelling: str, known: Knowledge, step: Step, seed: int, name: str = "", missed: Sequence[tuple[str, str]] = ()
) -> Sheet:
    """`missed` holds the kind and the text of items to read again. They come first, with no sign of why."""
    sections = {}
    for kind, count in _RECIPES[step].items():
        found = materials.of(kind, spelling, known, 3 * count if kind == "word" else count, seed)
        if kind == "word":
            # The shortest for the first step, and the longest for the last.
            by_length = sorted(found, key=len)
            start = max(0, len(found) - count) * STEPS.index(step) // 2
            found = tuple(by_length[start : start + count])
        again = [item for its_kind, item in missed if its_kind == kind and library.fits(item, known)]
        found = tuple(dict.fromkeys((*again[-max(1, count // _ITEMS_FOR_EACH_REVIEW) :], *found)))[:count]
        if found:
            sections[kind] = found
    if len(sections) <= 1 and "syllable" not in sections:
        sections = {"syllable": materials.of("syllable", spelling, known, 18, seed)} | sections
    used = library.words_of(" . ".join(sections.get("sentence", ())))
    sections["sight"] = tuple(word for word in used if word in known.sight_words and len(word) > 1)
    return Sheet(spelling, step, {kind: items for kind, items in sections.items() if items}, name, known.splits_doubles)
