"""A backup: a ZIP of backup.json, records/TABLE-N.json, games/ID.json and media/CODE.

Records are cut into parts, so that no member grows with the user's data.
"""

import datetime
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from engine.errors import RefusalError
from engine.files import documents, source
from engine.store.exchange import earlier_backups
from engine.store.exchange.earlier_backups import GameId, Number, Seconds, Short, Time
from engine.store.media import Kind

MAX_MEGABYTES = 1000
MAX_UNPACKED_MEGABYTES = 8000
MAX_MEMBER_MEGABYTES = 64
INDEX = "backup.json"
_Integer = Annotated[int, Field(gt=-(2**63), lt=2**63)]
_Instant = Annotated[float, Field(ge=0, le=2**34)]
# The columns of each table that a backup holds, with their types. A table comes after those that it refers to.
TABLES: dict[str, dict[str, Any]] = {
    "classes": {"id": Number, "uid": Short, "name": Short},
    "children": {
        "id": Number,
        "uid": Short,
        "class_id": Number,
        "name": Short,
        "place": Number,
        "step": Short,
        "comment": str,
        "next_step": str,
    },
    "aliases": {"id": _Integer, "uid": Short, "child_id": Number},
    "former_names": {"child_id": Number, "name": Short},
    "erased": {"id": _Integer, "uid": Short, "at": _Instant},
    "games": {
        "id": GameId,
        "kind": Short,
        "class_id": Number | None,
        "title": str,
        "outcome": Short,
        "step": Number,
        "steps": Number,
        "started_at": Time,
        "saved_at": Time,
    },
    "players": {"game_id": GameId, "child_id": _Integer},
    "attempts": {
        "game_id": Short,
        "n": _Integer,
        "day": datetime.date,
        "child_id": Number,
        "skill": Short,
        "sound": Short,
        "position": Short,
        "item": str,
        "result": Literal["alone", "helped", "missed", "no answer", "rushed", "noted"],
        "seconds": Seconds,
        "step": Short,
        "score": Number | None,
        "detail": str,
        "exercise": Short,
        "lesson": Short,
        "spelling": Short,
        "answer": str,
        "at_stake": str,
        "options": Number,
        "retry": Literal[0, 1],
        "held": str,
        "rung": Number,
    },
    "items": {"shelf": Short, "name": str, "body": str},
    "media": {"kind": Kind, "word": Short, "code": Short},
    "changes": {"subject": str, "field": str, "at": _Instant, "seen": str},
    "deletions": {"subject": str, "at": _Instant},
    "conflicts": {"id": Short, "subject": str, "field": str, "value": str | None},
}


@dataclass(frozen=True)
class Index:
    """`parts` counts those of each table. A backup of format 1 or 2 has none, and holds everything in `earlier`."""

    parts: dict[str, Number]
    earlier: earlier_backups.Contents | None = None


FORMAT = documents.Format("backup", (earlier_backups.from_format_1, earlier_backups.from_format_2))


@cache
def row_list(table: str) -> Any:
    """The type of one part of that table."""
    row = TypedDict(table, TABLES[table])  # type: ignore[misc]
    return list[row]


def part_member(table: str, number: int) -> str:
    return f"records/{table}-{number + 1}.json"


def game_member(game_id: str) -> str:
    return f"games/{game_id}.json"


def media_member(kind: str, code: str) -> str:
    return f"media/{code}.{'jpg' if kind == 'picture' else 'wav'}"


class Archive:
    """Also reads one that was unpacked, then zipped again with its folder."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"PK"):
            raise RefusalError("wrong_document", kind=FORMAT.name)
        try:
            self._zip = source.open_archive(data, MAX_UNPACKED_MEGABYTES)
        except RefusalError:
            raise
        except Exception as error:
            raise RefusalError("file_damaged") from error
        self._members = {name.replace("\\", "/"): name for name in self._zip.namelist()}
        indexes = [name for name in self._members if name.rpartition("/")[2] == INDEX]
        if len(indexes) != 1:
            raise RefusalError("several_backups") if indexes else RefusalError("wrong_document", kind=FORMAT.name)
        if any(member.file_size > MAX_MEMBER_MEGABYTES * source.MEGABYTE for member in self._zip.infolist()):
            raise RefusalError("unpacked_too_big", limit=MAX_MEMBER_MEGABYTES)
        self._folder = indexes[0].removesuffix(INDEX)
        self.index = FORMAT.load(Index, self.read(INDEX))

    def read(self, name: str) -> bytes:
        try:
            member = self._zip.getinfo(self._members[self._folder + name])
            with self._zip.open(member) as file:
                return file.read(member.file_size)
        except Exception as error:
            # zipfile and its decompressors raise a dozen unrelated types on a damaged file.
            raise RefusalError("file_damaged") from error

    def rows(self, table: str) -> Iterator[dict[str, Any]]:
        """Checked, and as the database stores them."""
        for number in range(self.index.parts.get(table, 0)):
            try:
                content = json.loads(self.read(part_member(table, number)))
            except (ValueError, RecursionError):
                raise RefusalError("file_damaged") from None
            for row in documents.validate(row_list(table), content):
                yield row | {"day": row["day"].isoformat()} if "day" in row else row
