"""A game: its set-up and the list of what was done."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from engine.errors import RefusalError
from engine.files import documents
from engine.tictacboum import dealing, rules
from engine.tictacboum.actions import Action, Burn, Light, Reshuffle, Signal
from engine.tictacboum.cards import BOMB_CARDS, Deal
from engine.tictacboum.settings import MAX_PLAYERS, MIN_PLAYERS, Settings
from engine.tictacboum.state import Setup, State

KIND = "tic-tac-boum"
_PASSIVE = ("burn", "pause", "resume", "reshuffle", "ballot", "reveal")


@dataclass(frozen=True)
class Game:
    """Each method gives the next game. Time comes in through `after`, and is never read."""

    setup: Setup
    actions: tuple[Action, ...]
    state: State

    @classmethod
    def replay(cls, setup: Setup, actions: Sequence[Action] = ()) -> Self:
        return cls(setup, (), rules.opening(setup)).do(*actions)

    def do(self, *actions: Action) -> Self:
        state = self.state
        for action in actions:
            state = rules.apply(self.setup, state, action)
        return replace(self, actions=self.actions + actions, state=state)

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def deal(self) -> Deal:
        return self.setup.deals[self.state.round]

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

    def light(self, rng: random.Random) -> Self:
        return self.do(Light(rng.randint(1, BOMB_CARDS)))

    def undo(self, rng: random.Random) -> Self:
        """Takes back the last action and the time that ran since. An undone explosion pauses and reshuffles."""
        last = next((at for at in reversed(range(len(self.actions))) if self.actions[at].do not in _PASSIVE), None)
        if last is None:
            raise RefusalError("nothing_to_undo")
        game = self.replay(self.setup, self.actions[:last])
        # Once the class has seen where the explosion lies, that order of the cards never comes back.
        seen = any(action.do in ("explode", "reshuffle") for action in self.actions[last:])
        if seen and game.state.phase in ("playing", "debate"):
            return game.do(Reshuffle(rng.randint(1, BOMB_CARDS)))
        return game.pause() if self.state.paused else game


def make_sides(children: Sequence[int], teams: int, rng: random.Random) -> tuple[tuple[int, ...], ...]:
    """Everyone alone, in the order given, or drawn at random into that many teams."""
    if not children:
        raise RefusalError("no_players")
    if not MIN_PLAYERS <= len(children) <= MAX_PLAYERS:
        raise RefusalError("player_count", n=len(children), low=MIN_PLAYERS, high=MAX_PLAYERS)
    if teams > len(children):
        raise RefusalError("too_many_teams", teams=teams, n=len(children))
    if teams < 2:
        return tuple((child,) for child in children)
    drawn = rng.sample(children, len(children))
    return tuple(tuple(drawn[team::teams]) for team in range(teams))


def new_game(settings: Settings, children: Sequence[int], seed: int, teams: int = 0, first: int | None = None) -> Game:
    """`first` is the child who starts; with none, a side is drawn."""
    settings = documents.validate(Settings, documents.plain(settings))
    rng = random.Random(seed)
    sides = make_sides(children, teams, rng)
    starter = next((at for at, side in enumerate(sides) if first in side), rng.randrange(len(sides)))
    sides = tuple(tuple(sorted(side, key=lambda child: child != first)) for side in sides)
    return Game.replay(Setup(settings, sides, starter, dealing.deal(settings, rng), seed))


@dataclass(frozen=True)
class _Save:
    setup: Setup
    actions: tuple[Action, ...]


def dump(game: Game) -> bytes:
    return documents.Format(KIND).dump(_Save(game.setup, game.actions))


def parse(data: bytes) -> Game:
    save = documents.Format(KIND).load(_Save, data)
    return Game.replay(save.setup, save.actions)
