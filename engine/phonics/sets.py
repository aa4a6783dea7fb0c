"""Phoneme sets: the sounds that one child or one class works on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, with_config

from engine import resources
from engine.errors import RefusalError
from engine.phonics import search, spelling_lessons
from engine.phonics.sounds import card_names, sound_named
from engine.texts import Phrase, text

Position = Literal["start", "middle", "end", "anywhere"]
MAX_SOUNDS = 80


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class PhonemeCard:
    """`strict` switches off the judge's tolerances on vowels."""

    sound: Annotated[str, StringConstraints(max_length=20), AfterValidator(lambda name: sound_named(name).name)]
    positions: Annotated[tuple[Position, ...], Field(min_length=1, max_length=4)] = ("start", "end", "anywhere")
    strict: bool = False

    def usable_words(self, level: str) -> dict[Position, int]:
        return {place: search.count(search.Query(self.sound, place, level)) for place in self.positions}


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class PhonemeSet:
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
    cards: Annotated[tuple[PhonemeCard, ...], Field(min_length=1, max_length=MAX_SOUNDS)]

    def __post_init__(self) -> None:
        names = [card.sound for card in self.cards]
        if twice := [name for name in names if names.count(name) > 1]:
            raise RefusalError("listed_twice", value=twice[0])


def standard_cards() -> tuple[PhonemeCard, ...]:
    return tuple(PhonemeCard(name) for name in card_names())


def of_sounds(name: str, sounds: Sequence[str]) -> PhonemeSet:
    return PhonemeSet(name, tuple(PhonemeCard(sound, ("start", "middle", "end")) for sound in dict.fromkeys(sounds)))


@cache
def confusions(language: str) -> tuple[PhonemeSet, ...]:
    """The sounds that children usually mix up."""
    listed = resources.toml("sets.toml")["confusions"]
    return tuple(of_sounds(entry.get(language) or " / ".join(entry["sounds"]), entry["sounds"]) for entry in listed)


def by_period(periods: dict[str, int], language: str) -> list[PhonemeSet]:
    """One set for each period of a CP progression, with the sounds whose spellings it teaches."""
    lessons = spelling_lessons.lessons()
    taught = {
        period: [lessons[label].sound for label in periods if periods[label] == period and lessons[label].sound]
        for period in sorted(set(periods.values()))
    }
    return [of_sounds(text("sets.period", language, n=period), sounds) for period, sounds in taught.items() if sounds]


def cards_worded(cards: Iterable[Mapping[str, Any]]) -> Phrase:
    """Cards, given as plain JSON, as a user reads them."""

    def worded(language: str) -> str:
        listed = (PhonemeCard(**card) for card in cards)
        return " · ".join(
            f"[{card.sound}] {', '.join(text(f'position.{place}', language) for place in card.positions)}"
            for card in listed
        )

    return Phrase(worded("fr"), worded("en"))
