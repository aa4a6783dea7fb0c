"""What may be asked of a table, by whom, and what it does."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from engine.activity import Actor, Command, Moment, Verb
from engine.errors import RefusalError
from engine.files import documents
from engine.notmyturn.play import guide
from engine.notmyturn.play.table import Seat, Table
from engine.notmyturn.rules.state import PLAYERS, WAIT, Bonus, Choice
from engine.notmyturn.thinking import bots, hints
from engine.texts import Phrase

_PHASE = ("turn", "phase")
_DRAFT = (*_PHASE, "choices")
VERBS = {
    **dict.fromkeys(("start", "end", "reopen"), Verb(("host",), _PHASE)),
    "undo": Verb(("host",), _DRAFT, follows=_DRAFT),
    **dict.fromkeys(("choose", "withdraw"), Verb(("host", "seat"), _PHASE)),
    "announce": Verb(("host", "seat"), ("turn",)),
    "bonus": Verb(("host", "seat"), (*_PHASE, "bonuses")),
    "ready": Verb(("seat",), _PHASE),
    "peek": Verb(("host",), ("turn",), lasts=_PHASE),
    "hint": Verb(("host", "seat"), _PHASE, lasts=_DRAFT),
    "move_on": Verb(("desk",), _PHASE),
    **dict.fromkeys(("bot", "no_bot", "bots"), Verb(("desk",))),
    "think": Verb(("bot",)),
}


@dataclass(frozen=True)
class _Facts:
    """`choice` is a room, a task's slot, and whether to rest."""

    seat: Seat | None = None
    choice: tuple[int, int, bool] = (0, 0, False)
    slot: int = 0
    bonus: str = ""
    target: Seat = 0


def moment(table: Table, actor: Actor) -> Moment:
    """A turn is named with its energies and rooms too, since after an undo another turn has the same number."""
    state = table.game.state
    draft = table.draft
    choices = []
    for player in draft.decided:
        choice = draft.choices[player]
        choices.append((player, choice.room, str(table.slot(choice.task)), choice.rest))
    acting = table.children if actor.seat is None else [actor.seat]
    played = sum(len(draft.choices[player].bonuses) for player in acting)
    return {
        "turn": f"{state.turn}{state.energy}{state.rooms}".replace(" ", ""),
        "phase": draft.phase if table.outcome == "playing" else "over",
        "choices": f"{choices}{played}".replace(" ", ""),
        "bonuses": played,
    }


def bots_turn(before: Table, after: Table) -> Command | None:
    """The bots think again when there is something new to think about."""

    def known(table: Table) -> object:
        return (
            table.game.turn,
            table.draft.phase,
            table.draft.choices,
            table.draft.decided,
            table.announced,
            table.options,
        )

    return Command("think") if after.options.bots and known(before) != known(after) else None


def _seat(table: Table, actor: Actor, facts: _Facts) -> int:
    """A tablet's seat comes from its token, never from its message."""
    seat = facts.seat if actor.seat is None else actor.seat
    if seat is None or facts.seat not in (None, seat) or seat not in table.children:
        raise RefusalError("not_your_seat")
    return seat


def _move_on(table: Table) -> Table:
    """To the next phase. With no new card to read, the next turn starts at once."""
    if table.draft.phase == "choosing":
        table = table.end_turn()
        news = any(event.turn == table.game.turn + 1 for event in table.game.events)
        if news or table.outcome != "playing" or table.draft.phase == "choosing":
            return table
    return table.start_choosing()


def _when_all_are_ready(table: Table) -> Table:
    waiting = table.outcome != "playing" or not set(table.children) <= set(table.draft.ready)
    return table if waiting else _move_on(table)


def without_waiting_for(table: Table, asleep: Collection[int]) -> Table:
    """Moves on once every child who is awake is ready. A sleeper who chose nothing waits, as when time is up."""
    awake = set(table.children) - set(asleep)
    all_ready = bool(awake) and awake <= set(table.draft.ready)
    return _move_on(table) if asleep and all_ready and table.outcome == "playing" else table


def _with_bots(table: Table, seats: Collection[int]) -> Table:
    if table.outcome != "playing":
        raise RefusalError("not_now")
    if len(seats) == len(PLAYERS):
        raise RefusalError("last_child")
    table = replace(table, options=replace(table.options, bots=tuple(sorted(seats))))
    # A new bot chooses before the turn can end.
    return _when_all_are_ready(bots.follow(table))


def _for_a_seat(table: Table, seat: int, do: str, facts: _Facts) -> Table:
    if table.outcome != "playing":
        raise RefusalError("not_now")
    if do == "choose":
        room, slot, rest = facts.choice
        choice = Choice(room, table.task_in_slot(slot), rest)
        guide.require(table, do, choice)
        return table.choose(seat, choice)
    guide.require(table, "end" if do == "ready" else do)
    if do == "announce":
        return table.announce(seat, table.task_in_slot(facts.slot))
    if do == "bonus":
        return table.play_bonuses(seat, (*table.draft.choices[seat].bonuses, Bonus(facts.bonus, facts.target)))
    if do == "withdraw":
        return table.play_bonuses(seat, ())
    if table.draft.phase == "choosing" and seat in table.undecided:
        table = bots.follow(table.choose(seat, WAIT))
    return _when_all_are_ready(table.mark_ready(seat))


def obey(table: Table, actor: Actor, command: Command, seated: Collection[int] = ()) -> Table:
    facts = documents.validate(_Facts, command.facts)
    playing = table.outcome == "playing"
    match command.do:
        case "start":
            return table.start_choosing()
        case "end":
            guide.require(table, "end")
            return table.end_turn()
        case "undo" if not playing:
            # A finished game is reopened only by a command of its own, which its board asks about.
            raise RefusalError("not_now")
        case "reopen" if playing:
            raise RefusalError("not_now")
        case "undo" | "reopen":
            return table.undo()
        case "bot" | "no_bot" | "bots" if table.options.guided:
            return table
        case "move_on":
            guide.require(table, "end")
            return _move_on(table)
        case "think":
            return bots.follow(table)
        case "bot":
            return _with_bots(table, {*table.options.bots, _seat(table, actor, facts)})
        case "no_bot":
            return _with_bots(table, set(table.options.bots) - {facts.seat})
        case "bots":
            return _with_bots(table, set(PLAYERS) - set(seated)) if seated and playing else table
    return _for_a_seat(table, _seat(table, actor, facts), command.do, facts)


def answer(table: Table, actor: Actor, question: Command) -> int | tuple[int, Phrase] | None:
    """To "peek", the seat whose hand is being looked at; to "hint", a seat and its advice."""
    facts = documents.validate(_Facts, question.facts)
    if question.do == "peek":
        return None if facts.seat is None else _seat(table, actor, facts)
    if table.outcome != "playing":
        raise RefusalError("not_now")
    seat = _seat(table, actor, facts)
    return seat, hints.hint(table, seat).words
