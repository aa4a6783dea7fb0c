"""Each kind of record as fields that mean the same on every computer, and how to write them back."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.files import photos, voices
from engine.record_kinds import Fields, RecordKind, worded
from engine.store import damage, subjects
from engine.store.changes import filled
from engine.store.classes import CASELOAD, Notes
from engine.store.exchange.undoing import Rows, about
from engine.store.media import Kind
from engine.store.shelves import EVERY_CLASS
from engine.store.store import Store
from engine.texts import Phrase, catalogue, phrase

# Follows the name of a class while another still has that name, until the restore numbers one of them.
PROVISIONAL = "\n"


def field_name(field: str) -> Phrase | str:
    """ "note/2026-01-05" is the note of that day."""
    name, _, which = field.partition("/")
    if name == "note":
        which = "/".join(reversed(which.split("-")))
    return phrase(f"field.{name}", which=which) if f"field.{name}" in catalogue() else field


@dataclass(frozen=True)
class Entry(ABC):
    """One record of one store. It need not exist there."""

    store: Store

    def inside(self, store: Store) -> Self:
        return replace(self, store=store)

    @property
    @abstractmethod
    def subject(self) -> str: ...

    @property
    @abstractmethod
    def label(self) -> Phrase: ...

    @abstractmethod
    def read(self) -> Fields | None:
        """None if it does not exist."""

    @abstractmethod
    def write(self, fields: Fields, source: Store) -> None:
        """Undated. `source` is the store that the changed fields come from."""

    @abstractmethod
    def rows(self) -> list[Rows]:
        """All that writing or deleting it may change."""

    @property
    def owner(self) -> "Entry | None":
        """The class or the child that it cannot be without."""
        return None

    @property
    def is_private(self) -> bool:
        return self.owner is not None and self.owner.is_private

    def worded(self, field: str, value: Any) -> Phrase | str | None:
        """None for a value that is not worth showing, or keeping when it loses a conflict."""
        return worded(field, value)

    def delete(self) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class ClassEntry(Entry):
    uid: str

    @property
    def subject(self) -> str:
        return subjects.a_class(self.uid)

    @property
    def label(self) -> Phrase:
        if self.uid == CASELOAD:
            return phrase("restore.caseload")
        return phrase("restore.a_class", name=(self.read() or {}).get("name", ""))

    @property
    def is_private(self) -> bool:
        return self.uid == CASELOAD

    def read(self) -> Fields | None:
        rows = self.store.database.rows("SELECT name FROM classes WHERE uid = ?", [self.uid])
        return filled({"name": rows[0][0].partition(PROVISIONAL)[0]}) if rows else None

    def write(self, fields: Fields, source: Store) -> None:
        name = fields.get("name", "")
        database = self.store.database
        if database.rows("SELECT 1 FROM classes WHERE name = ? AND uid != ?", [name, self.uid]):
            name += PROVISIONAL + self.uid
        if not database.write("UPDATE classes SET name = ? WHERE uid = ?", [name, self.uid]):
            database.write("INSERT INTO classes (name, uid) VALUES (?, ?)", [name, self.uid])

    def rows(self) -> list[Rows]:
        return [Rows("classes", {"uid": self.uid}), *about(self.subject)]


@dataclass(frozen=True)
class ChildEntry(Entry):
    uid: str

    @property
    def id(self) -> int | None:
        return next(
            (row[0] for row in self.store.database.rows("SELECT id FROM children WHERE uid = ?", [self.uid])), None
        )

    @property
    def subject(self) -> str:
        return subjects.child(self.uid)

    @property
    def owner(self) -> ClassEntry:
        return ClassEntry(self.store, (self.read() or {}).get("class", ""))

    @property
    def label(self) -> Phrase:
        name = (self.read() or {}).get("name", "")
        if self.is_private:
            return phrase("restore.a_patient", name=name)
        return phrase("restore.a_pupil", name=name, title=(self.owner.read() or {}).get("name", ""))

    def read(self) -> Fields | None:
        return self.store.classes.child_fields(self.uid)

    def worded(self, field: str, value: Any) -> Phrase | str | None:
        if field == "step" and f"step.{value}" in catalogue():
            return phrase(f"step.{value}")
        return None if field in ("place", "class") else worded(field, value)

    def write(self, fields: Fields, source: Store) -> None:
        database = self.store.database
        before = self.read()
        notes = [fields.get(name, "") for name in Notes._fields]
        values = [self.store.classes.id_of(fields["class"]), fields["name"], fields["place"], *notes, self.uid]
        columns = "class_id, name, place, step, comment, next_step"
        if before is not None:
            database.write(f"UPDATE children SET ({columns}) = (?, ?, ?, ?, ?, ?) WHERE uid = ?", values)
            if before["name"] != fields["name"]:
                self.store.classes.remember_name(self.id or 0, before["name"])
            return
        # A child who comes back takes the id by which saves still name them.
        former_id = "(SELECT id FROM erased WHERE uid = ?7 AND id > 0)"
        database.write(f"INSERT INTO children ({columns}, uid, id) VALUES (?, ?, ?, ?, ?, ?, ?, {former_id})", values)
        database.write("DELETE FROM erased WHERE uid = ?", [self.uid])

    def rows(self) -> list[Rows]:
        return [Rows("children", {"uid": self.uid}), Rows("erased", {"uid": self.uid}), *about(self.subject)]


@dataclass(frozen=True)
class ItemEntry(Entry):
    """`key` is the uid of its child or its class, or else its name."""

    record_kind: RecordKind[Any]
    key: str

    @property
    def _name(self) -> str:
        return self.store.shelf(self.record_kind).name_of(self.key) or ""

    @property
    def subject(self) -> str:
        return subjects.item(self.record_kind, self.key)

    @property
    def owner(self) -> Entry | None:
        if self.record_kind.by_child:
            return ChildEntry(self.store, self.key)
        return ClassEntry(self.store, self.key) if self.record_kind.by_class and self.key != EVERY_CLASS else None

    @property
    def label(self) -> Phrase:
        if self.record_kind.by_child and self.owner:
            return self.owner.label
        if self.record_kind.by_class:
            whose = self.owner.label if self.owner else phrase("words.every_class")
            return phrase("restore.of_a_class", whose=whose, kind=phrase(f"shelf.{self.record_kind.shelf}"))
        setting = f"restore.setting_{self.key}"
        is_a_setting = self.record_kind.shelf == "settings" and setting in catalogue()
        return phrase(setting) if is_a_setting else damage.item_name(self.record_kind.shelf, self.key)

    def read(self) -> Fields | None:
        return self.store.shelf(self.record_kind).fields(self._name)

    def worded(self, field: str, value: Any) -> Phrase | str | None:
        return self.record_kind.worded(field, value) if self.record_kind.worded else None

    def write(self, fields: Fields, source: Store) -> None:
        self.store.shelf(self.record_kind).put_fields(self._name, fields)

    def delete(self) -> None:
        self.store.shelf(self.record_kind).delete(self._name)

    def rows(self) -> list[Rows]:
        return [Rows("items", {"shelf": self.record_kind.shelf, "name": self._name}), *about(self.subject)]


@dataclass(frozen=True)
class MediaEntry(Entry):
    kind: Kind
    word: str

    @property
    def subject(self) -> str:
        return subjects.medium(self.kind, self.word)

    @property
    def label(self) -> Phrase:
        return phrase(f"media.{self.kind}_of", word=self.word)

    def read(self) -> Fields | None:
        return self.store.media.fields(self.kind, self.word)

    def worded(self, field: str, value: Any) -> None:
        return None

    def write(self, fields: Fields, source: Store) -> None:
        clean = photos.as_stored if self.kind == "picture" else voices.cleaned
        self.store.media.put_undated(self.kind, self.word, clean(source.media.body(fields[self.kind])))

    def delete(self) -> None:
        self.store.media.delete(self.kind, [self.word])

    def rows(self) -> list[Rows]:
        return [Rows("media", {"kind": self.kind, "word": self.word}), *about(self.subject)]


@dataclass(frozen=True)
class GameEntry(Entry):
    """Its one field is its title: games.py merges its save. A fluency reading is a game with attempts and no save."""

    id: str

    @property
    def subject(self) -> str:
        return subjects.game(self.id)

    def _first_attempt(self) -> tuple[ChildEntry, str, str] | None:
        query = "SELECT uid, skill, day FROM attempts JOIN children ON id = child_id WHERE game_id = ? LIMIT 1"
        rows = self.store.database.rows(query, [self.id])
        return next(((ChildEntry(self.store, uid), skill, day) for uid, skill, day in rows), None)

    @property
    def is_private(self) -> bool:
        if self.store.games.find(self.id):
            return self.store.games.is_private(self.id)
        first = self._first_attempt()
        return first is not None and first[0].is_private

    @property
    def label(self) -> Phrase:
        saved = self.store.games.find(self.id)
        if saved and self.is_private:
            day = f"{datetime.date.fromtimestamp(saved.started_at):%d/%m/%Y}"
            names = list(self.store.games.names(self.id).values())
            return phrase("restore.a_patient_s_game", kind=phrase(f"saved.{saved.kind}"), day=day, names=names)
        if saved:
            return damage.game_name(saved.kind, saved.title, saved.saved_at)
        if first := self._first_attempt():
            child, skill, day = first
            day = f"{datetime.date.fromisoformat(day):%d/%m/%Y}"
            return phrase("restore.results", skill=phrase(f"skill.{skill}"), day=day, child=child.label)
        return Phrase("", "")

    def read(self) -> Fields | None:
        if saved := self.store.games.find(self.id):
            return filled({"title": saved.title})
        return {} if self._first_attempt() else None

    def write(self, fields: Fields, source: Store) -> None:
        self.store.database.write("UPDATE games SET title = ? WHERE id = ?", [fields.get("title", ""), self.id])

    def delete(self) -> None:
        self.store.games.delete(self.id)

    def rows(self) -> list[Rows]:
        parts = [Rows(table, {"game_id": self.id}) for table in ("actions", "players", "attempts")]
        return [Rows("games", {"id": self.id}), *parts, *about(self.subject)]


def classes(store: Store) -> list[ClassEntry]:
    return [ClassEntry(store, uid) for (uid,) in store.database.rows("SELECT uid FROM classes ORDER BY id")]


def children(store: Store) -> list[ChildEntry]:
    return [ChildEntry(store, uid) for (uid,) in store.database.rows("SELECT uid FROM children ORDER BY id")]


def items(store: Store) -> Iterator[ItemEntry]:
    for shelf in store.shelves():
        for name in shelf.names():
            if (key := shelf.key_of(name)) is not None:
                yield ItemEntry(store, shelf.record_kind, key)


def media(store: Store) -> list[MediaEntry]:
    return [MediaEntry(store, kind, word) for kind, word in store.database.rows("SELECT kind, word FROM media")]


def games(store: Store) -> list[GameEntry]:
    return [
        GameEntry(store, game_id)
        for (game_id,) in store.database.rows("SELECT id FROM games UNION SELECT game_id FROM attempts")
    ]


def by_subject(store: Store, wanted: Collection[str]) -> dict[str, Entry]:
    """Those of them that are here."""
    if not wanted:
        return {}
    game_ids = [subject.partition("/")[2] for subject in wanted if subject.startswith(subjects.game(""))]
    their_games = [entry for game_id in game_ids if (entry := GameEntry(store, game_id)).read() is not None]
    every: list[Entry] = [*classes(store), *children(store), *items(store), *media(store), *their_games]
    return {entry.subject: entry for entry in every if entry.subject in wanted}
