"""Changes to a class's order of spellings, which can be undone, even after a restart."""

from dataclasses import dataclass, replace

from engine.reading.progression import Progression
from engine.store.shelves import Shelf
from engine.store.store import Store

_MOST_UNDONE = 20


@dataclass(frozen=True)
class _Order:
    periods: tuple[tuple[str, int], ...]
    joined: tuple[str, ...]
    here: str

    @classmethod
    def of(cls, progression: Progression) -> "_Order":
        return cls(tuple(progression.periods.items()), progression.joined, progression.here)


@dataclass(frozen=True)
class _Change:
    before: _Order
    after: _Order


def _shelf(store: Store) -> Shelf[list[_Change]]:
    return Shelf(store.database, store.drafts.shelf, list[_Change])


def _name(class_id: int | None) -> str:
    return f"order-{class_id or 0}"


def _changes(store: Store, class_id: int | None) -> list[_Change]:
    """The latest comes last. There are none once something else, such as a restore, has changed the order."""
    changes = _shelf(store).get(_name(class_id)) or []
    now = _Order.of(store.progression(class_id))
    return changes if changes and replace(changes[-1].after, here=now.here) == now else []


def keep(store: Store, class_id: int | None, progression: Progression) -> None:
    with store.database.transaction():
        change = _Change(_Order.of(store.progression(class_id)), _Order.of(progression))
        if change.before != change.after:
            _shelf(store).put(_name(class_id), [*_changes(store, class_id), change][-_MOST_UNDONE:])
        store.keep_progression(class_id, progression)


def can_undo(store: Store, class_id: int | None) -> bool:
    return bool(_changes(store, class_id))


def undo(store: Store, class_id: int | None) -> None:
    """A marker that the teacher has moved since stays where it is."""
    with store.database.transaction():
        if not (changes := _changes(store, class_id)):
            return
        before, after = changes[-1].before, changes[-1].after
        now = store.progression(class_id)
        here = before.here if now.here == after.here else now.here
        store.keep_progression(class_id, replace(now, periods=dict(before.periods), joined=before.joined, here=here))
        _shelf(store).put(_name(class_id), changes[:-1])
