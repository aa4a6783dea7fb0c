"""Everything in one file, and back. A restore only adds, and adds nothing twice."""

import hashlib
import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from engine.errors import RefusalError
from engine.files import documents, source
from engine.notmyturn.rules.scenario import Scenario
from engine.phonics.own import OwnWord
from engine.phonics.sets import PhonemeSet
from engine.store import games, names, plans
from engine.store.preferences import Display
from engine.store.shelves import Shelf
from engine.store.store import EVERY_CLASS, Store
from engine.texts import Phrase, phrase
from engine.tictacboum import game as tictacboum
from engine.tictacboum.actions import Ballot
from engine.tictacboum.settings import Settings

T = TypeVar("T")
MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 50, 500
_MAX_MEMBER = 20 * source.MEGABYTE
_INDEX = "backup.json"
Number = Annotated[int, Field(ge=0, lt=2**53)]
Words = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class _Named:
    id: Number
    uid: str
    name: str


@dataclass(frozen=True)
class _Class(_Named):
    children: tuple[_Named, ...]


@dataclass(frozen=True)
class _Game:
    id: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    kind: Literal["not-my-turn", "tic-tac-boum"]
    class_id: Number | None
    title: str
    started_at: Annotated[float, Field(ge=86_400, le=2**33)]
    saved_at: Annotated[float, Field(ge=86_400, le=2**33)]


@dataclass(frozen=True)
class _Index:
    """The password and the open rooms are left out: they belong to one machine."""

    classes: tuple[_Class, ...]
    games: tuple[_Game, ...]
    sets: dict[str, PhonemeSet]
    scenarios: dict[str, Scenario]
    word_lists: Words
    themes: Words
    learnt: dict[str, tuple[OwnWord, ...]]
    progression: dict[str, Annotated[int, Field(ge=1, le=5)]]
    display: Display
    plan: plans.Plan | None


def back_up(store: Store) -> bytes:
    file, rows = io.BytesIO(), store.database.rows
    with store.database.transaction() as connection, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        pupils = "SELECT id, uid, name FROM children WHERE class_id = ? ORDER BY place, id"
        index = _Index(
            tuple(
                _Class(class_id, uid, name, tuple(_Named(*child) for child in rows(pupils, [class_id])))
                for class_id, uid, name in rows("SELECT id, uid, name FROM classes")
            ),
            tuple(_Game(*row) for row in rows("SELECT id, kind, class_id, title, started_at, saved_at FROM games")),
            store.sets.all(),
            store.scenarios.all(),
            store.word_lists.all(),
            store.themes.all(),
            store.learnt.all(),
            store.settings.get("progression") or {},
            store.display(),
            plans.last_plan(store),
        )
        archive.writestr(_INDEX, documents.Format("backup").dump(index))
        for game_id, document in connection.execute("SELECT id, document FROM games"):
            archive.writestr(f"games/{game_id}.json", document)
    return file.getvalue()


