"""Plans that share the effort evenly."""

from collections.abc import Sequence

from engine.notmyturn.review import effort
from engine.notmyturn.rules import resolution
from engine.notmyturn.rules.game import Game
from engine.notmyturn.thinking.planning.search import Plan

# The gap to aim for, as a part of an even share. It is a little less than the star allows, since plans change.
_AIM = 0.45


def spent_so_far(game: Game) -> tuple[int, ...]:
    """By each player. Everyone has seen it leave the gauges."""
    return tuple(share.spent for share in effort.shares(game))


def spent_after(plan: Plan, before: Sequence[int]) -> list[int]:
    spent = list(before)
    for step in plan:
        for player, leg in zip(step.crew, step.legs, strict=True):
            discount = step.way.job.discounts[player] if step.way.job else 0
            walked = sum(stride.rooms for stride in leg.strides)
            spent[player] += walked + resolution.price(step.way.card, len(step.crew), discount)
    return spent


def gap_after(plan: Plan, before: Sequence[int]) -> int:
    spent = spent_after(plan, before)
    return max(spent) - min(spent)


def is_even_enough(plan: Plan, before: Sequence[int]) -> bool:
    spent = spent_after(plan, before)
    return max(spent) - min(spent) <= _AIM * sum(spent) / len(spent)
