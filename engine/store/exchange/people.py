"""Merging classes and children: who is who on the two computers."""

import time
from collections import defaultdict
from collections.abc import Iterable

from engine.errors import RefusalError
from engine.store import names, records
from engine.store.changes import CREATED
from engine.store.classes import CASELOAD, Notes
from engine.store.erasing.cleaning import Cleaning, Leaving, known_names
from engine.store.erasing.everywhere import uids_of
from engine.store.erasing.traces import Names
from engine.store.exchange import entries
from engine.store.exchange.entries import PROVISIONAL, ChildEntry, ClassEntry, Entry, ItemEntry
from engine.store.exchange.merger import Merger
from engine.store.exchange.report import Line, Offer
from engine.store.exchange.undoing import NAMELESS, Rows
from engine.store.exchange.versions import Version
from engine.store.store import Store
from engine.texts import phrase

_EVERY_RECORD = (
    "SELECT uid, id FROM children UNION ALL SELECT uid, id FROM aliases UNION ALL SELECT uid, id FROM erased"
)


def ids_by_uid(store: Store) -> dict[str, int]:
    """Of every record that a save may name: a child's, one that was merged, or one that was erased."""
    return dict(store.database.rows(_EVERY_RECORD))


def erased_at(store: Store) -> dict[str, float]:
    return dict(store.database.rows("SELECT uid, at FROM erased"))


def _merged_into(store: Store) -> dict[str, str]:
    return dict(
        store.database.rows("SELECT aliases.uid, children.uid FROM aliases JOIN children ON children.id = child_id")
    )


