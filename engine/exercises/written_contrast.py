"""Two spellings, or two orders of letters, to tell apart: the items that hold one, and their forms with the other."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from engine.deferred import rapidfuzz
from engine.errors import RefusalError, require_choice
from engine.exercises import decoys, heard, spellings
from engine.exercises.assignment import Target
from engine.exercises.decoys import Change
from engine.phonics import lexicon, spelling_lessons
from engine.phonics.search import Word
from engine.phonics.sounds import SoundName
from engine.phonics.spelling_lessons import DOUBLES, Spelling
from engine.reading import readable_words, units
from engine.reading.decodable import Knowledge

# No class's progression limits the work on a contrast.
EVERYTHING = Knowledge()
# Each is named by an example: the r or the l before its vowel, then after it.
ORDERS = {("bra", "bar"): "r", ("pla", "pal"): "l"}
USUAL = (
    ("b", "d"),
    ("p", "b"),
    ("p", "qu"),
    ("t", "d"),
    ("c", "g"),
    ("f", "v"),
    ("s", "z"),
    ("ch", "j"),
    ("ch", "s"),
    ("m", "n"),
    ("ss", "s [z]"),
    ("ou", "on"),
    ("an", "on"),
    ("ou", "u"),
    *ORDERS,
)
_BEFORE_A_LIQUID = ("b", "c", "d", "f", "g", "p", "t", "v")
# Items are listed the easiest first, and shuffled this many at a time.
_SHUFFLED_TOGETHER = 30
_NEIGHBOURS_SHUFFLED_TOGETHER = 6
# Two words that are further apart than this share of their letters are told apart without the contrast.
_MOST_DISTANCE = 0.5


class Side(NamedTuple):
    """One spelling. `sounds` are in the lexicon's codes, and `label` is the lesson that teaches it."""

    letters: str
    sounds: str
    label: Spelling
    sound: SoundName


class Opposed(NamedTuple):
    """An item, and the `wrong` form that `change` makes of it by putting the other side in."""

    item: str
    wrong: str
    change: Change


@cache
def sides() -> dict[str, Side]:
    """The spellings that can be opposed, by name: those that are heard, and are one grapheme."""
    lessons = spelling_lessons.lessons()
    found = {}
    for unit in units.every_unit():
        letters, label = spelling_lessons.letters_of(unit.label), Spelling(unit.label)
        within = lessons[label].within
        if label == DOUBLES:
            found[unit.letters] = Side(unit.letters, unit.sounds, label, lessons[unit.letters[0]].sound)
        elif unit.letters == letters and unit.sounds:
            found[label] = Side(letters, unit.sounds, label, lessons[label].sound)
        elif within in found and letters.endswith("m"):
            found[label] = found[within]._replace(letters=letters, label=label)
    return found


@dataclass(frozen=True)
class Contrast:
    """Items hold the side that is `asked`, and what is wrong holds the `other`."""

    asked: str
    other: str

    def __post_init__(self) -> None:
        if self.liquid:
            return
        for name in (self.asked, self.other):
            require_choice("spelling", name, sides())
        if sides()[self.asked].letters == sides()[self.other].letters:
            raise RefusalError("same_letters")

    def __str__(self) -> str:
        return f"{self.asked} / {self.other}"

    @property
    def reversed(self) -> "Contrast":
        return Contrast(self.other, self.asked)

    @property
    def liquid(self) -> str:
        """The letter that changes places, where the contrast is an order of letters."""
        return ORDERS.get((self.asked, self.other)) or ORDERS.get((self.other, self.asked), "")

    @property
    def target(self) -> Target:
        side = sides()[self.liquid or self.asked]
        return Target(side.sound, side.label)

    @property
    def is_heard(self) -> bool:
        """Unlike o and au, or two sounds that our voice does not tell apart."""
        return bool(self.liquid) or decoys.sound_different(sides()[self.asked].sounds, sides()[self.other].sounds)


def _swaps(item: str, contrast: Contrast) -> Iterator[Change]:
    graphemes = spellings.spans(item, EVERYTHING)
    liquid_comes_first = (contrast.asked, contrast.other) in ORDERS
    for at in range(1, len(graphemes) - 1):
        before = graphemes[at - 1]
        liquid_at = at if liquid_comes_first else at + 1
        follows_a_consonant = before.letters in _BEFORE_A_LIQUID and before.sounds
        if follows_a_consonant and graphemes[liquid_at].letters == contrast.liquid:
            yield from (change for change in decoys.possible_swaps(item, liquid_at, EVERYTHING) if change.at == at)


