"""What a screen can ask of a table."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from engine.errors import RefusalError
from engine.notmyturn.play.table import Seat, Table
from engine.notmyturn.rules.state import Bonus, Choice
from engine.notmyturn.thinking import bots


@dataclass(frozen=True)
class Command:
    """`turn` is the turn that the screen was showing. `choice` is a room, a task's slot, and whether to rest."""

    do: Literal["start", "end", "pause", "resume", "undo", "choose", "announce", "bonus", "withdraw"]
    turn: int
    seat: Seat = 0
    choice: tuple[int, int, bool] = (0, 0, False)
    slot: int = 0
    bonus: str = ""
    target: Seat = 0


def _for_a_seat(table: Table, command: Command) -> Table:
    seat = command.seat
    if command.do == "choose":
        room, slot, rest = command.choice
        return table.choose(seat, Choice(room, table.task_in_slot(slot), rest))
    if command.do == "announce":
        return table.announce(seat, table.task_in_slot(command.slot))
    if command.do == "bonus":
        return table.play_bonuses(seat, (*table.draft.choices[seat].bonuses, Bonus(command.bonus, command.target)))
    return table.play_bonuses(seat, ())


def obey(table: Table, command: Command, seats: Collection[int]) -> Table:
    """For a screen that acts for these seats."""
    if command.turn != table.game.turn + (table.outcome == "playing"):
        raise RefusalError("stale")
    for_all = {
        "start": table.start_choosing,
        "end": table.end_turn,
        "pause": table.pause,
        "resume": table.resume,
        "undo": table.undo,
    }
    if command.do in for_all:
        return bots.follow(for_all[command.do]())
    if command.seat not in seats or command.seat in table.options.bots:
        raise RefusalError("not_your_seat")
    return bots.follow(_for_a_seat(table, command))
