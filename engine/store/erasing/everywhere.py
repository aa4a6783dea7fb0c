"""Erasing children from the whole data folder."""

import shutil
from collections.abc import Collection

from engine.errors import RefusalError
from engine.files import source
from engine.store import folder
from engine.store.copies import Copies
from engine.store.database import Database
from engine.store.erasing import mentions, places
from engine.store.erasing.cleaning import Cleaning, Leaving, known_names
from engine.store.erasing.traces import Names
from engine.store.store import Store

# This item is there from the moment that children are erased until the file holds no freed page with their names.
_UNSCRUBBED = ("pending", "scrub")
# SQLite rewrites a file through a temporary one and a journal.
_ROOM_PER_BYTE = 2


def _require_room(database: Database) -> None:
    needed = _ROOM_PER_BYTE * max(path.stat().st_size for path in (database.path, *folder.copies(database.path)))
    if shutil.disk_usage(database.path.parent).free < needed:
        raise RefusalError("erase_needs_room", megabytes=1 + needed // source.MEGABYTE)


def _remove_leftovers(database: Database) -> None:
    """Of a copy, a move or an earlier release's restore that was cut short."""
    here = database.path.parent
    folder.remove_partial_copies(database.path)
    (here / "moving.partial").unlink(missing_ok=True)
    for unpacked in {path.parent for path in here.glob("tmp*/copy.sqlite3*")}:
        shutil.rmtree(unpacked)


def uids_of(store: Store, children: Collection[int]) -> frozenset[str]:
    rows = store.database.rows("SELECT id, uid FROM children UNION ALL SELECT child_id, uid FROM aliases")
    return frozenset(uid for child, uid in rows if child in children)


def finish_scrubbing(database: Database) -> None:
    if database.rows("SELECT 1 FROM items WHERE shelf = ? AND name = ?", _UNSCRUBBED):
        database.scrub()
        database.write("DELETE FROM items WHERE shelf = ? AND name = ?", _UNSCRUBBED)


def _clean_all(store: Store, copies: Copies, uids: frozenset[str], class_uid: str) -> None:
    database = store.database
    _require_room(database)
    _remove_leftovers(database)
    known = known_names(database, uids)
    copies.change_each(lambda copy: known.update(known_names(copy, uids)))
    everyone = database.rows("SELECT uid, class_id, name FROM children")
    leaving = Leaving(uids, Names.of(known, [name for uid, _, name in everyone if uid not in uids]), class_uid)
    their_classes = {class_id for uid, class_id, _ in everyone if uid in uids}
    current = {
        place.text for place in places.holding_a_name(database, store.record_kinds.values(), leaving.names.possible)
    }

    def clean(copy: Database) -> None:
        with copy.transaction():
            remaining = Cleaning(copy, store, leaving).run()
            # The user cannot be asked about a text that only a copy still holds.
            for place in remaining:
                if place.text not in current:
                    place.write(leaving.names.certain.blank(place.text))
            if places.has(copy, "mentions"):
                copy.write("DELETE FROM undo_steps")
                mentions.note(
                    copy,
                    [place for place in remaining if place.personal and place.text in current],
                    leaving.names.possible,
                )
        copy.scrub()

    # The copies go first: if this is cut short, the children are still listed, and can be erased again.
    copies.change_each(clean)
    with database.transaction():
        remaining = Cleaning(database, store, leaving).run()
        to_decide = [place for place in remaining if place.personal or place.class_id in their_classes]
        mentions.note(database, to_decide, leaving.names.possible)
        store.forget_last_restore()
        database.write("REPLACE INTO items (shelf, name, body) VALUES (?, ?, '{}')", _UNSCRUBBED)


def erase(store: Store, copies: Copies, children: Collection[int], class_uid: str = "") -> None:
    """The class goes too, if one is given and nobody is left in it."""
    erase_uids(store, copies, uids_of(store, set(children)), class_uid)


def erase_uids(store: Store, copies: Copies, uids: Collection[str], class_uid: str = "") -> None:
    with copies.lock:
        try:
            _clean_all(store, copies, frozenset(uids), class_uid)
        except OSError as error:
            raise RefusalError("erase_unfinished", cause=error.strerror) from error
        except RefusalError as refusal:
            raise RefusalError("erase_unfinished", cause=refusal.phrase) from refusal
        try:
            finish_scrubbing(store.database)
        except RefusalError as refusal:
            raise RefusalError("erase_unscrubbed", cause=refusal.phrase) from refusal
