"""What a lesson is made of."""

from dataclasses import dataclass
from typing import Literal

from engine.phonics.marking import Letters

Kind = Literal[
    "hear", "find", "see", "spot", "spot_in_words", "blend", "syllables", "word", "sentence", "copy", "dictation"
]
# What these show, the class reads or writes with no help. In the others, any written word is said first.
TO_READ: tuple[Kind, ...] = ("blend", "syllables", "word", "sentence", "dictation")
# Beside the usual roles, "mute" is the lesson's spelling where it is silent, and "liaison" a space that one crosses.
Part = tuple[Letters, ...]


@dataclass(frozen=True)
class Card:
    """`parts` cut its text into halves to blend, syllables or words. A picture that is only heard has none."""

    text: str
    parts: tuple[Part, ...] = ()
    is_pictured: bool = False
    is_an_answer: bool = False


@dataclass(frozen=True)
class Said:
    """The `card` that it names lights up meanwhile."""

    text: str
    card: int | None = None


@dataclass(frozen=True)
class Slide:
    """`opening` is said as it comes. Each of its `answers` then takes one press of the key."""

    kind: Kind
    cards: tuple[Card, ...] = ()
    opening: tuple[Said, ...] = ()
    answers: tuple[tuple[Said, ...], ...] = ()


def naming(cards: tuple[Card, ...]) -> tuple[Said, ...]:
    return tuple(Said(card.text, at) for at, card in enumerate(cards))
