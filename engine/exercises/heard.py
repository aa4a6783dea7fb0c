"""What a child can be asked by ear: syllables, words and sentences that are decodable, and that our voice can say."""

import random
from collections.abc import Sequence
from functools import lru_cache

from engine.exercises import spellings
from engine.exercises.assignment import Assignment, Target
from engine.phonics import codes, spelling_lessons
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.search import Word
from engine.reading import analysis, inventing, library, materials, readable_words, units
from engine.reading.decodable import Knowledge
from engine.voice import clips, scripts, sources

_SHORTEST_WORD = 3
# With fewer base forms than this, conjugated verbs and feminines make up the number.
_ENOUGH_BASE_FORMS = 12


@lru_cache(maxsize=8192)
def is_said_one_way(text: str) -> bool:
    """Whether it has a clip, and no second reading that would make the clip wrong."""
    has_a_clip = bool(sources.speech(text, NO_OWN_WORDS).recording)
    return has_a_clip and not any(placed.word.ambiguous for placed in analysis.place_words(text))


def _lone_consonants(knowledge: Knowledge, spelling: str) -> list[str]:
    """Those that the voice can hold. A stop cannot be said alone."""
    consonants = (unit.letters for unit in units.every_unit() if unit.label == spelling and unit.role == "C")
    return [
        letters
        for letters in consonants
        if scripts.of_sounds().get(letters, "").endswith(scripts.HELD) and library.fits(letters, knowledge, spelling)
    ]


@lru_cache(maxsize=512)
def syllables(knowledge: Knowledge, spelling: str) -> tuple[str, ...]:
    """With the spelling alone, where it can be said so."""
    made = dict.fromkeys(inventing.syllables(knowledge, spelling, random.Random(0)))
    found = (*_lone_consonants(knowledge, spelling), *made)
    to_decode = (text for text in found if text not in knowledge.sight_words)
    return tuple(text for text in to_decode if is_said_one_way(text) and library.fits(text, knowledge, spelling))


@lru_cache(maxsize=16384)
def _has_a_clip(sounds: str) -> bool:
    return clips.path_of(codes.ipa(sounds)).exists()


@lru_cache(maxsize=512)
def words(knowledge: Knowledge, spelling: str) -> tuple[Word, ...]:
    """The easiest first. Each must still pass `is_said_one_way`, which is too slow to ask of all."""
    found = [
        word
        for word in readable_words.readable(knowledge, spelling)
        if len(word.word) >= _SHORTEST_WORD and word.word not in knowledge.sight_words and _has_a_clip(word.sounds)
    ]
    found.sort(key=materials.difficulty)
    base_forms = [word for word in found if word.word == word.lemma]
    if len(base_forms) >= _ENOUGH_BASE_FORMS:
        return tuple(base_forms)
    # Nothing that is heard tells a child that a lone word is a plural.
    is_about_endings = not spelling_lessons.lessons()[spelling].sound
    return tuple(word for word in found if is_about_endings or word.word == word.lemma or word.word[-1] not in "sx")


def items(target: Target, assignment: Assignment, step: str) -> Sequence[str]:
    """Syllables or words."""
    if step == "syllable":
        return syllables(assignment.knowledge, target.spelling)
    return [word.word for word in words(assignment.knowledge, target.spelling)]


def places_of(item: str, target: Target, knowledge: Knowledge) -> list[int]:
    """Which of its graphemes write the target's spelling, and are heard."""
    graphemes = spellings.spans(item, knowledge)
    return [at for at, grapheme in enumerate(graphemes) if target.spelling in grapheme.spellings and grapheme.sounds]