def _changes(item: str, contrast: Contrast) -> list[Change]:
    """One for each place where the item holds the side that is asked. A vowel takes no consonant's place."""
    if contrast.liquid:
        return list(_swaps(item, contrast)) if contrast.liquid in item else []
    ours, theirs = sides()[contrast.asked], sides()[contrast.other]
    if ours.letters not in item or decoys.is_a_vowel(ours.sounds) != decoys.is_a_vowel(theirs.sounds):
        return []
    return [
        Change(at, theirs.letters, theirs.sounds)
        for at, span in enumerate(spellings.spans(item, EVERYTHING))
        if span.letters == ours.letters and readable_words.heard(span.sounds) == readable_words.heard(ours.sounds)
    ]


def holds(item: str, contrast: Contrast) -> bool:
    """Whether it has the side that is asked, and not the other."""
    return bool(_changes(item, contrast)) and not _changes(item, contrast.reversed)


def is_a_word(letters: str) -> bool:
    return bool(lexicon.readings(letters))


def _misspelt(word: str, change: Change) -> str:
    """Empty if that makes a word too."""
    letters, sounds = decoys.applied(word, EVERYTHING, change)
    return "" if is_a_word(letters) or readable_words.sounds_rude(sounds) else letters


@lru_cache(maxsize=16384)
def opposed(item: str, contrast: Contrast, step: str) -> Opposed | None:
    """None if it has no form that is surely wrong. What the ear cannot decide is wrong only as a misspelt word."""
    if not holds(item, contrast) or not (contrast.is_heard or step == "word"):
        return None
    for change in _changes(item, contrast):
        if wrong := decoys.form(item, EVERYTHING, change) if contrast.is_heard else _misspelt(item, change):
            return Opposed(item, wrong, change)
    return None


def _roughly_in_order(items: Iterable[str], together: int, rng: random.Random) -> Iterator[str]:
    waiting = iter(items)
    while some := list(islice(waiting, together)):
        yield from rng.sample(some, len(some))


def by_ear(contrast: Contrast, step: str, rng: random.Random) -> Iterator[Opposed]:
    """Syllables or words that the voice can say, the easier ones first."""
    label = contrast.target.spelling
    if step == "syllable":
        labels = _BEFORE_A_LIQUID if contrast.liquid else (label,)
        items = [syllable for label in labels for syllable in heard.syllables(EVERYTHING, label)]
        rng.shuffle(items)
    else:
        items = [word.word for word in heard.words(EVERYTHING, label)]
    holding = (item for item in dict.fromkeys(items) if holds(item, contrast))
    for item in _roughly_in_order(holding, _SHUFFLED_TOGETHER, rng):
        if (found := opposed(item, contrast, step)) and heard.is_said_one_way(item):
            yield found


def _could_be_taken_for(word: Word, other: Word) -> bool:
    """Whether the other would be a right answer too."""
    has_its_picture = bool(word.picture) and word.picture == other.picture
    sounds_the_same = readable_words.heard(word.sounds) == readable_words.heard(other.sounds)
    return has_its_picture or sounds_the_same or decoys.are_of_one_family(word.word, other.word)


def with_neighbours(
    contrast: Contrast, words: Sequence[Word], others: Sequence[Word], rng: random.Random
) -> Iterator[tuple[str, str]]:
    """Those of `words` that hold one side, each with the nearest of `others` to hold the other: minimal pairs first."""
    if not contrast.is_heard:
        return
    rivals = {word.word: word for word in others if holds(word.word, contrast.reversed)}
    measure = rapidfuzz.distance.Levenshtein.normalized_distance
    nearest: dict[str, tuple[float, str]] = {}
    for word in (word for word in words if holds(word.word, contrast)):
        changed, _ = decoys.applied(word.word, EVERYTHING, _changes(word.word, contrast)[0])
        near = rapidfuzz.process.extract(changed, list(rivals), scorer=measure, score_cutoff=_MOST_DISTANCE)
        fair = [(far, name) for name, far, _ in near if not _could_be_taken_for(word, rivals[name])]
        if fair:
            nearest[word.word] = min(fair)
    for item in _roughly_in_order(sorted(nearest, key=nearest.__getitem__), _NEIGHBOURS_SHUFFLED_TOGETHER, rng):
        yield item, nearest[item][1]
