"""What a restore does, as the page and the command both list it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.texts import Phrase, phrase

Action = Literal["added", "replaced", "conflict", "merged", "deleted"]
LockOutcome = Literal["", "adopted", "kept", "kept_differs", "removed_here", "none"]


class Line(NamedTuple):
    """A `private` one is about a patient."""

    action: Action
    what: Phrase
    detail: Phrase | str = ""
    private: bool = False


class Offer(NamedTuple):
    """A deletion that was made on one computer only. `subjects` holds its record first, then a class's children."""

    subjects: tuple[str, ...]
    what: Phrase
    is_of_children: bool = False
    private: bool = False


@dataclass
class Report:
    """`deleted_there` are still here, and `deleted_here` are still in the backup. `left_out` were damaged."""

    lines: list[Line] = field(default_factory=list)
    deleted_there: list[Offer] = field(default_factory=list)
    deleted_here: list[Offer] = field(default_factory=list)
    left_out: list[Phrase] = field(default_factory=list)
    lock: LockOutcome = ""

    def count(self, action: Action) -> int:
        return sum(line.action == action for line in self.lines)

    @property
    def changes_anything(self) -> bool:
        return bool(self.lines) or self.lock == "adopted"

    @property
    def summary(self) -> Phrase:
        actions: tuple[Action, ...] = ("added", "replaced", "merged", "deleted", "conflict")
        counts = [phrase(f"restore.n_{action}", n=count) for action in actions if (count := self.count(action))]
        if counts:
            return phrase("restore.counts", counts=counts)
        is_the_same = not (self.deleted_here or self.deleted_there or self.left_out or self.changes_anything)
        return phrase("restore.nothing_new" if is_the_same else "restore.nothing_added")

    def sentences(self) -> Iterator[Phrase]:
        """All of it, for a terminal."""
        for line in self.lines:
            wording = "restore.line_with_detail" if line.detail else "restore.line"
            yield phrase(wording, action=phrase(f"restore.{line.action}"), what=line.what, detail=line.detail)
        for offer in self.deleted_there:
            yield phrase("restore.line_deleted_there", what=offer.what)
        for offer in self.deleted_here:
            yield phrase("restore.line_deleted_here", what=offer.what)
        for name in self.left_out:
            yield phrase("damage.left_out", name=name)
        if self.lock:
            yield phrase(f"restore.lock_{self.lock}")
        yield self.summary
