"""Words to name aloud, on a card or a screen: simple and nameable ones first."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain, zip_longest
from typing import NamedTuple, TypeVar

from engine.phonics import codes, lexicon, lists, marking, pictures, search, syllables
from engine.phonics.marking import Letters
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.phonics.search import Word
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import Sound, listener, sound_named

T = TypeVar("T")
PLACES = ("start", "middle", "end")
# In a small set, the sounds are there because a child confuses them.
CONTRASTED = 3
SYLLABLES_IN_A_SHORT_WORD = 2
_TOP_LEVEL = lexicon.LEVELS.index("CM")
_CLUSTER = re.compile(f"[{codes.CONSONANTS}]{codes.DROPPED_E}?(?=[{codes.CONSONANTS}])")


def as_taught(name: str) -> Sound:
    """To a child, "ui" is the whole of what ends *nuit*, and *nuage* lacks it."""
    sound = sound_named(name)
    return replace(sound, strict="8i", lenient="8i", clear="8i") if sound.name == "ui" else sound


def has(word: Word, sound: str, position: str = "anywhere") -> bool:
    return bool(listener(as_taught(sound).clear, position).search(word.sounds))


def may_have(word: Word, sound: str) -> bool:
    return bool(re.search(as_taught(sound).lenient, word.sounds))


def apart_from(word: Word, sound: str) -> Word:
    """Less the cluster that is asked for, since the r of *train* is no other sound to a child who works on tr."""
    if not sound or not sound_named(sound).is_cluster:
        return word
    return word._replace(sounds=re.sub(sound_named(sound).strict, codes.BREAK, word.sounds))


class Item(NamedTuple):
    """`sound` is empty for a word in which nothing is picked out."""

    word: Word
    sound: str
    position: str
    picture: str

    @property
    def letters(self) -> tuple[Letters, ...]:
        """Wherever the sound is: with one [k] left black, *coq* would seem not to start with it."""
        pattern = listener(as_taught(self.sound).strict, "anywhere") if self.sound else None
        return marking.marked(self.word.word, self.word.parts, pattern)

    @property
    def by_syllable(self) -> list[bool]:
        """Whether each spoken syllable has the sound."""
        ends = list(accumulate(map(len, syllables.spoken(self.word.sounds))))
        said = self.word.sounds.replace(codes.DROPPED_E, "")
        pattern = listener(as_taught(self.sound).clear, self.position)
        with_the_sound = {
            sum(at >= end for end in ends) for match in pattern.finditer(said) for at in range(*match.span())
        }
        return [at in with_the_sound for at in range(len(ends))]


def item(word: Word, sound: str = "", position: str = "anywhere", own: OwnWords = NO_OWN_WORDS) -> Item:
    return Item(word, sound, position, pictures.of(word.word, own.pictures))


def paired(word: Word, sound: str, position: str, own: OwnWords) -> Item:
    return Item(word, sound, position, pictures.in_a_pair(word.word, own.pictures))


def places(card: PhonemeCard) -> Sequence[str]:
    return PLACES if "anywhere" in card.positions else card.positions


def in_turn(piles: Iterable[Sequence[T]]) -> list[T]:
    """The first of each pile, then the second of each, and so on."""
    return [member for member in chain.from_iterable(zip_longest(*piles)) if member is not None]


def distinct(items: Iterable[Item]) -> list[Item]:
    """No word twice, and no picture for two words."""
    found: dict[str, Item] = {}
    for candidate in items:
        found.setdefault(candidate.picture or candidate.word.word, candidate)
    return list(found.values())


def rivals(cards: Sequence[PhonemeCard], sound: str) -> tuple[str, ...]:
    """The sounds of a small set that a child may confuse with this one."""
    if len(cards) > CONTRASTED:
        return ()
    return tuple(card.sound for card in cards if sound_named(card.sound).lenient != sound_named(sound).lenient)


def difficulty(word: Word, sound: str, shunned: Iterable[str] = ()) -> tuple[int, ...]:
    """To sort by: no `shunned` sound, no cluster but the one asked for, short, familiar, and a thing."""
    said = word.sounds
    if sound and sound_named(sound).is_cluster:
        # The cluster that is asked for counts as a single consonant.
        said = re.sub(sound_named(sound).strict, "p", said)
    has_a_shunned_sound = any(may_have(apart_from(word, sound), other) for other in shunned)
    clusters = len(_CLUSTER.findall(said))
    length = max(SYLLABLES_IN_A_SHORT_WORD, len(syllables.spoken(word.sounds)))
    return has_a_shunned_sound, clusters, length, word.pos != "NOM", min(_TOP_LEVEL, word.level)


def with_pictures(sound: str | None, level: str, own: OwnWords, position: str = "anywhere") -> list[Word]:
    """Pictured words that clearly have the sound. A word that the user gave a picture suits any level."""
    place = "anywhere" if sound == "ui" else position
    found = search.search(search.Query(sound, place, level, pictured=True))
    listed = {word.word for word in found}
    found += [word for word in lists.read(tuple(own.pictures), own)[0] if word.word not in listed]
    return [word for word in found if sound is None or has(word, sound, position)]


def pile(sound: str, position: str, level: str, own: OwnWords, shunned: Sequence[str] = ()) -> list[Item]:
    words = sorted(with_pictures(sound, level, own, position), key=lambda word: difficulty(word, sound, shunned))
    return [item(word, sound, position, own) for word in words]


def placed(word: Word, cards: Sequence[PhonemeCard], own: OwnWords) -> Item:
    """The word as an item, with the first sound of the set that it has, if any."""
    fits = (
        item(word, card.sound, place, own) for card in cards for place in places(card) if has(word, card.sound, place)
    )
    return next(fits, item(word, own=own))
