"""A restore only adds, and adds nothing twice. A damaged record is left out and named."""

import hashlib
import tempfile
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from engine.activity import Attempt, Kept
from engine.errors import RefusalError
from engine.files import photos, source, voices
from engine.phonics.own import OwnWord
from engine.store import attempts, backup_format, backups, damage, names
from engine.store.backup_format import Archive, Class, Game, Loose, Medium
from engine.store.games import any_damage
from engine.store.learnt import EVERY_CLASS, LEARNT
from engine.store.store import Store
from engine.texts import Phrase, phrase

_DATABASE = b"SQLite format 3\0"


@dataclass
class Restored:
    children: int = 0
    games: int = 0
    items: int = 0
    left_out: list[Phrase] = field(default_factory=list)
    # The words that have another picture or recording here.
    kept: list[str] = field(default_factory=list)

    @property
    def sentence(self) -> Phrase:
        added = phrase("settings.restored", children=self.children, games=self.games, items=self.items)
        said = added if self.children or self.games or self.items else phrase("settings.nothing_new")
        return phrase("media.kept_here", said=said, words=self.kept[:40]) if self.kept else said


class _Restore:
    """Ids differ from one database to another, so each of the backup's is mapped to one of this store's."""

    def __init__(self, store: Store, archive: Archive) -> None:
        self._store, self._archive = store, archive
        self._classes: dict[int | None, int] = {}
        self._children: dict[int, int] = {}
        self.result = Restored()

    def _first(self, query: str, uid: str) -> int | None:
        return next((row[0] for row in self._store.database.rows(query, [uid])), None)

    def _known_child(self, uid: str) -> int | None:
        return self._first(
            "SELECT id FROM children WHERE uid = ?1 UNION SELECT child_id FROM aliases WHERE uid = ?1", uid
        )

    def a_class(self, saved: Class) -> None:
        write, classes = self._store.database.write, self._store.classes
        known = "SELECT id FROM classes WHERE uid = ?"
        if self._first(known, saved.uid) is None:
            name = names.unused(names.checked(saved.name), classes.all().values())
            write("INSERT INTO classes (uid, name) VALUES (?, ?)", [saved.uid, name])
        self._classes[saved.id] = class_id = self._first(known, saved.uid) or 0
        taken = set(classes.children(class_id).values())
        for child in saved.children:
            if self._known_child(child.uid) is None:
                taken.add(name := names.unused(names.checked(child.name), taken))
                write(
                    "INSERT INTO children (uid, class_id, name, place, step, comment, next_step)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    [child.uid, class_id, name, len(taken), child.step, child.comment, child.next_step],
                )
                self.result.children += 1
            self._children[child.id] = ours = self._known_child(child.uid) or 0
            for alias, uid in child.aliases:
                self._children[alias] = ours
                if self._known_child(uid) is None:
                    # No save here has its id, so it takes one that no child can have.
                    write(
                        "INSERT INTO aliases (id, uid, child_id)"
                        " SELECT min(coalesce(min(id), 0), ?) - 1, ?, ? FROM aliases",
                        [-(2**32), uid, ours],
                    )

    def _child(self, child: int) -> int:
        """A child who had been erased stays nameless, and is never taken for another."""
        return self._children.get(child, -(abs(child) % 2**31))

    def a_game(self, saved: Game) -> None:
        """A game that is here already stays, unless it is damaged. A later state of it comes in beside it."""
        games = self._store.games
        game_id, here = saved.id, games.find(saved.id)
        if here and not here.damaged and here.saved_at < saved.saved_at:
            game_id = hashlib.sha256(f"{saved.id}/{saved.saved_at}".encode()).hexdigest()[:16]
        if (twin := games.find(game_id)) and not twin.damaged:
            return
        try:
            activity = games.activity(saved.kind)
            game = games.read(activity, activity.format.decode(self._archive.read(backup_format.member(saved.id))))
            with any_damage():
                game = activity.renumbered(game, self._child)
                activity.summary(game)
        except RefusalError as refusal:
            if refusal.code == "newer_version":
                raise
            self.result.left_out.append(damage.game_name(saved.kind, saved.title, saved.saved_at))
            return
        firsts = [first for first, _ in saved.days]
        places = ((n, bisect_right(firsts, n)) for n in range(len(activity.attempts(game))))
        days = {n: saved.days[place - 1][1].isoformat() for n, place in places if place}
        if twin:
            games.leave_the_totals(game_id, game, saved.started_at)
            games.delete(game_id)
        games.add(game, self._classes.get(saved.class_id), saved.title, saved.started_at, game_id, days)
        self._store.database.write("UPDATE games SET saved_at = ? WHERE id = ?", [saved.saved_at, game_id])
        self.result.games += 1

    def loose(self, rows: tuple[Loose, ...]) -> None:
        with self._store.database.transaction() as connection:
            for game_id, n, day, child, *facts in rows:
                attempts.add(connection, game_id, [(n, day.isoformat(), Attempt._make([self._child(child), *facts]))])

    def _named(self, kept: Kept[Any], name: str, value: object) -> None:
        """Where a name is taken by something else, the backup's comes in as "name (2)"."""
        shelf = self._store.shelf(kept)
        alike = (other for other in shelf.names() if other.startswith(name[:50]))
        if not any(kept.renamed(value, other) == shelf.get(other) for other in alike):
            free = names.unused(names.checked(name), shelf.names())
            shelf.put(free, kept.renamed(value, free))
            self.result.items += 1

    def _learnt(self, words: tuple[OwnWord, ...], class_id: int | None) -> None:
        known = {word.word: word.sounds for word in self._store.learnt.get(str(class_id or EVERY_CLASS)) or ()}
        for word in words:
            self._store.learn(replace(word, sounds=known.get(word.word) or word.sounds), class_id)

    def a_shelf(self, kept: Kept[Any], saved: Mapping[str, object]) -> None:
        shelf = self._store.shelf(kept)
        owners = {str(old): new for old, new in self._classes.items()}
        for name, content in saved.items():
            try:
                value = shelf.parse(content)
            except ValueError:
                self.result.left_out.append(damage.item_name(kept.shelf, name))
                continue
            if kept.by_word:
                shelf.put(name, shelf.get(name) or value)
            elif kept.by_child:
                if name.isdecimal() and (child := self._children.get(int(name))):
                    shelf.put(
                        str(child), value if (ours := shelf.get(str(child))) is None else kept.joined(ours, value)
                    )
            elif not kept.by_class:
                self._named(kept, name, value)
            elif kept is LEARNT and (name in owners or name == EVERY_CLASS):
                self._learnt(value, owners.get(name))
            elif name == EVERY_CLASS:
                shelf.put(name, shelf.get(name) or value)
            elif name in owners and shelf.get(str(owners[name])) is None:
                shelf.put(str(owners[name]), kept.renumbered(value, owners[name], self._child))

    def media(self, saved: tuple[Medium, ...]) -> None:
        """A word keeps the picture or the recording that it has here."""
        media = self._store.media
        here = {"picture": media.codes("picture"), "voice": media.codes("voice")}
        for one in saved:
            if here[one.kind].get(one.word, one.code) != one.code:
                self.result.kept.append(one.word)
            elif one.word not in here[one.kind]:
                try:
                    clean = photos.as_stored if one.kind == "picture" else voices.cleaned
                    body = clean(self._archive.read(one.member))
                except RefusalError:
                    self.result.left_out.append(phrase(f"media.{one.kind}_of", word=one.word))
                    continue
                media.put(one.kind, [(one.word, body)])
                self.result.items += 1

    def settings(self, saved: Mapping[str, object]) -> None:
        shelf = self._store.settings
        for name, content in saved.items():
            if isinstance(content, dict) and shelf.get(name) is None:
                shelf.put(name, content)


