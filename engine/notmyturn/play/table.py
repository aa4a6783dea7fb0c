"""A game being played, with the app as game master: the turn under way, its timer and the announced cards."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from engine.errors import RefusalError
from engine.notmyturn.rules import legality, resolution
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS, WAIT, Bonus, Choice, Turn
from engine.texts import Phrase

Seat = Annotated[int, Field(ge=0, le=3)]


@dataclass(frozen=True)
class Options:
    """`seconds` is the length of phase 2, or 0 for no timer. `origin` is the game that a "what if?" left.

    In a `guided` game, everyone does what its lessons say.
    """

    seconds: Annotated[int, Field(ge=0, le=600)] = 30
    open_hands: bool = False
    bots: tuple[Seat, ...] = ()
    origin: str = ""
    guided: bool = False


@dataclass(frozen=True)
class Draft:
    """The turn under way. `decided` lists the players who chose, `used` is the time so far, `reasons` are the bots'."""

    phase: Literal["reading", "choosing"] = "reading"
    choices: Annotated[Turn, Field(min_length=4, max_length=4)] = (WAIT,) * 4
    decided: tuple[Seat, ...] = ()
    ready: tuple[Seat, ...] = ()
    used: Annotated[float, Field(ge=0, le=600)] = 0
    paused: bool = False
    reasons: Annotated[tuple[Phrase | None, ...], Field(min_length=4, max_length=4)] = (None,) * 4


