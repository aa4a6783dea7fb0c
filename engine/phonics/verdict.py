"""What the judge answers."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from engine.phonics import lookup, marking, spelling, suggestions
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

    @property
    def letters(self) -> tuple[marking.Letters, ...]:
        """The word in runs of letters that make the sound, are silent, or are plain."""
        if "letter" in self._facts:
            return marking.first_letter_marked(self.word)
        return marking.marked(self.word, self._readings[0].parts if self._readings else "", self._listener)

    @property
    def suggestions(self) -> tuple[str, ...]:
        """Close spellings, when the word is not in the lexicon."""
        return suggestions.close_spellings(self.word) if self.reason == "unknown_word" else ()

    @property
    def family(self) -> tuple[str, ...]:
        """Shared by a word and its inflections."""
        if self._readings:
            return lookup.family([entry for entry in self._readings if entry.word == self.word])
        return (spelling.key(self.word).removesuffix("s"),)

    @property
    def known(self) -> bool:
        return bool(self._readings) or self.status == "yes"

    @property
    def rude(self) -> bool:
        """A word with an innocent reading, or one that a theme lists, is not."""
        return self.reason != "fits_theme" and bool(self._readings) and all(entry.rude for entry in self._readings)

    @property
    def phrase(self) -> Phrase:
        return phrase(f"verdict.{self.reason}", **self._facts)

    def explain(self, language: str = "fr") -> str:
        """Why, in a child's terms."""
        return self.phrase.in_language(language)

    def _repr_html_(self) -> str:
        word = "".join(f'<span style="{_STYLES.get(role, "")}">{escape(text)}</span>' for text, role in self.letters)
        sign = {"yes": "✓", "no": "✗", "unknown": "?"}[self.status]
        return f'<p><span style="font-size:2em">{sign} {word}</span><br>{escape(self.explain())}</p>'
