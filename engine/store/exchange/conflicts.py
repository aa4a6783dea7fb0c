"""The values that lost when two computers changed one field. Each is kept once, until the user has dealt with it."""

import json
from typing import Any, NamedTuple

from engine.store import names, subjects
from engine.store.changes import as_text
from engine.store.exchange import entries
from engine.store.exchange.entries import ChildEntry, ClassEntry, Entry, ItemEntry
from engine.store.store import Store


class Conflict(NamedTuple):
    id: str
    entry: Entry
    field: str
    lost: Any

    @property
    def current(self) -> Any:
        return (self.entry.read() or {}).get(self.field)


def keep(store: Store, subject: str, field: str, lost: Any) -> bool:
    """False if it was known already. Its id is the same on both computers."""
    conflict_id = subjects.digest(as_text([subject, field, lost]))
    query = "INSERT OR IGNORE INTO conflicts (id, subject, field, value) VALUES (?, ?, ?, ?)"
    return bool(store.database.write(query, [conflict_id, subject, field, as_text(lost)]))


def pending(store: Store) -> list[Conflict]:
    rows = store.database.rows(
        "SELECT id, subject, field, value FROM conflicts WHERE json_valid(value) ORDER BY subject, field"
    )
    found = entries.by_subject(store, {subject for _, subject, _, _ in rows})
    return [
        Conflict(conflict_id, found[subject], field, json.loads(value))
        for conflict_id, subject, field, value in rows
        if subject in found
    ]


def dismiss(store: Store, conflict_id: str) -> None:
    """Its row stays, so that the other computer's backup does not bring it back."""
    with store.database.transaction() as connection:
        connection.execute("UPDATE conflicts SET value = NULL WHERE id = ?", [conflict_id])
        connection.execute("DELETE FROM mentions WHERE subject = ?", [subjects.conflict(conflict_id)])


def keeps_both(conflict: Conflict) -> bool:
    """Whether taking it back adds to what is here, instead of replacing it."""
    is_named = isinstance(conflict.entry, ItemEntry) and conflict.entry.record_kind.is_named
    return is_named or conflict.field.partition("/")[0] in ("note", "comment", "next_step")


def take_back(store: Store, conflict: Conflict) -> None:
    """A list comes back beside the winner, and a note after it. Anything else takes the winner's place."""
    entry = conflict.entry
    field = conflict.field
    value = conflict.lost
    with store.database.transaction():
        before = entry.read() or {}
        if isinstance(entry, ItemEntry) and entry.record_kind.is_named:
            shelf = store.shelf(entry.record_kind)
            name = names.unused(entry.key, shelf.names())
            shelf.put(name, entry.record_kind.renamed(shelf.parse(value), name))
        elif isinstance(entry, ClassEntry):
            store.classes.rename(store.classes.id_of(entry.uid) or 0, value)
        elif isinstance(entry, ChildEntry) and field == "name":
            store.classes.rename_child(store.classes.class_of(entry.id or 0), entry.id or 0, value)
        else:
            if keeps_both(conflict) and field in before:
                value = f"{before[field]}\n{value}"
            entry.write(before | {field: value}, store)
            store.changes.record(entry.subject, before, before | {field: value})
        dismiss(store, conflict.id)