@dataclass(frozen=True)
class Table:
    """Each method gives the next table. Time comes in through `after`, and is never read."""

    game: Game
    options: Options
    draft: Draft
    announced: tuple[str, ...] = ()

    @classmethod
    def seat(cls, game: Game, options: Options) -> Self:
        return cls(game, options, Draft())._at_turn_start(game)

    def _at_turn_start(self, game: Game) -> Self:
        return replace(self, game=game, draft=Draft("reading" if self.options.seconds else "choosing"))

    def _drafting(self, **changes: object) -> Self:
        return replace(self, draft=replace(self.draft, **changes))  # type: ignore[arg-type]

    def _require(self, phase: str) -> None:
        if self.game.outcome != "playing" or self.draft.phase != phase:
            raise RefusalError("not_now")

    @property
    def outcome(self) -> str:
        return self.game.outcome

    @property
    def due_in(self) -> float | None:
        """Seconds until the turn ends by itself, or None while no timer runs."""
        running = self.options.seconds and self.draft.phase == "choosing" and not self.draft.paused
        return self.options.seconds - self.draft.used if running else None

    @property
    def children(self) -> list[int]:
        """The seats that no bot plays."""
        return [player for player in PLAYERS if player not in self.options.bots]

    @property
    def undecided(self) -> list[int]:
        return [player for player in PLAYERS if player not in self.draft.decided and not self.game.state.job_of(player)]

    def actions(self, player: int) -> list[Choice]:
        """What a player may choose now. One who is on a task has no choice."""
        if self.game.state.job_of(player):
            return []
        shortcut = resolution.has_shortcut(self.draft.choices, player)
        return legality.actions(self.game.board, self.game.state, player, shortcut)

    @property
    def _dealt(self) -> list[str]:
        return ["", *self.game.state.waiting, *(job.task for job in self.game.state.jobs)]

    def slot(self, task: str) -> int:
        """A number for a dealt task, good for this turn, by which a screen can name a card that it may not read."""
        return self._dealt.index(task)

    def task_in_slot(self, slot: int) -> str:
        if slot not in range(len(self._dealt)):
            raise RefusalError("not_now")
        return self._dealt[slot]

    def may_play(self, player: int, bonuses: tuple[Bonus, ...]) -> bool:
        try:
            self.play_bonuses(player, bonuses)
        except RefusalError:
            return False
        return True

    def after(self, seconds: float) -> Self:
        """The table once that much time has run."""
        if self.due_in is None:
            return self
        return self.end_turn() if seconds >= self.due_in else self._drafting(used=self.draft.used + seconds)

    def pause(self) -> Self:
        return self if self.due_in is None else self._drafting(paused=True)

    def resume(self) -> Self:
        return self._drafting(paused=False) if self.draft.paused else self

    def start_choosing(self) -> Self:
        self._require("reading")
        return self._drafting(phase="choosing", ready=())

    def mark_ready(self, player: int) -> Self:
        return self._drafting(ready=tuple(sorted({*self.draft.ready, player})))

    def announce(self, player: int, task: str) -> Self:
        if task not in self.game.state.waiting or self.game.board.cards[task].holder != player:
            raise RefusalError("not_your_card")
        return replace(self, announced=tuple(dict.fromkeys((*self.announced, task))))

    def _choices_with(self, player: int, choice: Choice) -> Turn:
        return tuple(choice if other == player else self.draft.choices[other] for other in PLAYERS)

    def _settled(self, choices: Turn, decided: set[int]) -> Self:
        """Takes back what a change has made illegal: a move that needed a shortcut, or a bonus with no effect."""
        board = self.game.board
        state = self.game.state
        for player in PLAYERS:
            try:
                legality.check_action(board, state, choices, player)
            except RefusalError:
                choices = (*choices[:player], Choice(bonuses=choices[player].bonuses), *choices[player + 1 :])
                decided = decided - {player}

        def still_applies(bonus: Bonus) -> bool:
            pending = bonus.target not in decided and not state.job_of(bonus.target)
            return pending or legality.applies(state, choices, *bonus)

        legal_choices = tuple(
            choice._replace(bonuses=tuple(filter(still_applies, choice.bonuses))) for choice in choices
        )
        ready = tuple(player for player in self.draft.ready if player in decided or state.job_of(player))
        return self._drafting(choices=legal_choices, decided=tuple(sorted(decided)), ready=ready)

    def choose(self, player: int, action: Choice) -> Self:
        self._require("choosing")
        choices = self._choices_with(player, action._replace(bonuses=self.draft.choices[player].bonuses))
        legality.check_action(self.game.board, self.game.state, choices, player)
        return self._settled(choices, {*self.draft.decided, player})

    def choose_for_bots(self, choices: dict[int, Choice], reasons: tuple[Phrase | None, ...]) -> Self:
        turn = tuple(choices.get(player, self.draft.choices[player]) for player in PLAYERS)
        return self._drafting(reasons=reasons)._settled(turn, {*self.draft.decided, *choices})

    def play_bonuses(self, player: int, bonuses: tuple[Bonus, ...]) -> Self:
        """Sets all the bonuses that a player plays this turn. One may wait for its target to choose."""
        self._require("choosing")
        choices = self._choices_with(player, self.draft.choices[player]._replace(bonuses=bonuses))
        legality.check_bonuses_held(self.game.board, self.game.state, choices)
        table = self._settled(choices, set(self.draft.decided))
        if table.draft.choices[player].bonuses != bonuses:
            raise RefusalError("bonus_has_no_effect")
        return table

    def end_turn(self) -> Self:
        """A player who chose nothing waits."""
        self._require("choosing")
        turn = self._settled(self.draft.choices, set(PLAYERS)).draft.choices
        return self._at_turn_start(self.game.after(turn))

    def undo(self) -> Self:
        """Clears this turn's choices, or else takes back the last turn."""
        if any(player in self.draft.decided or self.draft.choices[player].bonuses for player in self.children):
            return self._at_turn_start(self.game)
        if not self.game.turn:
            raise RefusalError("nothing_to_undo")
        earlier = self.game.at(self.game.turn - 1)
        dealt = tuple(task for task in self.announced if self.game.board.cards[task].dealt <= self.game.turn)
        return replace(self._at_turn_start(earlier), announced=dealt)
