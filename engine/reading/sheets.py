"""What a reading sheet holds at each of its three difficulties."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from engine.phonics import spelling_lessons
from engine.reading import days, library, materials, picture_work
from engine.reading.days import Day
from engine.reading.decodable import Knowledge
from engine.reading.picture_work import ToHear, ToSpot
from engine.reading.steps import STEPS, Step

# How many of each kind.
_RECIPES: dict[Step, dict[str, int]] = {
    "syllable": {"syllable": 18, "word": 8},
    "word": {"syllable": 12, "word": 8, "pseudo-word": 4, "sentence": 3},
    "sentence": {"word": 12, "pseudo-word": 4, "sentence": 5},
}
# A day has as few as this, rather than repeat the day before's.
_FEWEST = {"syllable": 8, "word": 6, "pseudo-word": 3, "sentence": 2}
# Where a spelling has no syllables, there is one more word for every so many that are missing.
_SYLLABLES_FOR_A_WORD = 4
# With fewer items than this, even the hardest sheet has syllables.
_ENOUGH_WITHOUT_SYLLABLES = 12
# With fewer syllables and easy words than this, the easiest sheet takes the shortest of the other words.
_ENOUGH_WITHOUT_HARD_WORDS = 8
# Enough for each day, and for swaps.
_POOL_IN_SHEETS = 5
# At most one item in this many is a review.
_ITEMS_FOR_EACH_REVIEW = 3
# At most one syllable or word in this many is on the child's own weak spellings, of which only the first few count.
_ITEMS_FOR_EACH_REVISION, _MOST_SPELLINGS_REVISED = 4, 4
# With no words to match and fewer letters to read than these, a sheet also has its spelling to spot.
_LETTERS_OF_A_FULL_SHEET: dict[Step, int] = {"syllable": 55, "word": 110, "sentence": 130}
# With fewer items than this, as when only vowels are known, they come several times among earlier ones.
_TOO_FEW_TO_LIST = 4
_DRILLED: dict[Step, int] = {"syllable": 12, "word": 16, "sentence": 24}


class Sheet(NamedTuple):
    """`sections` gives the items to read, of each kind that has any. `to_match` is read too, and joined to pictures."""

    spellings: tuple[str, ...]
    step: Step
    sections: dict[str, tuple[str, ...]]
    name: str = ""
    splits_doubles: bool = False
    marks_liaisons: bool = True
    to_match: tuple[str, ...] = ()
    to_hear: ToHear | None = None
    to_spot: ToSpot | None = None

    @property
    def to_read(self) -> list[str]:
        return [*(item for items in self.sections.values() for item in items), *self.to_match]


def _recipe(day: Day, step: Step) -> dict[str, int]:
    recipe = dict(_RECIPES[step])
    if all(materials.first_kind(spelling, day.known) == "word" for spelling in day.spellings):
        recipe["word"] += recipe.get("syllable", 0) // _SYLLABLES_FOR_A_WORD
    return recipe


def _easy_words(words: Sequence[str], spelling: str, known: Knowledge, seed: int) -> list[str]:
    easy = [word for word in words if materials.is_short_and_plain(word, spelling)]
    syllables = materials.of("syllable", spelling, known, _ENOUGH_WITHOUT_HARD_WORDS, seed)
    missing = max(0, _ENOUGH_WITHOUT_HARD_WORDS - len(easy) - len(syllables))
    return easy + sorted((word for word in words if word not in easy), key=len)[:missing]


def _pool(kind: str, spelling: str, known: Knowledge, step: Step, seed: int) -> Sequence[str]:
    """The best for this step first."""
    size = _POOL_IN_SHEETS * max(recipe.get(kind, 0) for recipe in _RECIPES.values())
    if step == STEPS[0]:
        found = materials.easiest(kind, spelling, known, size, seed)
        return _easy_words(found, spelling, known, seed) if kind == "word" else found
    if kind == "syllable":
        # The hardest, which have a cluster, are listed last. One in three is taken from that end.
        every = materials.of(kind, spelling, known, None, seed)
        return days.in_turn([every[::2], every[1::2], every[::-1]])
    found = materials.of(kind, spelling, known, size, seed)
    if step == STEPS[-1]:
        # The longer half comes first.
        middle = sorted(map(len, found))[len(found) // 2] if found else 0
        return sorted(found, key=lambda item: len(item) < middle)
    return found


def _drill(day: Day, step: Step, swapped: Sequence[str], rng: random.Random) -> tuple[str, ...]:
    """Past the first step, capitals are mixed in."""
    own = days.in_turn(materials.of("syllable", spelling, day.known, None, 0) for spelling in day.spellings)
    own = [item for item in own if item not in swapped]
    if not own:
        return ()
    count = _DRILLED[step]
    earlier = [item for item in materials.of("syllable", None, day.known, count, 0) if item not in (*own, *swapped)]
    items = [*islice(cycle(own), count // 3), *islice(cycle(earlier or own), count - count // 3)]
    if step != STEPS[0]:
        for at in rng.sample(range(count), count // 3):
            # Some would be taken for initials.
            if library.fits(items[at].upper(), day.known):
                items[at] = items[at].upper()
    return tuple(rng.sample(items, count))


def _with_sight_words(sections: dict[str, tuple[str, ...]], known: Knowledge) -> dict[str, tuple[str, ...]]:
    """They come just before the sentences that use them."""
    sentences = sections.get("sentence", ())
    used = library.words_of(" . ".join(sentences))
    sight = tuple(word for word in used if word in known.sight_words and len(word) > 1)
    others = {kind: items for kind, items in sections.items() if kind not in ("sight", "sentence")}
    return {kind: items for kind, items in (others | {"sight": sight, "sentence": sentences}).items() if items}


def _to_read(week: Sequence[Day], step: Step, seed: int, swapped: Sequence[str]) -> list[dict[str, tuple[str, ...]]]:
    pictured = {word for words in picture_work.to_match(week, step, seed, ()) for word in words}

    def pool(kind: str, day: Day, by_spelling: Sequence[Sequence[str]]) -> list[str]:
        """If there are enough, an item has one place: *rail* is not a syllable, a word and a picture's name."""
        found = days.in_turn(by_spelling[::-1])
        elsewhere = set(pictured)
        if kind == "word":
            elsewhere.update(*(_pool("syllable", label, day.known, step, seed) for label in day.spellings))
        apart = [item for item in found if item not in elsewhere]
        return apart if len(apart) >= 2 * _FEWEST[kind] else found

    def dealt(kind: str, count: int) -> list[tuple[str, ...]]:
        shares = [[_pool(kind, label, day.known, step, seed) for label in day.spellings] for day in week]
        pools = [pool(kind, day, by_spelling) for day, by_spelling in zip(week, shares, strict=True)]
        return days.deal(pools, count, swapped, _FEWEST[kind], shares)

    recipes = [_recipe(day, step) for day in week]
    by_kind = {kind: dealt(kind, max(recipe[kind] for recipe in recipes)) for kind in _RECIPES[step]}
    spare_syllables = by_kind.get("syllable") or dealt("syllable", _RECIPES[STEPS[0]]["syllable"])
    rng = random.Random(f"{seed}/{step}")
    found = []
    for at, day in enumerate(week):
        sections = {kind: items[at][: recipes[at][kind]] for kind, items in by_kind.items()}
        if sum(map(len, sections.values())) < _ENOUGH_WITHOUT_SYLLABLES:
            sections = {"syllable": spare_syllables[at]} | sections
        if syllables := sections.get("syllable"):
            # A list that comes back must not be recited by heart.
            sections["syllable"] = tuple(sorted(rng.sample(syllables, len(syllables)), key=len))
        if sum(map(len, sections.values())) < _TOO_FEW_TO_LIST:
            sections = {"drill": _drill(day, step, swapped, rng)} | sections | {"syllable": ()}
        found.append(_with_sight_words(sections, day.known))
    return found