def _unused_id(store: Store) -> int:
    """No child will ever be given it."""
    with store.database.transaction() as connection:
        if not connection.execute("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'children'").rowcount:
            connection.execute("INSERT INTO sqlite_sequence (name, seq) VALUES ('children', 1)")
        return int(connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'children'").fetchone()[0])


def group_by_class(children: Iterable[ChildEntry], deleted_classes: Iterable[ClassEntry]) -> list[Offer]:
    """A class that was deleted is offered once, with its children."""
    members: dict[ClassEntry, list[str]] = {entry: [] for entry in deleted_classes}
    offers = []
    for child in children:
        if child.owner in members:
            members[child.owner].append(child.subject)
        else:
            offers.append(Offer((child.subject,), child.label, is_of_children=True, private=child.is_private))
    for entry, theirs in members.items():
        offers.append(
            Offer(
                (entry.subject, *theirs),
                phrase("restore.with_pupils", what=entry.label, n=len(theirs)),
                is_of_children=True,
            )
        )
    return offers


def _records_of(child: ChildEntry) -> list[Entry]:
    return [
        child,
        *(
            ItemEntry(child.store, record_kind, child.uid)
            for record_kind in child.store.record_kinds.values()
            if record_kind.by_child
        ),
    ]


def _repeat_a_merge(gone: ChildEntry, staying: ChildEntry, source: Store) -> None:
    """`source` has merged them. What it had seen of the record that goes is already in the one that stays."""
    store = gone.store
    for entry in _records_of(gone):
        fields = entry.read()
        ours = store.changes.stamps(entry.subject)
        theirs = source.changes.stamps(entry.subject)
        if fields is None:
            continue
        joined = Notes._fields if entry is gone else fields
        seen = [
            name
            for name in joined
            if name in theirs and theirs[name].has_seen(Version.of(fields.get(name), ours.get(name)).stamp)
        ]
        entry.write({name: value for name, value in fields.items() if name not in seen}, store)
    records.merge(store, staying.id or 0, gone.id or 0)


def _give_another_uid(child: ChildEntry, uid: str) -> None:
    """Its old uid becomes an alias."""
    store = child.store
    child_id = child.id
    old_subjects = [entry.subject for entry in _records_of(child)]
    store.database.write("DELETE FROM erased WHERE uid = ?", [uid])
    if not store.database.write(
        "UPDATE aliases SET uid = ? WHERE uid = ? AND child_id = ?", [child.uid, uid, child_id]
    ):
        store.database.write(
            "INSERT INTO aliases (id, uid, child_id) VALUES (?, ?, ?)", [_unused_id(store), child.uid, child_id]
        )
    store.database.write("UPDATE children SET uid = ? WHERE id = ?", [uid, child_id])
    for old, entry in zip(old_subjects, _records_of(ChildEntry(store, uid)), strict=True):
        for table in ("changes", "conflicts"):
            store.database.write(f"UPDATE OR REPLACE {table} SET subject = ? WHERE subject = ?", [entry.subject, old])


class People:
    def __init__(self, merger: Merger) -> None:
        self._merger = merger
        self._ours = merger.ours
        self._theirs = merger.theirs
        # Of the children who stay erased.
        self.erased_names: Names | None = None

    def _our_seat_of(self, child: ChildEntry) -> int | None:
        """The id that a child of theirs has in a game that both computers hold."""
        for saved in self._theirs.games.of_child(child.id or 0):
            if not self._ours.games.find(saved.id):
                continue
            try:
                ours, theirs = (
                    store.games.seated(store.games.load(saved.id).game) for store in (self._ours, self._theirs)
                )
            except RefusalError:
                continue
            return dict(zip(theirs, ours, strict=False)).get(child.id or 0)
        return None

    def _recognise_earlier_erasures(self) -> None:
        """Earlier releases kept no note of an erased child, but a game on both computers has their empty seat."""
        known = ids_by_uid(self._ours)
        for child in entries.children(self._theirs):
            seat = None if child.uid in known else self._our_seat_of(child)
            if seat is not None and (seat < 0 or seat not in known.values()):
                row = [seat if seat > 0 else _unused_id(self._ours), child.uid, time.time()]
                self._ours.database.write("INSERT OR IGNORE INTO erased (id, uid, at) VALUES (?, ?, ?)", row)

    def _follow_our_merges(self) -> None:
        """In the backup's own store, so that each child then has the same uid on both sides."""
        for alias, uid in _merged_into(self._ours).items():
            gone = ChildEntry(self._theirs, alias)
            if gone.id is None:
                continue
            staying = ChildEntry(self._theirs, _merged_into(self._theirs).get(uid, uid))
            if staying.id not in (None, gone.id):
                _repeat_a_merge(gone, staying, self._ours)
                gone = staying
            if gone.uid != uid:
                _give_another_uid(gone, uid)

    def _hold_back_the_erased(self) -> None:
        """They are erased from the backup's own store too, so that their names come in with nothing else."""
        erased = erased_at(self._ours)
        merger = self._merger
        theirs = entries.children(self._theirs)
        held_back = [child for child in theirs if child.uid in erased and child.subject not in merger.wanted_back]
        needed = {child.owner.uid for child in theirs if child not in held_back and child.inside(self._ours).id is None}
        deleted = [
            entry for entry in entries.classes(self._theirs) if entry.uid not in needed and merger.stays_deleted(entry)
        ]
        merger.report.deleted_here += group_by_class(held_back, deleted)
        if held_back:
            held_ids = {child.id or 0 for child in held_back}
            uids = uids_of(self._theirs, held_ids)
            staying = [name for (name,) in self._ours.database.rows("SELECT name FROM children")]
            staying += [
                name
                for child_id, name in self._theirs.database.rows("SELECT id, name FROM children")
                if child_id not in held_ids
            ]
            self.erased_names = Names.of(known_names(self._theirs.database, uids), staying)
            Cleaning(self._theirs.database, self._ours, Leaving(uids, self.erased_names)).run()

    def _merge_classes_and_children(self) -> None:
        merger = self._merger
        theirs = entries.children(self._theirs)
        with_children = {child.owner.uid for child in theirs}
        for entry in entries.classes(self._theirs):
            if entry.inside(self._ours).read() is not None:
                merger.update(entry)
            elif entry.uid in with_children or not merger.stays_deleted(entry):
                merger.add(entry, is_listed=entry.uid != CASELOAD)
        for child in theirs:
            if child.inside(self._ours).id is None:
                merger.add(child)
            else:
                merger.update(child)

    def _follow_their_merges(self) -> None:
        merger = self._merger
        database = self._ours.database
        for alias, uid in _merged_into(self._theirs).items():
            staying = ChildEntry(self._ours, uid)
            gone = ChildEntry(self._ours, alias)
            alias_rows = [Rows("aliases", {"uid": alias}), Rows("erased", {"uid": alias})]
            if gone.id is not None and gone.is_private == staying.is_private:
                moved = [Rows(table, {"child_id": gone.id}) for table in ("attempts", "aliases", "former_names")]
                rows = [rows for child in (gone, staying) for entry in _records_of(child) for rows in entry.rows()]
                merger.journal.before_changing(staying.label, [*rows, *alias_rows, *moved])
                merger.report.lines.append(
                    Line("merged", gone.label, phrase("restore.same_child", other=staying.label), staying.is_private)
                )
                _repeat_a_merge(gone, staying, self._theirs)
            elif gone.id is None and not database.rows("SELECT 1 FROM aliases WHERE uid = ?", [alias]):
                merger.journal.before_changing(staying.label, alias_rows)
                former = [erased_id for (erased_id,) in database.rows("SELECT id FROM erased WHERE uid = ?", [alias])]
                row = [former[0] if former else _unused_id(self._ours), alias, staying.id]
                database.write("DELETE FROM erased WHERE uid = ?", [alias])
                database.write("INSERT INTO aliases (id, uid, child_id) VALUES (?, ?, ?)", row)

    def _learn_their_past(self) -> None:
        """The names that children had there, and those erased there who were never known here."""
        query = (
            "SELECT uid, former_names.name FROM former_names JOIN children ON id = child_id"
            " UNION SELECT uid, name FROM children"
        )
        for uid, name in self._theirs.database.rows(query):
            child = ChildEntry(self._ours, uid)
            if (fields := child.read()) and fields["name"] != name:
                self._ours.classes.remember_name(child.id or 0, name)
        known = ids_by_uid(self._ours)
        for uid, at in erased_at(self._theirs).items():
            if uid not in known:
                self._merger.journal.before_changing(NAMELESS, [Rows("erased", {"uid": uid})])
                self._ours.database.write(
                    "INSERT INTO erased (id, uid, at) VALUES (?, ?, ?)", [_unused_id(self._ours), uid, at]
                )

    def _number_namesakes(self, group: list[ClassEntry] | list[ChildEntry]) -> None:
        """The one that has had the name longest keeps it, so that both computers decide alike."""

        def seniority(entry: ClassEntry | ChildEntry) -> tuple[float, str]:
            stamp = self._ours.changes.stamps(entry.subject).get("name")
            return stamp.at if stamp else 0, entry.uid

        bearers = defaultdict(list)
        for entry in group:
            name = (entry.read() or {}).get("name", "")
            bearers[name if isinstance(entry, ClassEntry) else name.casefold()].append(entry)
        taken = {(entry.read() or {}).get("name", "") for entry in group}
        for namesakes in bearers.values():
            for entry in sorted(namesakes, key=seniority)[1:] if len(namesakes) > 1 else ():
                before = entry.read() or {}
                label = entry.label
                name = names.unused(before["name"], taken)
                taken.add(name)
                self._merger.journal.before_changing(label, entry.rows())
                entry.write(before | {"name": name}, self._ours)
                self._ours.changes.record(entry.subject, before, before | {"name": name})
                self._merger.report.lines.append(
                    Line("replaced", label, phrase("restore.numbered", name=name), entry.is_private)
                )

    def _settle_names(self) -> None:
        classes = entries.classes(self._ours)
        self._number_namesakes(classes)
        for (uid,) in self._ours.database.rows("SELECT uid FROM classes WHERE instr(name, ?)", [PROVISIONAL]):
            entry = ClassEntry(self._ours, uid)
            entry.write(entry.read() or {}, self._ours)
        changed = {subject for subject, field in self._merger.taken if field in ("name", "class")}
        members = defaultdict(list)
        for child in entries.children(self._ours):
            members[child.owner.uid].append(child)
        for group in members.values():
            if any(child.subject in changed for child in group):
                self._number_namesakes(group)

    def merge(self) -> None:
        self._follow_our_merges()
        self._recognise_earlier_erasures()
        self._hold_back_the_erased()
        self._merge_classes_and_children()
        self._follow_their_merges()
        self._learn_their_past()
        self._settle_names()


def erased_there(ours: Store, theirs: Store) -> list[Offer]:
    """Unless they were brought back here since."""
    erased = erased_at(theirs)
    deleted = theirs.changes.deletions()

    def made_at(entry: Entry) -> float:
        stamp = ours.changes.stamps(entry.subject).get(CREATED)
        return stamp.at if stamp else 0

    children = [
        child for child in entries.children(ours) if child.uid in erased and erased[child.uid] >= made_at(child)
    ]
    still_used = {child.owner.uid for child in entries.children(ours) if child not in children} if deleted else set()
    classes = [
        entry
        for entry in entries.classes(ours)
        if entry.subject in deleted and entry.uid not in still_used and deleted[entry.subject] >= made_at(entry)
    ]
    return group_by_class(children, classes)
