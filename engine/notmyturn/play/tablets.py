"""A table whose players each have a screen of their own, and say when they are ready."""

import random
from dataclasses import dataclass, replace
from typing import Literal

from engine.errors import RefusalError
from engine.notmyturn.play import commands
from engine.notmyturn.play.table import Seat, Table
from engine.notmyturn.rules.state import WAIT
from engine.notmyturn.thinking import bots


@dataclass(frozen=True)
class SeatCommand:
    """`turn`, `phase` and `played` (how many bonuses) are what the screen showed, so that a double tap counts once."""

    do: Literal["ready", "choose", "announce", "bonus", "withdraw"]
    turn: int
    phase: str
    played: int = 0
    choice: tuple[int, int, bool] = (0, 0, False)
    slot: int = 0
    bonus: str = ""
    target: Seat = 0


def move_on(table: Table) -> Table:
    """To the next phase. With no new card to read, the next turn starts at once."""
    if table.draft.phase == "choosing":
        table = table.end_turn()
        turn = table.game.turn + 1
        news = any(event.turn == turn for event in table.game.events)
        if news or table.outcome != "playing" or table.draft.phase == "choosing":
            return bots.follow(table)
    return bots.follow(table.start_choosing())


def _when_all_are_ready(table: Table) -> Table:
    if not table.children:
        return Table.seat(bots.play_out(table.game, "cooperative", random.Random()), table.options)
    waiting = table.outcome != "playing" or not set(table.children) <= set(table.draft.ready)
    return table if waiting else move_on(table)


def obey(table: Table, command: SeatCommand, seat: int) -> Table:
    """The seat comes from the tablet's token, never from its message."""
    draft = table.draft
    showing = table.game.turn + 1, draft.phase, "playing"
    if (command.turn, command.phase, table.outcome) != showing or seat not in table.children:
        raise RefusalError("stale")
    if command.do == "ready":
        if draft.phase == "choosing" and seat in table.undecided:
            table = table.choose(seat, WAIT)
        return _when_all_are_ready(table.mark_ready(seat))
    if command.do == "bonus" and command.played != len(draft.choices[seat].bonuses):
        raise RefusalError("stale")
    asked = commands.Command(
        command.do, command.turn, seat, command.choice, command.slot, command.bonus, command.target
    )
    return commands.obey(table, asked, [seat])


def with_bot(table: Table, seat: int, bot: bool) -> Table:
    """Gives a seat to a bot, or takes it back."""
    seats = {*table.options.bots, seat} if bot else set(table.options.bots) - {seat}
    table = replace(table, options=replace(table.options, bots=tuple(sorted(seats))))
    return _when_all_are_ready(bots.follow(table))