def for_days(week: Sequence[Day], step: Step, seed: int, swapped: Sequence[str] = ()) -> list[Sheet]:
    """One for each day. Each has pictures: to join to words if there are enough to read, or else to listen to."""
    latest = [day.spellings[-1] for day in week]
    to_match = picture_work.to_match(week, step, seed, swapped)
    to_hear = picture_work.to_hear(latest, step, seed, swapped)
    to_spot = picture_work.to_spot(latest, step, seed, swapped)
    made = []
    for at, (day, sections) in enumerate(zip(week, _to_read(week, step, seed, swapped), strict=True)):
        letters = sum(len(item) for items in sections.values() for item in items)
        is_thin = not to_match[at] and letters < _LETTERS_OF_A_FULL_SHEET[step]
        made.append(
            Sheet(
                day.spellings,
                step,
                sections,
                splits_doubles=day.known.splits_doubles,
                marks_liaisons=day.known.marks_liaisons,
                to_match=to_match[at],
                to_hear=None if to_match[at] else to_hear[at],
                to_spot=to_spot[at] if is_thin else None,
            )
        )
    return made


def _can_be_read_again(kind: str, item: str, known: Knowledge) -> bool:
    """Practice also asks for lone letters, which are no syllables."""
    is_a_lone_spelling = kind == "syllable" and item in map(spelling_lessons.letters_of, spelling_lessons.lessons())
    return not is_a_lone_spelling and library.fits(item, known)


def _revision(kind: str, weak: Sequence[str], known: Knowledge, step: Step, seed: int) -> list[str]:
    if kind not in ("syllable", "word"):
        return []
    taught = [label for label in weak if label in (known.labels or spelling_lessons.lessons())]
    return days.in_turn(_pool(kind, label, known, step, seed) for label in taught[:_MOST_SPELLINGS_REVISED])


def sheet(
    spelling: str,
    known: Knowledge,
    step: Step,
    seed: int,
    name: str = "",
    missed: Sequence[tuple[str, str]] = (),
    weak: Sequence[str] = (),
    swapped: Sequence[str] = (),
) -> Sheet:
    """`missed` holds the kind and the text of items to read again, and `weak` the other spellings to go over.

    Those items come first, with no sign of why, and leave at least half of each section to `spelling`.
    """
    day = Day((spelling,), known)
    (fresh,) = for_days([day], step, seed, swapped)
    others = [label for label in weak if label != spelling]
    missed = [(kind, item) for kind, item in missed if item not in swapped and _can_be_read_again(kind, item, known)]
    sections = dict(fresh.sections)
    for kind, count in _recipe(day, step).items():
        revision = [item for item in _revision(kind, others, known, step, seed) if item not in swapped]
        revision = revision[: count // _ITEMS_FOR_EACH_REVISION]
        again = [item for its_kind, item in missed if its_kind == kind]
        room = max(1, min(count // _ITEMS_FOR_EACH_REVIEW, count // 2 - len(revision)))
        sections[kind] = tuple(dict.fromkeys((*again[-room:], *revision, *sections.get(kind, ()))))[:count]
    in_order = {kind: sections[kind] for kind in ("drill", *_FEWEST) if kind in sections}
    return fresh._replace(sections=_with_sight_words(in_order, known), name=name)
