"""A screening's score sheet: its words, and what the therapist has noted of each.

A word gives way to the next as soon as each sound that she touched has its answer, so an error takes two touches.
"""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Annotated, Literal, Self

from pydantic import Field

from engine.errors import RefusalError
from engine.speech import sounds
from engine.speech.said import Said


@dataclass(frozen=True)
class Setup:
    """`day` is the one on which the child began to name the pictures, on the screen or on paper."""

    child: int
    day: datetime.date
    words: Annotated[tuple[str, ...], Field(min_length=1)]


@dataclass(frozen=True)
class Go:
    to: int
    do: Literal["go"] = "go"


@dataclass(frozen=True)
class Touch:
    """The places, in the word, of the sounds that now wait for an answer."""

    places: tuple[int, ...]
    do: Literal["touch"] = "touch"


@dataclass(frozen=True)
class Hold:
    """Keeps the word on the screen after its next error, for one more."""

    do: Literal["hold"] = "hold"


@dataclass(frozen=True)
class Hear:
    """The whole word as it was said. It answers for the touched sounds at `places`."""

    said: Said
    places: tuple[int, ...] = ()
    stays: bool = False
    do: Literal["hear"] = "hear"


@dataclass(frozen=True)
class Repeat:
    """Marks the word as repeated after the therapist, or takes that mark off."""

    do: Literal["repeat"] = "repeat"


@dataclass(frozen=True)
class Skip:
    do: Literal["skip"] = "skip"


Action = Annotated[Go | Touch | Hold | Hear | Repeat | Skip, Field(discriminator="do")]


@dataclass(frozen=True)
class State:
    """`at` is the place of the word on the screen. Past the last word comes the closing screen."""

    at: int = 0
    said: Mapping[str, Said] = field(default_factory=dict)
    skipped: frozenset[str] = frozenset()
    repeated: frozenset[str] = frozenset()
    touched: tuple[int, ...] = ()
    is_held: bool = False

    def at_word(self, place: int) -> Self:
        return replace(self, at=place, touched=(), is_held=False)

    def has_noted(self, word: str) -> bool:
        return word in self.said or word in self.skipped


@dataclass(frozen=True)
class Sheet:
    setup: Setup
    actions: tuple[Action, ...] = ()
    state: State = field(default_factory=State)

    @classmethod
    def replay(cls, setup: Setup, actions: Iterable[Action]) -> "Sheet":
        return reduce(Sheet.do, actions, cls(setup))

    @property
    def is_past_the_end(self) -> bool:
        return self.state.at == len(self.setup.words)

    @property
    def word(self) -> str:
        if self.is_past_the_end:
            raise RefusalError("screening_over")
        return self.setup.words[self.state.at]

    @property
    def said(self) -> Said:
        """The word on the screen, with the errors noted so far."""
        return self.state.said.get(self.word, sounds.meant(self.word))

    @property
    def noted(self) -> int:
        return len(self.state.said) + len(self.state.skipped)

    @property
    def is_finished(self) -> bool:
        return self.noted == len(self.setup.words)

    def do(self, action: Action) -> "Sheet":
        return Sheet(self.setup, (*self.actions, action), self._after(action))

    def _after(self, action: Action) -> State:
        state = self.state
        if isinstance(action, Go):
            if action.to not in range(len(self.setup.words) + 1):
                raise RefusalError("not_allowed")
            return state.at_word(action.to)
        word = self.word
        match action:
            case Touch(places):
                if not set(places) <= set(range(len(sounds.meant(word)))):
                    raise RefusalError("not_allowed")
                return replace(state, touched=places)
            case Hold():
                return replace(state, is_held=not state.is_held)
            case Repeat():
                return replace(state, repeated=state.repeated ^ {word})
            case Hear(said, places, stays):
                waiting = tuple(place for place in state.touched if place not in places)
                heard = replace(state, said={**state.said, word: said}, skipped=state.skipped - {word})
                if stays or waiting or state.is_held:
                    return replace(heard, touched=waiting, is_held=False)
                return self._moved_on(heard)
        others = {other: said for other, said in state.said.items() if other != word}
        skipped = replace(state, said=others, skipped=state.skipped | {word}, repeated=state.repeated - {word})
        return self._moved_on(skipped)

    def _moved_on(self, state: State) -> State:
        """After the last word come those that she jumped over."""
        words = self.setup.words
        if state.at + 1 < len(words):
            return state.at_word(state.at + 1)
        waiting = (place for place, word in enumerate(words) if not state.has_noted(word))
        return state.at_word(next(waiting, len(words)))
