"""One cell of a score sheet, such as "move 6 + boost red", in English or French."""

import re
from functools import cache
from typing import Any

from engine import resources
from engine.files.tables import folded
from engine.notmyturn.rules.board import Board
from engine.notmyturn.rules.legality import IllegalMoveError, tasks_in
from engine.notmyturn.rules.scenario import COLOURS
from engine.notmyturn.rules.state import WAIT, Bonus, Choice, State, colour_name
from engine.texts import text

_MAX_CELL = 200
# How much of an unreadable cell its refusal quotes.
_QUOTED_LENGTH = 60


@cache
def vocabulary() -> dict[str, Any]:
    return resources.toml("notation.toml")


def _leading(group: str, words: str) -> tuple[str, str]:
    """The entry of a group that the words start with, and the words after it."""
    for name, spellings in vocabulary()[group].items():
        for spelling in spellings:
            if match := re.match(rf"{spelling}(?: |$|(?=\d))", words):
                return name, words[match.end() :]
    return "", words


def _without_fillers(words: str) -> str:
    return " ".join(word for word in words.split() if word not in vocabulary()["fillers"])


def player_named(words: str) -> int | None:
    colour, after = _leading("colours", _without_fillers(folded(words)))
    return COLOURS.index(colour) if colour and not after else None


def _room(board: Board, words: str) -> int | None:
    if re.fullmatch(r"[0-9]{1,6}", bare := _without_fillers(words)):
        return int(bare)
    names = {
        _without_fillers(folded(name)): room.id
        for room in board.scenario.rooms
        for name in (room.name.fr, room.name.en)
    }
    return names.get(bare) if bare else None


def _task(board: Board, state: State, player: int, words: str, here: int) -> str:
    for tidy in (str, _without_fillers):
        for card in board.cards.values():
            if words and tidy(words) in (
                tidy(folded(name)) for name in (card.id, card.name.fr, card.text.fr, card.text.en)
            ):
                return card.id
    room = _room(board, words) if words else here
    if room is None:
        raise IllegalMoveError(state, player, "no_such_task", task=words)
    if (job := state.job_of(player)) and room == here:
        return job.task
    tasks = tasks_in(board, state, room)
    if len(tasks) > 1:
        raise IllegalMoveError(
            state, player, "ambiguous_room", room=room, tasks=[board.cards[task].name for task in tasks]
        )
    if not tasks:
        raise IllegalMoveError(state, player, "no_task_in_room", room=room)
    return tasks[0]


def read(board: Board, state: State, player: int, cell: str) -> Choice:
    unreadable = IllegalMoveError(state, player, "bad_cell", cell=cell[:_QUOTED_LENGTH])
    if len(cell) > _MAX_CELL or re.search(r"(?<!\w)-\d", cell):
        raise unreadable
    choice = WAIT
    for words in filter(None, map(folded, cell.split("+"))):
        bonus, target = _leading("bonuses", words.removeprefix("bonus "))
        action, what = _leading("actions", words)
        if bonus and (named := player_named(target) if target else player) is not None:
            choice = choice._replace(bonuses=(*choice.bonuses, Bonus(bonus, named)))
        elif (action == "move" and choice.room) or (action in ("move", "work") and choice.task):
            raise IllegalMoveError(state, player, "one_action")
        elif action == "move" and (room := _room(board, what)) is not None:
            if room == 0:
                raise IllegalMoveError(state, player, "no_such_room", room=room)
            choice = choice._replace(room=room)
        elif action == "work":
            choice = choice._replace(task=_task(board, state, player, what, choice.room or state.rooms[player]))
        elif action == "rest" and not what:
            choice = choice._replace(rest=True)
        elif action != "wait" or what:
            raise unreadable
    if choice == WAIT and not folded(cell) and cell.strip(" -–—…./\"'+"):
        raise unreadable
    return choice


def write(board: Board, state: State, player: int, choice: Choice, language: str = "en") -> str:
    words = []
    if choice.room:
        words.append(f"{text('notation.move', language)} {choice.room}")
    if choice.task and not state.job_of(player):
        words.append(f"{text('notation.work', language)} {board.cards[choice.task].name.in_language(language)}")
    if not words and state.job_of(player):
        words.append("")
    elif not words:
        words.append(text("notation.rest" if choice.rest else "notation.wait", language))
    for kind, target in choice.bonuses:
        words.append(f"{text(f'bonus.{kind}', language)} {colour_name(target).in_language(language)}")
    # A spreadsheet would take a cell that starts with + for a formula.
    if len(words) > 1 and not words[0] and (job := state.job_of(player)):
        words[0] = f"{text('notation.work', language)} {board.cards[job.task].name.in_language(language)}"
    return " + ".join(words)
