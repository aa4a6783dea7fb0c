"""The words and the pairs that suit a patient."""

from collections.abc import Iterator

from engine.exercises.assignment import Assignment
from engine.phonics import lists, naming, pairs, search, sets, syllables
from engine.phonics.naming import Item
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import sound_named

# What a patient said instead of a sound, when it was no other sound.
OMITTED, DISTORTED = "∅", "~"
# With fewer pictures than this for a sound and a position, written words make up the number.
_ENOUGH = 4


def substitutes(assignment: Assignment, sound: str) -> list[str]:
    """What the patient says instead, the commonest first, then the sounds that it is worked against."""
    said = [other for meant, other in assignment.substitutes if meant == sound and other not in (OMITTED, DISTORTED)]
    return list(dict.fromkeys((*said, *naming.rivals(assignment.cards, sound))))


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


def _suits(word: Word, assignment: Assignment, sound: str) -> bool:
    counts = assignment.syllable_counts
    is_its_length = not counts or len(syllables.spoken(word.sounds)) in counts
    return is_its_length and not any(naming.may_have(word, other) for other in assignment.avoid if other != sound)


def pile(assignment: Assignment, sound: str, place: str) -> list[Item]:
    """The simplest first."""
    level = "all" if assignment.is_for_an_adult else "CM"
    shunned = substitutes(assignment, sound)
    own = assignment.own

    def fitting(words: list[Word]) -> list[Word]:
        found = [word for word in words if naming.has(word, sound, place) and _suits(word, assignment, sound)]
        return sorted(found, key=lambda word: naming.difficulty(word, sound, shunned))

    if assignment.words:
        words = fitting(lists.read(assignment.words, own)[0])
    else:
        words = fitting(naming.with_pictures(sound, level, own, place))
        if len(words) < _ENOUGH:
            query = search.Query(sound, "anywhere" if sound == "ui" else place, "CM", parts_of_speech=("noun", "verb"))
            words = list({word.word: word for word in (*words, *fitting(search.search(query)))}.values())[:_ENOUGH]
    return [naming.item(word, sound, place, own) for word in words]


def piles(assignment: Assignment) -> dict[tuple[str, str], list[Item]]:
    """By sound and position, the simplest first."""
    return {
        (card.sound, place): pile(assignment, card.sound, place)
        for card in assignment.cards
        for place in naming.places(card)
    }


def left_out(assignment: Assignment) -> list[str]:
    """The words of the list that are unknown, or that the targets rule out."""
    if not assignment.words:
        return []
    taken = {item.word.word for items in piles(assignment).values() for item in items}
    known, unknown = lists.read(assignment.words, assignment.own)
    return [word.word for word in known if word.word not in taken] + unknown


def _pairs(sound: str, other: str, places: tuple[str, ...], own: OwnWords) -> Iterator[tuple[Item, Item]]:
    if sound_named(sound).lenient == sound_named(other).lenient:
        return
    for place in places:
        for a, b in pairs.find_pairs(sound, other, place, "CM", tuple(own.pictures)):
            pair = naming.paired(a, sound, place, own), naming.paired(b, other, place, own)
            if pair[0].picture and pair[1].picture and pair[0].picture != pair[1].picture:
                yield pair


def minimal_pairs(assignment: Assignment, card: PhonemeCard) -> list[tuple[Item, Item]]:
    """Pictured ones, the card's sound first. Other positions, then other partners, stand in only where none is."""
    patient_s_own = dict.fromkeys((*substitutes(assignment, card.sound), *assignment.avoid))
    for partners in (patient_s_own, usual_partners(card.sound)):
        for places in (tuple(naming.places(card)), naming.PLACES):
            if found := [pair for other in partners for pair in _pairs(card.sound, other, places, assignment.own)]:
                return found
    return []
