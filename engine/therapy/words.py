"""The words and the pairs that suit a patient."""

from collections.abc import Iterator
from itertools import chain

from engine.phonics import lists, naming, pairs, search, sets, syllables
from engine.phonics.naming import Item
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.phonics.sounds import sound_named
from engine.therapy.visit import DISTORTED, OMITTED, Brief

# With fewer pictures than this for a sound and a position, written words make up the number.
_ENOUGH = 4


def substitutes(brief: Brief, sound: str) -> list[str]:
    """What the patient says instead, the commonest first, then the sounds that it is worked against."""
    said = [other for one, other in brief.substitutes if one == sound and other not in (OMITTED, DISTORTED)]
    return list(dict.fromkeys((*said, *naming.rivals(brief.targets.cards, sound))))


def usual_partners(sound: str) -> list[str]:
    """The sounds that children mix up with it."""
    groups = ([card.sound for card in ready.cards] for ready in sets.confusions("fr"))
    return [
        other
        for group in groups
        if sound in group and len(group) <= naming.CONTRASTED
        for other in group
        if other != sound
    ]


def _suits(word: Word, brief: Brief, sound: str) -> bool:
    targets = brief.targets
    is_its_length = not targets.syllables or len(syllables.spoken(word.sounds)) in targets.syllables
    return is_its_length and not any(naming.may_have(word, other) for other in targets.avoid if other != sound)


def _pile(brief: Brief, sound: str, place: str, own: OwnWords) -> list[Item]:
    level, shunned = "all" if brief.targets.adult else "CM", substitutes(brief, sound)

    def fitting(words: list[Word]) -> list[Word]:
        found = [word for word in words if naming.has(word, sound, place) and _suits(word, brief, sound)]
        return sorted(found, key=lambda word: naming.difficulty(word, sound, shunned))

    if brief.words:
        words = fitting(lists.read(brief.words, own)[0])
    else:
        words = fitting(naming.with_pictures(sound, level, own, place))
        if len(words) < _ENOUGH:
            query = search.Query(sound, "anywhere" if sound == "ui" else place, "CM", parts_of_speech=("noun", "verb"))
            words = list({word.word: word for word in (*words, *fitting(search.search(query)))}.values())[:_ENOUGH]
    return [naming.item(word, sound, place, own) for word in words]


def piles(brief: Brief, own: OwnWords) -> dict[tuple[str, str], list[Item]]:
    """By sound and position, the simplest first."""
    return {
        (card.sound, place): _pile(brief, card.sound, place, own)
        for card in brief.targets.cards
        for place in naming.places(card)
    }


def left_out(brief: Brief, own: OwnWords) -> list[str]:
    """The words of the list that are unknown, or that the targets rule out."""
    if not brief.words:
        return []
    taken = {item.word.word for pile in piles(brief, own).values() for item in pile}
    known, unknown = lists.read(brief.words, own)
    return [word.word for word in known if word.word not in taken] + unknown


def _pairs(sound: str, other: str, places: tuple[str, ...], own: OwnWords) -> Iterator[tuple[Item, Item]]:
    if sound_named(sound).lenient == sound_named(other).lenient:
        return
    for place in places:
        for a, b in pairs.find_pairs(sound, other, place, "CM", tuple(own.pictures)):
            pair = naming.paired(a, sound, place, own), naming.paired(b, other, place, own)
            if pair[0].picture and pair[1].picture and pair[0].picture != pair[1].picture:
                yield pair


def minimal_pairs(brief: Brief, own: OwnWords) -> list[tuple[Item, Item]]:
    """Pictured ones, the target first. Other positions, then other partners, stand in only where there is none."""
    found = []
    for card in brief.targets.cards:
        theirs = dict.fromkeys((*substitutes(brief, card.sound), *brief.targets.avoid))
        tries = (
            list(chain.from_iterable(_pairs(card.sound, other, places, own) for other in partners))
            for partners in (theirs, usual_partners(card.sound))
            for places in (tuple(naming.places(card)), naming.PLACES)
        )
        found.append(next(filter(None, tries), []))
    return naming.in_turn(found)
