"""Score sheets: a game played on paper, typed as a table."""

import re
from collections.abc import Iterable, Iterator

from engine.errors import RefusalError
from engine.files import tables
from engine.files.sheet import Table
from engine.files.sheet import cell as cell_at
from engine.notmyturn.formats import notation
from engine.notmyturn.rules.game import Game, unknown_pile
from engine.notmyturn.rules.scenario import Scenario
from engine.notmyturn.rules.state import PLAYERS, colour_name

MAX_ROWS = 500
# The header is looked for in this many rows and columns.
_HEADER_REACH = 50
# How much of a turn's number, or of a cell, a refusal quotes.
_QUOTED_NUMBER_LENGTH = 30
_QUOTED_CELL_LENGTH = 60
_TURN_NUMBER = re.compile(r"(?:(?:tour|turn|t|n°) ?)?'?([0-9]{1,6})(?:[.,]0*)?", re.IGNORECASE)


def _player_of(header: str) -> int | None:
    """Also reads "Jaune (Léa)"."""
    return notation.player_named(re.split(r"[(:]| - ", header)[0])


def _columns(row: list[str]) -> dict[int, int]:
    found: dict[int, int] = {}
    for column, header in enumerate(row):
        if header and (player := _player_of(header)) is not None:
            found.setdefault(player, column)
    return found


def _is_action(cell: str) -> bool:
    first = tables.folded(cell).partition(" ")[0]
    return any(first in spellings for spellings in notation.vocabulary()["actions"].values())


def _turns(sheet: Table, header_row: int) -> Iterator[list[str]]:
    """The four cells of each turn, in order. A footer is skipped, but never a row that holds an action."""
    header = sheet[header_row]
    columns = _columns(header)
    if twice := [
        name for column, name in enumerate(header) if _player_of(name) is not None and column not in columns.values()
    ]:
        raise RefusalError("listed_twice", value=twice[0])
    turn_column = next(
        (column for column, name in enumerate(header) if tables.folded(name) in notation.vocabulary()["turn"]), None
    )
    if turn_column is None and min(columns.values()) > 0 and sheet[header_row + 1 :]:
        turn_column = next(
            (column for column in range(min(columns.values())) if cell_at(sheet[header_row + 1], column) == "1"), None
        )
    expected = 1
    for row in sheet[header_row + 1 :]:
        cells = [cell_at(row, columns[player]) for player in PLAYERS]
        written = cell_at(row, turn_column)
        number = _TURN_NUMBER.fullmatch(written)
        if number and int(number[1]) == 0 and not any(map(_is_action, cells)):
            continue
        if not number and not any(map(_is_action, cells)) and (turn_column is not None or not any(cells[1:])):
            continue
        if written and not (number and int(number[1]) == expected):
            raise RefusalError("sheet_order", found=written[:_QUOTED_NUMBER_LENGTH], turn=expected)
        if stray := [cell for column, cell in enumerate(row) if not cell_at(header, column) and _is_action(cell)]:
            raise RefusalError("sheet_extra", turn=expected, cell=stray[0][:_QUOTED_CELL_LENGTH])
        yield cells
        expected += 1


def _replay(rows: Iterable[list[str]], scenario: Scenario, move_and_work: bool) -> Game:
    """A printed sheet numbers every turn, so the empty rows at its end count only while a task is under way."""
    game = Game.start(scenario, unknown_pile(scenario), move_and_work)
    listed = list(rows)
    last_filled = max((index for index, cells in enumerate(listed) if "".join(cells).strip("-–.")), default=-1)
    for index, cells in enumerate(listed):
        goes_on = game.outcome == "playing" and (index <= last_filled or game.state.jobs)
        if goes_on or any(map(tables.folded, cells)):
            game = game.play(*cells)
    return game


def read_sheet(data: bytes, scenario: Scenario, move_and_work: bool, encoding: str | None = None) -> Game:
    sheets = tables.read_sheets(data, MAX_ROWS, RefusalError("sheet_too_long", limit=MAX_ROWS), encoding)
    headers = (
        (sheet, header_row, _columns(row[:_HEADER_REACH]))
        for sheet in sheets
        for header_row, row in enumerate(sheet[:_HEADER_REACH])
    )
    sheet, header_row, columns = max(headers, key=lambda header: len(header[2]))
    if missing := [colour_name(player) for player in PLAYERS if player not in columns]:
        raise RefusalError("sheet_header", missing=missing)
    return _replay(_turns(sheet, header_row), scenario, move_and_work)


def typed(rows: list[list[str]], scenario: Scenario, move_and_work: bool) -> Game:
    """From a grid with a row for every turn."""
    return _replay(rows, scenario, move_and_work)
