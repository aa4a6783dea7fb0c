"""Which saved games the class has just played."""

from collections.abc import Iterable, Sequence

from engine.store.games import Saved, day_of

# A room makes all its games at once, which still tells them apart after it is closed.
_SECONDS_TO_OPEN_A_ROOM = 2


def of_one_room(game: Saved, among: Iterable[Saved]) -> list[Saved]:
    return [saved for saved in among if abs(saved.started_at - game.started_at) < _SECONDS_TO_OPEN_A_ROOM]


def just_played(latest_first: Sequence[Saved], open_rooms: Iterable[Sequence[str]]) -> list[Saved]:
    """The games of the latest one's room, or else those of its class on its day. The latest comes first."""
    if not latest_first:
        return []
    latest = latest_first[0]
    for room in open_rooms:
        if latest.id in room:
            return [saved for saved in latest_first if saved.id in room]
    of_class = [saved for saved in latest_first if saved.class_id == latest.class_id]
    of_room = of_one_room(latest, of_class)
    if len(of_room) > 1:
        return of_room
    return [saved for saved in of_class if day_of(saved.saved_at) == day_of(latest.saved_at)]
