"""What a screen can ask of a game."""

import random
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from engine.errors import RefusalError
from engine.phonics import spelling
from engine.phonics.lookup import MAX_LETTERS
from engine.phonics.own import OwnWords
from engine.tictacboum import prompts, rules
from engine.tictacboum.actions import Say, Signal, Vote
from engine.tictacboum.game import Game
from engine.tictacboum.state import Said


@dataclass(frozen=True)
class Command:
    """`forward` is the teacher's one key. `phase` is the one that the screen was showing."""

    do: Literal[
        "forward", "helped", "miss", "word", "contest", "vote", "hint", "pause", "stop", "give_up", "reveal", "undo"
    ]  # fmt: skip
    phase: str = ""
    word: Annotated[str, StringConstraints(max_length=MAX_LETTERS)] = ""
    side: int | None = None
    votes: tuple[Annotated[int, Field(ge=0)], Annotated[int, Field(ge=0)]] = (1, 0)


def hear(game: Game, word: str, own: OwnWords, discreet: bool = False) -> Said:
    """Judges a written word. A rude one stays off the projector; if `discreet`, so does an unknown one."""
    if not spelling.key(word):
        raise RefusalError("no_word")
    verdict = game.deal.judge(word, replace(own, themes=dict(game.settings.own_themes)))
    hidden = verdict.rude or (discreet and not verdict.known)
    return Said(
        verdict.status, verdict.word, verdict.phrase, verdict.letters, verdict.family, verdict.suggestions, hidden
    )


def _forward(game: Game, command: Command, rng: random.Random) -> Game:
    state = game.state
    if state.phase == "ready":
        return game.light(rng)
    if state.phase == "over":
        return game.do(Signal("next"))
    if state.phase == "debate":
        return game.do(Vote(1, 0))
    if state.paused:
        return game.do(Signal("resume"))
    if rules.is_picture_round(game.setup, state) and command.side is None:
        return game.do(Signal("stop"))
    return game.do(Say(Said("yes"), command.side))


def obey(game: Game, command: Command, own: OwnWords, rng: random.Random) -> Game:
    state = game.state
    if state.phase == "over" and command.phase in ("ready", "playing") and command.do != "undo":
        # A key that was pressed as the round ended must not skip its summary.
        return game
    match command.do:
        case "forward":
            return _forward(game, command, rng)
        case "helped" | "miss":
            return game.do(Say(Said("yes" if command.do == "helped" else "no"), command.side, command.do == "helped"))
        case "word" if state.phase == "debate":
            # The players meant one of the close spellings: it takes the misspelt word's place.
            side = state.debated.side if state.debated else None
            return game.undo(rng).do(Say(hear(game, command.word, own), side))
        case "word":
            return game.do(Say(hear(game, command.word, own), command.side))
        case "contest" if game.settings.mode == "oral" and state.phase == "playing":
            running = game.do(Signal("resume")) if state.paused else game
            return running.do(Say(Said("unknown"), command.side))
        case "vote":
            return game.do(Vote(*command.votes))
        case "hint":
            return game.do(prompts.next_hint(game, own))
        case "pause":
            return game.do(Signal("resume" if state.paused else "pause"))
        case "undo":
            return game.undo(rng)
    return game.do(Signal(command.do))
