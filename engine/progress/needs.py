"""Who needs the teacher, and on what."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from engine.progress.measures import MASTERED, Tally, total

Grid = Mapping[tuple[int, str], Tally]
_LARGEST_GROUP, _MOST_GROUPS = 6, 4
# One slip says nothing.
_LEAST_SLIPS = 2


class Group(NamedTuple):
    sound: str
    children: list[int]


def needs_work(tally: Tally) -> bool:
    """A miss and the help that follows it are one slip."""
    return max(tally.helped, tally.missed) >= _LEAST_SLIPS and tally.success < 100 * MASTERED


def by_child(grid: Grid, children: Sequence[int]) -> dict[int, Tally]:
    return {child: total(tally for (one, _), tally in grid.items() if one == child) for child in children}


def few_turns(tallies: Mapping[int, Tally]) -> list[int]:
    """Those with none, or fewer than half as many as the middle child."""
    middle = median(tally.turns for tally in tallies.values()) if tallies else 0
    return [child for child, tally in tallies.items() if tally.turns < max(middle / 2, 1)]


def groups(grid: Grid) -> list[Group]:
    """The sounds that most children need first. A long list is cut into even groups, the weakest together."""
    weak = defaultdict(list)
    for (child, sound), tally in sorted(grid.items(), key=lambda cell: cell[1].success):
        if needs_work(tally):
            weak[sound].append(child)
    found = []
    for sound, children in sorted(weak.items(), key=lambda pair: -len(pair[1])):
        count = -(-len(children) // _LARGEST_GROUP)
        found += [
            Group(sound, children[len(children) * n // count : len(children) * (n + 1) // count]) for n in range(count)
        ]
    return found[:_MOST_GROUPS]
