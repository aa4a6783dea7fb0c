"""Wrong forms of a syllable or a word. Each is decodable, and the voice tells it from the right one."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine import resources
from engine.exercises import spellings
from engine.exercises.assignment import Assignment
from engine.phonics import codes, spelling_lessons
from engine.reading import analysis, library, readable_words, units
from engine.reading.decodable import Knowledge
from engine.reading.units import Unit
from engine.voice import checks

# Children swap these with the vowel beside them.
SWAPPED_LETTERS = ("l", "r")
# Any consonant goes with any vowel. A longer form must look French.
_GRAPHEMES_IN_A_SIMPLE_SYLLABLE = 2
# Such as "ér" and "oj". An é closes no syllable, and neither does a j.
_NEVER_A_SYLLABLE = "é[^aeiou]+|.+j"
# The week's letters must often be wrong, or picking them would always pay.
_CHANCE_OF_THE_WEEK_S_LETTERS = 0.7
# Most spellings have one letter, so oin would otherwise be the longest choice.
_CHANCE_OF_THE_SAME_LENGTH = 0.5
# A word that starts with as much of another may be of its family, as poulet is of poule, and fit its picture.
_LETTERS_OF_A_FAMILY = 4


class Change(NamedTuple):
    """`letters` take the place of `size` graphemes, from the one at `at`."""

    at: int
    letters: str
    sounds: str
    size: int = 1


@cache
def close_spellings() -> dict[str, list[str]]:
    """Letters, with those that children take them for."""
    partners = defaultdict(list)
    for first, second in resources.toml("reading/close_spellings.toml")["pairs"]:
        partners[first].append(second)
        partners[second].append(first)
    return dict(partners)


@lru_cache(maxsize=512)
def has_a_close_spelling(spelling: str, knowledge: Knowledge) -> bool:
    """Among those that were taught."""
    partners = close_spellings().get(spelling_lessons.letters_of(spelling), [])
    return any(library.fits(f"{partner}a", knowledge) for partner in partners)


def is_a_vowel(sounds: str) -> bool:
    return any(code in codes.VOWELS for code in sounds)


@lru_cache(maxsize=32)
def _taught_units(knowledge: Knowledge) -> tuple[Unit, ...]:
    """The vowels and consonants that can stand anywhere in a word. Most e's are not heard, so e is none of them."""
    free = (unit for unit in units.every_unit() if unit.role.upper() in "VC" and unit.sounds and unit.letters != "e")
    return tuple(unit for unit in free if knowledge.labels is None or unit.label in knowledge.labels)


def applied(item: str, knowledge: Knowledge, *changes: Change) -> tuple[str, str]:
    """Its letters and its sounds, once changed."""
    graphemes = [(span.letters, span.sounds) for span in spellings.spans(item, knowledge)]
    for change in sorted(changes, reverse=True):
        graphemes[change.at : change.at + change.size] = [(change.letters, change.sounds)]
    return "".join(letters for letters, _ in graphemes), "".join(sounds for _, sounds in graphemes)


def sound_different(first: str, second: str) -> bool:
    """To a child, and in our voice."""
    if readable_words.heard(first) == readable_words.heard(second):
        return False
    return checks.tells_apart(codes.ipa(first), codes.ipa(second))


def _consonants_and_vowels(sounds: str) -> str:
    """Without the e's that may be said or dropped, and with each glide as its vowel."""
    return readable_words.heard(sounds.replace("°", "")).translate(str.maketrans("jw8", "iuy"))


@lru_cache(maxsize=32768)
def form(item: str, knowledge: Knowledge, *changes: Change) -> str:
    """Empty if the changes give no fair decoy."""
    letters, sounds = applied(item, knowledge, *changes)
    graphemes = spellings.spans(item, knowledge)
    if not sound_different("".join(span.sounds for span in graphemes), sounds):
        return ""
    if len(graphemes) > _GRAPHEMES_IN_A_SIMPLE_SYLLABLE and not readable_words.looks_french(letters):
        return ""
    if re.fullmatch(_NEVER_A_SYLLABLE, letters):
        return ""
    if readable_words.sounds_rude(sounds) and not readable_words.is_an_everyday_word(letters):
        return ""
    word = analysis.place_words(letters)[0].word
    is_read_as_meant = _consonants_and_vowels(word.sounds) == _consonants_and_vowels(sounds)
    return letters if is_read_as_meant and not any(map(knowledge.lacks, word.graphemes)) else ""


