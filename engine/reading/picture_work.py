"""Work with pictures and letters that needs little or no reading: matching, hearing a sound, spotting a letter."""

import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from engine.deferred import once
from engine.phonics import lexicon, pictures, search, spelling_lessons
from engine.phonics.search import Query, Word
from engine.phonics.sounds import catalogue, listener, sound_named
from engine.reading import days, key_words, materials, readable_words
from engine.reading.days import Day
from engine.reading.decodable import Knowledge
from engine.reading.steps import Step

_TO_MATCH: dict[Step, int] = {"syllable": 4, "word": 4, "sentence": 5}
_FEWEST_TO_MATCH = 3
# Pictures with the sound, and pictures without.
_TO_HEAR: dict[Step, tuple[int, int]] = {"syllable": (3, 2), "word": (3, 2), "sentence": (4, 2)}
_FAMILIAR = 30
_LETTERS_TO_SPOT, _WORDS_TO_SPOT_IN = 24, 8
_ONE_IN = 3
_LONGEST_TO_SPOT_IN = 8
# Letters that beginners take for each other in print.
_LOOKING_ALIKE = ("aodqg", "eéèêcç", "iljtf", "bdpq", "unmvh", "rnt", "szx", "vwyk")


class ToHear(NamedTuple):
    """Pictures, by their names. Those in `right` have the spelling's sound."""

    spelling: str
    words: tuple[str, ...]
    right: tuple[str, ...]


class ToSpot(NamedTuple):
    """Letters or words to look through, not to read."""

    letters: str
    among: tuple[str, ...]
    is_within_words: bool = False


@once
def nouns() -> tuple[Word, ...]:
    """One for each picture, the easiest first."""
    found = search.search(Query(level="CP", pictured=True, said_one_way=True))
    named = (word for word in reversed(found) if word.word.isalpha() and pictures.article(word.word))
    return tuple(sorted({word.picture: word for word in named}.values(), key=materials.difficulty))


@lru_cache(maxsize=128)
def readable_nouns(known: Knowledge, spelling: str | None) -> tuple[str, ...]:
    readable = {word.word for word in readable_words.readable(known, spelling)}
    return tuple(word.word for word in nouns() if word.word in readable)


def to_match(week: Sequence[Day], step: Step, seed: int, swapped: Sequence[str]) -> list[tuple[str, ...]]:
    """Words to read and join to their pictures. The week's other spellings make up the number, if it has any."""
    count = _TO_MATCH[step]

    def nouns_of(spelling: str | None, known: Knowledge) -> Sequence[str]:
        found = readable_nouns(known, spelling)
        if step == "syllable":
            found = tuple(word for word in found if materials.is_short_and_plain(word, spelling))
            return [word for word in found if not materials.has_a_cluster(word)] or found
        return found

    def pool(day: Day) -> list[str]:
        own = days.in_turn(nouns_of(spelling, day.known) for spelling in day.spellings[::-1])[:_FAMILIAR]
        if step != "syllable":
            random.Random(f"{seed}/{step}").shuffle(own)
        if len(own) >= 2 * count:
            return own
        of_the_week = days.in_turn(nouns_of(spelling, day.known) for spelling in days.met_by(day, week))
        others = [word for word in of_the_week if word not in own]
        if sound_of(day.spellings[-1]) and (not own or len(own) + len(others) < _FEWEST_TO_MATCH):
            # Listening for the day's sound is worth more than reading older words.
            return []
        if len(days.met_by(week[-1], week)) == 1 or len(own) + len(others) < _FEWEST_TO_MATCH:
            others += [word for word in nouns_of(None, day.known) if word not in (*own, *others)]
        # With too few for two days, each day has half of them.
        return days.in_turn([own, others[: 2 * count - len(own)]])

    # A day on one spelling keeps its pool's order, which spreads its few words over two days.
    shares = [[readable_nouns(day.known, label) for label in day.spellings if len(day.spellings) > 1] for day in week]
    dealt = days.deal(list(map(pool, week)), count, swapped, _FEWEST_TO_MATCH, shares)
    return [words if len(words) >= _FEWEST_TO_MATCH else () for words in dealt]


