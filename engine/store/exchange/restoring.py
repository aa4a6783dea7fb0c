"""Restoring a backup: the same merge is run for the preview, where it is then taken back, and for good."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager

from engine.files import source
from engine.store import subjects
from engine.store.copies import Copies
from engine.store.erasing import everywhere, mentions, places
from engine.store.exchange import entries, people, undoing, unpacking
from engine.store.exchange.entries import ChildEntry, ClassEntry
from engine.store.exchange.games import Games
from engine.store.exchange.merger import Merger
from engine.store.exchange.report import Line, LockOutcome, Offer, Report
from engine.store.exchange.undoing import Journal, Rows
from engine.store.exchange.unpacking import Unpacked
from engine.store.store import Store


@contextmanager
def _taken_back(store: Store) -> Iterator[None]:
    with store.database.transaction() as connection:
        connection.execute("SAVEPOINT trial")
        yield
        connection.execute("ROLLBACK TO trial")


def _merge_conflicts(merger: Merger) -> None:
    """Those that the other computer found, or dealt with."""
    database = merger.ours.database
    known = dict(database.rows("SELECT id, value FROM conflicts"))
    theirs = merger.theirs.database.rows(
        "SELECT id, subject, field, value FROM conflicts WHERE value IS NULL OR json_valid(value)"
    )
    news = []
    for conflict_id, subject, field, value in theirs:
        was_dismissed_there = value is None and known.get(conflict_id) is not None
        if conflict_id not in known or was_dismissed_there:
            news.append((conflict_id, subject, field, value))
    here = entries.by_subject(merger.ours, {subject for _, subject, _, _ in news})
    for conflict_id, subject, field, value in news:
        if entry := here.get(subject):
            merger.journal.before_changing(entry.label, [Rows("conflicts", {"id": conflict_id})])
            database.write(
                "REPLACE INTO conflicts (id, subject, field, value) VALUES (?, ?, ?, ?)",
                [conflict_id, subject, field, value],
            )
            if value is not None:
                merger.taken.add((subjects.conflict(conflict_id), "value"))
                merger.list_conflict(entry, field, (entry.read() or {}).get(field), json.loads(value))


def _merge_deletions(merger: Merger, repeated: Collection[str]) -> None:
    ours = merger.ours
    deleted = merger.theirs.changes.deletions()
    known = merger.ours.changes.deletions()
    news = {subject: at for subject, at in deleted.items() if at > known.get(subject, 0)}
    here = entries.by_subject(ours, news)
    for subject, at in news.items():
        entry = here.get(subject)
        if entry is None:
            # So that an older backup does not bring it in later.
            merger.journal.before_changing(undoing.NAMELESS, undoing.about(subject))
            ours.changes.record_deletion(subject, at)
        elif isinstance(entry, ClassEntry) or at < ours.changes.last_change(subject):
            continue
        elif subject in repeated:
            merger.journal.before_changing(entry.label, entry.rows())
            merger.report.lines.append(Line("deleted", entry.label, private=entry.is_private))
            entry.delete()
            ours.changes.record_deletion(subject, at)
        else:
            merger.report.deleted_there.append(Offer((subject,), entry.label, private=entry.is_private))


def _merge_the_lock(ours: Store, theirs: Store) -> LockOutcome:
    """A restore never opens a lock, and undoing it leaves the lock too."""
    if ours.lock.is_set:
        return "kept_differs" if theirs.lock.is_set and theirs.lock.stored() != ours.lock.stored() else "kept"
    if not theirs.lock.is_set:
        return "none" if theirs.classes.patients() else ""
    if ours.lock.removed_at() > theirs.lock.set_at():
        return "removed_here"
    ours.lock.adopt(theirs.lock)
    return "adopted"


def _merge(
    ours: Store, backup: Unpacked, journal: Journal, repeated: Collection[str], wanted_back: Collection[str]
) -> Report:
    theirs = backup.store
    merger = Merger(ours, theirs, journal, wanted_back, Report(left_out=list(backup.left_out)))
    with _taken_back(theirs):
        everyone = people.People(merger)
        everyone.merge()
        for entry in (*entries.items(theirs), *entries.media(theirs)):
            merger.merge(entry)
        Games(merger).merge()
        _merge_conflicts(merger)
        merger.report.deleted_there += people.erased_there(ours, theirs)
        _merge_deletions(merger, repeated)
        merger.report.lock = _merge_the_lock(ours, theirs)
    if names := everyone.erased_names:
        found = places.holding_a_name(ours.database, ours.record_kinds.values(), names.possible)
        came_in = [place for place in found if place.personal and (place.subject, place.field) in merger.taken]
        mentions.note(ours.database, came_in, names.possible)
    return merger.report


def preview(store: Store, backup: Unpacked) -> Report:
    """What `apply` would do if it were asked for nothing more."""
    with _taken_back(store):
        return _merge(store, backup, Journal(store.database, noting=False), (), ())


def _erase(store: Store, copies: Copies, offer: Offer) -> None:
    found = entries.by_subject(store, offer.subjects).values()
    children = [entry.id for entry in found if isinstance(entry, ChildEntry) and entry.id]
    class_uid = next((entry.uid for entry in found if isinstance(entry, ClassEntry)), "")
    everywhere.erase(store, copies, children, class_uid)


def apply(
    store: Store, copies: Copies, backup: Unpacked, repeated: Sequence[Offer] = (), wanted_back: Sequence[Offer] = ()
) -> Report:
    """All or nothing, but for the children in `repeated`: they are erased first, and for good."""
    with copies.lock:
        erasures = [offer for offer in repeated if offer.is_of_children]
        for offer in erasures:
            _erase(store, copies, offer)
        journal = Journal(store.database, noting=True)
        to_delete = {subject for offer in repeated for subject in offer.subjects}
        with store.database.transaction():
            report = _merge(
                store, backup, journal, to_delete, {subject for offer in wanted_back for subject in offer.subjects}
            )
            if report.lines:
                journal.keep()
            copies.go_on()
    report.lines += [Line("deleted", offer.what, private=offer.private) for offer in erasures]
    return report


def restore(store: Store, file: source.Source) -> Report:
    """Without a question, so nothing is deleted and nothing that was deleted comes back."""
    with closing(unpacking.unpack(store, file)) as backup:
        return apply(store, Copies(store), backup)
