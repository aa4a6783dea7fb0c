"""Two searches: a beam, which finds plans quickly, and an exhaustive one, which can also prove that there is none."""

import heapq
import math
import time
from collections.abc import Callable, Iterator
from itertools import islice

from engine.notmyturn.thinking.planning.bounds import Bounds
from engine.notmyturn.thinking.planning.problem import Node, Problem
from engine.notmyturn.thinking.planning.steps import EVERYTHING, Breadth, Step, successors

Plan = tuple[Step, ...]
# How good a partial plan looks, from where it leads and its slack. Higher is better.
Score = Callable[[Node, Plan, float], float]
# The exhaustive search tries the most promising node first: the most slack, less this much for each turn used.
_TURN_PENALTY = 2


def is_late(problem: Problem) -> bool:
    """Whether some task cannot end in time, whoever does it."""
    return any(
        all((way.job.ends if way.job else way.opens + way.card.turns - 1) > problem.horizon for way in ways)
        for ways in problem.tasks
    )


def beam(problem: Problem, width: int, breadth: Breadth, score: Score, deadline: float = math.inf) -> Plan | None:
    bounds = Bounds(problem)
    best: list[tuple[Node, Plan]] = [(problem.start, ())]
    for _ in problem.tasks:
        found: dict[Node, tuple[float, Plan]] = {}
        for node, plan in best:
            for step, child in successors(problem, node, breadth):
                if child not in found and (slack := bounds.slack(child)) >= 0:
                    longer = (*plan, step)
                    found[child] = score(child, longer, slack), longer
            if time.thread_time() > deadline:
                return None
        best = [(node, plan) for node, (_, plan) in heapq.nlargest(width, found.items(), key=lambda item: item[1][0])]
    return best[0][1] if best else None


class Exhaustive:
    """Depth first, and can be run a little at a time. `finished` with no plan is a proof."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._bounds = Bounds(problem)
        self.plan: Plan | None = None
        self.finished = False
        self.is_hopeless = is_late(problem) or self._bounds.slack(problem.start) < 0
        self._work = self._search()

    def _search(self) -> Iterator[None]:
        problem = self._problem
        seen = set()
        stack: list[tuple[Node, Plan]] = [] if self.is_hopeless else [(problem.start, ())]
        while stack:
            node, plan = stack.pop()
            if not node.left:
                self.plan = plan
                return
            children = []
            for step, child in successors(problem, node, EVERYTHING):
                if (slack := self._bounds.slack(child)) >= 0 and child not in seen:
                    seen.add(child)
                    children.append((slack - _TURN_PENALTY * child.turn, child, (*plan, step)))
                yield
            stack += [(child, longer) for _, child, longer in sorted(children, key=lambda entry: entry[0])]

    def try_steps(self, count: int) -> None:
        """Unlike a time, this gives the same result on any machine."""
        if not self.finished:
            steps_taken = sum(1 for _ in islice(self._work, count))
            self.finished = steps_taken < count

    def run(self, deadline: float) -> None:
        for _ in self._work:
            if time.thread_time() > deadline:
                return
        self.finished = True
