"""One word of a text: how it is said, and how it is cut."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from engine.phonics import alignment, codes, grammar, graphemes, guessing, lookup, syllables, typed_text
from engine.phonics.graphemes import Grapheme
from engine.phonics.lexicon import Entry
from engine.phonics.own import OwnWords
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


def _forgetting(choice: Choice, erased: Erased) -> Choice:
    return {before: sounds for before, sounds in choice.items() if erased.blank(before) == before}


CHOICES: RecordKind[Choice] = RecordKind(
    "text-choices", dict[str, str], forgetting=_forgetting, by_word=True, layout=BY_KEY, worded=None
)


@dataclass(frozen=True)
class Word:
    """`text` is exactly as written, and its graphemes and its syllables both join back into it.

    `others` are the other ways to say it. It is `ambiguous` while nothing says which one is meant.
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
        return not self.text[-1].isalnum() and not unicodedata.combining(self.text[-1])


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


def read(text: str, before: Sequence[str], own: OwnWords, choices: Choices) -> Word:
    """`before` holds the tidy words that come just before it in its sentence."""
    key = typed_text.tidy(text)
    if len(text) > lookup.MAX_LETTERS:
        return Word(text, "", *_cut(text, ""), guessed=True)
    if (elided := grammar.elided().get(f"{key}'")) and (not text[-1].isalpha() or key == "t"):
        return Word(text, elided.sounds, *_cut(text, elided.parts))
    known = _known(text, own, not before)
    is_a_word = any(typed_text.tidy(entry.word) == key for entry in known)
    if not before and not is_a_word and (syllable := units.as_taught(key)):
        return Word(text, syllable.sounds, *_cut(text, syllable.parts), guessed=True)
    readings = known or list(guessing.readings(key, 1)) or list(guessing.readings(typed_text.key(text), 1))
    if not readings:
        return Word(text, "", *_cut(text, ""), guessed=True)
    if len({entry.sounds for entry in readings}) == 1:
        is_restored = (
            bool(known)
            and not text[0].isupper()
            and typed_text.welded(typed_text.tidy(readings[0].word)) != typed_text.welded(key)
        )
        return Word(text, readings[0].sounds, *_cut(text, readings[0].parts), guessed=not known or is_restored)

    likely = grammar.fitting(readings, grammar.announces(before))
    if key.endswith("ent") and before[-2:-1] and grammar.leaders().get(before[-2]) == "plural":
        # After "les poules", a word that could be a verb most likely is one.
        likely = sorted(likely, key=lambda entry: entry.pos != "VER")
    floor = _NEGLIGIBLE * likely[0].frequency
    ambiguous = len({_heard(entry.sounds) for entry in likely if entry.frequency >= floor or entry.pos == "NAM"}) > 1
    choice = choices.get(key, {})
    wanted = choice.get(before[-1] if before else _SENTENCE_START)
    if not wanted and ambiguous:
        wanted = choice.get(_ANYWHERE)
    chosen = next((entry for entry in readings if entry.sounds == wanted), None)
    entry = chosen or likely[0]
    others = {
        _heard(other.sounds): other.sounds
        for other in reversed(readings)
        if _heard(other.sounds) != _heard(entry.sounds)
    }
    return Word(
        text, entry.sounds, *_cut(text, entry.parts), ambiguous=ambiguous and not chosen, others=tuple(others.values())
    )


def chosen(choice: Choice, before: Sequence[str], sounds: str) -> Choice:
    """Adds the user's choice of sounds, which holds after the same word. Their first choice is also the default."""
    context = before[-1] if before else _SENTENCE_START
    return choice | {context: sounds, _ANYWHERE: choice.get(_ANYWHERE, sounds)}
