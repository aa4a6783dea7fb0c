"""One word of a text: how it is said, and how it is cut."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.phonics import alignment, codes, grammar, graphemes, guessing, lookup, syllables, typed_text
from engine.phonics.graphemes import Grapheme
from engine.phonics.lexicon import Entry
from engine.phonics.own import OwnWord, OwnWords
from engine.reading import units
from engine.record_kinds import BY_KEY, Erased, RecordKind

# For a word that can be said in several ways: the sounds that the user chose, by the word before it.
Choice = dict[str, str]
# The two keys of a Choice that are no words.
_SENTENCE_START = "^"
_ANYWHERE = ""
Choices = Mapping[str, Choice]
# A reading this rare beside another does not make a word ambiguous.
_NEGLIGIBLE = 0.01
# Uses in 200 million words. At the start of a sentence, a word this common is no first name.
_COMMON = 5000
# With a capital inside a sentence, a word this rare may be a name that the lexicon lacks.
_RARE = 200


def _forgetting(choice: Choice, erased: Erased) -> Choice:
    return {before: sounds for before, sounds in choice.items() if erased.blank(before) == before}


CHOICES: RecordKind[Choice] = RecordKind(
    "text-choices", dict[str, str], forgetting=_forgetting, by_word=True, layout=BY_KEY, worded=None
)


@dataclass(frozen=True)
class Word:
    """`text` is exactly as written, and its graphemes and its syllables both join back into it.

    `others` are the sounds of its other readings. It is `ambiguous` while nothing says which one is meant.
    """

    text: str
    sounds: str
    graphemes: tuple[Grapheme, ...]
    syllables: tuple[str, ...]
    guessed: bool = False
    ambiguous: bool = False
    others: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return typed_text.tidy(self.text)

    @property
    def is_doubtful(self) -> bool:
        """Whether the screen flags its reading."""
        return self.guessed or self.ambiguous

    @property
    def is_elided(self) -> bool:
        """It is said with the next word's first syllable."""
        return is_elided(self.text)


class Candidates(NamedTuple):
    """The ways to say a spelling, the commonest first. There are none if it is not in French letters."""

    entries: tuple[Entry, ...]
    guessed: bool = False


class Pick(NamedTuple):
    """The likeliest reading in one place. `others` replace the candidates, where a rule makes its own forms."""

    entry: Entry
    is_sure: bool = True
    others: tuple[Entry, ...] = ()


def is_elided(text: str) -> bool:
    return not text[-1].isalnum() and not unicodedata.combining(text[-1])


def _size(text: str) -> int:
    """How many letters, however they are encoded: œ and oe are two."""
    return len(text) if text.isascii() and text.isalpha() else len(typed_text.key(text))


