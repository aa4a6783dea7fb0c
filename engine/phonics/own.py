"""Words and themes that a teacher or a therapist added."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.errors import RefusalError
from engine.phonics import alignment, codes, sounds, tolerances, typed_text
from engine.phonics.lexicon import Entry

_MAX_SOUNDS = 40
_FIRST_CODES = {"é": "e", "è": "E", "o": "o", "eu": "2", "oi": "wa", "oin": "w5", "ill": "j", "w": "w", "ui": "8i"}


@dataclass(frozen=True)
class OwnWord:
    """`fits` holds the rounds that accepted it, such as "ch/start" or "animaux". It stands in for unknown sounds."""

    word: str
    sounds: str = ""
    fits: tuple[str, ...] = ()

    @property
    def entry(self) -> Entry:
        parts = tolerances.mark(alignment.align(self.word.lower(), self.sounds)) if self.sounds else ()
        said = "".join(part.sounds for part in parts) or self.sounds
        return Entry(self.word, said, alignment.pack(parts), typed_text.tidy(self.word), "NOM", 0, rude=False)


@dataclass(frozen=True)
class OwnWords:
    """`words` goes by the key of typed_text.py; `themes` gives the words of each theme by its name.

    `pictures` and `voices` give the code of the user's own, by word.
    """

    words: Mapping[str, OwnWord] = field(default_factory=dict)
    themes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    pictures: Mapping[str, str] = field(default_factory=dict)
    voices: Mapping[str, str] = field(default_factory=dict)


NO_OWN_WORDS = OwnWords()


def _school_codes() -> dict[str, str]:
    single_codes = {name: sound.strict for name, sound in sounds.catalogue().items() if len(sound.strict) == 1}
    return single_codes | _FIRST_CODES | {"c": "k", "x": "ks", "y": "j"}


def read_pronunciation(typed: str) -> str:
    """Codes for sounds typed as at school ("p o k é m o n") or in IPA between slashes ("/pokemɔn/")."""
    text = unicodedata.normalize("NFC", typed).strip().lower()
    if text.startswith(("/", "[")):
        table = {codes.ipa(code): code for code in "aiyuoOeE29°@§51jw8" + codes.CONSONANTS} | {"r": "R", "g": "g"}
        tokens = re.findall(r"[^\s/\[\].ˈː-]\u0303?", text)
    else:
        table = _school_codes()
        longest_first = "|".join(sorted((name for name in table if " " not in name), key=len, reverse=True))
        tokens = re.findall(rf"{longest_first}|[^\s.,-]", text)
    if stray := [token for token in tokens if token not in table]:
        raise RefusalError("bad_pronunciation", sound=stray[0], typed=typed)
    said = "".join(table[token] for token in tokens)
    if len(said) > _MAX_SOUNDS or not any(code in codes.VOWELS for code in said):
        raise RefusalError("pronunciation_size", typed=typed, limit=_MAX_SOUNDS)
    return said


def as_typed(said: str) -> str:
    """A pronunciation in the school's notation, which `read_pronunciation` reads back."""
    names = {code: name for name, code in reversed(_school_codes().items()) if len(code) == 1 and " " not in name}
    names |= {"O": "o", "9": "eu", "j": "y", "8": "u", "o": "o", "2": "eu"}
    text = " ".join(names.get(code, "") for code in codes.unmarked(said.replace(codes.DROPPED_E, "°")))
    return re.sub(r"\bw a\b", "oi", re.sub(r"\bw in\b", "oin", " ".join(text.split())))
