"""A teacher's own texts, each saved with its corrections."""

import textwrap
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.reading import edits
from engine.reading.corrections import NO_CORRECTIONS, Corrections
from engine.record_kinds import Erased, RecordKind
from engine.texts import Phrase, phrase

_LONGEST_OPENING = 40
# A conflict between two computers quotes this much of each text.
_LONGEST_QUOTE = 600


@dataclass(frozen=True)
class OwnText:
    body: str = ""
    title: str = ""
    corrections: Corrections = NO_CORRECTIONS

    @property
    def heading(self) -> str:
        """Its title, or else its first words."""
        first_line = self.body.strip().partition("\n")[0]
        return self.title or textwrap.shorten(first_line[: 2 * _LONGEST_OPENING], _LONGEST_OPENING, placeholder="…")

    def edited(self, body: str) -> Self:
        return replace(self, body=body, corrections=edits.followed(self.corrections, self.body, body))

    def with_reading(self, start: int, sounds: str | None) -> Self:
        """For the word that starts there. None gives the choice back to Préau."""
        readings = {place: chosen for place, chosen in self.corrections.readings.items() if place != start}
        if sounds is not None:
            readings[start] = sounds
        return replace(self, corrections=replace(self.corrections, readings=readings))

    def with_liaison(self, start: int, is_made: bool | None) -> Self:
        """After the word that starts there. None gives the choice back to Préau."""
        liaisons = {place: chosen for place, chosen in self.corrections.liaisons.items() if place != start}
        if is_made is not None:
            liaisons[start] = is_made
        return replace(self, corrections=replace(self.corrections, liaisons=liaisons))

    def finding_liaisons(self, finds_liaisons: bool) -> Self:
        return replace(self, corrections=replace(self.corrections, finds_liaisons=finds_liaisons))


def _renamed(text: OwnText, name: str) -> OwnText:
    return replace(text, title=name) if text.title else text


def _forgetting(text: OwnText, erased: Erased) -> OwnText:
    return replace(text.edited(erased.blank(text.body)), title=erased.blank(text.title))


def _worded(_: str, content: dict[str, Any]) -> Phrase:
    corrections = content.get("corrections", {})
    count = len(corrections.get("readings", ())) + len(corrections.get("liaisons", ()))
    return phrase("texts.quoted", body=textwrap.shorten(content.get("body", ""), _LONGEST_QUOTE), n=count)


# A correction is a place in one wording of the text, so the two are merged as a whole.
OWN_TEXTS = RecordKind("texts", OwnText, renamed=_renamed, forgetting=_forgetting, worded=_worded)
