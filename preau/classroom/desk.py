"""What the teacher sees of a room, and what she can do to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from engine.errors import RefusalError
from engine.notmyturn.formats import saves
from engine.notmyturn.play import story
from engine.notmyturn.play import tablets as family
from engine.notmyturn.play.table import Table
from engine.notmyturn.rules.state import PLAYERS
from engine.store.rooms import Room, Seat
from engine.store.store import Store
from engine.texts import text
from engine.tictacboum import rules
from engine.tictacboum import tablets as bomb
from engine.tictacboum.actions import Signal, Vote
from engine.tictacboum.game import Game
from preau.classroom.tablet import Message, group_name, seats_of


@dataclass(frozen=True)
class Order:
    do: Literal[
        "lock",
        "unlock",
        "pause",
        "resume",
        "free",
        "bot",
        "bots",
        "move_on",
        "reveal",
        "accept",
        "refuse",
        "close_vote",
    ]
    group: int = 0
    player: int = 0


def _table(table: Table, seats: list[Message], language: str) -> Message:
    game, state = table.game, table.game.state
    turn = state.turn + (state.outcome == "playing")
    facts = {
        "clock": game.scenario.clock(turn),
        "turn": turn,
        "done": len(state.done),
        "tasks": len(game.scenario.tasks),
    }
    status = (
        text("rooms.table_status", language, **facts)
        if state.outcome == "playing"
        else story.ending(game).in_language(language)
    )
    for seat in seats:
        seat.update(energy=state.energy[seat["player"]], ready=seat["player"] in table.draft.ready)
    left = None if table.due_in is None else round(table.due_in)
    return {"status": status, "cap": game.scenario.energy, "left": left, "stopped": table.draft.paused}


def _group(game: Game, seats: list[Message], language: str, peeking: bool) -> Message:
    state, scores = game.state, rules.scores(game.setup, game.state)
    for seat in seats:
        side = bomb.side_of(game, seat["player"])
        seat.update(ready=side == state.active, score=0 if game.settings.cooperative else scores[side])
    key = "rooms.group_finished" if game.outcome == "finished" else "rooms.group_status"
    status = text(key, language, n=state.round + 1, of=len(game.setup.deals), words=sum(state.passes))
    said = state.debated and state.debated.said
    debate = said and {
        "word": "•••" if said.hidden and not peeking else said.word,
        "hidden": said.hidden,
        "peeking": peeking,
    }
    return {
        "status": status,
        "debate": debate,
        "stopped": state.paused,
        "race": state.phase == "playing" and not rules.has_bomb(game.setup, state),
    }


def overview(store: Store, room: Room, language: str, peeking: tuple[str, int] | None = None) -> list[Message]:
    """It goes on the projector, so it holds no hand. `peeking` is the game and revision of a hidden word to show."""
    groups = []
    for group, game_id in enumerate(room.games):
        (game, revision), seats = store.games.open(game_id, room.kind).now(), seats_of(store, room, group, language)
        detail = (
            _table(game, seats, language)
            if isinstance(game, Table)
            else _group(game, seats, language, peeking == (game_id, revision))
        )
        groups.append(
            detail | {"name": group_name(room, group, language), "seats": seats, "over": game.outcome != "playing"}
        )
    return groups


def _resumed(game: Table | Game) -> Table | Game:
    if isinstance(game, Table):
        return game.resume() if game.draft.paused else game
    return game.do(Signal("resume")) if game.state.paused else game


def _bots_in_free_seats(table: Table, seated: set[int]) -> Table:
    for seat in set(PLAYERS) - seated if seated else ():
        table = family.with_bot(table, seat, True)
    return table


def obey(store: Store, room: Room, order: Order) -> None:
    if order.group not in range(len(room.games)):
        raise RefusalError("not_now")
    lives = [store.games.open(game_id, room.kind) for game_id in room.games]
    is_family = room.kind == saves.KIND
    on_one_game: dict[str, Callable[[Any], Any]] = {
        "move_on": family.move_on if is_family else lambda game: game.do(Signal("stop")),
        "reveal": lambda game: game.do(Signal("reveal")),
        "accept": lambda game: game.do(Vote(1, 0)),
        "refuse": lambda game: game.do(Vote(0, 1)),
        "close_vote": bomb.close_vote,
    }
    match order.do:
        case "lock" | "unlock":
            store.rooms.change(room.code, lambda now: replace(now, locked=order.do == "lock"))
        case "pause" | "resume":
            store.rooms.change(room.code, lambda now: replace(now, paused=order.do == "pause"))
            for live in lives:
                live.act(_resumed if order.do == "resume" else lambda game: game.pause())
        case "free" | "bot":
            store.rooms.free(room.code, Seat(order.group, order.player))
            if is_family:
                lives[order.group].act(lambda table: family.with_bot(table, order.player, order.do == "bot"))
        case "bots":
            for group, live in enumerate(lives):
                live.act(partial(_bots_in_free_seats, seated=room.seated(group)))
        case _:
            lives[order.group].act(on_one_game[order.do])