def _restore(store: Store, data: bytes) -> Restored:
    archive = Archive(data)
    index, work = archive.index, _Restore(store, archive)
    with store.database.transaction():
        for saved_class in index.classes:
            work.a_class(saved_class)
        for game in index.games:
            work.a_game(game)
        work.loose(index.loose)
        for shelf, kept in store.kept.items():
            work.a_shelf(kept, index.items.get(shelf, {}))
        work.media(index.media)
        work.settings(index.items.get("settings", {}))
    return work.result


def restore_database(store: Store, data: bytes) -> Restored:
    """From a dated copy, which is left as it is. The work is done in the data folder, where children's names belong."""
    with tempfile.TemporaryDirectory(dir=store.database.path.parent) as folder:
        source.write_bytes(path := Path(folder) / "copy.sqlite3", data)
        try:
            backup = backups.back_up(Store(path, store.games.activities.values(), "light"))
        except RefusalError as refusal:
            if refusal.code in ("store_damaged", "store_foreign"):
                raise RefusalError("file_damaged") from refusal
            raise
    restored = _restore(store, backup.data)
    restored.left_out += backup.left_out
    return restored


def restore(store: Store, file: source.Source) -> Restored:
    """From a backup, or a copy of a database."""
    data = source.read_bytes(file, backup_format.MAX_MEGABYTES)
    return restore_database(store, data) if data.startswith(_DATABASE) else _restore(store, data)
