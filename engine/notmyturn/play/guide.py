"""The guided first game: one child, three partners, and one thing to learn at a time."""

from functools import cache
from typing import Any, NamedTuple

from engine import resources
from engine.errors import RefusalError
from engine.notmyturn.formats import notation
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.game import new_game
from engine.notmyturn.rules.scenario import built_in
from engine.notmyturn.rules.state import PLAYERS, Choice

CHILD = 0


class Lesson(NamedTuple):
    """`do` is "announce", "choose" or "end": the one thing that the child may do now."""

    name: str
    do: str
    choice: Choice


@cache
def _turns() -> list[dict[str, Any]]:
    return list(resources.toml("guide.toml")["turns"])


def new_table() -> Table:
    options = Options(seconds=0, bots=tuple(PLAYERS)[1:], guided=True)
    return bots_choose(Table.seat(new_game(0, scenario=built_in("first")), options))


def _scripted(table: Table, player: int) -> Choice:
    game = table.game
    return notation.read(game.board, game.state, player, _turns()[game.turn]["cells"][player])


def _scripted_for_bot(table: Table, bot: int) -> Choice:
    """A save carries its own scenario, and an older one lacks some of the bots' chores. The bot then waits."""
    try:
        choice = _scripted(table, bot)
    except RefusalError:
        return Choice()
    return choice if choice in table.actions(bot) else Choice()


def lesson(table: Table) -> Lesson | None:
    if not table.options.guided or table.outcome != "playing":
        return None
    turn = _turns()[table.game.turn]
    choice = _scripted(table, CHILD)
    if turn.get("announce") not in (None, *table.announced):
        return Lesson("announce", "announce", choice)
    if CHILD in table.undecided:
        return Lesson(turn["lesson"], "choose", choice)
    return Lesson(f"{turn['lesson']}_end", "end", choice)


def bots_choose(table: Table) -> Table:
    """The bots follow the script. If the lesson's card is the child's, they wait until the child has chosen it."""
    current = lesson(table)
    cards = table.game.board.cards
    is_waiting = current is not None and current.do != "end"
    choices = {bot: _scripted_for_bot(table, bot) for bot in table.options.bots}
    if current and is_waiting and current.choice.task and cards[current.choice.task].holder == CHILD:
        choices = dict.fromkeys(choices, Choice())
    return table.choose_for_bots(choices, (None,) * len(PLAYERS))


def require(table: Table, do: str, choice: Choice | None = None) -> None:
    current = lesson(table)
    if current is None:
        return
    is_choosing_again = do == "choose" and current.do == "end"
    is_expected = do == current.do or is_choosing_again
    if not is_expected or choice not in (None, current.choice):
        raise RefusalError("follow_the_guide")
