"""Changes to a class's order of spellings, which can be undone and brought back, even after a restart."""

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


def _reversed(change: _Change, now: Progression) -> Progression:
    """A marker that the teacher has moved since stays where it is."""
    before = change.before
    has_moved = now.week != replace(now, here=change.after.here).week
    here = now.here if has_moved else before.here
    return replace(now, periods=dict(before.periods), joined=before.joined, here=here)


def _undoings(store: Store, class_id: int | None) -> list[_Change]:
    """The latest comes last. They outlast later changes, so that an order undone by mistake is not lost."""
    return _shelf(store).get(f"{_name(class_id)}-undone") or []


def _keep_undoings(store: Store, class_id: int | None, undoings: list[_Change]) -> None:
    _shelf(store).put(f"{_name(class_id)}-undone", undoings[-_MOST_UNDONE:])


def undo(store: Store, class_id: int | None) -> None:
    with store.database.transaction():
        if not (changes := _changes(store, class_id)):
            return
        now = store.progression(class_id)
        earlier = _reversed(changes[-1], now)
        store.keep_progression(class_id, earlier)
        _shelf(store).put(_name(class_id), changes[:-1])
        _keep_undoings(store, class_id, [*_undoings(store, class_id), _Change(_Order.of(now), _Order.of(earlier))])


def can_redo(store: Store, class_id: int | None) -> bool:
    return bool(_undoings(store, class_id))


def redo(store: Store, class_id: int | None) -> None:
    """Brings back the order that was last undone. That is a change like any other, and can be undone."""
    with store.database.transaction():
        if undoings := _undoings(store, class_id):
            keep(store, class_id, _reversed(undoings[-1], store.progression(class_id)))
            _keep_undoings(store, class_id, undoings[:-1])