def _replacements(item: str, at: int, knowledge: Knowledge) -> list[Change]:
    """A vowel for a vowel, and a consonant for a consonant. The ou of "avoué" is neither, so it has none."""
    grapheme = spellings.spans(item, knowledge)[at]
    if set(grapheme.sounds) <= set(codes.GLIDES):
        return []
    following = item[grapheme.places.stop :]
    return [
        Change(at, unit.letters, unit.sounds)
        for unit in _taught_units(knowledge)
        if is_a_vowel(unit.sounds) == is_a_vowel(grapheme.sounds) and unit.can_precede(following)
    ]


def possible_swaps(item: str, at: int, knowledge: Knowledge) -> Iterator[Change]:
    """Of this grapheme with its neighbour, where one is a vowel and the other an l or an r of the same syllable."""
    graphemes = spellings.spans(item, knowledge)
    for first in range(max(0, at - 1), min(at + 1, len(graphemes) - 1)):
        left, right = graphemes[first : first + 2]
        beside = [*graphemes[max(0, first - 1) : first], *graphemes[first + 2 : first + 3]]
        is_one_syllable = not any(is_a_vowel(span.sounds) or span.letters == "e" for span in beside)
        vowels = [span for span in (left, right) if is_a_vowel(span.sounds)]
        liquids = [span for span in (left, right) if span.letters in SWAPPED_LETTERS and span.sounds]
        if is_one_syllable and vowels and liquids:
            yield Change(first, right.letters + left.letters, right.sounds + left.sounds, size=2)


def close_changes(item: str, at: int, knowledge: Knowledge) -> list[Change]:
    """The fair ones that put a close spelling in the place of this grapheme."""
    grapheme = spellings.spans(item, knowledge)[at]
    partners = close_spellings().get(grapheme.letters, [])
    replacements = _replacements(item, at, knowledge) if partners and grapheme.sounds else []
    # Such as io, which is two graphemes.
    after_an_i = [Change(at, f"i{change.letters}", f"j{change.sounds}") for change in replacements]
    if "ien" in partners:
        after_an_i.append(Change(at, "ien", "j5"))
    changes = [change for change in (*replacements, *after_an_i) if change.letters in partners]
    return list({change.letters: change for change in changes if form(item, knowledge, change)}.values())


def swaps(item: str, at: int, knowledge: Knowledge) -> list[Change]:
    """The fair ones that move this grapheme, as in bra and bar."""
    return [change for change in possible_swaps(item, at, knowledge) if form(item, knowledge, change)]


def changes_at(item: str, at: int, assignment: Assignment, rng: random.Random, count: int) -> list[Change]:
    """At most `count` fair replacements of one grapheme, which all sound different. Close spellings come first."""
    knowledge = assignment.knowledge
    close = close_changes(item, at, knowledge)
    others = _replacements(item, at, knowledge)
    rng.shuffle(close)
    rng.shuffle(others)
    if rng.random() < _CHANCE_OF_THE_SAME_LENGTH:
        length = len(spellings.spans(item, knowledge)[at].letters)
        others.sort(key=lambda change: len(change.letters) < length)
    of_the_week = []
    if rng.random() < _CHANCE_OF_THE_WEEK_S_LETTERS:
        letters = set(map(spelling_lessons.letters_of, assignment.spellings))
        of_the_week = [change for change in others if change.letters in letters][:1]
    by_sound: dict[str, Change] = {}
    for change in (*close[:1], *of_the_week, *close[1:], *others):
        if len(by_sound) < count and form(item, knowledge, change):
            by_sound.setdefault(readable_words.heard(change.sounds), change)
    return list(by_sound.values())


def square(item: str, knowledge: Knowledge, first: Change, second: Change) -> list[str]:
    """The three other forms that two changes make, so that none of the four stands out. Empty if one is unfair."""
    earlier, later = sorted((first, second))
    if earlier.at + earlier.size > later.at:
        return []
    forms = [form(item, knowledge, first), form(item, knowledge, second), form(item, knowledge, earlier, later)]
    return forms if all(forms) else []


def are_of_one_family(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return len(shorter) >= _LETTERS_OF_A_FAMILY and longer.startswith(shorter.removesuffix("e"))


def shuffled(answer: str, others: Sequence[str], rng: random.Random) -> tuple[str, ...]:
    choices = list(dict.fromkeys((answer, *others)))
    return tuple(rng.sample(choices, len(choices)))
