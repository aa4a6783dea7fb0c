"""Merging games and their attempts, so that no attempt is lost and none counts twice."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from engine.errors import RefusalError
from engine.store import attempts, subjects
from engine.store.attempts import Row
from engine.store.changes import CREATED
from engine.store.exchange import entries, people, totals
from engine.store.exchange.entries import GameEntry
from engine.store.exchange.merger import SAVE, Merger
from engine.store.exchange.report import Line
from engine.store.exchange.versions import Version
from engine.store.games import Saved, any_damage, shared_start
from engine.store.store import Store
from engine.texts import phrase


def _identity(row: Row) -> int:
    """A negative number for an attempt, the same on both computers. It is stored under it if its save loses a merge."""
    if row.n < 0:
        return row.n
    attempt = row.attempt
    facts = (
        row.n,
        row.day,
        attempt.skill,
        attempt.sound,
        attempt.position,
        attempt.item,
        attempt.result,
        round(attempt.seconds, 3),
    )
    return -1 - int(subjects.digest(repr(facts))[:12], 16)


def _not_in(winner: list[Row], loser: list[Row], are_dated: bool) -> list[Row]:
    """The loser's attempts that the winner lacks. Earlier releases changed the day or the word of some afterwards."""

    def roughly(row: Row) -> tuple[object, ...]:
        return row.n, row.attempt.child, row.attempt.sound, row.attempt.result, round(row.attempt.seconds, 3)

    known = set(map(_identity, winner))
    roughly_known = set() if are_dated else set(map(roughly, winner))
    lacking = (row for row in loser if _identity(row) not in known and roughly(row) not in roughly_known)
    return [row._replace(n=_identity(row)) for row in lacking]


def _how_far(saved: Saved, rows: list[Row]) -> tuple[int, int, float]:
    return max((row.n + 1 for row in rows if row.n >= 0), default=0), saved.step, saved.saved_at


def _save_version(store: Store, saved: Saved) -> Version:
    return Version.of(saved.saved_at, store.changes.stamps(subjects.game(saved.id)).get(SAVE))


def _replace_attempts(store: Store, game_id: str, rows: Iterable[Row]) -> None:
    with store.database.transaction() as connection:
        connection.execute("DELETE FROM attempts WHERE game_id = ?", [game_id])
        attempts.add(connection, game_id, rows)


def _fingerprint(store: Store, saved: Saved) -> object:
    """What two states of one game share, on any computer. None if it is damaged."""
    try:
        activity, game, _, _ = store.games.load(saved.id)
    except RefusalError:
        return None
    seats: dict[int, int] = {}
    anonymous = activity.renumbered(game, lambda child: seats.setdefault(child, len(seats) + 1))
    # Games started at the same instant are told apart by their children or, if they have none, by their titles.
    uids = {child_id: uid for uid, child_id in people.ids_by_uid(store).items()}
    players = sorted(uids.get(store.games.stands_for(child), "") for child in store.games.seated(game))
    return repr(activity.setup(anonymous)), tuple(players) or saved.title


def _twins(stores: tuple[Store, Store]) -> Iterable[list[tuple[Store, Saved]]]:
    """Earlier releases restored a later state of a game beside the first, under another id."""
    by_start = defaultdict(list)
    for store in stores:
        for saved in store.games.all():
            by_start[saved.kind, saved.started_at].append((store, saved))
    for started_together in by_start.values():
        if len({saved.id for _, saved in started_together}) == 1:
            continue
        by_game = defaultdict(list)
        for store, saved in started_together:
            is_from_this_release = CREATED in store.changes.stamps(subjects.game(saved.id))
            if not is_from_this_release and (fingerprint := _fingerprint(store, saved)):
                by_game[fingerprint].append((store, saved))
        yield from (states for states in by_game.values() if len({saved.id for _, saved in states}) > 1)


def _fold(store: Store, states: list[Saved], game_id: str) -> None:
    """Leaves the state that went furthest, under that id, with the attempts that only the others had."""
    rows = {saved.id: attempts.of_game(store.database, saved.id) for saved in states}
    furthest = max(states, key=lambda saved: _how_far(saved, rows[saved.id]))
    merged_rows = rows[furthest.id]
    game = store.games.load(furthest.id).game
    stamps = store.changes.stamps(subjects.game(furthest.id))
    for saved in states:
        merged_rows = merged_rows + _not_in(merged_rows, rows[saved.id], are_dated=False)
        store.games.remove(saved.id)
        store.changes.forget(subjects.game(saved.id))
    title = furthest.title or max(saved.title for saved in states)
    store.games.insert(game_id, game, furthest.class_id, title, furthest.started_at)
    store.database.write("UPDATE games SET saved_at = ? WHERE id = ?", [furthest.saved_at, game_id])
    _replace_attempts(store, game_id, merged_rows)
    for name, stamp in stamps.items():
        store.changes.put(subjects.game(game_id), name, stamp)


