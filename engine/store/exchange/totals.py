"""Merging the weekly totals of format 1 that no game accounts for. They are attempts with no identity."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable

from engine.store import attempts
from engine.store.attempts import Row
from engine.store.exchange.merger import Merger
from engine.store.exchange.report import Line
from engine.store.exchange.undoing import Rows
from engine.store.store import Store
from engine.texts import phrase

_PREFIX = "totals-"


def is_one(game_id: str) -> bool:
    return game_id.startswith(_PREFIX)


def _ids(store: Store) -> list[str]:
    """Each migration drew an id of its own for the same totals."""
    query = "SELECT DISTINCT game_id FROM attempts WHERE game_id GLOB ?"
    return [game_id for (game_id,) in store.database.rows(query, [f"{_PREFIX}*"])]


def _with_attempts(store: Store) -> set[str]:
    query = "SELECT id FROM games WHERE EXISTS (SELECT 1 FROM attempts WHERE game_id = games.id)"
    return {game_id for (game_id,) in store.database.rows(query)}


def _kind(row: Row) -> tuple[object, ...]:
    """The totals of a week are dated its Monday."""
    day = datetime.date.fromisoformat(row.day)
    attempt = row.attempt
    return (
        day - datetime.timedelta(days=day.weekday()),
        attempt.child,
        attempt.skill,
        attempt.sound,
        attempt.position,
        attempt.result,
    )


def _without(rows: list[Row], others: list[Row]) -> list[Row]:
    """One row fewer for each of the same kind in `others`."""
    spare = Counter(map(_kind, others))
    left = []
    for row in rows:
        spare[_kind(row)] -= 1
        if spare[_kind(row)] < 0:
            left.append(row)
    return left


class Totals:
    """Made before the games are merged. `their_rows` gives the attempts of a game of theirs, with our ids."""

    def __init__(self, merger: Merger, their_rows: Callable[[str], list[Row]]) -> None:
        self._merger = merger
        self._their_rows = their_rows
        self._our_ids = _ids(merger.ours)
        self._their_ids = _ids(merger.theirs)
        has_any = self._our_ids or self._their_ids
        self._our_games = _with_attempts(merger.ours) if has_any else set()
        self._their_games = _with_attempts(merger.theirs) if has_any else set()

    def _our_rows(self, game_ids: Iterable[str]) -> list[Row]:
        return [row for game_id in game_ids for row in attempts.of_game(self._merger.ours.database, game_id)]

    def merge(self) -> None:
        """A game that only one side had is subtracted from the other's totals. Then the larger of each count holds."""
        if not (self._our_ids or self._their_ids):
            return
        before = self._our_rows(self._our_ids)
        ours = _without(before, self._our_rows(self._their_games - self._our_games))
        theirs = [row for game_id in self._their_ids for row in self._their_rows(game_id)]
        theirs = _without(theirs, self._our_rows(self._our_games - self._their_games))
        merged = ours + _without(theirs, ours)
        if Counter(map(_kind, merged)) == Counter(map(_kind, before)):
            return
        what = phrase("restore.totals")
        game_id = min(self._our_ids or self._their_ids)
        self._merger.journal.before_changing(
            what, [Rows("attempts", {"game_id": totals_id}) for totals_id in {game_id, *self._our_ids}]
        )
        with self._merger.ours.database.transaction() as connection:
            connection.executemany(
                "DELETE FROM attempts WHERE game_id = ?", [[totals_id] for totals_id in self._our_ids]
            )
            attempts.add(connection, game_id, [row._replace(n=number) for number, row in enumerate(merged)])
        self._merger.report.lines.append(Line("replaced" if before else "added", what))
