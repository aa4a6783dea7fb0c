"""Saved games. A save carries its own scenario, so that later edits to content cannot change its replay."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.errors import RefusalError
from engine.files import documents, source, text_encoding
from engine.files.documents import Document
from engine.notmyturn.formats import sheets
from engine.notmyturn.play.table import Draft, Options, Table
from engine.notmyturn.rules import legality
from engine.notmyturn.rules.game import Game, checked_scenario
from engine.notmyturn.rules.scenario import MAX_TURNS, Scenario
from engine.notmyturn.rules.state import PLAYERS, Turn
from engine.texts import phrase

KIND = "not-my-turn"


def _as_actions(content: Document) -> Document:
    setup = {name: content[name] for name in ("scenario", "move_and_work", "pile")}
    under_way = {name: content[name] for name in ("options", "draft", "announced")}
    return {"setup": setup, "actions": [*content["turns"], under_way]}


FORMAT = documents.Format(KIND, (_as_actions,))


@dataclass(frozen=True)
class Setup:
    scenario: Scenario
    move_and_work: bool
    pile: Annotated[tuple[Annotated[str, Field(pattern="^(boost|discount|shortcut|any)$")], ...], Field(max_length=12)]


@dataclass(frozen=True)
class _UnderWay:
    options: Options
    draft: Draft
    announced: tuple[str, ...]


@dataclass(frozen=True)
class _Save:
    setup: Setup
    turns: Annotated[tuple[Turn, ...], Field(max_length=MAX_TURNS)]
    under_way: _UnderWay


def setup(table: Table) -> Setup:
    return Setup(table.game.scenario, table.game.move_and_work, table.game.pile)


def actions(table: Table) -> tuple[object, ...]:
    """Each turn that was played, then the one under way."""
    return *table.game.turns, _UnderWay(table.options, table.draft, table.announced)


def read(content: Document) -> Table:
    done = content.get("actions")
    if not isinstance(done, list) or not done:
        raise RefusalError("bad_field", field="actions", reason=phrase("invalid.missing"))
    save = documents.validate(_Save, {"setup": content.get("setup"), "turns": done[:-1], "under_way": done[-1]})
    game = Game.start(save.setup.scenario, save.setup.pile, save.setup.move_and_work).after(*save.turns)
    draft = save.under_way.draft
    legality.check_bonuses_held(game.board, game.state, draft.choices)
    for player in PLAYERS:
        legality.check_action(game.board, game.state, draft.choices, player)
    announced = tuple(task for task in save.under_way.announced if task in game.board.cards)
    return Table(game, save.under_way.options, draft, announced)


def dump(table: Table) -> bytes:
    return FORMAT.dump({"setup": setup(table), "actions": actions(table)})


def parse(data: bytes) -> Table:
    return read(FORMAT.upgraded(FORMAT.decode(data)))


def load(
    path: source.Source, *, scenario: Scenario | None = None, move_and_work: bool = False, encoding: str | None = None
) -> Game:
    """A saved game, or a score sheet (CSV, XLSX or ODS) played on the booklet's scenario unless another is given."""
    text_encoding.check_name(encoding)
    data = source.read_bytes(path)
    if documents.looks_like_one(data):
        return parse(data).game
    return sheets.read_sheet(data, checked_scenario(scenario), move_and_work, encoding)
