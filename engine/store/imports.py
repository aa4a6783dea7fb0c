"""Bringing a list into a class, and taking that back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.store import subjects
from engine.store.store import Store


@dataclass(frozen=True)
class Import:
    """`before` is the class as it was, and None for one that the import made. `added` gives the newcomers' uids."""

    class_id: int
    before: dict[int, str] | None
    after: dict[int, str]
    added: dict[int, str]


def bring_in(store: Store, class_id: int | None, title: str, children: Sequence[tuple[int | None, str]]) -> Import:
    classes = store.classes
    with store.database.transaction():
        before = classes.children(class_id) if class_id else None
        class_id = class_id or classes.create(title, [])
        classes.enrol(class_id, children)
        uids = dict(store.database.rows("SELECT id, uid FROM children WHERE class_id = ?", [class_id]))
        added = {child: uid for child, uid in uids.items() if child not in (before or {})}
        return Import(class_id, before, classes.children(class_id), added)


def have_played(store: Store, done: Import) -> list[int]:
    query = "SELECT 1 FROM players WHERE child_id = ?1 UNION ALL SELECT 1 FROM attempts WHERE child_id = ?1 LIMIT 1"
    noted = {
        name
        for record_kind in store.record_kinds.values()
        if record_kind.by_child
        for name in store.shelf(record_kind).names()
    }
    return [child for child in done.added if str(child) in noted or store.database.rows(query, [child])]


def drop(store: Store, children: Iterable[int], class_id: int | None = None) -> None:
    """Records whose names were typed nowhere else, and perhaps their class. No restore brings them back unasked."""
    with store.database.transaction() as connection:
        store.forget_last_restore()
        for child in children:
            uid = store.classes.child_uid(child)
            at = store.changes.after_last_change(subjects.child(uid))
            connection.execute("REPLACE INTO erased (id, uid, at) VALUES (?, ?, ?)", [child, uid, at])
            store.changes.forget(subjects.child(uid))
            connection.execute("DELETE FROM children WHERE id = ?", [child])
        if (class_uid := store.classes.uid_of(class_id)) and not store.classes.children(class_id):
            for record_kind in store.record_kinds.values():
                if record_kind.by_class:
                    store.shelf(record_kind).delete(str(class_id))
            store.changes.record_deletion(subjects.a_class(class_uid))
            connection.execute("DELETE FROM classes WHERE id = ?", [class_id])


def take_back(store: Store, done: Import, staying: Sequence[int]) -> None:
    """Restores the class's names and order. Call it after dropping the newcomers who are not `staying`."""
    with store.database.transaction() as connection:
        now = store.classes.children(done.class_id)
        held = {now[child].casefold() for child in staying}
        before = [(child, name) for child, name in (done.before or {}).items() if child in now]
        store.classes.enrol(
            done.class_id, [(child, now[child] if name.casefold() in held else name) for child, name in before]
        )
        for child in now:
            connection.execute("DELETE FROM former_names WHERE child_id = ? AND name = ?", [child, done.after[child]])
        if done.before is None:
            drop(store, [], done.class_id)