def _as_written(text: str, pieces: Sequence[str]) -> list[str]:
    """Cuts `text` as `pieces` cut the lexicon's spelling. A piece that falls inside a ligature comes back empty."""
    sizes = [_size(letter) for letter in text]
    starts = {}
    for at, before in enumerate(accumulate(sizes, initial=0)):
        if at == len(text) or sizes[at]:
            starts[before] = at
    wanted = list(accumulate(map(_size, pieces), initial=0))

    def cut_after(letters: int) -> int:
        # A ligature holds up to three letters, and a cut inside it moves to its end.
        return next((starts[count] for count in (letters, letters + 1, letters + 2) if count in starts), len(text))

    cuts = [0, *map(cut_after, wanted[1:-1]), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


@lru_cache(maxsize=20_000)
def _cut(text: str, packed: str) -> tuple[tuple[Grapheme, ...], tuple[str, ...]]:
    parts = alignment.unpack(packed)
    if not parts:
        return (Grapheme(text, "?", ()),), (text,)
    found = graphemes.of(parts)
    spelt = _as_written(text, [grapheme.letters for grapheme in found])
    written_syllables = _as_written(
        text, syllables.letters("".join(part.letters for part in parts), parts, written=True)
    )
    as_written = tuple(
        grapheme._replace(letters=letters) for grapheme, letters in zip(found, spelt, strict=True) if letters
    )
    return as_written, tuple(filter(None, written_syllables))


def _heard(sounds: str) -> str:
    """Without the differences that teach a beginner nothing."""
    return (
        codes.as_at_school(sounds.replace("°", ""))
        .replace("E", "e")
        .replace("8", "y")
        .replace("w", "u")
        .replace("ij", "j")
        .replace("i", "j")
    )


def _known(text: str, own: OwnWords, starts_a_sentence: bool) -> list[Entry]:
    readings = lookup.word_readings(text, own)
    if starts_a_sentence and readings and readings[0].pos == "NAM":
        common = [entry for entry in lookup.word_readings(text.lower(), own) if entry.pos != "NAM"]
        if sum(entry.frequency for entry in common) > _COMMON:
            return common + readings
    return readings


def _may_hide_a_name(known: Sequence[Entry]) -> bool:
    """Whether it is a rare word whose last consonant is not said, as it would be in a foreign name such as "Ran"."""
    entry = known[0]
    loses_its_consonant = entry.word[-1] in "dnst" and entry.sounds[-1] in codes.VOWELS
    is_rare = sum(entry.frequency for entry in known) < _RARE
    return loses_its_consonant and is_rare and all(entry.pos != "NAM" and entry.frequency for entry in known)


def candidates(text: str, own: OwnWords, starts_a_sentence: bool) -> Candidates:
    key = typed_text.tidy(text)
    if len(text) > lookup.MAX_LETTERS:
        return Candidates((), guessed=True)
    if (elided := grammar.elided().get(f"{key}'")) and (not text[-1].isalpha() or key == "t"):
        return Candidates((elided,))
    known = _known(text, own, starts_a_sentence)
    if starts_a_sentence and (syllable := units.as_taught(key)) and (text.islower() or not known):
        # With no capital it starts no sentence: it stands alone, and "lan", "jo" and "min" are no name or abbreviation.
        as_taught = codes.as_at_school(syllable.sounds)
        alike = tuple(entry for entry in known if codes.as_at_school(entry.sounds) == as_taught)
        is_a_word = any(typed_text.tidy(entry.word) == key for entry in alike)
        return Candidates(alike) if is_a_word else Candidates((syllable,), guessed=len(key) > 1 or not known)
    if not known:
        guesses = guessing.readings(key, 1) or guessing.readings(typed_text.key(text), 1)
        return Candidates(tuple(guesses), guessed=True)
    is_restored = (
        not text[0].isupper()
        and len({entry.sounds for entry in known}) == 1
        and typed_text.welded(typed_text.tidy(known[0].word)) != typed_text.welded(key)
    )
    may_be_a_name = not starts_a_sentence and text.istitle() and _may_hide_a_name(known)
    return Candidates(tuple(known), guessed=is_restored or may_be_a_name)


def abbreviation(text: str, in_full: str, as_spelt: Candidates) -> Candidates:
    """Its letters do not spell its sounds, so it has no parts. A lone letter can still be read as one."""
    said = lookup.word_readings(in_full)[0]._replace(word=text, parts="")
    as_a_letter = [said._replace(sounds=entry.sounds, parts=entry.parts) for entry in as_spelt.entries[:1]]
    return Candidates((said, *as_a_letter) if len(text) == 1 else (said,))


def rivals(entries: Sequence[Entry]) -> list[Entry]:
    """One reading for each way to say it that means something else. "Ananas" with or without its s is one word."""
    usual: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        usual.setdefault((entry.lemma, entry.pos), entry)
    by_sound: dict[str, Entry] = {}
    for entry in entries:
        # Only its bearer knows how a first name is said.
        is_a_first_name = entry.pos == "NAM" and typed_text.tidy(entry.word) in grammar.first_names()
        if is_a_first_name or entry is usual[entry.lemma, entry.pos]:
            by_sound.setdefault(_heard(entry.sounds), entry)
    return list(by_sound.values())


def out_of_context(entries: Sequence[Entry]) -> Pick:
    """The commonest reading, which is sure if it has no serious rival."""
    floor = _NEGLIGIBLE * entries[0].frequency
    serious = [entry for entry in rivals(entries) if entry.frequency >= floor or entry.pos == "NAM"]
    return Pick(entries[0], is_sure=len(serious) == 1)


def unreadable(text: str) -> Word:
    return Word(text, "", *_cut(text, ""), guessed=True)


def said(text: str, found: Candidates, pick: Pick, wanted: str = "") -> Word:
    """`wanted` holds the sounds that the user gave it, if she did. They need not be among its readings."""
    entries = (pick.entry, *(pick.others or found.entries))
    entry = pick.entry
    if wanted:
        entry = (
            next((entry for entry in entries if entry.sounds == wanted), None)
            or OwnWord(typed_text.tidy(text), codes.unmarked(wanted.replace(codes.DROPPED_E, "°"))).entry
        )
    others: dict[str, str] = {}
    for other in entries:
        if other.sounds != entry.sounds and _heard(other.sounds) != _heard(entry.sounds):
            others.setdefault(_heard(other.sounds), other.sounds)
    return Word(
        text,
        entry.sounds,
        *_cut(text, entry.parts),
        guessed=found.guessed and not wanted,
        ambiguous=not pick.is_sure and not wanted,
        others=tuple(others.values()),
    )


def remembered(choice: Choice, before: Sequence[str], found: Candidates, pick: Pick) -> str:
    """The sounds that the user chose for this word in other texts, if they hold here."""
    wanted = choice.get(before[-1] if before else _SENTENCE_START)
    if not wanted and not pick.is_sure:
        wanted = choice.get(_ANYWHERE)
    return next((entry.sounds for entry in (*found.entries, *pick.others) if entry.sounds == wanted), "")


def read(text: str, before: Sequence[str], own: OwnWords, choices: Choices) -> Word:
    """A word taken alone. `before` holds the tidy words just before it; `analysis.place_words` reads sentences."""
    found = candidates(text, own, starts_a_sentence=not before)
    if not found.entries:
        return unreadable(text)
    pick = out_of_context(found.entries)
    return said(text, found, pick, remembered(choices.get(typed_text.tidy(text), {}), before, found, pick))
