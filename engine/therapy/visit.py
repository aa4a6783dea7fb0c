"""A visit: its set-up, what was done, and the rules that give where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import registry, said_instead
from engine.exercises.assignment import Assignment
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Prompt
from engine.exercises.said_instead import Instead, Reduce, Reduction
from engine.learning import reviews
from engine.phonics.own import OwnWords
from engine.phonics.spelling_lessons import Spelling
from engine.reading.steps import Step
from engine.therapy.patients import Targets
from engine.therapy.word_levels import WHEN_THE_AGE_IS_UNKNOWN, Level

ExerciseName = Annotated[str, AfterValidator(registry.checked_name)]
Result = Literal["alone", "helped", "missed"]
_CARDS_IN_A_PAIR = 2
# A change of targets comes with the exercise that it opens, and neither can be undone.
_OPENING_ACTIONS = 2


@dataclass(frozen=True)
class Brief:
    """What the words are chosen from. `words` are those of the targets' list.

    From earlier visits come `substitutes`, each a sound and what was said instead, and the `missed` items still owed.
    `age_level` is the level of words that suits the patient's age.
    """

    targets: Targets
    words: tuple[str, ...] = ()
    substitutes: tuple[tuple[str, str], ...] = ()
    missed: tuple[str, ...] = ()
    age_level: Level = WHEN_THE_AGE_IS_UNKNOWN

    def assignment(self, own: OwnWords) -> Assignment:
        return Assignment(
            self.targets.cards,
            words=self.words,
            own=own,
            avoid=self.targets.avoid,
            syllable_counts=self.targets.syllables,
            substitutes=self.substitutes,
            is_for_an_adult=self.targets.adult,
            contrasts=self.targets.contrasts,
            speech_level="all" if self.targets.adult or self.targets.any_age else self.age_level,
        )


@dataclass(frozen=True)
class Setup:
    """A missed prompt comes back after `later` others, at most `returns` times."""

    child: int
    seed: int
    later: int = reviews.OTHERS_BETWEEN
    returns: int = reviews.RETURNS_IN_A_DAY
    # In format 1 it came back even with too few others left, and each series counted its returns afresh.
    returns_at_any_place: bool = False


@dataclass(frozen=True)
class Trial:
    """A prompt in the queue, and how many times it has come back."""

    prompt: Prompt
    returned: int = 0


@dataclass(frozen=True)
class Aim:
    brief: Brief
    do: Literal["aim"] = "aim"


@dataclass(frozen=True)
class Begin:
    exercise: ExerciseName
    step: Step
    prompts: tuple[Prompt, ...]
    do: Literal["begin"] = "begin"


@dataclass(frozen=True)
class Score:
    result: Result
    do: Literal["score"] = "score"


@dataclass(frozen=True)
class Point:
    """The place of a choice or a card. With a `live` voice, the therapist judges it."""

    choice: int
    live: bool = False
    at_stake: tuple[Spelling, ...] = ()
    do: Literal["point"] = "point"


@dataclass(frozen=True)
class Next:
    do: Literal["next"] = "next"


Action = Annotated[Aim | Begin | Score | Reduce | Instead | Point | Next, Field(discriminator="do")]


@dataclass(frozen=True)
class State:
    """`since` is how many attempts came before this exercise, and `done` how many of its trials are behind.

    `pointed` holds the choice, or a memory game's open cards; `right` is known once the choice is judged.
    """

    brief: Brief = field(default_factory=lambda: Brief(Targets()))
    exercise: Exercise = field(default_factory=lambda: registry.first_in("visit"))
    step: Step = "word"
    queue: tuple[Trial, ...] = ()
    done: int = 0
    since: int = 0
    pointed: tuple[int, ...] = ()
    right: bool | None = None
    is_live: bool = False
    matched: frozenset[int] = frozenset()
    attempts: tuple[Attempt, ...] = ()

    @property
    def to_say(self) -> Prompt | None:
        return self.queue[0].prompt if self.queue and self.exercise.skill == "saying" else None

    @property
    def last_miss(self) -> Attempt | None:
        """While what was said instead can still be noted."""
        if self.exercise.skill != "saying" or len(self.attempts) == self.since:
            return None
        return self.attempts[-1] if self.attempts[-1].result == "missed" else None


def _moved_on(state: State) -> State:
    return replace(state, queue=state.queue[1:], done=state.done + 1, pointed=(), right=None, is_live=False)


def _comes_back(setup: Setup, trial: Trial, others_left: int, attempts: Sequence[Attempt]) -> bool:
    """With too few others left, it waits for the next series."""
    if setup.returns_at_any_place:
        return trial.returned < setup.returns
    return others_left >= setup.later and reviews.times_returned(attempts) < setup.returns


def _scored(setup: Setup, state: State, result: Result, at_stake: tuple[Spelling, ...] | None = None) -> State:
    trial, *rest = state.queue
    answer = trial.prompt.choices[state.pointed[0]] if state.pointed else ""
    attempts = (*state.attempts, state.exercise.attempt(setup.child, trial.prompt, result, answer, at_stake))
    if result == "missed" and _comes_back(setup, trial, len(rest), attempts):
        rest.insert(setup.later, replace(trial, returned=trial.returned + 1))
    state = replace(state, queue=(trial, *rest), attempts=attempts, right=result != "missed")
    return state if state.pointed else _moved_on(state)


def _reduced(setup: Setup, state: State, reduction: Reduction) -> State:
    state = _scored(setup, state, "missed")
    return replace(state, attempts=(*state.attempts[:-1], said_instead.reduced(state.attempts[-1], reduction)))


def _pointed(setup: Setup, state: State, action: Point) -> State:
    prompt = state.queue[0].prompt
    if state.pointed or action.choice not in range(len(prompt.choices)):
        raise RefusalError("not_now")
    state = replace(state, pointed=(action.choice,), is_live=action.live)
    if action.live:
        return state
    is_right = prompt.choices[action.choice] == prompt.answer
    return _scored(setup, state, "alone" if is_right else "missed", action.at_stake)


def _flipped(state: State, place: int) -> State:
    """Two cards that differ stay open until the next is turned."""
    cards = state.queue[0].prompt.cards
    opened: tuple[int, ...] = state.pointed if len(state.pointed) < _CARDS_IN_A_PAIR else ()
    if place not in range(len(cards)) or place in (*opened, *state.matched):
        raise RefusalError("not_now")
    if not opened:
        return replace(state, pointed=(place,))
    pair = (opened[0], place)
    matched = state.matched.union(pair) if cards[opened[0]].word == cards[place].word else state.matched
    return replace(state, pointed=pair, matched=matched, done=state.done + 1)


def _afresh(state: State) -> State:
    return State(state.brief, state.exercise, state.step, since=len(state.attempts), attempts=state.attempts)


def apply(setup: Setup, state: State, action: Action) -> State:
    answering = state.exercise.answered_by if state.queue else None
    awaits_the_therapist = state.is_live and state.right is None
    match action:
        case Aim(brief):
            return replace(_afresh(state), brief=brief)
        case Begin(name, step, prompts):
            return replace(_afresh(state), exercise=registry.named(name), step=step, queue=tuple(map(Trial, prompts)))
        case Score(result) if answering == "speaking" or awaits_the_therapist:
            return _scored(setup, state, result)
        case Reduce(reduction) if state.to_say:
            return _reduced(setup, state, reduction)
        case Instead(sound) if (miss := state.last_miss) and sound != miss.sound:
            return replace(state, attempts=(*state.attempts[:-1], said_instead.noted(miss, sound)))
        case Point(place) if answering == "matching":
            return _flipped(state, place)
        case Point() if answering == "picking":
            return _pointed(setup, state, action)
        case Next() if answering in ("speaking", "picking"):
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
        latest = self.actions[-_OPENING_ACTIONS:]
        return len(self.actions) > _OPENING_ACTIONS and not any(isinstance(action, Aim) for action in latest)

    def undo(self) -> Self:
        if not self.can_undo:
            raise RefusalError("nothing_to_undo")
        return self.replay(self.setup, self.actions[:-1])