class _Archive:
    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"PK"):
            raise RefusalError("wrong_document", kind=phrase("document.backup"))
        try:
            self._zip = source.open_archive(data, MAX_UNPACKED_MEGABYTES)
        except RefusalError:
            raise
        except Exception as error:
            raise RefusalError("file_damaged") from error
        if _INDEX not in self._zip.namelist():
            raise RefusalError("wrong_document", kind=phrase("document.backup"))

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(name) as member:
                data = member.read(_MAX_MEMBER + 1)
        except Exception as error:
            # zipfile and its decompressors raise a dozen unrelated types on a damaged file.
            raise RefusalError("file_damaged") from error
        if len(data) > _MAX_MEMBER:
            raise RefusalError("unpacked_too_big", limit=_MAX_MEMBER // source.MEGABYTE)
        return data


class _Restore:
    """Ids differ from one database to another, so each of the backup's is mapped to one of this store's."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._classes: dict[int | None, int] = {}
        self._children: dict[int, int] = {}
        self.added = {"children": 0, "games": 0, "items": 0}

    def _known(self, table: str, uid: str) -> int | None:
        return next((row[0] for row in self._store.database.rows(f"SELECT id FROM {table} WHERE uid = ?", [uid])), None)

    def a_class(self, saved: _Class) -> None:
        rows, classes = self._store.database.rows, self._store.classes
        if self._known("classes", saved.uid) is None:
            name = names.unused(names.checked(saved.name), classes.all().values())
            rows("INSERT INTO classes (uid, name) VALUES (?, ?)", [saved.uid, name])
        self._classes[saved.id] = class_id = self._known("classes", saved.uid) or 0
        taken = set(classes.children(class_id).values())
        for child in saved.children:
            if self._known("children", child.uid) is None:
                taken.add(name := names.unused(names.checked(child.name), taken))
                rows(
                    "INSERT INTO children (uid, class_id, name, place) VALUES (?, ?, ?, ?)",
                    [child.uid, class_id, name, len(taken)],
                )
                self.added["children"] += 1
            self._children[child.id] = self._known("children", child.uid) or 0

    def _child(self, child: int) -> int:
        """A child who had been erased stays nameless, and is never taken for another."""
        return self._children.get(child, -(abs(child) % 2**31))

    def _settings(self, settings: Settings) -> Settings:
        return replace(settings, extra_time=tuple(map(self._child, settings.extra_time)))

    def _with_our_ids(self, game: tictacboum.Game) -> tictacboum.Game:
        sides = tuple(tuple(map(self._child, side)) for side in game.setup.sides)
        setup = replace(game.setup, sides=sides, settings=self._settings(game.settings))
        actions = [
            replace(one, child=self._child(one.child)) if isinstance(one, Ballot) else one for one in game.actions
        ]
        return tictacboum.Game.replay(setup, actions)

    def a_game(self, saved: _Game, document: bytes) -> None:
        """A game that is here already stays. If the backup has a later state of it, that comes in beside it."""
        game_id, here = saved.id, self._store.games.find(saved.id)
        if here and here.saved_at < saved.saved_at:
            game_id = hashlib.sha256(f"{saved.id}/{saved.saved_at}".encode()).hexdigest()[:16]
        if self._store.games.find(game_id):
            return
        game = games.parse(saved.kind, document)
        game = self._with_our_ids(game) if isinstance(game, tictacboum.Game) else game
        self._store.games.add(game, self._classes.get(saved.class_id), saved.title, saved.started_at, game_id)
        self._store.database.rows("UPDATE games SET saved_at = ? WHERE id = ?", [saved.saved_at, game_id])
        self.added["games"] += 1

    def a_shelf(self, shelf: Shelf[T], saved: Mapping[str, T]) -> None:
        """Where a name is taken by something else, the backup's comes in as "name (2)"."""
        here = shelf.all()
        for name, value in saved.items():
            if not any(other.startswith(name[:50]) and _renamed(value, other) == here[other] for other in here):
                free = names.unused(names.checked(name), here)
                here[free] = _renamed(value, free)
                shelf.put(free, here[free])
                self.added["items"] += 1

    def settings(self, index: _Index) -> None:
        store = self._store
        owners: dict[str, int | None] = {EVERY_CLASS: None} | {str(old): new for old, new in self._classes.items()}
        for owner in owners.keys() & index.learnt.keys():
            known = {word.word: word.sounds for word in store.learnt.get(str(owners[owner] or EVERY_CLASS)) or ()}
            for word in index.learnt[owner]:
                store.learn(replace(word, sounds=known.get(word.word) or word.sounds), owners[owner])
        missing: dict[str, Any] = {"progression": index.progression, "display": documents.plain(index.display)}
        if (plan := index.plan) and plan.class_id in self._classes:
            ours = {
                "class_id": self._classes[plan.class_id],
                "absent": [],
                "first": self._children.get(plan.first or 0),
            }
            missing[tictacboum.KIND] = documents.plain(replace(plan, settings=self._settings(plan.settings))) | ours
        for name in missing.keys() - set(store.settings.names()):
            store.settings.put(name, missing[name])


def _renamed(value: Any, name: str) -> Any:
    if isinstance(value, Scenario):
        return value.model_copy(update={"name": Phrase(name, name)})
    return replace(value, name=name) if isinstance(value, PhonemeSet) else value


def restore(store: Store, file: source.Source) -> dict[str, int]:
    """All of it or nothing. Gives how many children, games and other items were added."""
    archive = _Archive(source.read_bytes(file, MAX_MEGABYTES))
    index, work = documents.Format("backup").load(_Index, archive.read(_INDEX)), _Restore(store)
    with store.database.transaction():
        for saved_class in index.classes:
            work.a_class(saved_class)
        for game in index.games:
            work.a_game(game, archive.read(f"games/{game.id}.json"))
        work.a_shelf(store.sets, index.sets)
        work.a_shelf(store.scenarios, index.scenarios)
        work.a_shelf(store.word_lists, index.word_lists)
        work.a_shelf(store.themes, index.themes)
        work.settings(index)
    return work.added
