"""Any backup, or copy of a database, opened as a store of its own in today's format."""

import json
import tempfile
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.files import documents, source
from engine.store import attempts, caseload, damage, earlier_attempts, names
from engine.store.database import Scratch
from engine.store.exchange import backup_format, earlier_backups
from engine.store.exchange.backup_format import TABLES, Archive
from engine.store.games import any_damage
from engine.store.store import Store
from engine.texts import Phrase

_SQLITE_MAGIC = b"SQLite format 3\0"


@dataclass
class Unpacked:
    """`left_out` names what was damaged. The store has no name on disk, and goes when it is closed."""

    store: Store
    left_out: list[Phrase] = field(default_factory=list)

    def close(self) -> None:
        self.store.database.close()


def _insert(store: Store, table: str, row: dict[str, Any]) -> None:
    store.database.write(
        f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values())
    )


def _read_or_nothing(archive: Archive, member: str) -> bytes:
    """A damaged save or picture is named later, if the restore needs it."""
    try:
        return archive.read(member)
    except RefusalError:
        return b""


def _fill(store: Store, archive: Archive) -> None:
    for table in TABLES:
        for row in archive.rows(table):
            if table == "games":
                save = _read_or_nothing(archive, backup_format.game_member(row["id"]))
                row |= {"document": save, "revision": 0, "condition": "sound"}
            elif table == "media":
                row["body"] = _read_or_nothing(archive, backup_format.media_member(row["kind"], row["code"]))
            _insert(store, table, row)


def _earlier_class(store: Store, saved: earlier_backups.Class) -> None:
    _insert(store, "classes", {"id": saved.id, "uid": saved.uid, "name": names.checked(saved.name)})
    for place, child in enumerate(saved.children):
        notes = {"step": child.step, "comment": child.comment, "next_step": child.next_step}
        who = {"id": child.id, "uid": child.uid, "name": names.checked(child.name)}
        _insert(store, "children", who | {"class_id": saved.id, "place": place} | notes)
        for alias, uid in child.aliases:
            _insert(store, "aliases", {"id": alias, "uid": uid, "child_id": child.id})


def _earlier_game(store: Store, archive: Archive, saved: earlier_backups.Game) -> None:
    """These formats hold no attempts of a game, which its replay gives."""
    games = store.games
    activity = store.games.activity(saved.kind)
    game = games.read(activity, activity.format.decode(archive.read(backup_format.game_member(saved.id))))
    with any_damage():
        activity.summary(game)
    firsts = [first for first, _ in saved.days]
    places = ((number, bisect_right(firsts, number)) for number in range(len(activity.attempts(game))))
    days = {number: saved.days[place - 1][1].isoformat() for number, place in places if place}
    class_id = saved.class_id if store.classes.uid_of(saved.class_id) else None
    games.insert(saved.id, game, class_id, saved.title, saved.started_at)
    games.add_attempts(saved.id, game, saved.started_at, days)
    store.database.write("UPDATE games SET saved_at = ? WHERE id = ?", [saved.saved_at, saved.id])


def _keep_ids_of_the_erased(store: Store) -> None:
    """A new record must not take the id by which a save names a child who was erased."""
    highest = "SELECT child_id AS id FROM players UNION ALL SELECT id FROM aliases UNION ALL SELECT id FROM children"
    store.database.write(f"UPDATE sqlite_sequence SET seq = (SELECT max(id) FROM ({highest})) WHERE name = 'children'")


def _fill_from_earlier(unpacked: Unpacked, archive: Archive, contents: earlier_backups.Contents) -> None:
    store = unpacked.store
    for saved_class in contents.classes:
        _earlier_class(store, saved_class)
    for saved in contents.games:
        try:
            _earlier_game(store, archive, saved)
        except RefusalError as refusal:
            if refusal.code in ("newer_version", "store_failed"):
                raise
            unpacked.left_out.append(damage.game_name(saved.kind, saved.title, saved.saved_at))
    with store.database.transaction() as connection:
        facts: list[Any]
        for game_id, number, day, *facts in contents.loose:
            attempts.add(connection, game_id, [(number, day.isoformat(), Attempt(*facts))])
    earlier_attempts.complete(store.database)
    for shelf in store.record_kinds:
        for name, content in contents.items.get(shelf, {}).items():
            if content is not None:
                _insert(store, "items", {"shelf": shelf, "name": name, "body": json.dumps(content, ensure_ascii=False)})
    for medium in contents.media:
        body = _read_or_nothing(archive, backup_format.media_member(medium.kind, medium.code))
        _insert(store, "media", documents.as_json(medium) | {"body": body})
    _keep_ids_of_the_erased(store)
    _insert(store, "items", dict(zip(("shelf", "name", "body"), (*caseload.PENDING, "{}"), strict=True)))
    caseload.finish_the_upgrade(store.database, store.classes, store.games, store.record_kinds.values())


def _from_an_archive(model: Store, data: bytes) -> Unpacked:
    archive = Archive(data)
    unpacked = Unpacked(Store(Scratch(), model.games.activities.values()))
    try:
        with unpacked.store.database.transaction():
            if archive.index.earlier:
                _fill_from_earlier(unpacked, archive, archive.index.earlier)
            else:
                _fill(unpacked.store, archive)
                _keep_ids_of_the_erased(unpacked.store)
    except RefusalError as refusal:
        unpacked.close()
        if getattr(refusal.__cause__, "sqlite_errorname", "").startswith("SQLITE_CONSTRAINT"):
            raise RefusalError("file_damaged") from refusal
        raise
    return unpacked


def from_a_copy(model: Store, path: Path) -> Unpacked:
    """The file is left as it is. `model` gives the activities."""
    try:
        scratch = Scratch(path)
    except RefusalError as refusal:
        if refusal.code in ("store_damaged", "store_foreign"):
            raise RefusalError("file_damaged") from refusal
        raise
    if scratch.rows("PRAGMA integrity_check(1)") != [("ok",)]:
        scratch.close()
        raise RefusalError("file_damaged")
    return Unpacked(Store(scratch, model.games.activities.values()))


def unpack(model: Store, file: source.Source) -> Unpacked:
    """A backup, or a copy of a database."""
    data = source.read_bytes(file, backup_format.MAX_MEGABYTES)
    if not data.startswith(_SQLITE_MAGIC):
        return _from_an_archive(model, data)
    if isinstance(file, Path):
        return from_a_copy(model, file)
    # SQLite opens only a named file. Erasing knows this place, should Préau be stopped meanwhile.
    with tempfile.TemporaryDirectory(dir=model.database.path.parent) as folder:
        path = Path(folder) / "copy.sqlite3"
        source.write_bytes(path, data)
        return from_a_copy(model, path)