class Games:
    """Made once the children are merged."""

    def __init__(self, merger: Merger) -> None:
        self._merger = merger
        self._ours = merger.ours
        self._theirs = merger.theirs
        our_ids = people.ids_by_uid(self._ours)
        self._ids = {
            their_id: our_ids[uid] for uid, their_id in people.ids_by_uid(self._theirs).items() if uid in our_ids
        }
        self._children_here = {child for (child,) in self._ours.database.rows("SELECT id FROM children")}
        self._children_there = {
            self._our_id(child) for (child,) in self._theirs.database.rows("SELECT id FROM children")
        }
        self._brought_back = {our_ids[uid] for uid in our_ids if subjects.child(uid) in merger.wanted_back}

    def _our_id(self, theirs: int) -> int | None:
        return self._ours.games.stands_for(self._ids[theirs]) if theirs in self._ids else None

    def _their_rows(self, game_id: str) -> list[Row]:
        """With our ids."""
        rows = attempts.of_game(self._theirs.database, game_id)
        children = {child: self._our_id(child) for child in {row.attempt.child for row in rows}}
        return [
            row._replace(attempt=row.attempt._replace(child=child))
            for row in rows
            if (child := children[row.attempt.child]) is not None and child in self._children_here
        ]

    def _their_game(self, saved: Saved, our_seats: list[int]) -> Any:
        """With our ids. A child erased there by an earlier release is known by their seat, or stays nameless."""
        games = self._theirs.games
        activity = games.activity(saved.kind)
        game = games.read(activity, games.document(saved.id, activity))
        by_seat = dict(zip(games.seated(game), our_seats, strict=False))
        with any_damage():
            game = activity.renumbered(game, lambda child: self._ids.get(child) or by_seat.get(child, -abs(child)))
            activity.summary(game)
        return game

    def _class_of(self, saved: Saved) -> int | None:
        return self._ours.classes.id_of(self._theirs.classes.uid_of(saved.class_id) or "")

    def _add(self, entry: GameEntry, saved: Saved) -> None:
        game = self._their_game(saved, [])
        games = self._ours.games
        is_replacing = entry.inside(self._ours).read() is not None
        self._merger.journal.before_changing(entry.label, entry.inside(self._ours).rows())
        # The attempts of a game that was damaged here may go further than this save.
        ours = attempts.of_game(self._ours.database, saved.id)
        theirs = self._their_rows(saved.id)
        games.remove(saved.id)
        games.insert(saved.id, game, self._class_of(saved), saved.title, saved.started_at)
        self._ours.database.write("UPDATE games SET saved_at = ? WHERE id = ?", [saved.saved_at, saved.id])
        _replace_attempts(self._ours, saved.id, theirs + _not_in(theirs, ours, are_dated=False))
        self._merger.taken.add((entry.subject, "title"))
        owners = [
            self._ours.classes.child_uid(child)
            for child in map(games.stands_for, games.seated(game))
            if child in self._children_here
        ]
        belongs_to_a_new_patient = (
            saved.kind not in games.public and subjects.child("".join(owners)) in self._merger.added
        )
        self._merger.note_added(entry, is_listed=is_replacing or not belongs_to_a_new_patient)

    def _take(self, theirs: Saved, our_game: Any) -> Any:
        game = self._their_game(theirs, self._ours.games.seated(our_game))
        self._ours.games.write(theirs.id, game)
        self._ours.database.write("UPDATE games SET saved_at = ? WHERE id = ?", [theirs.saved_at, theirs.id])
        return game

    def _are_apart(self, our_game: Any, ours: Saved, theirs: Saved) -> bool:
        """Whether they differ before the turn that the shorter has reached."""
        activity = self._ours.games.activity(ours.kind)
        games = self._ours.games
        their_game = self._their_game(theirs, games.seated(our_game))
        return shared_start(activity.actions(our_game), activity.actions(their_game)) < min(ours.step, theirs.step)

    def _update(self, entry: GameEntry, ours: Saved, theirs: Saved) -> None:
        merger = self._merger
        here = entry.inside(self._ours)
        our_version = _save_version(self._ours, ours)
        their_version = _save_version(self._theirs, theirs)
        has_a_child_back = bool(self._brought_back) and not self._brought_back.isdisjoint(
            map(self._our_id, self._theirs.games.names(theirs.id))
        )
        is_the_same = our_version == their_version
        if (is_the_same or our_version.follows(their_version)) and not has_a_child_back:
            return
        our_rows = attempts.of_game(self._ours.database, ours.id)
        their_rows = self._their_rows(theirs.id)
        went_on_apart = not (is_the_same or our_version.follows(their_version) or their_version.follows(our_version))
        if went_on_apart:
            all_their_rows = attempts.of_game(self._theirs.database, theirs.id)
            theirs_wins = _how_far(theirs, all_their_rows) > _how_far(ours, our_rows)
        else:
            theirs_wins = not our_version.follows(their_version)
        winner, loser = (their_rows, our_rows) if theirs_wins else (our_rows, their_rows)
        # The winner has no attempts of a child who was erased on its side.
        known_to_the_winner = self._children_there if theirs_wins else self._children_here - self._brought_back
        numbers = {row.n for row in winner}
        rows = winner + [row for row in loser if row.attempt.child not in known_to_the_winner and row.n not in numbers]
        apart = _not_in(rows, loser, bool(our_version.stamp.at and their_version.stamp.at)) if went_on_apart else []

        our_game = self._ours.games.load(ours.id).game
        is_a_conflict = went_on_apart and (
            (any(row.n >= 0 for row in loser) and bool(apart)) or self._are_apart(our_game, ours, theirs)
        )
        merger.journal.before_changing(here.label, here.rows())
        if theirs_wins:
            self._take(theirs, our_game)
        _replace_attempts(self._ours, ours.id, rows + apart)
        self._ours.changes.put(entry.subject, SAVE, our_version.stamp.joined(their_version.stamp))
        if is_a_conflict:
            merger.report.lines.append(Line("conflict", here.label, phrase("restore.played_apart"), here.is_private))
        elif (theirs_wins and theirs.saved_at != ours.saved_at) or sorted(rows + apart) != our_rows:
            detail = phrase("restore.child_back" if has_a_child_back else "restore.went_further")
            merger.report.lines.append(Line("replaced", here.label, detail, here.is_private))

    def _merge_a_save(self, entry: GameEntry, theirs: Saved) -> None:
        ours = self._ours.games.find(theirs.id)
        if ours is None and self._merger.stays_deleted(entry):
            self._merger.offer_back(entry)
        elif ours is None or ours.damaged:
            self._add(entry, theirs)
        else:
            try:
                self._update(entry, ours, theirs)
            except RefusalError as refusal:
                if refusal.code != "game_damaged":
                    raise
                self._add(entry, theirs)
            self._merger.update(entry)
            if ours.class_id is None and (class_id := self._class_of(theirs)):
                self._ours.database.write("UPDATE games SET class_id = ? WHERE id = ?", [class_id, ours.id])

    def _merge_attempts_alone(self, entry: GameEntry) -> None:
        """A fluency reading, the sample class's results, or those of a game that is damaged there."""
        here = entry.inside(self._ours)
        theirs = self._their_rows(entry.id)
        ours = attempts.of_game(self._ours.database, entry.id)
        saved = self._ours.games.find(entry.id)
        if any(row.attempt.skill == "fluency" for row in ours):
            return
        if saved:
            new = _not_in(ours, theirs, are_dated=False)
        else:
            our_numbers = {row.n for row in ours}
            new = [row for row in theirs if row.n not in our_numbers]
        if not new:
            return
        if here.read() is None and self._merger.stays_deleted(entry):
            self._merger.offer_back(entry)
            return
        self._merger.journal.before_changing(entry.label, here.rows())
        _replace_attempts(self._ours, entry.id, ours + new)
        child = self._ours.classes.child_uid(new[0].attempt.child)
        self._merger.note_added(entry, is_listed=subjects.child(child) not in self._merger.added)

    def _fold_twins(self) -> None:
        for states in list(_twins((self._ours, self._theirs))):
            game_id = min(saved.id for _, saved in states)
            for store in (self._theirs, self._ours):
                its_states = [saved for where, saved in states if where is store]
                if not its_states or [saved.id for saved in its_states] == [game_id]:
                    continue
                entry = GameEntry(store, its_states[0].id)
                if store is self._ours:
                    ids = sorted({game_id, *(saved.id for saved in its_states)})
                    self._merger.journal.before_changing(
                        entry.label, [rows for twin_id in ids for rows in GameEntry(store, twin_id).rows()]
                    )
                is_news_to_the_user = store is self._ours or all(where is store for where, _ in states)
                if len(its_states) > 1 and is_news_to_the_user:
                    detail = phrase("restore.twins", n=len(its_states))
                    self._merger.report.lines.append(Line("merged", entry.label, detail, entry.is_private))
                _fold(store, its_states, game_id)

    def merge(self) -> None:
        self._fold_twins()
        weekly_totals = totals.Totals(self._merger, self._their_rows)
        for entry in entries.games(self._theirs):
            saved = self._theirs.games.find(entry.id)
            if totals.is_one(entry.id):
                continue
            if saved is None:
                self._merge_attempts_alone(entry)
                continue
            try:
                self._merge_a_save(entry, saved)
            except RefusalError as refusal:
                if refusal.code in ("newer_version", "store_failed"):
                    raise
                self._merger.report.left_out.append(entry.label)
                self._merge_attempts_alone(entry)
        weekly_totals.merge()
