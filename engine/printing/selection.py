"""Which words go on paper: clear-cut ones, shared fairly among the sounds of a set."""

import math
import random
import re
from collections.abc import Sequence
from itertools import combinations, islice

from engine.phonics import codes, naming, pairs
from engine.phonics.naming import Item
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import sound_named

_MOST_BOXES = 5
# On a listening sheet, this many words have the sound for each one that lacks it.
_HAVING_PER_LACKING = 3


def from_set(cards: Sequence[PhonemeCard], level: str, own: OwnWords) -> list[Item]:
    """Pictured words, the simplest first. A word for one of two confused sounds does not hold the other."""

    def pile(card: PhonemeCard, place: str) -> list[Item]:
        others = naming.rivals(cards, card.sound)
        found = naming.pile(card.sound, place, level, own)
        return [item for item in found if not any(naming.may_have(item.word, other) for other in others)]

    def hardness(item: Item) -> tuple[bool, bool]:
        _, clusters, *_ = naming.difficulty(item.word, item.sound)
        return clusters > 0, len(item.by_syllable) > naming.SYLLABLES_IN_A_SHORT_WORD

    mixed = naming.in_turn(naming.in_turn(pile(card, place) for place in naming.places(card)) for card in cards)
    return naming.distinct(sorted(mixed, key=hardness))


def has_one_answer(word: Word, sound: str) -> bool:
    """Whether everyone would cross the same boxes: no sound that is there by tolerance, and no e that some drop."""
    taught = naming.as_taught(sound)
    boxes = naming.item(word, sound).by_syllable
    clear = len(re.findall(taught.clear, word.sounds))
    straddles_syllables = sum(boxes) > clear
    doubtful = len(re.findall(taught.lenient, word.sounds)) != clear or codes.DROPPED_E in word.sounds
    return not (straddles_syllables or doubtful) and len(boxes) <= _MOST_BOXES


def to_listen_for(cards: Sequence[PhonemeCard], level: str, count: int, own: OwnWords) -> list[Item]:
    """For each sound in turn, `count` pictures. One in four lacks it, and has a sound confused with it if one can."""
    items = []
    for card in cards:
        found = naming.in_turn(naming.pile(card.sound, place, level, own) for place in naming.places(card))
        having = [item._replace(position="anywhere") for item in found if has_one_answer(item.word, card.sound)]
        # One box is no question.
        having = naming.distinct(sorted(having, key=lambda item: len(item.by_syllable) == 1))[
            : count - count // (_HAVING_PER_LACKING + 1)
        ]
        others = naming.rivals(cards, card.sound)
        words = naming.with_pictures(None, level, own)
        words = random.Random(card.sound).sample(words, len(words))
        words.sort(key=lambda word: (not any(naming.has(word, other) for other in others), word.pos != "NOM"))
        lacking = (word for word in words if not naming.may_have(word, card.sound) and has_one_answer(word, card.sound))
        wanted = min(count - len(having), math.ceil(len(having) / _HAVING_PER_LACKING))
        items += having + [naming.item(word, card.sound, own=own) for word in islice(lacking, wanted)]
    return items


def minimal_pairs(cards: Sequence[PhonemeCard], level: str, own: OwnWords) -> list[tuple[Item, Item]]:
    piles = []
    for card, other in combinations(cards, 2):
        if sound_named(card.sound).lenient != sound_named(other.sound).lenient:
            found = (
                (naming.paired(word, card.sound, "anywhere", own), naming.paired(partner, other.sound, "anywhere", own))
                for place in naming.places(card)
                for word, partner in pairs.find_pairs(card.sound, other.sound, place, level, tuple(own.pictures))
            )
            piles.append(list(dict.fromkeys(found)))
    return sorted(naming.in_turn(piles), key=lambda pair: sum(not item.picture for item in pair))
