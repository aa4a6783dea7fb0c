"""Saving a score sheet: as a new game, or as a correction of the game that it was saved as before."""

import hashlib
from typing import TypedDict

from engine.notmyturn.play.table import Table
from engine.store.games import Games

GRID = ""


class SavedSheet(TypedDict):
    """`source` is a file's name, or GRID. `content` is its fingerprint. `revision` is the game's, once saved."""

    source: str
    content: str
    game: str
    title: str
    revision: int | None


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def earlier(games: Games, saved: list[SavedSheet], source: str) -> SavedSheet | None:
    """What this source was last saved as, unless that game has since been deleted, damaged or played on."""
    for sheet in saved:
        game = games.find(sheet["game"]) if sheet["source"] == source else None
        if game and not game.damaged and games.revision(game.id) == sheet["revision"]:
            return sheet
    return None


def is_another_groups(before: SavedSheet, title: str, content: str) -> bool:
    """With both a new name and new moves, it is unlikely to be a correction."""
    return bool(before["title"]) and title != before["title"] and content != before["content"]


def save(games: Games, table: Table, title: str, source: str, content: str, replacing: SavedSheet | None) -> SavedSheet:
    if replacing:
        game_id = replacing["game"]
        _, old, class_id, revision = games.load(game_id)
        # The first dates the change, for backups. The second also writes the scenario, which may be what was corrected.
        games.commit(game_id, class_id, old, table, revision)
        games.write(game_id, table)
        if title != replacing["title"]:
            games.rename(game_id, title)
    else:
        game_id = games.add(table, title=title)
    return SavedSheet(source=source, content=content, game=game_id, title=title, revision=games.revision(game_id))
