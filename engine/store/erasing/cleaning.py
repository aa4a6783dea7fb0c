"""Erasing children from one database, of any released format, which it keeps.

Saves refer to children by id, but a name may also have been played as a word, or typed anywhere. Only a name that can
be nobody and nothing else is blanked. What is in doubt, or was written about another child, is left for the user.
"""

import json
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_json

from engine.errors import RefusalError
from engine.record_kinds import RecordKind
from engine.store import names, subjects
from engine.store.caseload import PATIENT_OF
from engine.store.database import Database
from engine.store.erasing import places
from engine.store.erasing.traces import Names, Traces, our_own_texts
from engine.store.games import any_damage
from engine.store.shelves import Shelf
from engine.store.store import Store


@dataclass(frozen=True)
class Leaving:
    """Children by their uids, those of merged records included, and perhaps their class."""

    uids: frozenset[str]
    names: Names
    class_uid: str = ""


def _ids(database: Database, uids: Collection[str]) -> dict[int, str]:
    """Of their records and of their aliases, each with its uid."""
    rows = database.rows("SELECT id, uid FROM children")
    aliases = database.rows("SELECT id, uid, child_id FROM aliases") if places.has(database, "aliases") else []
    children = {child: uid for child, uid in rows if uid in uids}
    return children | {alias: uid for alias, uid, child in aliases if uid in uids or child in children}


def known_names(database: Database, uids: Collection[str]) -> set[str]:
    """Every name that these children have had."""
    ids = _ids(database, uids)
    query = "SELECT id, name FROM children"
    if places.has(database, "former_names"):
        query += " UNION ALL SELECT child_id, name FROM former_names"
    return {name for child, name in database.rows(query) if child in ids}


def _blanked_json(content: Any, traces: Traces) -> Any:
    if isinstance(content, dict):
        return {key: _blanked_json(value, traces) for key, value in content.items()}
    if isinstance(content, list):
        return [_blanked_json(value, traces) for value in content]
    return traces.blank(content) if isinstance(content, str) else content


def _blanked_bytes(damaged: bytes, traces: Traces) -> bytes:
    return traces.blank(damaged.decode(errors="replace")).encode()


