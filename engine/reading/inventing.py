"""Syllables and pseudo-words. Each is built from taught spellings, then read back as any text would be."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from engine.phonics import codes, lookup, spelling_lessons
from engine.phonics.own import NO_OWN_WORDS
from engine.reading import practising, readable_words, words
from engine.reading.decodable import Knowledge
from engine.reading.units import Unit, clusters, every_unit, letters_of, sounds_of

_FIRST_VOWELS = ("a", "e", "é", "i", "o", "u", "ou", "eu")
_BEFORE_A_MUTE_E = ("è", "ê")
_CODAS = ("l", "r")
# In the roles of units.tsv.
_SIMPLE_SHAPE = re.compile("C?V|VC|F")
_TRIES = 6000
# To draw from: three pseudo-words in four have two syllables.
_SYLLABLE_COUNTS = (2, 2, 2, 3)
_MOST_SYLLABLES = 3
_MUTE_ENDING_SHARE = 0.4
_MOST_OF_A_CONSONANT = 2
# Such as ch and ou, beside the spelling to practise.
_MOST_LONG_SPELLINGS = 1
_VOWEL_LETTERS = "aeiouyéèê"
# Letters that can be read in two ways wherever they stand.
_TWO_WAYS = re.compile(
    "ill[^e]|[^aeu]ill|[^ao]tie|ti[ao](?!n$)|^.?ex|ent?$|es$|er$|oy|ay|uy|^gn|^ç|é[^aeiou]+e$|é[gq]ue$|w[^i]|[qg]ueu$"
)
_MUTE_E = Unit("", "e", "", "", "")


class _Inventory:
    """The units that may be used, and those of the spelling to practise."""

    def __init__(self, known: Knowledge, spelling: str | None) -> None:
        self.known = known
        self.spelling = spelling
        taught = [unit for unit in every_unit() if known.labels is None or unit.label in known.labels]
        self.vowels, self.consonants = ([unit for unit in taught if unit.role == role] for role in "VC")
        self.simple = [unit for unit in self.vowels if unit.letters in ("a", "i", "o", "u", "ou")]
        self.codas = [unit for unit in self.consonants if unit.letters in _CODAS]
        self.targets = (
            [unit for unit in taught if unit.label == spelling] if spelling else self.vowels + self.consonants
        )

    def read_back(self, units: Sequence[Unit]) -> words.Word | None:
        """None if the units are not decodable, would be read otherwise than meant, or sound rude."""
        if not all(unit.can_precede(letters_of(units[at + 1 :])) for at, unit in enumerate(units)):
            return None
        meant = sounds_of(units)
        if readable_words.sounds_rude(meant) and not readable_words.is_an_everyday_word(letters_of(units)):
            return None
        word = words.read(letters_of(units), (), NO_OWN_WORDS, {})
        if word.ambiguous or any(map(self.known.lacks, word.graphemes)):
            return None
        if self.spelling and not self.known.finds_practice(self.spelling, practising.spellings(word.graphemes)):
            return None
        said = word.sounds.replace(codes.DROPPED_E, "°")
        return word if readable_words.heard(said) == readable_words.heard(meant) else None


def _syllables_with(inventory: _Inventory, target: Unit) -> Iterator[list[list[Unit]]]:
    """The syllables that hold the target, in groups from the simplest shape to the hardest."""
    role = target.role.upper()
    if role == "C":
        yield [[target, vowel] for vowel in inventory.vowels]
        yield [[vowel, target] for vowel in inventory.simple if target in inventory.codas]
        yield [[target, vowel, coda] for vowel in inventory.simple for coda in inventory.codas if coda != target]
        yield [[*pair, vowel] for pair in clusters([target], inventory.codas) for vowel in inventory.simple]
    elif role in ("V", "F"):
        codas = inventory.codas if target in inventory.simple else []
        yield [[onset, target] for onset in inventory.consonants]
        yield [[target], *([target, coda] for coda in codas)]
        yield [[onset, target, coda] for onset in inventory.consonants for coda in codas if coda != onset]
        yield [[*pair, target] for pair in clusters(inventory.consonants, inventory.codas)]


def _is_worth_reading(units: Sequence[Unit]) -> bool:
    """Any consonant goes with a first vowel. The longer a syllable, the more a child must meet it in a word."""
    letters = letters_of(units)
    if letters_of(units[1:]) in _FIRST_VOWELS:
        return True
    is_simple = _SIMPLE_SHAPE.fullmatch("".join(unit.role.upper() for unit in units))
    # The two sounds of an x belong to two syllables, so no word is cut after it.
    if is_simple or units[-1].letters in _FIRST_VOWELS or letters.endswith("x"):
        return readable_words.is_in_a_word(letters)
    # "roul" is in "roule", but is no syllable of it.
    return letters in readable_words.written_syllables()


def _is_a_syllable(inventory: _Inventory, units: Sequence[Unit]) -> bool:
    word = inventory.read_back(units) if _is_worth_reading(units) else None
    if word is None or len(word.syllables) != 1:
        return False
    # A syllable is heard alone, where é and è are far apart.
    return codes.as_at_school(word.sounds) == codes.as_at_school(sounds_of(units))


def syllables(known: Knowledge, spelling: str | None, rng: random.Random) -> Iterator[str]:
    """The simplest shapes first, and clusters last."""
    inventory = _Inventory(known, spelling)
    by_target = [_syllables_with(inventory, target) for target in inventory.targets]
    for equally_hard in zip_longest(*by_target):
        found = [units for group in equally_hard if group for units in group]
        yield from (letters_of(units) for units in rng.sample(found, len(found)) if _is_a_syllable(inventory, units))


def every_syllable() -> list[str]:
    """All that can be asked, in any order of teaching: to know less only takes syllables away."""
    rng = random.Random(0)
    return sorted({found for label in spelling_lessons.lessons() for found in syllables(Knowledge(), label, rng)})


def _pseudo_word(inventory: _Inventory, rng: random.Random) -> list[Unit]:
    target = rng.choice(inventory.targets)
    role = target.role.upper()
    is_an_ending = role in ("F", "E")
    needs_a_mute_e = target.letters in _BEFORE_A_MUTE_E
    count = rng.randrange(1, _MOST_SYLLABLES) if needs_a_mute_e else rng.choice(_SYLLABLE_COUNTS)
    onsets = [rng.choice(inventory.consonants) for _ in range(count)]
    vowels = [rng.choice(inventory.vowels) for _ in range(count)]
    if is_an_ending or needs_a_mute_e:
        vowels[-1] = target
    elif role == "V":
        vowels[rng.randrange(count)] = target
    elif role == "M":
        at = rng.randrange(1, count)
        onsets[at] = target
        vowels[at - 1] = rng.choice(inventory.simple or inventory.vowels)
    else:
        # A silent letter, such as h, starts the word.
        onsets[rng.randrange(count) if target.sounds else 0] = target
    units = [unit for syllable in zip(onsets, vowels, strict=True) for unit in syllable]
    has_room = not is_an_ending and count < _MOST_SYLLABLES
    if needs_a_mute_e or (has_room and rng.random() < _MUTE_ENDING_SHARE):
        units += [rng.choice(inventory.consonants), _MUTE_E]
    return units


def _repeats_a_long_vowel(units: Sequence[Unit]) -> bool:
    """As "jeuleu" does."""
    long_vowels = [unit.letters for unit in units if unit.role.upper() == "V" and len(unit.letters) > 1]
    return len(set(long_vowels)) < len(long_vowels)


def _repeats_a_consonant(units: Sequence[Unit]) -> bool:
    """To the eye or to the ear."""
    letters = Counter(letter for letter in letters_of(units) if letter not in _VOWEL_LETTERS)
    sounds = Counter(code for code in sounds_of(units) if code in codes.CONSONANTS)
    return any(count > _MOST_OF_A_CONSONANT for count in (*letters.values(), *sounds.values()))


def _has_s_between_vowels(units: Sequence[Unit]) -> bool:
    """Meant as [s], where any reader says [z]."""
    return any(
        (unit.letters, unit.sounds) == ("s", "s") and before.letters[-1] in _VOWEL_LETTERS
        for before, unit in pairwise(units)
    )


def _could_be_french(units: Sequence[Unit], spelling: str | None) -> bool:
    text = letters_of(units)
    reads_two_ways = _TWO_WAYS.search(text) is not None and spelling not in ("-er", "ien", "ay", "oy", "uy")
    ends_oddly = units[-1].letters in _BEFORE_A_MUTE_E or units[-1].sounds == "°"
    if reads_two_ways or ends_oddly or not readable_words.looks_french(text):
        return False
    return not (_repeats_a_consonant(units) or _repeats_a_long_vowel(units) or _has_s_between_vowels(units))


def _is_light(units: Sequence[Unit], spelling: str | None) -> bool:
    """In "moiguinteu", the spelling to practise is lost among the others."""
    return sum(len(unit.letters) > 1 and unit.label != spelling for unit in units) <= _MOST_LONG_SPELLINGS


def _ends_like_a_word(units: Sequence[Unit]) -> bool:
    """From its last vowel if a mute e follows, or else from its last consonant: not "dauphinve", nor "peuteu"."""
    if units[-1].role == "E":
        return True
    ending = units[-3:] if units[-1] == _MUTE_E else units[-2:]
    return readable_words.is_in_a_word(f"{letters_of(ending)} ")


def _recalls_a_word(units: Sequence[Unit]) -> bool:
    sounds = sounds_of(units)
    if readable_words.heard(sounds) in readable_words.sounds_of_words() or readable_words.sounds_nearly_rude(sounds):
        return True
    return bool(lookup.word_readings(letters_of(units)))


def _best_drawn_first(inventory: _Inventory, rng: random.Random) -> Iterator[list[Unit]]:
    """Heavy ones, and those that end oddly, only make up the number."""
    put_off = []
    for _ in range(_TRIES):
        units = _pseudo_word(inventory, rng)
        if _is_light(units, inventory.spelling) and _ends_like_a_word(units):
            yield units
        else:
            put_off.append(units)
    yield from sorted(put_off, key=len)


def pseudo_words(known: Knowledge, spelling: str | None, rng: random.Random) -> Iterator[str]:
    """None is a word, with or without its accents, nor sounds like one, which would teach a misspelling."""
    inventory = _Inventory(known, spelling)
    if not (inventory.targets and inventory.consonants and inventory.vowels):
        return
    for units in _best_drawn_first(inventory, rng):
        if not _could_be_french(units, spelling) or _recalls_a_word(units):
            continue
        word = inventory.read_back(units)
        if word and len(word.syllables) <= _MOST_SYLLABLES:
            yield word.text
