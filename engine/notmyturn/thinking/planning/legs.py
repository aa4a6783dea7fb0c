"""One player's turns from the end of one task to the moment of paying for the next."""

from functools import lru_cache
from typing import NamedTuple


class Values(NamedTuple):
    """The numbers of a scenario that a leg depends on."""

    cap: int
    rest: int
    boost: int
    shortcut: int
    move_and_work: bool


class Stride(NamedTuple):
    """One turn: how many rooms are entered, and the bonuses played on this player."""

    rooms: int
    shortcut: bool
    boosts: int


class Leg(NamedTuple):
    energy: int
    strides: tuple[Stride, ...]


Waits = tuple[int, ...]


def _sooner(waits: Waits) -> Waits:
    return tuple(max(0, wait - 1) for wait in waits)


@lru_cache(maxsize=200_000)
def best_leg(
    values: Values, energy: int, distance: int, free: int, busy: int, boosts: Waits, shortcuts: Waits
) -> Leg | None:
    """The most energy left before paying, after `free` turns to walk and rest and `busy` turns on the task.

    `boosts` and `shortcuts` must all be played, each after waiting its number of turns. None if it cannot be done.
    """
    if not busy:
        return None if boosts or shortcuts else Leg(energy, ())
    if free:
        walks = range(distance, -1, -1)
    elif distance and not values.move_and_work:
        return None
    else:
        walks = range(distance, distance + 1)
    best = None
    for rooms in walks:
        for shortcut in (False, True) if rooms and shortcuts[:1] == (0,) else (False,):
            left = energy - (values.shortcut if shortcut else rooms)
            for played in range(boosts.count(0) + 1) if left > 0 else ():
                gained = played * values.boost + (values.rest if free and not rooms else 0)
                later = best_leg(
                    values, min(values.cap, left + gained), distance - rooms,
                    max(0, free - 1), busy if free else busy - 1,
                    _sooner(boosts[played:]), _sooner(shortcuts[1:] if shortcut else shortcuts),
                )  # fmt: skip
                if later and (best is None or later.energy > best.energy):
                    best = Leg(later.energy, (Stride(rooms, shortcut, played), *later.strides))
    return best


@lru_cache(maxsize=100_000)
def turns_needed(values: Values, energy: int, distance: int, price: int, limit: int) -> int:
    """The fewest free turns after which a player with no bonus can pay; more than `limit` if there are none."""
    for free in range(limit + 1):
        leg = best_leg(values, energy, distance, free, 1, (), ())
        if leg and leg.energy > price:
            return free
    return limit + 1
