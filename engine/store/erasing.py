"""Erasing children. Saves refer to them by id, but a name may also have been played as a word, or typed anywhere."""

from collections.abc import Collection
from functools import cache
from typing import Any, get_args

from engine.activity import Kept
from engine.errors import RefusalError
from engine.phonics import spelling
from engine.store import names, traces
from engine.store.games import any_damage
from engine.store.media import Kind
from engine.store.store import Store
from engine.store.traces import Traces

_PLAYERS = """
SELECT game_id, coalesce(aliases.child_id, players.child_id)
FROM players LEFT JOIN aliases ON aliases.id = players.child_id
"""


class _Erasure:
    """A name is blanked where it can only be this child's.

    In the child's own class and games, that is unless a classmate has it too. Elsewhere, it is unless any other child
    has it or it is a word; in what belongs to no class, such a word is still the name when it has a capital.
    """

    def __init__(self, store: Store, leaving: Collection[int], known_as: Collection[str]) -> None:
        self._store, self._leaving = store, set(leaving)
        rows = store.database.rows("SELECT id, class_id, name FROM children")
        self._classes = {class_id for child, class_id, _ in rows if child in leaving}
        self._staying = {child: (class_id, name) for child, class_id, name in rows if child not in leaving}
        self._forms = traces.forms([*known_as, *(name for child, _, name in rows if child in leaving)])
        unshared = self._not_borne_by(frozenset(self._staying))
        self._elsewhere = Traces(frozenset(form for form in unshared if not traces.is_a_word(form)))
        self._shared = Traces(self._elsewhere.names, unshared)
        self._among = cache(lambda children: Traces(self._not_borne_by(children)))

    def _not_borne_by(self, children: frozenset[int]) -> frozenset[str]:
        theirs = traces.keys(self._staying[child][1] for child in children if child in self._staying)
        return frozenset(form for form in self._forms if (spelling.key(form) or form) not in theirs)

    def _traces(self, class_id: int | None, players: Collection[int] = ()) -> Traces:
        if class_id in self._classes or self._leaving.intersection(players):
            classmates = (child for child, (theirs, _) in self._staying.items() if theirs == class_id)
            return self._among(frozenset((*classmates, *players)))
        return self._shared if class_id is None else self._elsewhere

    def _from_a_save(self, game_id: str, kind: str, erased: Traces) -> None:
        games, database = self._store.games, self._store.database
        head, actions = games.pieces(game_id)
        if not erased.may_be_in(b" ".join([head, *actions])):
            return
        try:
            activity = games.activity(kind)
            with any_damage():
                content = activity.format.upgraded(games.document(game_id, activity))
                cleaned = activity.forget(content, erased)
            if cleaned != content:
                games.rewrite(game_id, activity, cleaned["setup"], cleaned["actions"])
        except RefusalError as refusal:
            if refusal.code == "store_failed":
                raise
            whole = _blanked(b"\n".join([head, *actions]), erased)
            database.write("UPDATE games SET document = ?, condition = 'damaged' WHERE id = ?", [whole, game_id])
            database.write("DELETE FROM actions WHERE game_id = ?", [game_id])

    def from_games(self) -> None:
        database = self._store.database
        players: dict[str, list[int]] = {}
        for game_id, child in database.rows(_PLAYERS):
            players.setdefault(game_id, []).append(child)
        where, games = {}, self._store.games
        for game_id, kind, class_id, *texts in database.rows("SELECT id, kind, class_id, title, about FROM games"):
            if kind in games.activities.keys() - games.public and self._leaving.intersection(players.get(game_id, ())):
                games.delete(game_id)
                continue
            where[game_id] = erased = self._traces(class_id, players.get(game_id, ()))
            if (blanked := [erased.blank(text) for text in texts]) != texts:
                database.write("UPDATE games SET title = ?, about = ? WHERE id = ?", [*blanked, game_id])
            self._from_a_save(game_id, kind, erased)
        query = "SELECT DISTINCT game_id, class_id, item, detail FROM attempts JOIN children ON id = child_id"
        for game_id, class_id, *texts in database.rows(f"{query} WHERE item != ''"):
            erased = where.get(game_id) or self._traces(class_id)
            if (blanked := [erased.blank(text) for text in texts]) != texts:
                change = "UPDATE attempts SET item = ?, detail = ? WHERE game_id = ? AND item = ?"
                database.write(change, [*blanked, game_id, texts[0]])

    def from_notes(self) -> None:
        classes = self._store.classes
        for child, (class_id, _) in self._staying.items():
            erased, notes = self._traces(class_id), classes.notes(child)
            if notes.comment or notes.next_step:
                classes.note(child, comment=erased.blank(notes.comment), next_step=erased.blank(notes.next_step))

    def from_a_shelf(self, kept: Kept[Any], renaming: bool) -> None:
        shelf, database = self._store.shelf(kept), self._store.database
        for name in shelf.names():
            owner = int(name) if name.isdecimal() else 0
            if kept.by_child and owner not in self._staying:
                shelf.delete(name)
                continue
            erased = self._traces(
                self._staying[owner][0] if kept.by_child else owner if kept.by_class and owner else None
            )
            where = "WHERE shelf = ? AND name = ?"
            ((body, flagged),) = database.rows(
                f"SELECT CAST(body AS BLOB), flagged FROM items {where}", [kept.shelf, name]
            )
            value = shelf.get(name)
            if value is None:
                database.write(f"UPDATE items SET body = ? {where}", [_blanked(body, erased), kept.shelf, name])
            elif (cleaned := kept.forgetting(value, erased)) != value:
                shelf.put(name, value := cleaned if kept.by_class else kept.renamed(cleaned, name))
            if kept.by_word:
                if erased.blank(name.title()) != name.title():
                    shelf.delete(name)
                continue
            # The user decides on these, so a namesake is no reason to leave one out.
            if kept.by_class or kept.by_child or not (flagged or Traces(frozenset(self._forms)).blank(name) != name):
                continue
            if not renaming:
                database.write(f"UPDATE items SET flagged = 1 {where}", [kept.shelf, name])
            elif (blanked := erased.blank(name)) != name:
                shelf.delete(name)
                if value is not None:
                    shelf.put(free := names.unused(blanked, shelf.names()), kept.renamed(value, free))

    def from_media(self) -> None:
        media = self._store.media
        for kind in get_args(Kind):
            media.delete(kind, [word for word in media.codes(kind) if self._shared.blank(word) != word])

    def from_drafts(self) -> None:
        drafts = self._store.drafts
        for name in drafts.names():
            draft = drafts.get(name)
            drafts.delete(name)
            if draft is not None:
                drafts.put(self._shared.blank(name), _everywhere(draft, self._shared))

    def from_class_names(self) -> None:
        classes = self._store.classes
        for class_id, name in classes.all().items():
            if (blanked := self._traces(class_id).blank(name)) != name:
                classes.rename(class_id, names.unused(blanked[: names.MAX_LENGTH], classes.all().values()))


