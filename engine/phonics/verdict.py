"""What the judge answers."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, fields
from functools import partial
from html import escape
from typing import Literal

from engine.phonics import lookup, marking, suggestions, typed_text
from engine.phonics.lexicon import Entry
from engine.texts import Phrase, phrase

Status = Literal["yes", "no", "unknown"]
_STYLES = {"sound": "color:#c2410c;font-weight:bold;text-decoration:underline", "silent": "color:#767676"}


@dataclass(slots=True)
class Verdict:
    """`status` is "yes", "no" or "unknown"; `word` is the word that was understood."""

    status: Status
    word: str
    reason: str
    _facts: dict[str, object] = field(repr=False)
    _readings: list[Entry] = field(repr=False, default_factory=list)
    _listener: re.Pattern[str] | None = field(repr=False, default=None)
    # The readings of the word that counts in a phrase.
    _carrier: list[Entry] | None = field(repr=False, default=None)
    _guess: "Callable[[], Verdict | None] | None" = field(repr=False, compare=False, default=None)

    @property
    def _guessed(self) -> "Verdict | None":
        return self._guess() if self._guess else None

    @property
    def guess(self) -> Status | None:
        """For an unknown word in French letters, "yes" or "no" from its spelling alone."""
        guessed = self._guessed
        return guessed.status if guessed else None

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        """A guess is worked out when it is asked for, so a copy needs it done."""
        state = {attribute.name: getattr(self, attribute.name) for attribute in fields(self)}
        if self._guess:
            state["_guess"] = partial(copy, self._guessed)
        return None, state

    @property
    def letters(self) -> tuple[marking.Letters, ...]:
        """The word in runs of letters that make the sound, are silent, or are plain."""
        if "letter" in self._facts:
            return marking.first_letter_marked(self.word)
        if (guessed := self._guessed) and len(guessed.word) == len(self.word):
            return marking.marked(self.word, guessed._readings[0].parts, guessed._listener)
        return marking.marked(self.word, self._readings[0].parts if self._readings else "", self._listener)

    @property
    def suggestions(self) -> tuple[str, ...]:
        """Close spellings, when the word is not in the lexicon."""
        return suggestions.close_spellings(self.word) if self.reason == "unknown_word" else ()

    @property
    def family(self) -> tuple[str, ...]:
        """Shared by a word and its inflections."""
        if self._carrier:
            return lookup.family([entry for entry in self._carrier if entry.word == self._carrier[0].word])
        if self._readings:
            return lookup.family([entry for entry in self._readings if entry.word == self.word])
        return (typed_text.key(self.word).removesuffix("s"),)

    @property
    def known(self) -> bool:
        return bool(self._readings) or self.status == "yes"

    @property
    def rude(self) -> bool:
        """Whether the word is rude. One that has an innocent reading, or that a theme lists, is not."""
        return self.reason != "fits_theme" and bool(self._readings) and all(entry.rude for entry in self._readings)

    @property
    def phrase(self) -> Phrase:
        if guessed := self._guessed:
            return phrase(f"guess.{guessed.reason.replace('seen_', '')}", **self._facts)
        return phrase(f"verdict.{self.reason}", **self._facts)

    def explain(self, language: str = "fr") -> str:
        """Why, in a child's terms."""
        return self.phrase.in_language(language)

    def _repr_html_(self) -> str:
        word = "".join(f'<span style="{_STYLES.get(role, "")}">{escape(text)}</span>' for text, role in self.letters)
        sign = {"yes": "✓", "no": "✗", "unknown": "?"}[self.status]
        return f'<p><span style="font-size:2em">{sign} {word}</span><br>{escape(self.explain())}</p>'
