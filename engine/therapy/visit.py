"""A visit: its set-up, what was done, and the rules that give where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.phonics.marking import Letters
from engine.therapy.patients import Targets

Exercise = Literal["say", "hear", "same", "memory"]
Step = Literal["syllable", "word", "sentence"]
Result = Literal["alone", "helped", "missed"]
_Side = Annotated[int, Field(ge=0, le=1)]
# What a patient said instead of a sound, when it was no other sound.
OMITTED, DISTORTED = "∅", "~"


@dataclass(frozen=True)
class Brief:
    """What the words are chosen from. `words` are those of the targets' list.

    From earlier visits come `substitutes`, each a sound and what was said instead, and the words last `missed`.
    """

    targets: Targets
    words: tuple[str, ...] = ()
    substitutes: tuple[tuple[str, str], ...] = ()
    missed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    """A missed trial comes back after `later` others, at most `returns` times."""

    child: int
    seed: int
    later: int = 3
    returns: int = 2


@dataclass(frozen=True)
class Card:
    """`text` is what to say at the chosen step, where that is more or less than the word."""

    word: str
    sound: str
    position: str
    letters: tuple[Letters, ...]
    text: tuple[Letters, ...] = ()


@dataclass(frozen=True)
class Trial:
    """One card to name, a pair of which `said` lists those to say, or the cards of a memory game."""

    cards: Annotated[tuple[Card, ...], Field(min_length=1)]
    said: tuple[_Side, ...] = ()
    target: _Side = 0
    returned: int = 0


@dataclass(frozen=True)
class Aim:
    brief: Brief
    do: Literal["aim"] = "aim"


@dataclass(frozen=True)
class Begin:
    exercise: Exercise
    step: Step
    trials: tuple[Trial, ...]
    do: Literal["begin"] = "begin"


@dataclass(frozen=True)
class Score:
    result: Result
    do: Literal["score"] = "score"


@dataclass(frozen=True)
class Instead:
    """What was said at the last miss. Empty takes it back."""

    sound: str
    do: Literal["instead"] = "instead"


@dataclass(frozen=True)
class Point:
    """A picture; or 0 for the same and 1 for different. With a `live` voice, the therapist judges it."""

    choice: int
    live: bool = False
    do: Literal["point"] = "point"


@dataclass(frozen=True)
class Next:
    do: Literal["next"] = "next"


Action = Annotated[Aim | Begin | Score | Instead | Point | Next, Field(discriminator="do")]


@dataclass(frozen=True)
class State:
    """`since` is how many attempts came before this exercise, and `done` how many of its trials are behind.

    `pointed` holds the choice, or a memory game's open cards; `right` is known once the choice is judged.
    """

    brief: Brief = field(default_factory=lambda: Brief(Targets()))
    exercise: Exercise = "say"
    step: Step = "word"
    queue: tuple[Trial, ...] = ()
    done: int = 0
    since: int = 0
    pointed: tuple[int, ...] = ()
    right: bool | None = None
    matched: frozenset[int] = frozenset()
    attempts: tuple[Attempt, ...] = ()

    @property
    def last_miss(self) -> Attempt | None:
        """While what was said instead can still be noted."""
        last = self.attempts[-1] if self.exercise == "say" and len(self.attempts) > self.since else None
        return last if last and last.result == "missed" else None


def _moved_on(state: State) -> State:
    return replace(state, queue=state.queue[1:], done=state.done + 1, pointed=(), right=None)


def _scored(setup: Setup, state: State, result: Result) -> State:
    trial, *rest = state.queue
    card = trial.cards[trial.target]
    if state.exercise == "say":
        attempt = Attempt(setup.child, "saying", card.sound, card.position, card.word, result, 0, state.step)
    else:
        other = trial.cards[1 - trial.target]
        item = f"{card.word} / {other.word}"
        attempt = Attempt(
            setup.child, "listening", card.sound, card.position, item, result, 0, state.exercise, detail=other.sound
        )
    if result == "missed" and trial.returned < setup.returns:
        rest.insert(setup.later, replace(trial, returned=trial.returned + 1))
    state = replace(state, queue=(trial, *rest), attempts=(*state.attempts, attempt), right=result != "missed")
    return _moved_on(state) if state.exercise == "say" else state


def _flipped(state: State, place: int) -> State:
    """Two cards that differ stay open until the next is turned."""
    cards = state.queue[0].cards
    opened: tuple[int, ...] = state.pointed if len(state.pointed) == 1 else ()
    if place not in range(len(cards)) or place in (*opened, *state.matched):
        raise RefusalError("not_now")
    opened = (*opened, place)
    found = opened if len(opened) == 2 and cards[opened[0]].word == cards[place].word else ()
    return replace(state, pointed=opened, matched=state.matched.union(found), done=state.done + (len(opened) == 2))


def apply(setup: Setup, state: State, action: Action) -> State:
    exercise = state.exercise if state.queue else None
    listening = exercise in ("hear", "same")
    match action:
        case Aim(brief):
            return State(brief, state.exercise, state.step, since=len(state.attempts), attempts=state.attempts)
        case Begin(chosen, step, trials):
            return State(state.brief, chosen, step, trials, since=len(state.attempts), attempts=state.attempts)
        case Score(result) if exercise == "say" or (listening and state.pointed and state.right is None):
            return _scored(setup, state, result)
        case Instead(sound) if (miss := state.last_miss) and sound != miss.sound:
            return replace(state, attempts=(*state.attempts[:-1], miss._replace(detail=sound)))
        case Point(place) if exercise == "memory":
            return _flipped(state, place)
        case Point(choice, live) if listening and not state.pointed and choice in (0, 1):
            said, state = state.queue[0].said, replace(state, pointed=(choice,))
            answer = said[0] if exercise == "hear" else int(said[0] != said[-1])
            return state if live else _scored(setup, state, "alone" if choice == answer else "missed")
        case Next() if exercise not in (None, "memory"):
            return _moved_on(state)
    raise RefusalError("not_now")


@dataclass(frozen=True)
class Visit:
    setup: Setup
    actions: tuple[Action, ...] = ()
    state: State = field(default_factory=State)

    @classmethod
    def replay(cls, setup: Setup, actions: Sequence[Action]) -> Self:
        return cls(setup).do(*actions)

    def do(self, *actions: Action) -> Self:
        state = self.state
        for action in actions:
            state = apply(self.setup, state, action)
        return replace(self, actions=self.actions + actions, state=state)

    @property
    def can_undo(self) -> bool:
        """Never back past a change of targets, or the exercise that opened with it."""
        return len(self.actions) > 2 and not any(isinstance(action, Aim) for action in self.actions[-2:])

    def undo(self) -> Self:
        if not self.can_undo:
            raise RefusalError("nothing_to_undo")
        return self.replay(self.setup, self.actions[:-1])