class Cleaning:
    """`model` is the open store, which knows the activities and the shelves. Only its changes are dated."""

    def __init__(self, database: Database, model: Store, leaving: Leaving) -> None:
        self._database = database
        self._model = model
        self._leaving = leaving
        self._certain = leaving.names.certain
        self._is_main_database = database is model.database
        self._ids = _ids(database, leaving.uids)
        classes = database.rows("SELECT id, class_id FROM children")
        self._their_classes = {str(class_id) for child, class_id in classes if child in self._ids}
        self._patient_ids = set(self._ids)
        if not self._has("erased"):
            # These formats kept a patient who is a pupil in the pupil's record.
            pupils = [uid.removeprefix(PATIENT_OF) for uid in leaving.uids]
            self._patient_ids.update(_ids(database, pupils))

    def _has(self, table: str, column: str = "") -> bool:
        return places.has(self._database, table, column)

    def _names_in(self, class_id: object) -> Traces:
        return self._leaving.names.in_their_class if str(class_id) in self._their_classes else self._certain

    def _forget(self, subject: str) -> None:
        if self._has("changes"):
            self._database.write(
                "DELETE FROM mentions WHERE subject IN (SELECT 'conflict/' || id FROM conflicts WHERE subject = ?)",
                [subject],
            )
            for table in ("changes", "conflicts", "mentions"):
                self._database.write(f"DELETE FROM {table} WHERE subject = ?", [subject])

    def _shelf(self, record_kind: RecordKind[Any]) -> Shelf[Any]:
        return (
            self._model.shelf(record_kind)
            if self._is_main_database
            else Shelf(self._database, record_kind.shelf, record_kind.model)
        )

    def _delete_item(self, record_kind: RecordKind[Any], name: object, key: str) -> None:
        self._database.write("DELETE FROM items WHERE shelf = ? AND name = ?", [record_kind.shelf, str(name)])
        self._forget(subjects.item(record_kind, key))

    def _delete_their_own_games(self) -> None:
        if not self._has("players"):
            return
        games = self._model.games
        played = "SELECT id, kind FROM games JOIN players ON id = game_id WHERE child_id = ?"
        for child in self._patient_ids:
            for game_id, kind in self._database.rows(played, [child]):
                if kind in games.activities.keys() - games.public:
                    for table, column in (("attempts", "game_id"), ("receipts", "subject"), ("games", "id")):
                        self._database.write(f"DELETE FROM {table} WHERE {column} = ?", [game_id])
                    self._forget(subjects.game(game_id))

    def _delete_their_records(self) -> None:
        write = self._database.write
        is_remembered = self._has("erased")
        for record_kind in self._model.record_kinds.values():
            for child in self._patient_ids if record_kind.by_child else ():
                self._delete_item(record_kind, child, self._ids.get(child, ""))
        for child, uid in self._ids.items():
            if is_remembered:
                ((last_change,),) = self._database.rows(
                    "SELECT max(at) FROM changes WHERE subject = ?", [subjects.child(uid)]
                )
                write(
                    "REPLACE INTO erased (id, uid, at) VALUES (?, ?, ?)",
                    [child, uid, max(time.time(), last_change or 0)],
                )
            self._forget(subjects.child(uid))
            write("DELETE FROM children WHERE id = ?", [child])

    def _delete_their_class(self) -> None:
        """In an older copy, it may hold a child who has since moved to another class. It then stays."""
        uid = self._leaving.class_uid
        empty = "NOT EXISTS (SELECT 1 FROM children WHERE class_id = classes.id)"
        for (class_id,) in self._database.rows(f"SELECT id FROM classes WHERE uid = ? AND {empty}", [uid]):
            for record_kind in self._model.record_kinds.values():
                if record_kind.by_class:
                    self._delete_item(record_kind, class_id, uid)
            self._database.write("DELETE FROM classes WHERE id = ?", [class_id])
            self._forget(subjects.a_class(uid))
            if self._has("deletions"):
                self._database.write(
                    "REPLACE INTO deletions (subject, at) VALUES (?, ?)", [subjects.a_class(uid), time.time()]
                )

    def _rewrite_save(self, game_id: str, head: bytes, actions: Iterable[bytes]) -> None:
        self._database.write("UPDATE games SET document = ?, revision = revision + 1 WHERE id = ?", [head, game_id])
        for number, action in enumerate(actions):
            self._database.write("UPDATE actions SET body = ? WHERE game_id = ? AND n = ?", [action, game_id, number])

    def _from_a_save(self, game_id: str, kind: str, head: bytes, actions: list[bytes], traces: Traces) -> None:
        activity = self._model.games.activities.get(kind)
        try:
            if activity is None:
                raise RefusalError("file_damaged")
            with any_damage():
                content = activity.format.decode(head)
                if actions:
                    content = content | {"actions": list(map(json.loads, actions))}
                cleaned = activity.forget(content, traces)
        except RefusalError:
            blanked = [_blanked_bytes(piece, traces) for piece in (head, *actions)]
            self._rewrite_save(game_id, blanked[0], blanked[1:])
            return
        if cleaned != content:
            apart = cleaned.pop("actions") if actions else []
            self._rewrite_save(game_id, to_json(cleaned), map(to_json, apart))

    def _from_games(self) -> None:
        rows = self._database.rows
        has_actions = self._has("actions")
        for game_id, kind, class_id in rows("SELECT id, kind, class_id FROM games"):
            ((head,),) = rows("SELECT CAST(document AS BLOB) FROM games WHERE id = ?", [game_id])
            query = "SELECT CAST(body AS BLOB) FROM actions WHERE game_id = ? ORDER BY n"
            actions = [body for (body,) in rows(query, [game_id])] if has_actions else []
            traces = self._names_in(class_id)
            if traces.may_be_in(b" ".join([head, *actions])):
                self._from_a_save(game_id, kind, head, actions, traces)
        for (about,) in rows("SELECT DISTINCT about FROM games") if self._has("games", "about") else ():
            if (blanked := self._certain.blank(about)) != about:
                self._database.write("UPDATE games SET about = ? WHERE about = ?", [blanked, about])

    def _from_attempts(self) -> None:
        if not self._has("attempts"):
            return
        # An automatic copy may be of an earlier format, which kept no answers.
        stored = {name for (name,) in self._database.rows("SELECT name FROM pragma_table_info('attempts')")}
        columns = [column for column in ("item", "detail", "answer") if column in stored]
        equalities = [f"{column} = ?" for column in columns]
        for texts in self._database.rows(f"SELECT DISTINCT {', '.join(columns)} FROM attempts"):
            if texts[0] in our_own_texts() or not any(map(self._leaving.names.in_their_class.spans, texts)):
                continue
            for (class_id,) in self._database.rows("SELECT id FROM classes"):
                self._database.write(
                    f"UPDATE attempts SET {', '.join(equalities)} WHERE {' AND '.join(equalities)}"
                    " AND child_id IN (SELECT id FROM children WHERE class_id = ?)",
                    [*map(self._names_in(class_id).blank, texts), *texts, class_id],
                )

    def _from_a_body(self, shelf: str, name: str, body: bytes) -> None:
        """Of an item that no model describes: a draft, a setting, or one that is damaged."""
        try:
            blanked = json.dumps(_blanked_json(json.loads(body), self._certain), ensure_ascii=False)
        except (ValueError, RecursionError):
            blanked = self._certain.blank(body.decode(errors="replace"))
        self._database.write("UPDATE items SET body = ? WHERE shelf = ? AND name = ?", [blanked, shelf, name])

    def _from_an_item_name(self, record_kind: RecordKind[Any], name: str) -> None:
        """In the main database, a name that only may be theirs is flagged too, since the user decides on each."""
        shelf = self._shelf(record_kind)
        if record_kind.by_word and self._certain.spans(name.title()):
            shelf.delete(name)
        elif record_kind.is_named and self._is_main_database and self._leaving.names.possible.spans(name):
            self._database.write("UPDATE items SET flagged = 1 WHERE shelf = ? AND name = ?", [record_kind.shelf, name])
        elif record_kind.is_named and self._certain.spans(name):
            value = shelf.get(name)
            free = names.unused(self._certain.blank(name), shelf.names())
            shelf.delete(name)
            if value is not None:
                shelf.put(free, record_kind.renamed(value, free))

    def _from_a_shelf(self, record_kind: RecordKind[Any]) -> None:
        shelf = self._shelf(record_kind)
        for name in shelf.names():
            traces = self._names_in(name) if record_kind.by_class else self._certain
            if traces.may_be_in(body := shelf.stored(name)):
                value = shelf.get(name)
                if value is None or record_kind.shelf == "settings":
                    self._from_a_body(record_kind.shelf, name, body)
                elif (cleaned := record_kind.forgetting(value, traces)) != value:
                    shelf.put(name, record_kind.renamed(cleaned, name))
            self._from_an_item_name(record_kind, name)

    def _from_drafts(self) -> None:
        for name, body in self._database.rows("SELECT name, CAST(body AS BLOB) FROM items WHERE shelf = 'drafts'"):
            if self._certain.may_be_in(name.encode() + b" " + body):
                self._from_a_body("drafts", name, body)
                rename = "UPDATE OR REPLACE items SET name = ? WHERE shelf = 'drafts' AND name = ?"
                self._database.write(rename, [self._certain.blank(name), name])

    def _from_media(self) -> None:
        for kind, word in self._database.rows("SELECT kind, word FROM media") if self._has("media") else ():
            if self._certain.spans(word):
                self._database.write("DELETE FROM media WHERE kind = ? AND word = ?", [kind, word])
                self._forget(subjects.medium(kind, word))

    def _from_lost_lists(self) -> None:
        """Values that lost a conflict. Those that are texts are left to `_from_titles`, like any other note."""
        query = "SELECT id, value FROM conflicts WHERE value NOT LIKE '\"%' AND json_valid(value)"
        for conflict_id, value in self._database.rows(query) if self._has("conflicts") else ():
            blanked = json.dumps(_blanked_json(json.loads(value), self._certain), ensure_ascii=False)
            self._database.write("UPDATE conflicts SET value = ? WHERE id = ?", [blanked, conflict_id])

    def _from_names_of_fields(self) -> None:
        """A word that users taught the judge names its own field."""
        for table in ("changes", "conflicts") if self._has("changes") else ():
            for (field,) in self._database.rows(f"SELECT DISTINCT field FROM {table}"):
                if self._leaving.names.in_their_class.spans(field.partition("/")[2] or field):
                    self._database.write(f"DELETE FROM {table} WHERE field = ?", [field])

    def _from_titles(self) -> list[places.Place]:
        """Gives the places that may still name them."""
        possible = self._leaving.names.possible
        remaining = []
        for place in places.holding_a_name(self._database, self._model.record_kinds.values(), possible):
            text = place.text if place.personal else self._names_in(place.class_id).blank(place.text)
            if text != place.text:
                place.write(text)
                if self._is_main_database:
                    self._model.changes.record(place.subject, {place.field: place.text}, {place.field: text})
            if possible.spans(text):
                remaining.append(replace(place, text=text))
        return remaining

    def run(self) -> list[places.Place]:
        """All or nothing. Gives the places that may still name them."""
        with self._database.transaction():
            self._delete_their_own_games()
            self._delete_their_records()
            self._delete_their_class()
            self._from_games()
            self._from_attempts()
            for record_kind in self._model.record_kinds.values():
                self._from_a_shelf(record_kind)
            self._from_drafts()
            self._from_media()
            self._from_lost_lists()
            self._from_names_of_fields()
            return self._from_titles()