def _everywhere(content: Any, erased: Traces) -> Any:
    if isinstance(content, dict):
        return {key: _everywhere(value, erased) for key, value in content.items()}
    if isinstance(content, list):
        return [_everywhere(value, erased) for value in content]
    return erased.blank(content) if isinstance(content, str) else content


def _blanked(damaged: bytes, erased: Traces) -> bytes:
    return erased.blank(damaged.decode(errors="replace")).encode()


def erase(
    store: Store, children: Collection[str], class_uid: str = "", known_as: Collection[str] = (), renaming: bool = False
) -> None:
    """Children by their uids, and perhaps a class. `known_as` gives other names that they have had.

    What users named after them is flagged for a decision, or else, with `renaming`, blanked too.
    """
    database = store.database
    with database.transaction() as connection:
        query = "SELECT uid, id FROM children UNION ALL SELECT uid, child_id FROM aliases"
        leaving = {child for uid, child in database.rows(query) if uid in children}
        erasure = _Erasure(store, leaving, known_as)
        erasure.from_games()
        for kept in store.kept.values():
            erasure.from_a_shelf(kept, renaming)
        erasure.from_media()
        erasure.from_drafts()
        erasure.from_notes()
        erasure.from_class_names()
        connection.executemany("DELETE FROM children WHERE id = ?", [[child] for child in leaving])
        for (class_id,) in database.rows("SELECT id FROM classes WHERE uid = ?", [class_uid]):
            # In an older copy, it may hold a child who has since moved to another class.
            if not store.classes.children(class_id):
                connection.execute("DELETE FROM classes WHERE id = ?", [class_id])
                for kept in store.kept.values():
                    if kept.by_class:
                        store.shelf(kept).delete(str(class_id))
    database.scrub()
