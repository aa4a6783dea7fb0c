"""The free texts of a database of any released format: comments, notes on patients, titles, names of classes."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.record_kinds import RecordKind
from engine.store import names, subjects
from engine.store.database import Database
from engine.store.erasing.traces import Traces
from engine.store.shelves import Shelf


@dataclass(frozen=True)
class Place:
    """A `personal` text was written about a child, so it is never changed unasked."""

    subject: str
    field: str
    text: str
    write: Callable[[str], object]
    personal: bool = False
    class_id: int | None = None


def has(database: Database, table: str, column: str = "") -> bool:
    columns = [name for _, name, *_ in database.rows(f"PRAGMA table_info({table})")]
    return column in columns if column else bool(columns)


def _setter(database: Database, table: str, column: str, row: object) -> Callable[[str], object]:
    return lambda text: database.write(f"UPDATE {table} SET {column} = ? WHERE id = ?", [text, row])


def _comments(database: Database) -> Iterator[Place]:
    for column in ("comment", "next_step"):
        if has(database, "children", column):
            for child, uid, text in database.rows(f"SELECT id, uid, {column} FROM children WHERE {column} != ''"):
                yield Place(
                    subjects.child(uid), column, text, _setter(database, "children", column, child), personal=True
                )


def _write_field(shelf: Shelf[Any], record_kind: RecordKind[Any], name: str, field: str, text: str) -> None:
    fields = record_kind.layout.split(shelf.as_json(shelf.get(name))) | {field: text}
    shelf.put(name, shelf.parse(record_kind.layout.join({name: value for name, value in fields.items() if value})))


def _notes(
    database: Database, record_kind: RecordKind[Any], worth_reading: Callable[[str, bytes], bool]
) -> Iterator[Place]:
    shelf = Shelf(database, record_kind.shelf, record_kind.model)
    for child, uid in database.rows("SELECT id, uid FROM children"):
        name = str(child)
        subject = subjects.item(record_kind, uid)
        if worth_reading(subject, shelf.stored(name)) and (value := shelf.get(name)) is not None:
            for field, text in record_kind.layout.split(shelf.as_json(value)).items():
                if field.startswith("note/"):
                    yield Place(
                        subject, field, text, partial(_write_field, shelf, record_kind, name, field), personal=True
                    )


def _write_conflict(database: Database, conflict_id: str, text: str) -> None:
    _setter(database, "conflicts", "value", conflict_id)(json.dumps(text, ensure_ascii=False))


def _lost_texts(database: Database) -> Iterator[Place]:
    if has(database, "conflicts"):
        query = "SELECT id, json_extract(value, '$') FROM conflicts WHERE value LIKE '\"%' AND json_valid(value)"
        for conflict_id, text in database.rows(query):
            yield Place(
                subjects.conflict(conflict_id),
                "value",
                text,
                partial(_write_conflict, database, conflict_id),
                personal=True,
            )


def _titles(database: Database) -> Iterator[Place]:
    for game_id, class_id, title in database.rows("SELECT id, class_id, title FROM games WHERE title != ''"):
        yield Place(
            subjects.game(game_id), "title", title, _setter(database, "games", "title", game_id), class_id=class_id
        )


def _rename_class(database: Database, class_id: int, name: str) -> None:
    taken = [other for (other,) in database.rows("SELECT name FROM classes WHERE id != ?", [class_id])]
    _setter(database, "classes", "name", class_id)(names.unused(name[: names.MAX_LENGTH], taken))


def _class_names(database: Database) -> Iterator[Place]:
    for class_id, uid, name in database.rows("SELECT id, uid, name FROM classes"):
        yield Place(subjects.a_class(uid), "name", name, partial(_rename_class, database, class_id), class_id=class_id)


def _places(
    database: Database, kinds: Iterable[RecordKind[Any]], worth_reading: Callable[[str, bytes], bool]
) -> Iterator[Place]:
    yield from _comments(database)
    for record_kind in kinds:
        if record_kind.by_child:
            yield from _notes(database, record_kind, worth_reading)
    yield from _lost_texts(database)
    yield from _titles(database)
    yield from _class_names(database)


def holding_a_name(database: Database, kinds: Iterable[RecordKind[Any]], traces: Traces) -> list[Place]:
    """Those that hold one of these names."""
    return [
        place for place in _places(database, kinds, lambda _, body: traces.may_be_in(body)) if traces.spans(place.text)
    ]


def of_subjects(database: Database, kinds: Iterable[RecordKind[Any]], wanted: Collection[str]) -> list[Place]:
    return [
        place for place in _places(database, kinds, lambda subject, _: subject in wanted) if place.subject in wanted
    ]
