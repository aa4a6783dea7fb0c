"""A game: its set-up and the list of what was done."""

import random
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from engine.errors import RefusalError
from engine.exercises.assignment import Assignment
from engine.files import documents
from engine.learning.learner import Snapshot
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.tictacboum import dealing, rules
from engine.tictacboum.actions import Action, Away, Burn, Light, Reshuffle, Signal
from engine.tictacboum.cards import Deal
from engine.tictacboum.settings import MAX_PLAYERS, MIN_PLAYERS, Settings
from engine.tictacboum.state import Setup, State

_PASSIVE = ("burn", "pause", "resume", "reshuffle", "ballot", "reveal", "away", "show", "pinpoint")
_REMEMBERED = 64


@dataclass(frozen=True)
class Game:
    """Each method gives the next game. Time comes in through `after`, and is never read.

    `before` holds the state before each of the last few actions, so that an undo need not replay the game.
    """

    setup: Setup
    actions: tuple[Action, ...]
    state: State
    before: tuple[State, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def replay(cls, setup: Setup, actions: Sequence[Action] = ()) -> Self:
        return cls(setup, (), rules.opening(setup)).do(*actions)

    def do(self, *actions: Action) -> Self:
        state = self.state
        before = deque(self.before, _REMEMBERED)
        for action in actions:
            before.append(state)
            state = rules.apply(self.setup, state, action)
        return replace(self, actions=self.actions + actions, state=state, before=tuple(before))

    def _back_to(self, count: int) -> Self:
        undone = len(self.actions) - count
        if undone > len(self.before):
            return self.replay(self.setup, self.actions[:count])
        return replace(self, actions=self.actions[:count], state=self.before[-undone], before=self.before[:-undone])

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def deal(self) -> Deal:
        return self.setup.deals[self.state.round]

    def assignment(self, own: OwnWords) -> Assignment:
        """For the present round."""
        words = self.deal.words or self.settings.word_list
        return replace(self.settings.assignment(own), words=words, seed=self.setup.seed)

    @property
    def outcome(self) -> str:
        return "finished" if self.state.phase == "finished" else "playing"

    @property
    def words_found(self) -> int:
        return sum(finished.words for finished in self.state.rounds)

    @property
    def due_in(self) -> float | None:
        """Seconds until the explosion. This is the secret: no view holds it."""
        return rules.explodes_in(self.setup, self.state)

    def after(self, seconds: float) -> Self:
        """The game once that much time has run."""
        due = self.due_in
        if due is None:
            return self
        return self.do(Burn(due), Signal("explode")) if seconds >= due else self.do(Burn(seconds))

    def pause(self) -> Self:
        return self if self.due_in is None else self.do(Signal("pause"))

    def resume(self) -> Self:
        return self.do(Signal("resume")) if self.state.paused else self

    def without(self, children: Iterable[int]) -> Self:
        away = tuple(sorted(children))
        return self if away == self.state.away or self.outcome != "playing" else self.do(Away(away))

    def light(self, rng: random.Random) -> Self:
        return self.do(Light(rng.randint(1, self.setup.numbers.bomb_cards)))

    def undo(self, rng: random.Random) -> Self:
        """Takes back the last action and the time that ran since. An undone explosion pauses and reshuffles."""
        last = next((at for at in reversed(range(len(self.actions))) if self.actions[at].do not in _PASSIVE), None)
        if last is None:
            raise RefusalError("nothing_to_undo")
        game = self._back_to(last).without(self.state.away)
        # Once the class has seen where the explosion lies, that order of the cards never comes back.
        seen = any(action.do in ("explode", "reshuffle") for action in self.actions[last:])
        if seen and game.state.phase in ("playing", "debate"):
            return game.do(Reshuffle(rng.randint(1, self.setup.numbers.bomb_cards)))
        return game.pause() if self.state.paused else game


def make_sides(children: Sequence[int], teams: int, rng: random.Random) -> tuple[tuple[int, ...], ...]:
    """Everyone alone, in the order given, or drawn at random into that many teams."""
    if not children:
        raise RefusalError("no_players")
    if not MIN_PLAYERS <= len(children) <= MAX_PLAYERS:
        raise RefusalError("player_count", n=len(children), low=MIN_PLAYERS, high=MAX_PLAYERS)
    if teams > len(children):
        raise RefusalError("too_many_teams", teams=teams, n=len(children))
    if teams < MIN_PLAYERS:
        return tuple((child,) for child in children)
    drawn = rng.sample(children, len(children))
    return tuple(tuple(drawn[team::teams]) for team in range(teams))


def new_game(
    settings: Settings,
    children: Sequence[int],
    seed: int,
    teams: int = 0,
    first: int | None = None,
    learners: Sequence[Snapshot] = (),
    own: OwnWords = NO_OWN_WORDS,
) -> Game:
    """`first` is the child who starts; with none, a side is drawn."""
    settings = documents.validate(Settings, documents.as_json(settings))
    rng = random.Random(seed)
    sides = make_sides(children, teams, rng)
    starter = next((at for at, side in enumerate(sides) if first in side), rng.randrange(len(sides)))
    sides = tuple(tuple(sorted(side, key=lambda child: child != first)) for side in sides)
    playing = tuple(learner for learner in learners if learner.child in children)
    return Game.replay(Setup(settings, sides, starter, dealing.deal(settings, rng, own), seed, learners=playing))


def deal_groups(
    settings: Settings,
    children: Sequence[int],
    groups: int,
    seed: int,
    learners: Sequence[Snapshot] = (),
    own: OwnWords = NO_OWN_WORDS,
) -> list[Game]:
    """Neighbours on the class list play together. All groups get the same rounds, and each its own bomb."""
    if len(children) < groups * MIN_PLAYERS:
        raise RefusalError("too_many_groups", groups=groups, n=len(children))
    cuts = [len(children) * group // groups for group in range(groups + 1)]
    games = [
        new_game(settings, children[cuts[group] : cuts[group + 1]], seed + group, learners=learners, own=own)
        for group in range(groups)
    ]
    return [Game.replay(replace(game.setup, deals=games[0].setup.deals)) for game in games]
