"""Taking patients out of the classes, where formats 1 and 2 kept them.

Two computers that do this apart must end with the same records, so nothing here is drawn at random, or dated.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from engine.errors import RefusalError
from engine.record_kinds import RecordKind
from engine.store import names
from engine.store.classes import CASELOAD, CASELOAD_ID, Classes
from engine.store.database import Database
from engine.store.games import Games

# Left by the migration, and by unpacking an earlier backup.
PENDING = ("pending", "caseload")
# A pupil who was a patient too gets a second record, whose uid is this followed by the pupil's.
PATIENT_OF = "patient-"
# A restore gave a second one a number.
_PATIENTS_CLASS = re.compile(r"Patients( \(\d+\))?")


class _Upgrade:
    def __init__(self, database: Database, classes: Classes, games: Games, kinds: Iterable[RecordKind[Any]]) -> None:
        self._database = database
        self._classes = classes
        self._games = games
        self._kinds = list(kinds)
        self._personal_kinds = games.activities.keys() - games.public

    def _free_name(self, name: str) -> str:
        return names.unused(name, self._classes.patients().values())

    def take_whole_classes(self) -> None:
        """With the games played there, and what was set for them."""
        write = self._database.write
        for class_id, title in self._database.rows("SELECT id, name FROM classes ORDER BY name"):
            if not _PATIENTS_CLASS.fullmatch(title):
                continue
            caseload = self._classes.id_of(CASELOAD)
            if caseload is None:
                write("UPDATE classes SET uid = ?, name = '' WHERE id = ?", [CASELOAD, class_id])
                continue
            for child, name in self._classes.children(class_id).items():
                write(
                    "UPDATE children SET class_id = ?, name = ? WHERE id = ?", [caseload, self._free_name(name), child]
                )
            write("UPDATE games SET class_id = ? WHERE class_id = ?", [caseload, class_id])
            for record_kind in self._kinds:
                if record_kind.by_class:
                    self._refile(record_kind, class_id, caseload)
            write("DELETE FROM classes WHERE id = ?", [class_id])

    def _refile(self, record_kind: RecordKind[Any], old_owner: int, new_owner: int) -> None:
        where = "WHERE shelf = ? AND name = ?"
        self._database.write(f"UPDATE OR IGNORE items SET name = ? {where}", [new_owner, record_kind.shelf, old_owner])
        self._database.write(f"DELETE FROM items {where}", [record_kind.shelf, old_owner])

    def _personal_games(self) -> dict[int, list[str]]:
        """By the child who played them. A damaged one may name its child in its attempts alone."""
        query = (
            "SELECT child_id, id FROM games JOIN players ON game_id = id WHERE kind = ?1"
            " UNION SELECT child_id, id FROM games JOIN attempts ON game_id = id WHERE kind = ?1"
        )
        found: dict[int, list[str]] = {}
        for kind in self._personal_kinds:
            for child, game_id in self._database.rows(query, [kind]):
                found.setdefault(self._games.stands_for(child), []).append(game_id)
        return found

    def _hand_over(self, game_id: str, patient: int) -> None:
        self._database.write("UPDATE attempts SET child_id = ? WHERE game_id = ?", [patient, game_id])
        self._database.write("UPDATE OR REPLACE players SET child_id = ? WHERE game_id = ?", [patient, game_id])
        try:
            activity, game, _, _ = self._games.load(game_id)
        except RefusalError as refusal:
            if refusal.code == "store_failed":
                raise
            return
        self._games.write(game_id, activity.renumbered(game, lambda _: patient))

    def give_pupils_a_second_record(self) -> None:
        games = self._personal_games()
        kinds_by_child = [record_kind for record_kind in self._kinds if record_kind.by_child]
        owners = "SELECT name FROM items WHERE shelf = ?"
        with_a_record = {
            name for record_kind in kinds_by_child for (name,) in self._database.rows(owners, [record_kind.shelf])
        }
        pupils = f"SELECT id, uid, name FROM children WHERE class_id IS NOT {CASELOAD_ID} ORDER BY uid"
        for pupil, uid, name in self._database.rows(pupils):
            if pupil not in games and str(pupil) not in with_a_record:
                continue
            with self._database.transaction() as connection:
                added = connection.execute(
                    "INSERT INTO children (uid, class_id, name, place) VALUES (?, ?, ?, 0)",
                    [PATIENT_OF + uid, self._classes.caseload(), self._free_name(name)],
                )
            patient = added.lastrowid or 0
            for record_kind in kinds_by_child:
                self._refile(record_kind, pupil, patient)
            for game_id in games.get(pupil, ()):
                self._hand_over(game_id, patient)

    def hide_their_games(self) -> None:
        write = self._database.write
        for kind in self._personal_kinds:
            if self._database.rows("SELECT 1 FROM games WHERE kind = ? LIMIT 1", [kind]):
                write("UPDATE games SET class_id = ? WHERE kind = ?", [self._classes.caseload(), kind])
        # A room shows its players' names to whoever has its code.
        for code, room in self._database.rows("SELECT name, body FROM items WHERE shelf = 'rooms'"):
            with suppress(ValueError, LookupError, TypeError):
                if any(map(self._games.is_private, json.loads(room)["games"])):
                    write("DELETE FROM items WHERE shelf = 'rooms' AND name = ?", [code])


def finish_the_upgrade(database: Database, classes: Classes, games: Games, kinds: Iterable[RecordKind[Any]]) -> None:
    """All or nothing. Cut short, it is done again at the next start."""
    if not database.rows("SELECT 1 FROM items WHERE shelf = ? AND name = ?", PENDING):
        return
    with database.transaction():
        upgrade = _Upgrade(database, classes, games, kinds)
        upgrade.take_whole_classes()
        upgrade.give_pupils_a_second_record()
        upgrade.hide_their_games()
        database.write("DELETE FROM items WHERE shelf = ? AND name = ?", PENDING)
