"""Everything in one file. A damaged record is left out and named, and spoils nothing else."""

import hashlib
import io
import zipfile
from typing import NamedTuple

from engine.errors import RefusalError
from engine.files import documents, source
from engine.store import backup_format, damage
from engine.store.backup_format import FORMAT, INDEX, Archive, Child, Class, Game, Index, Loose, Medium
from engine.store.store import Store
from engine.texts import Phrase

_LOOSE = (
    "SELECT game_id, n, day, child_id, skill, sound, position, item, result, seconds, step, score, detail"
    " FROM attempts WHERE game_id = ?"
)


class Backup(NamedTuple):
    data: bytes
    left_out: list[Phrase]


def _classes(store: Store) -> tuple[Class, ...]:
    rows = store.database.rows

    def child(child_id: int, uid: str, name: str, *notes: str) -> Child:
        return Child(
            child_id, uid, name, tuple(rows("SELECT id, uid FROM aliases WHERE child_id = ?", [child_id])), *notes
        )

    pupils = "SELECT id, uid, name, step, comment, next_step FROM children WHERE class_id = ? ORDER BY place, id"
    return tuple(
        Class(class_id, uid, name, tuple(child(*row) for row in rows(pupils, [class_id])))
        for class_id, uid, name in rows("SELECT id, uid, name FROM classes")
    )


def _game(store: Store, game_id: str) -> tuple[Game, bytes]:
    """Read at one instant, then replayed while others use the database."""
    rows, games = store.database.rows, store.games
    with store.database.transaction(writing=False):
        found = rows("SELECT id, kind, class_id, title, started_at, saved_at FROM games WHERE id = ?", [game_id])
        if not found:
            raise RefusalError("no_such_game")
        days = rows("SELECT min(n), day FROM attempts WHERE game_id = ? GROUP BY day ORDER BY 1", [game_id])
        entry = documents.validate(Game, dict(zip(Game.__annotations__, [*found[0], days], strict=True)))
        document = games.document(game_id, activity := games.activity(entry.kind))
    games.read(activity, document)
    return entry, documents.encode(document)


def _read_back(data: bytes, index: Index, digests: dict[str, bytes]) -> None:
    try:
        archive = Archive(source.read_bytes(data, backup_format.MAX_MEGABYTES))
        same = archive.index == index and all(hashlib.sha256(archive.read(n)).digest() == d for n, d in digests.items())
    except RefusalError as refusal:
        raise RefusalError("backup_unread", cause=refusal.phrase) from refusal
    if not same:
        raise RefusalError("backup_unread", cause=RefusalError("file_damaged").phrase)


def back_up(store: Store) -> Backup:
    """Gives only what has been read back."""
    file, rows = io.BytesIO(), store.database.rows
    with store.database.transaction(writing=False):
        classes, listed = _classes(store), store.games.all()
        items = {
            shelf.shelf: {name: shelf.plain(value) for name, value in shelf.all().items()} for shelf in store.shelves()
        }
        left_out = [record.name for record in damage.of_shelves(store.shelves())]
    games, digests = {}, {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for saved in listed:
            try:
                games[saved.id], data = _game(store, saved.id)
            except RefusalError as refusal:
                if refusal.code == "store_failed":
                    raise
                if refusal.code != "no_such_game":
                    store.games.mark_damaged(saved.id)
                    left_out.append(damage.game_name(saved.kind, saved.title, saved.saved_at))
                continue
            archive.writestr(name := backup_format.member(saved.id), data)
            digests[name] = hashlib.sha256(data).digest()
        others = [game_id for (game_id,) in rows("SELECT DISTINCT game_id FROM attempts") if game_id not in games]
        loose = documents.validate(tuple[Loose, ...], [row for one in others for row in rows(_LOOSE, [one])])
        media = []
        for medium in (Medium(*row) for row in rows("SELECT kind, word, code FROM media")):
            if body := store.media.body(medium.code):
                media.append(medium)
                if medium.member not in digests:
                    archive.writestr(medium.member, body)
                    digests[medium.member] = hashlib.sha256(body).digest()
        index = Index(classes, tuple(games.values()), items, loose, tuple(media))
        archive.writestr(INDEX, FORMAT.dump(index))
    _read_back(file.getvalue(), index, digests)
    return Backup(file.getvalue(), left_out)
