"""The words and the pairs that suit a patient."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from engine.errors import RefusalError
from engine.exercises.assignment import Assignment
from engine.phonics import lists, naming, pairs, search, sets, syllables
from engine.phonics.naming import Item
from engine.phonics.search import Word
from engine.phonics.sets import PhonemeCard
from engine.phonics.sounds import card_names, sound_named

# What a patient said instead of a sound, when it was no other sound.
OMITTED, DISTORTED = "∅", "~"
# With fewer pictures than this for a sound and a position, written words make up the number.
_ENOUGH = 4
# With fewer pairs than this, a series keeps coming back to the same ones.
_ENOUGH_PAIRS = 3

Pair = tuple[Item, Item]


def _paired_with(sound: str, listed: Iterable[tuple[str, str]]) -> list[str]:
    """In a list of substitutions or of contrasts, the sounds that go with this one."""
    name = sound_named(sound).name
    others = (other for meant, other in listed if other not in (OMITTED, DISTORTED) and sound_named(meant).name == name)
    return list(dict.fromkeys(sound_named(other).name for other in others))


def chosen_contrasts(assignment: Assignment, sound: str) -> list[str]:
    return _paired_with(sound, assignment.contrasts)


def substitutes(assignment: Assignment, sound: str) -> list[str]:
    """What the patient says instead, the commonest first, then the sounds that it is worked against."""
    said = _paired_with(sound, (*assignment.substitutes, *assignment.contrasts))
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
    rest = naming.apart_from(word, sound)
    return is_its_length and not any(naming.may_have(rest, other) for other in assignment.avoid if other != sound)


def pile(assignment: Assignment, sound: str, place: str) -> list[Item]:
    """The simplest first."""
    level = assignment.speech_level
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
            familiar = "CM" if level == "all" else level
            query = search.Query(
                sound, "anywhere" if sound == "ui" else place, familiar, parts_of_speech=("noun", "verb")
            )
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


@lru_cache(maxsize=8192)
def _pictured(sound: str, other: str, place: str, level: str, own: tuple[str, ...]) -> tuple[tuple[Word, Word], ...]:
    if sound_named(sound).lenient == sound_named(other).lenient:
        return ()
    try:
        return tuple(pairs.find_pairs(sound, other, place, level, own, only_pictured=True))
    except RefusalError as refusal:
        # One sound may be a kind of the other, and then no pair tells them apart.
        if refusal.code != "same_sounds":
            raise
        return ()


def pairs_against(assignment: Assignment, card: PhonemeCard, other: str) -> list[Pair]:
    """Pictured pairs at the card's positions, the card's sound first. The contrast itself is never avoided."""
    own = assignment.own
    opposed = {card.sound, other, *sound_named(card.sound).consonants, *sound_named(other).consonants}
    limits = replace(assignment, avoid=tuple(sound for sound in assignment.avoid if sound not in opposed))
    found = (
        (naming.paired(word, card.sound, place, own), naming.paired(partner, other, place, own))
        for place in naming.places(card)
        for word, partner in _pictured(card.sound, other, place, assignment.speech_level, tuple(own.pictures))
        if _suits(word, limits, card.sound)
    )
    return [(ours, theirs) for ours, theirs in found if ours.picture != theirs.picture]


def _likely_contrasts(assignment: Assignment, sound: str) -> list[list[str]]:
    """Groups of sounds, the likeliest group first."""
    return [
        _paired_with(sound, assignment.substitutes),
        list(sound_named(sound).reductions),
        list(naming.rivals(assignment.cards, sound)),
        list(assignment.avoid),
        usual_partners(sound),
    ]


def contrasts_in_use(assignment: Assignment, card: PhonemeCard) -> list[str]:
    """Those that the therapist chose, even with no pair. Otherwise the likeliest that have pairs.

    A screening may give one that is two sounds away, such as t for kr. It makes no minimal pair, and is passed over.
    """
    sound = sound_named(card.sound)
    chosen = chosen_contrasts(assignment, card.sound)
    if minimal := [other for other in chosen if pairs.one_sound_apart(sound, sound_named(other))]:
        return minimal
    for group in _likely_contrasts(assignment, card.sound):
        if usable := [other for other in dict.fromkeys(group) if pairs_against(assignment, card, other)]:
            return usable
    return []


def possible_contrasts(assignment: Assignment, card: PhonemeCard) -> dict[str, int]:
    """With the number of pairs of each: the likely ones, then any other that has a pair, and any that was chosen."""
    sound = sound_named(card.sound)
    likely = [other for group in _likely_contrasts(assignment, card.sound) for other in group]
    alike = [name for name in card_names() if sound_named(name).is_vowel == sound.is_vowel]
    clusters = [other.sound for ready in sets.confusions("fr") for other in ready.cards if sound.is_cluster]
    chosen = chosen_contrasts(assignment, card.sound)
    counts = {other: len(pairs_against(assignment, card, other)) for other in (*likely, *alike, *clusters, *chosen)}
    kept = {*chosen, *sound.reductions, *_paired_with(card.sound, assignment.substitutes)}
    return {other: count for other, count in counts.items() if count or other in kept}


def minimal_pairs(assignment: Assignment, card: PhonemeCard) -> list[Pair]:
    """Pictured ones, the card's sound first."""
    return [pair for other in contrasts_in_use(assignment, card) for pair in pairs_against(assignment, card, other)]


def _any_age(assignment: Assignment) -> Assignment:
    return replace(assignment, speech_level="all")


def short_of_words(assignment: Assignment) -> list[tuple[str, str]]:
    """The sounds and positions for which the patient's age leaves too few pictures, where there are more."""

    def pictured(given: Assignment, sound: str, place: str) -> int:
        return sum(bool(item.picture) for item in pile(given, sound, place))

    return [
        (card.sound, place)
        for card in assignment.cards
        for place in naming.places(card)
        if (count := pictured(assignment, card.sound, place)) < _ENOUGH
        and count < pictured(_any_age(assignment), card.sound, place)
    ]


def short_of_pairs(assignment: Assignment) -> list[str]:
    """The sounds for which the patient's age leaves too few pairs, where there are more."""
    return [
        card.sound
        for card in assignment.cards
        if (count := len(minimal_pairs(assignment, card))) < _ENOUGH_PAIRS
        and count < len(minimal_pairs(_any_age(assignment), card))
    ]
