"""Damage inside a record, which no check of SQLite's sees, found by comparing a new copy with the one before."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from engine.activity import Activity
from engine.errors import RefusalError
from engine.store import connections
from engine.store.store import Store

_CHANGED_ITEMS = """
SELECT shelf, name FROM main.items AS new JOIN earlier.items AS old USING (shelf, name) WHERE new.body IS NOT old.body
"""
_CHANGED_GAMES = """
SELECT id, CAST(new.kind AS TEXT) FROM main.games AS new JOIN earlier.games AS old USING (id)
WHERE new.document IS NOT old.document OR new.kind IS NOT old.kind OR id IN (
    SELECT game_id FROM main.actions AS new JOIN earlier.actions AS old USING (game_id, n)
    WHERE new.body IS NOT old.body
)
"""
# A picture's or a recording's code is drawn from its body, so the two only ever change together.
_SPOILED_MEDIA = """
SELECT 1 FROM main.media AS new JOIN earlier.media AS old USING (kind, word, code) WHERE new.body IS NOT old.body
"""


def has_spoiled_records(activities: Iterable[Activity[Any]], new: Path, earlier: Path) -> bool:
    """Whether a record of the earlier copy has become unreadable. Only those that changed are read, to save time."""
    with closing(connections.connect(new, "mode=ro")) as connection:
        try:
            connection.execute("ATTACH ? AS earlier", [f"{connections.uri(earlier.resolve())}?immutable=1"])
            if connection.execute(_SPOILED_MEDIA).fetchone():
                return True
            items = connection.execute(_CHANGED_ITEMS).fetchall()
            games = connection.execute(_CHANGED_GAMES).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            # The earlier one is damaged itself, or from before an upgrade, which made a copy of its own.
            return False
    if not items and not games:
        return False
    copy = Store(new, activities, "copy")
    shelves = {shelf.shelf: shelf for shelf in copy.shelves()}
    if any(shelves[shelf].get(name) is None for shelf, name in items if shelf in shelves):
        return True
    return not all(_can_read_game(copy, game_id, kind) for game_id, kind in games)


def _can_read_game(copy: Store, game_id: str, kind: str) -> bool:
    try:
        activity = copy.games.activity(kind)
        copy.games.read(activity, copy.games.document(game_id, activity))
    except RefusalError:
        return False
    return True
