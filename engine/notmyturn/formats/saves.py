"""Saved games. A save carries its own scenario, so that later edits to content cannot change its replay."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.files import documents, source
from engine.notmyturn.formats import sheets
from engine.notmyturn.play.table import Draft, Options, Table
from engine.notmyturn.rules import legality
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.scenario import MAX_TURNS, Scenario, built_in
from engine.notmyturn.rules.state import PLAYERS, Turn

KIND = "not-my-turn"


@dataclass(frozen=True)
class _Save:
    scenario: Scenario
    move_and_work: bool
    pile: Annotated[tuple[Annotated[str, Field(pattern="^(boost|discount|shortcut|any)$")], ...], Field(max_length=12)]
    turns: Annotated[tuple[Turn, ...], Field(max_length=MAX_TURNS)]
    options: Options
    draft: Draft
    announced: tuple[str, ...]


def dump(table: Table) -> bytes:
    game = table.game
    save = _Save(game.scenario, game.move_and_work, game.pile, game.turns, table.options, table.draft, table.announced)
    return documents.Format(KIND).dump(save)


def parse(data: bytes) -> Table:
    save = documents.Format(KIND).load(_Save, data)
    game = Game.start(save.scenario, save.pile, save.move_and_work).after(*save.turns)
    legality.check_bonuses_held(game.board, game.state, save.draft.choices)
    for player in PLAYERS:
        legality.check_action(game.board, game.state, save.draft.choices, player)
    return Table(game, save.options, save.draft, tuple(task for task in save.announced if task in game.board.cards))


def load(path: source.Source, *, scenario: Scenario | None = None, move_and_work: bool = False) -> Game:
    """A saved game, or a score sheet (CSV, XLSX or ODS) played on the booklet's scenario unless another is given."""
    data = source.read_bytes(path)
    if documents.looks_like_one(data):
        return parse(data).game
    return sheets.read_sheet(data, scenario or built_in(), move_and_work)
