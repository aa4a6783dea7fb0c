"""A game whose players each have a screen of their own."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import StringConstraints

from engine.errors import RefusalError
from engine.phonics.lookup import MAX_LETTERS
from engine.phonics.own import OwnWords
from engine.tictacboum import rules
from engine.tictacboum.actions import Ballot, Say, Signal, Vote
from engine.tictacboum.commands import hear
from engine.tictacboum.game import Game, new_game
from engine.tictacboum.settings import MIN_PLAYERS, Settings


@dataclass(frozen=True)
class SeatCommand:
    """`round`, `phase` and `attempts` are what the screen showed, so that a double tap counts once."""

    do: Literal["forward", "word", "contest", "ballot"]
    round: int
    phase: str
    attempts: int
    word: Annotated[str, StringConstraints(max_length=MAX_LETTERS)] = ""
    accept: bool = False


def deal_groups(settings: Settings, children: Sequence[int], groups: int, seed: int) -> list[Game]:
    """Neighbours on the class list play together. All groups get the same rounds, and each its own bomb."""
    if len(children) < groups * MIN_PLAYERS:
        raise RefusalError("too_many_groups", groups=groups, n=len(children))
    cuts = [len(children) * group // groups for group in range(groups + 1)]
    games = [new_game(settings, children[cuts[group] : cuts[group + 1]], seed + group) for group in range(groups)]
    return [Game.replay(replace(game.setup, deals=games[0].setup.deals)) for game in games]


def side_of(game: Game, child: int) -> int:
    return next(side for side, members in enumerate(game.setup.sides) if child in members)


def close_vote(game: Game) -> Game:
    votes = [accept for _, accept in game.state.ballots]
    return game.do(Vote(votes.count(True), votes.count(False)))


def _word(game: Game, word: str, child: int, own: OwnWords, rng: random.Random) -> Game:
    said, debated = hear(game, word, own, discreet=True), game.state.debated
    tried = [(attempt.child, attempt.said.word) for attempt in game.state.attempts]
    if debated:
        if debated.child != child or word not in debated.said.suggestions or debated.voted or game.state.ballots:
            raise RefusalError("vote_first")
        game = game.undo(rng)
    elif rules.is_picture_round(game.setup, game.state) and (child, said.word) in tried:
        raise RefusalError("stale")
    return game.do(Say(said, side_of(game, child)))


def obey(
    game: Game, command: SeatCommand, child: int, seated: Collection[int], own: OwnWords, rng: random.Random
) -> Game:
    """The child comes from the tablet's token, never from its message."""
    state = game.state
    racing = command.do == "word" and rules.is_picture_round(game.setup, state)
    if racing and command.round == state.round + 1 and state.phase in ("debate", "over") and command.phase == "playing":
        raise RefusalError("someone_was_faster")
    if (command.round, command.phase) != (state.round + 1, state.phase) or not (
        racing or command.attempts == len(state.attempts)
    ):
        raise RefusalError("stale")
    if command.do == "word":
        return _word(game, command.word, child, own, rng)
    if command.do == "contest":
        if state.attempts and state.attempts[-1].voted:
            raise RefusalError("not_now")
        return game.do(Signal("contest"))
    if command.do == "ballot":
        game = game.do(Ballot(child, command.accept))
        waited_for = set(seated) - {voter for voter, _ in game.state.ballots} - {state.debated and state.debated.child}
        return game if waited_for else close_vote(game)
    if not leads(game, child, seated):
        raise RefusalError("not_your_turn")
    return game.light(rng) if state.phase == "ready" else game.do(Signal("next"))


def leads(game: Game, child: int, seated: Collection[int]) -> bool:
    """Whoever starts the next round moves the game on; anyone may, if that child has no tablet."""
    starter = rules.speaker(game.setup, game.state, game.state.starter)
    return game.state.phase in ("ready", "over") and (child == starter or starter not in seated)
