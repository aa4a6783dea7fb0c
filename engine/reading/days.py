"""The days of a week: what each works on, and how items are shared between them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from engine.reading.decodable import Knowledge
from engine.reading.progression import Progression

DAYS = 4


class Day(NamedTuple):
    """`known` holds what has been taught by that day, and nothing from later in the week."""

    spellings: tuple[str, ...]
    known: Knowledge
    # The spellings among them that this day introduces.
    new: tuple[str, ...] = ()


def of_the_week(method: Progression) -> tuple[Day, ...]:
    """A day that introduces nothing goes on with the day before's work, and the last goes over the whole week's."""
    labels = method.of_the_week
    first_days = {label: at * DAYS // len(labels) for at, label in enumerate(labels)}
    days: list[Day] = []
    for day in range(DAYS):
        new = tuple(label for label in labels if first_days[label] == day)
        later = {label for label in labels if first_days[label] > day}
        known = replace(method.knowledge, labels=(method.knowledge.labels or frozenset()) - later)
        days.append(Day(new or (labels if day == DAYS - 1 else days[-1].spellings), known, new))
    return tuple(days)


def met_by(day: Day, week: Sequence[Day]) -> list[str]:
    """The week's spellings that have been taught by that day, the latest first."""
    labels = dict.fromkeys(label for any_day in week for label in any_day.spellings)
    return [label for label in reversed(labels) if day.known.labels is None or label in day.known.labels]


def in_turn(pools: Iterable[Sequence[str]]) -> list[str]:
    """The first of each, then the second of each, and so on, with none twice."""
    return list(dict.fromkeys(item for rank in zip_longest(*pools) for item in rank if item))


def _swap(dealt: list[list[str]], pools: Sequence[Sequence[str]], item: str, banned: set[str]) -> None:
    for day, items in enumerate(dealt):
        if item not in items:
            continue
        next_door = {other for neighbour in dealt[max(0, day - 1) : day + 2] for other in neighbour}
        this_week = {other for any_day in dealt for other in any_day}
        spare = [other for other in pools[day] if other not in banned and other not in items]
        spare.sort(key=lambda other: (other in next_door, other in this_week))
        at = items.index(item)
        items[at : at + 1] = spare[:1]


def deal(
    pools: Sequence[Sequence[str]],
    count: int,
    swapped: Sequence[str] = (),
    fewest: int | None = None,
    shares: Sequence[Sequence[Collection[str]]] = (),
) -> list[tuple[str, ...]]:
    """`count` items for each day, from that day's pool, which lists the best first.

    Those unseen for longest are taken first. Rather than repeat the day before's, a day goes down to `fewest`.
    `shares` gives each day's items by spelling: they are taken from each in turn, the latest spelling first.
    Each swapped item then gives its place to another, or to none if there is none, and nothing else moves.
    """
    last_seen: dict[str, int] = {}
    dealt: list[list[str]] = []
    for day, pool in enumerate(pools):
        if day and count > 1 and pool != pools[day - 1]:
            # A day that goes over the week takes the best again, rather than what the other days left.
            # A lone item, such as a sentence to dictate, would be remembered.
            last_seen = dict.fromkeys(dealt[-1], day - 1)
        wanted = count if fewest is None or len(pools) == 1 else min(count, max(fewest, len(pool) // 2))
        ranked = sorted(pool, key=lambda item: last_seen.get(item, -1))
        shared = in_turn([item for item in ranked if item in share] for share in shares[day][::-1]) if shares else []
        taken = set([*shared, *(item for item in ranked if item not in shared)][:wanted])
        dealt.append([item for item in pool if item in taken])
        last_seen |= dict.fromkeys(taken, day)
    banned = set()
    for item in swapped:
        banned.add(item)
        _swap(dealt, pools, item, banned)
    return [tuple(items) for items in dealt]
