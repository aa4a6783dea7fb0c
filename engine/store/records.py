"""Changes to children's records, and to what users named, that must reach more than one table or file."""

from collections.abc import Sequence
from typing import Any

from engine.activity import Kept
from engine.errors import RefusalError
from engine.store import erasing, imports
from engine.store.copies import Copies
from engine.store.imports import Import
from engine.store.media import Kind
from engine.store.store import Store


def erase(store: Store, copies: Copies, class_id: int, child: int | None) -> None:
    rows = store.database.rows
    found = rows("SELECT id, uid, name FROM children WHERE class_id = ?1 AND id = coalesce(?2, id)", [class_id, child])
    names, uids = {name for _, _, name in found}, {uid for _, uid, _ in found}
    uids |= {uid for one, *_ in found for (uid,) in rows("SELECT uid FROM aliases WHERE child_id = ?", [one])}
    class_uid = "" if child else "".join(uid for (uid,) in rows("SELECT uid FROM classes WHERE id = ?", [class_id]))

    def note_older_names(copy: Store) -> None:
        names.update(name for uid, name in copy.database.rows("SELECT uid, name FROM children") if uid in uids)

    with copies.lock:
        copies.change_each(note_older_names)
        # The copies go first: if this is cut short, the child is still listed, and can be erased again.
        copies.change_each(lambda copy: erasing.erase(copy, uids, class_uid, names, renaming=True))
        erasing.erase(store, uids, class_uid, names)


def merge(store: Store, kept: int, gone: int) -> None:
    with store.database.transaction():
        class_id = store.classes.class_of(kept)
        store.classes.merge(kept, gone)
        for one in store.kept.values():
            if one.by_class and (value := store.shelf(one).get(str(class_id))) is not None:
                merged = one.renumbered(value, class_id, lambda child: kept if child == gone else child)
                store.shelf(one).put(str(class_id), merged)
            if one.by_child and (theirs := (shelf := store.shelf(one)).get(str(gone))) is not None:
                shelf.put(str(kept), theirs if (ours := shelf.get(str(kept))) is None else one.joined(ours, theirs))
                shelf.delete(str(gone))


def undo_import(store: Store, copies: Copies, done: Import) -> list[str]:
    """Gives the newcomers who stay, because they have played since."""
    if store.classes.children(done.class_id) != done.after:
        raise RefusalError("class_changed")
    staying = imports.have_played(store, done)
    uids = [uid for child, uid in done.added.items() if child not in staying]
    with copies.lock:
        copies.change_each(lambda copy: imports.drop(copy, uids))
        imports.drop(store, uids)
        imports.take_back(store, done, staying)
    return [done.after[child] for child in staying]


def delete_media(store: Store, copies: Copies, kind: Kind, words: Sequence[str]) -> None:
    """A photo may show a child, so it leaves the automatic backups too."""

    def change(where: Store) -> None:
        where.media.delete(kind, words)
        where.database.scrub()

    with copies.lock:
        change(store)
        copies.change_each(change)


def named_after_the_erased(store: Store) -> list[tuple[Kept[Any], str]]:
    return [(kept, name) for kept in store.kept.values() for name in store.shelf(kept).flagged()]


def rename_everywhere(store: Store, copies: Copies, kept: Kept[Any], name: str, new_name: str | None) -> None:
    """With no new name, deletes it. The old name leaves the automatic backups too."""

    def change(where: Store) -> None:
        shelf = where.shelf(kept)
        if (
            new_name is not None
            and (value := shelf.get(name)) is not None
            and (where is store or not shelf.get(new_name))
        ):
            shelf.save(new_name, kept.renamed(value, new_name), replacing=name)
        if new_name != name:
            shelf.delete(name)
        shelf.unflag(name)
        where.database.scrub()

    with copies.lock:
        change(store)
        copies.change_each(change)
