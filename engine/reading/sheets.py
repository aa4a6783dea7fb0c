"""What a reading sheet holds at each of its three difficulties."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.phonics import naming, spelling_lessons
from engine.reading import library, materials
from engine.reading.decodable import Knowledge
from engine.reading.steps import STEPS, Step

# How many of each kind.
_RECIPES: dict[Step, dict[str, int]] = {
    "syllable": {"syllable": 24, "word": 10},
    "word": {"syllable": 10, "word": 16, "pseudo-word": 4, "sentence": 3},
    "sentence": {"word": 12, "pseudo-word": 5, "sentence": 8},
}
# Where a spelling has no syllables, there is one more word for every so many that are missing.
_SYLLABLES_FOR_A_WORD = 3
# Past the first step, the syllables end on the hardest, which are those with a cluster.
_HARDEST_SYLLABLES = 3
# At most one item in this many is a review.
_ITEMS_FOR_EACH_REVIEW = 3
# At most one syllable or word in this many is on the child's own weak spellings, of which only the first few count.
_ITEMS_FOR_EACH_REVISION, _MOST_SPELLINGS_REVISED = 4, 4


class Sheet(NamedTuple):
    """`sections` gives the items of each kind that has any."""

    spelling: str
    step: Step
    sections: dict[str, tuple[str, ...]]
    name: str = ""
    splits_doubles: bool = False
    marks_liaisons: bool = True


def _recipe(spelling: str, known: Knowledge, step: Step) -> dict[str, int]:
    recipe = dict(_RECIPES[step])
    if materials.first_kind(spelling, known) == "word":
        recipe["word"] += recipe.get("syllable", 0) // _SYLLABLES_FOR_A_WORD
    return recipe


def _items(kind: str, count: int, spelling: str, known: Knowledge, step: Step, seed: int) -> Sequence[str]:
    find = materials.easiest if step == STEPS[0] else materials.of
    if kind == "syllable" and step != STEPS[0]:
        every = materials.of(kind, spelling, known, None, seed)
        if len(every) > count:
            return (*every[: count - _HARDEST_SYLLABLES], *every[-_HARDEST_SYLLABLES:])
    if kind != "word":
        return find(kind, spelling, known, count, seed)
    # The shortest for the first step, and the longest for the last.
    by_length = sorted(find(kind, spelling, known, 3 * count, seed), key=len)
    start = max(0, len(by_length) - count) * STEPS.index(step) // 2
    return by_length[start : start + count]


def _can_be_read_again(kind: str, item: str, known: Knowledge) -> bool:
    """Practice also asks for lone letters, which are no syllables."""
    is_a_lone_spelling = kind == "syllable" and item in map(spelling_lessons.letters_of, spelling_lessons.lessons())
    return not is_a_lone_spelling and library.fits(item, known)


def _revision(kind: str, count: int, weak: Sequence[str], known: Knowledge, step: Step, seed: int) -> list[str]:
    if kind not in ("syllable", "word"):
        return []
    taught = [label for label in weak if label in (known.labels or spelling_lessons.lessons())]
    piles = [_items(kind, count, label, known, step, seed) for label in taught[:_MOST_SPELLINGS_REVISED]]
    return naming.in_turn(piles)[: count // _ITEMS_FOR_EACH_REVISION]


def sheet(
    spelling: str,
    known: Knowledge,
    step: Step,
    seed: int,
    name: str = "",
    missed: Sequence[tuple[str, str]] = (),
    weak: Sequence[str] = (),
) -> Sheet:
    """`missed` holds the kind and the text of items to read again, and `weak` the other spellings to go over.

    Those items come first, with no sign of why, and leave at least half of each section to `spelling`.
    """
    others = [label for label in weak if label != spelling]
    sections = {}
    for kind, count in _recipe(spelling, known, step).items():
        fresh = _items(kind, count, spelling, known, step, seed)
        revision = _revision(kind, count, others, known, step, seed)
        again = [item for its_kind, item in missed if its_kind == kind and _can_be_read_again(kind, item, known)]
        room = max(1, min(count // _ITEMS_FOR_EACH_REVIEW, count // 2 - len(revision)))
        found = tuple(dict.fromkeys((*again[-room:], *revision, *fresh)))[:count]
        if found:
            sections[kind] = found
    if len(sections) <= 1 and "syllable" not in sections:
        sections = {"syllable": materials.of("syllable", spelling, known, 18, seed)} | sections
    used = library.words_of(" . ".join(sections.get("sentence", ())))
    sections["sight"] = tuple(word for word in used if word in known.sight_words and len(word) > 1)
    filled = {kind: items for kind, items in sections.items() if items}
    return Sheet(spelling, step, filled, name, known.splits_doubles, known.marks_liaisons)
