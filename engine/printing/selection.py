"""Which words go on paper: clear-cut ones, shared fairly among the sounds of a set."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, combinations, zip_longest
from typing import NamedTuple, TypeVar

from engine.phonics import lists, pairs, search
from engine.phonics.marking import Letters
from engine.phonics.search import Word
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import listener, sound_named

T = TypeVar("T")
PLACES = ("start", "middle", "end")
# In a small set, the sounds are there because a child confuses them.
_CONTRASTED = 3


class Item(NamedTuple):
    word: Word
    sound: str
    position: str

    @property
    def letters(self) -> tuple[Letters, ...]:
        return self.word.letters(self.sound or None, self.position)


def _in_turn(piles: Iterable[Sequence[T]]) -> list[T]:
    return [item for item in chain.from_iterable(zip_longest(*piles)) if item is not None]


def _distinct(items: Iterable[Item]) -> list[Item]:
    """No word twice, and no picture for two words."""
    found: dict[str, Item] = {}
    for item in items:
        found.setdefault(item.word.picture or item.word.word, item)
    return list(found.values())


def _places(card: PhonemeCard) -> Sequence[str]:
    return PLACES if "anywhere" in card.positions else card.positions


def from_set(cards: Sequence[PhonemeCard], level: str, count: int) -> list[Item]:
    """Pictured words, the most familiar first. A word for one of two confused sounds does not hold the other."""

    def pile(card: PhonemeCard, place: str) -> list[Item]:
        rivals = [sound_named(other.sound) for other in cards if len(cards) <= _CONTRASTED]
        others = tuple(rival.name for rival in rivals if rival.lenient != sound_named(card.sound).lenient)
        query = search.Query(card.sound, place, level, exclude=others, pictured=True)
        return [Item(word, card.sound, place) for word in search.search(query, count)]

    return _distinct(_in_turn(_in_turn(pile(card, place) for place in _places(card)) for card in cards))[:count]


def from_list(words: Sequence[Word], cards: Sequence[PhonemeCard]) -> list[Item]:
    """Every word, each with the first sound of the set that it has."""

    def item(word: Word) -> Item:
        fits = (Item(word, c.sound, p) for c in cards for p in PLACES if lists.with_sound([word], c.sound, p))
        return next(fits, Item(word, "", "anywhere"))

    return [item(word) for word in words]


def locatable(items: Iterable[Item]) -> list[Item]:
    """Those in which the sound is heard once, so that "where?" has one answer."""
    return [
        item
        for item in items
        if item.sound and len(re.findall(listener(sound_named(item.sound).lenient, "anywhere"), item.word.sounds)) == 1
    ]


def minimal_pairs(cards: Sequence[PhonemeCard], level: str, count: int) -> list[tuple[Item, Item]]:
    piles = []
    for one, other in combinations(cards[:8], 2):
        if sound_named(one.sound).lenient != sound_named(other.sound).lenient:
            found = [pair for place in _places(one) for pair in pairs.find_pairs(one.sound, other.sound, place, level)]
            piles.append(
                [(Item(a, one.sound, "anywhere"), Item(b, other.sound, "anywhere")) for a, b in dict.fromkeys(found)]
            )
    return sorted(_in_turn(piles), key=lambda pair: sum(not item.word.picture for item in pair))[:count]
