"""Everything in one file. A damaged record is left out and named, and spoils nothing else."""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from engine.errors import RefusalError
from engine.files import documents, source
from engine.store import damage
from engine.store.database import Scratch
from engine.store.exchange import backup_format
from engine.store.exchange.backup_format import FORMAT, INDEX, TABLES, Archive, Index
from engine.store.passwords import LOCK_ITEM
from engine.store.store import Store
from engine.texts import Phrase, phrase

_PART_BYTES = 2 * source.MEGABYTE


class Backup(NamedTuple):
    data: bytes
    left_out: list[Phrase]


class _Writer:
    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._zip = zipfile.ZipFile(self._file, "w", zipfile.ZIP_DEFLATED)
        self._digests: dict[str, bytes] = {}

    def write(self, name: str, data: bytes) -> None:
        if name not in self._digests:
            self._zip.writestr(name, data)
            self._digests[name] = hashlib.sha256(data).digest()

    def read_back(self) -> bytes:
        """The whole file, after checking that a restore can read every member of it."""
        self._zip.close()
        try:
            data = source.read_bytes(self._file.getvalue(), backup_format.MAX_MEGABYTES)
            archive = Archive(data)
            if any(hashlib.sha256(archive.read(name)).digest() != digest for name, digest in self._digests.items()):
                raise RefusalError("file_damaged")
        except RefusalError as refusal:
            raise RefusalError("backup_unread", cause=refusal.phrase) from refusal
        return data


def _write_saves(snapshot: Store, store: Store, writer: _Writer) -> Iterator[Phrase]:
    """Replays each game, then writes it. Yields the names of damaged games, of which only the attempts are kept."""
    games = snapshot.games
    for saved in games.all():
        try:
            activity = games.activity(saved.kind)
            document = games.document(saved.id, activity)
            games.read(activity, document)
        except RefusalError as refusal:
            if refusal.code == "store_failed":
                raise
            store.games.mark_damaged(saved.id)
            snapshot.database.write("DELETE FROM games WHERE id = ?", [saved.id])
            yield damage.game_name(saved.kind, saved.title, saved.saved_at)
        else:
            writer.write(backup_format.game_member(saved.id), documents.encode(document))


def _drop_items(snapshot: Store) -> Iterator[Phrase]:
    """Drops the items that belong to this computer alone, and the damaged ones. Yields the names of the damaged."""
    database = snapshot.database
    shelves = list(snapshot.record_kinds)
    database.write(
        f"DELETE FROM items WHERE shelf NOT IN ({', '.join('?' * len(shelves))}) AND (shelf, name) != (?, ?)",
        [*shelves, *LOCK_ITEM],
    )
    for shelf in snapshot.shelves():
        for name in shelf.damaged():
            shelf.delete(name)
            yield damage.item_name(shelf.shelf, name)


def _parts(table: str, rows: Iterable[tuple[Any, ...]]) -> Iterator[bytes]:
    part: list[dict[str, Any]] = []
    size = 0
    for row in rows:
        part.append(dict(zip(TABLES[table], row, strict=True)))
        size += len(repr(row))
        if size > _PART_BYTES:
            yield _checked(table, part)
            part = []
            size = 0
    if part:
        yield _checked(table, part)


def _checked(table: str, part: list[dict[str, Any]]) -> bytes:
    try:
        documents.validate(backup_format.row_list(table), part)
        return documents.encode(part)
    except (TypeError, ValueError) as error:
        raise RefusalError("backup_unread", cause=phrase("storage.SQLITE_CORRUPT")) from error


def _write_table(snapshot: Store, writer: _Writer, table: str) -> int:
    """Gives the number of its parts."""
    count = 0
    with snapshot.database.connected() as connection:
        for part in _parts(table, connection.execute(f"SELECT {', '.join(TABLES[table])} FROM {table}")):
            writer.write(backup_format.part_member(table, count), part)
            count += 1
    return count


def back_up(store: Store) -> Backup:
    """From a snapshot, so that games go on meanwhile. Gives only what has been read back."""
    writer = _Writer()
    with closing(Scratch()) as scratch:
        with store.database.connected() as live, scratch.connected() as copy:
            live.backup(copy)
        snapshot = Store(scratch, store.games.activities.values())
        left_out = [*_drop_items(snapshot), *_write_saves(snapshot, store, writer)]
        for kind, code in scratch.rows("SELECT kind, code FROM media"):
            writer.write(backup_format.media_member(kind, code), snapshot.media.body(code))
        writer.write(INDEX, FORMAT.dump(Index({table: _write_table(snapshot, writer, table) for table in TABLES})))
    return Backup(writer.read_back(), left_out)
