"""Merging one record, field by field, and noting what that did."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from engine.errors import RefusalError
from engine.store.changes import as_text
from engine.store.exchange import conflicts
from engine.store.exchange.entries import Entry, field_name
from engine.store.exchange.report import Line, Offer, Report
from engine.store.exchange.undoing import Journal
from engine.store.exchange.versions import Settled, Version, settle
from engine.store.store import Store
from engine.texts import Phrase, phrase

# The field of a game whose date is that of its last action. games.py settles it.
SAVE = "save"


def _change(entry: Entry, name: str, before: Any, after: Any) -> Phrase | str:
    old, new = (phrase("restore.blank") if value is None else entry.worded(name, value) for value in (before, after))
    if old is None or new is None:
        return field_name(name)
    return phrase(
        "restore.becomes" if before is not None else "restore.is_now", field=field_name(name), old=old, new=new
    )


@dataclass
class Merger:
    """`wanted_back` holds the subjects that were deleted here, and that the user asked for."""

    ours: Store
    theirs: Store
    journal: Journal
    wanted_back: Collection[str]
    report: Report = field(default_factory=Report)
    added: set[str] = field(default_factory=set)
    # Each subject and field whose value came from the backup.
    taken: set[tuple[str, str]] = field(default_factory=set)

    def stays_deleted(self, entry: Entry) -> bool:
        """Of a record of theirs. It comes back if it was changed there after it was deleted here."""
        deleted_at = self.ours.changes.deleted_at(entry.subject)
        if deleted_at is None or entry.subject in self.wanted_back:
            return False
        return deleted_at >= self.theirs.changes.last_change(entry.subject)

    def offer_back(self, entry: Entry) -> None:
        self.report.deleted_here.append(Offer((entry.subject,), entry.label, private=entry.is_private))

    def note_added(self, entry: Entry, is_listed: bool = True) -> None:
        """Once a record of theirs has been written here."""
        changes = self.ours.changes
        subject = entry.subject
        for name, stamp in self.theirs.changes.stamps(subject).items():
            changes.put(subject, name, stamp)
        if subject in self.wanted_back:
            # Dated after its deletion, so that the other computer does not offer to delete it again.
            changes.record(subject, None, {})
        changes.cancel_deletion(subject)
        self.added.add(subject)
        if is_listed:
            self.report.lines.append(Line("added", entry.label, private=entry.is_private))

    def _write(self, entry: Entry, fields: dict[str, Any]) -> bool:
        try:
            entry.inside(self.ours).write(fields, self.theirs)
        except (ValueError, LookupError) as error:
            if isinstance(error, RefusalError) and error.code == "store_failed":
                raise
            self.report.left_out.append(entry.label)
            return False
        return True

    def add(self, entry: Entry, is_listed: bool = True) -> None:
        fields = entry.read() or {}
        self.journal.before_changing(entry.label, entry.inside(self.ours).rows())
        if self._write(entry, fields):
            self.taken.update((entry.subject, name) for name in fields)
            self.note_added(entry, is_listed)

    def _keep_the_loser(self, entry: Entry, name: str, settled: Settled) -> bool:
        lost = None if settled.lost is None else entry.worded(name, settled.lost)
        if lost is None or not conflicts.keep(self.ours, entry.subject, name, settled.lost):
            return False
        self.list_conflict(entry, name, settled.winner.value, settled.lost)
        return True

    def list_conflict(self, entry: Entry, name: str, winner: Any, loser: Any) -> None:
        won = phrase("restore.blank") if winner is None else entry.worded(name, winner)
        detail = phrase("restore.conflict_detail", field=field_name(name), won=won, lost=entry.worded(name, loser))
        self.report.lines.append(Line("conflict", entry.label, detail, entry.is_private))

    def update(self, entry: Entry) -> None:
        """For a record of theirs that is here too."""
        here = entry.inside(self.ours)
        subject = entry.subject
        ours = here.read() or {}
        theirs = entry.read() or {}
        our_stamps = self.ours.changes.stamps(subject)
        their_stamps = self.theirs.changes.stamps(subject)
        if our_stamps == their_stamps and as_text(ours) == as_text(theirs):
            return
        outcomes = {}
        changed = []
        for name in sorted({*ours, *theirs, *our_stamps, *their_stamps} - {SAVE}):
            mine = Version.of(ours.get(name), our_stamps.get(name))
            settled = settle(mine, Version.of(theirs.get(name), their_stamps.get(name)))
            if as_text(settled.winner.value) != as_text(mine.value):
                changed.append(name)
            if name in changed or settled.winner.stamp != mine.stamp or settled.lost is not None:
                outcomes[name] = settled
        if outcomes:
            self.journal.before_changing(here.label, here.rows())
        merged = ours | {name: outcomes[name].winner.value for name in changed}
        if changed and not self._write(entry, {name: value for name, value in merged.items() if value is not None}):
            return
        for name, settled in outcomes.items():
            self.ours.changes.put(subject, name, settled.winner.stamp)
            is_a_conflict = self._keep_the_loser(here, name, settled)
            if name in changed:
                self.taken.add((subject, name))
                if not is_a_conflict:
                    detail = _change(here, name, ours.get(name), settled.winner.value)
                    self.report.lines.append(Line("replaced", here.label, detail, here.is_private))

    def merge(self, entry: Entry) -> None:
        """A record of theirs. One that belongs to a child or a class comes only if that is here."""
        owner = entry.owner
        if entry.read() is None:
            self.report.left_out.append(entry.label)
        elif entry.inside(self.ours).read() is not None:
            self.update(entry)
        elif owner and owner.inside(self.ours).read() is None:
            return
        elif owner and owner.subject in self.added:
            self.add(entry, is_listed=False)
        elif self.stays_deleted(entry):
            self.offer_back(entry)
        else:
            self.add(entry)
