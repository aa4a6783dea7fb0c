"""The commands that were done lately. Each is written in the same transaction as its effect."""

import json
import time

from engine.activity import Moment
from engine.store.database import Database

_KEPT_SECONDS = 7 * 86_400


class Receipts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, subject: str, command_id: str) -> Moment | None:
        rows = self._database.rows("SELECT moment FROM receipts WHERE subject = ? AND id = ?", [subject, command_id])
        return dict(json.loads(rows[0][0])) if rows else None

    def add(self, subject: str, command_id: str, moment: Moment) -> None:
        self._database.write(
            "INSERT INTO receipts (subject, id, moment, at) VALUES (?, ?, ?, ?)",
            [subject, command_id, json.dumps(moment), time.time()],
        )

    def drop_old(self) -> None:
        self._database.write("DELETE FROM receipts WHERE at < ?", [time.time() - _KEPT_SECONDS])
