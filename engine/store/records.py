"""Changes to children's records, and to what users named, that must reach more than one table or file."""

from collections.abc import Sequence
from typing import Any

from engine.errors import RefusalError
from engine.record_kinds import RecordKind
from engine.store import imports, subjects
from engine.store.copies import Copies
from engine.store.database import Database
from engine.store.erasing import places
from engine.store.imports import Import
from engine.store.media import Kind
from engine.store.shelves import Shelf
from engine.store.store import Store


def _follow_the_merge(store: Store, record_kind: RecordKind[Any], staying: int, gone: int) -> None:
    shelf = store.shelf(record_kind)
    class_id = store.classes.class_of(staying)
    if record_kind.renumbered and (value := shelf.get(str(class_id))) is not None:
        shelf.put(
            str(class_id), record_kind.renumbered(value, class_id, lambda child: staying if child == gone else child)
        )
    if record_kind.by_child and (theirs := shelf.get(str(gone))) is not None:
        ours = shelf.get(str(staying))
        shelf.put(str(staying), theirs if ours is None else record_kind.joined(ours, theirs))
        # Emptied rather than deleted, so that a restore can tell which of its fields this merge has seen.
        store.changes.record(shelf.subject(store.classes.child_uid(gone)), shelf.fields(str(gone)), {})
        store.database.write("DELETE FROM items WHERE shelf = ? AND name = ?", [record_kind.shelf, str(gone)])


def merge(store: Store, staying: int, gone: int) -> None:
    with store.database.transaction() as connection:
        patients = store.classes.patients()
        is_patient_and_pupil = len({staying, gone} & patients.keys()) == 1
        if staying == gone or is_patient_and_pupil:
            raise RefusalError("no_such_child")
        uids = store.classes.child_uid(staying), store.classes.child_uid(gone)
        moved = [[subjects.child(uid) for uid in uids]]
        for record_kind in store.record_kinds.values():
            _follow_the_merge(store, record_kind, staying, gone)
            if record_kind.by_child:
                moved.append([subjects.item(record_kind, uid) for uid in uids])
        for table in ("conflicts", "mentions"):
            connection.executemany(f"UPDATE OR IGNORE {table} SET subject = ? WHERE subject = ?", moved)
        store.classes.merge(staying, gone)


def undo_import(store: Store, copies: Copies, done: Import) -> list[str]:
    """Gives the newcomers who stay, because they have played since."""
    if store.classes.children(done.class_id) != done.after:
        raise RefusalError("class_changed")
    staying = imports.have_played(store, done)
    leaving = [child for child in done.added if child not in staying]

    def drop(copy: Database) -> None:
        with copy.transaction() as connection:
            connection.executemany("DELETE FROM children WHERE uid = ?", [[done.added[child]] for child in leaving])
        copy.scrub()

    with copies.lock:
        copies.change_each(drop)
        with store.database.transaction():
            imports.drop(store, leaving)
            imports.take_back(store, done, staying)
        store.database.scrub()
    return [done.after[child] for child in staying]


def delete_media(store: Store, copies: Copies, kind: Kind, words: Sequence[str]) -> None:
    """A photo may show a child, so it leaves the automatic backups too. SQLite blanks its pages where they lie."""

    def delete(copy: Database) -> None:
        if places.has(copy, "media"):
            with copy.transaction() as connection:
                connection.executemany(
                    "DELETE FROM media WHERE kind = ? AND word = ?", [(kind, word) for word in words]
                )

    with copies.lock:
        with store.database.transaction():
            store.media.delete(kind, words)
            store.forget_last_restore()
        store.database.empty_the_log()
        copies.change_each(delete)


def named_after_the_erased(store: Store) -> list[tuple[RecordKind[Any], str]]:
    return [
        (record_kind, name)
        for record_kind in store.record_kinds.values()
        for name in store.shelf(record_kind).flagged()
    ]


def rename_everywhere(
    store: Store, copies: Copies, record_kind: RecordKind[Any], name: str, new_name: str | None
) -> None:
    """With no new name, deletes it. The old name leaves the automatic backups too."""
    if new_name == name:
        store.shelf(record_kind).unflag(name)
        return

    def rename(shelf: Shelf[Any]) -> None:
        if new_name is not None and (value := shelf.get(name)) is not None:
            shelf.save(new_name, record_kind.renamed(value, new_name), replacing=name)
        shelf.delete(name)

    def rename_in_a_copy(copy: Database) -> None:
        shelf = Shelf(copy, record_kind.shelf, record_kind.model)
        if name not in shelf.names():
            return
        if new_name in shelf.names():
            shelf.delete(name)
        rename(shelf)
        copy.scrub()

    with copies.lock:
        rename(store.shelf(record_kind))
        store.forget_last_restore()
        store.database.scrub()
        copies.change_each(rename_in_a_copy)