def sound_of(spelling: str) -> str:
    """Empty for a silent spelling. The e of *cheval* is told from eu."""
    sound = spelling_lessons.lessons()[spelling].sound
    return spelling if sound and spelling in catalogue() else sound


@lru_cache(maxsize=256)
def with_the_sound(spelling: str, position: str = "anywhere") -> tuple[str, ...]:
    """Never the key word, which is given as the example."""
    sound = sound_of(spelling)
    found = {word.word for word in search.search(Query(sound, position, "CP", pictured=True))} if sound else set()
    key_word = key_words.key_word(spelling)
    return tuple(word.word for word in nouns() if word.word in found and not (key_word and word.word == key_word.word))


@lru_cache(maxsize=128)
def _without_the_sound(spelling: str) -> tuple[str, ...]:
    """Even to a tolerant ear."""
    if not (sound := spelling_lessons.lessons()[spelling].sound):
        return ()
    heard = listener(sound_named(sound).lenient, "anywhere")
    return tuple(word.word for word in nouns() if not heard.search(word.sounds))


def to_hear(spellings: Sequence[str], step: Step, seed: int, swapped: Sequence[str]) -> list[ToHear | None]:
    """For each day's spelling. A sound is easiest to hear at the start of a word."""
    rng = random.Random(f"{seed}/{step}/hear")

    def familiar(words: Sequence[str]) -> list[str]:
        return rng.sample(words[:_FAMILIAR], min(len(words), _FAMILIAR))

    def having(spelling: str) -> list[str]:
        at_the_start = with_the_sound(spelling, "start")[:_FAMILIAR] if step == "syllable" else ()
        return list(dict.fromkeys((*at_the_start, *familiar(with_the_sound(spelling)))))

    with_count, without_count = _TO_HEAR[step]
    rights = days.deal(list(map(having, spellings)), with_count, swapped)
    wrongs = days.deal([familiar(_without_the_sound(spelling)) for spelling in spellings], without_count, swapped)
    return [
        ToHear(spelling, tuple(rng.sample((*right, *wrong), len(right) + len(wrong))), right) if right else None
        for spelling, right, wrong in zip(spellings, rights, wrongs, strict=True)
    ]


def _others(letters: str, look_alike: bool, rng: random.Random) -> list[str]:
    """Each differs from these letters by one, or by their order."""
    others = []
    for at, letter in enumerate(letters):
        alike = "".join(family for family in _LOOKING_ALIKE if letter in family)
        unlike = [other for other in ascii_lowercase if other not in alike]
        instead = [*alike, *rng.sample(unlike, 3)] if look_alike else unlike
        others += [letters[:at] + other + letters[at + 1 :] for other in instead]
    if look_alike:
        others.append(letters[::-1])
    polite = (other for other in dict.fromkeys(others) if not any(entry.rude for entry in lexicon.readings(other)))
    return [other for other in polite if other != letters]


@lru_cache(maxsize=128)
def _to_spot_in(spelling: str, letters: str) -> tuple[str, ...]:
    """The letters have their sound there: not the a of *faux*."""
    short = (word.word for word in nouns() if letters in word.word and len(word.word) <= _LONGEST_TO_SPOT_IN)
    return tuple(islice((word for word in short if key_words.holds(word, spelling)), _FAMILIAR))


def to_spot(spellings: Sequence[str], step: Step, seed: int, swapped: Sequence[str]) -> list[ToSpot]:
    """For each day's spelling: among very different letters, then among similar ones, then within words."""
    rng = random.Random(f"{seed}/{step}/spot")
    sought = [key_words.letter_forms(spelling)[0].small for spelling in spellings]
    pools = list(map(_to_spot_in, spellings, sought)) if step == "sentence" else [()] * len(spellings)
    found = []
    for letters, words in zip(sought, days.deal(pools, _WORDS_TO_SPOT_IN, swapped), strict=True):
        right = [letters] * (_LETTERS_TO_SPOT // _ONE_IN)
        among = right + rng.choices(_others(letters, step != "syllable", rng), k=_LETTERS_TO_SPOT - len(right))
        rng.shuffle(among)
        is_within_words = len(words) >= _WORDS_TO_SPOT_IN // 2
        found.append(ToSpot(letters, words if is_within_words else tuple(among), is_within_words))
    return found
