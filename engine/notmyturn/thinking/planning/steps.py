"""The ways to plan one more task."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from engine.notmyturn.rules import resolution
from engine.notmyturn.rules.scenario import BONUS_KINDS, MAX_TURNS
from engine.notmyturn.rules.state import ANY_BONUS
from engine.notmyturn.thinking.planning.legs import Leg, best_leg, turns_needed
from engine.notmyturn.thinking.planning.problem import NEVER, Held, Node, Pawn, Problem, Way


class Breadth(NamedTuple):
    """The largest crew and the most bonuses tried on one task. Only an `exact` search tries everything."""

    crew: int
    bonuses: int
    exact: bool = False


EVERYTHING = Breadth(crew=4, bonuses=99, exact=True)


class Gift(NamedTuple):
    """A held bonus, played as some kind on a member of the crew."""

    held: Held
    kind: str
    target: int


class Step(NamedTuple):
    """`starters` are on the task for all of its turns, the rest of the crew for the last. `legs` follows `crew`."""

    way: Way
    ends: int
    starters: tuple[int, ...]
    crew: tuple[int, ...]
    legs: tuple[Leg, ...]
    gifts: tuple[Gift, ...]


@cache
def _crews(
    free: tuple[int, ...], busy: tuple[int, ...], long: bool, largest: int
) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Pairs of starters and whole crew."""
    groups = [group for size in range(len(free) + 1) for group in combinations(free, size)]
    if busy:
        return [(busy, busy + helpers) for helpers in groups]
    return [((starter,), crew) for crew in groups if len(crew) <= largest for starter in (crew if long else crew[:1])]


def _gifts(problem: Problem, node: Node, crew: tuple[int, ...], most: int) -> Iterator[tuple[Gift, ...]]:
    copies = problem.board.scenario.bonuses.copies
    for count in range(1, min(most, len(node.held)) + 1):
        for bonuses in dict.fromkeys(combinations(node.held, count)):
            uses = [
                [
                    Gift(held, kind, target)
                    for kind in (BONUS_KINDS if held.kind == ANY_BONUS else (held.kind,))
                    for target in crew
                ]
                for held in bonuses
            ]
            for gifts in product(*uses):
                kinds = [*node.discarded, *(gift.kind for gift in gifts)]
                if list(gifts) == sorted(gifts) and all(kinds.count(gift.kind) <= copies for gift in gifts):
                    yield gifts


class _Crew:
    """One crew on one task, from one node."""

    def __init__(
        self, problem: Problem, node: Node, way: Way, starters: tuple[int, ...], crew: tuple[int, ...]
    ) -> None:
        self.problem = problem
        self.node = node
        self.way = way
        self.starters = starters
        self.crew = crew
        self.earliest = way.job.ends if way.job else way.opens + way.card.turns - 1
        self.latest = min(problem.horizon, way.job.ends if way.job else way.closes + way.card.turns - 1)
        self._size = len(crew)
        if not problem.trusting:
            sure = way.job.crew if way.job else (way.card.holder,)
            self._size = max(1, sum(player in sure or player not in problem.children for player in crew))
        self._full_price = resolution.price(way.card, self._size)

    def _busy(self, player: int) -> int:
        if player not in self.starters:
            return 1
        return self.earliest - self.node.pawns[player].turn if self.way.job else self.way.card.turns

    def price(self, player: int, gifts: Sequence[Gift] = ()) -> int:
        if not (gifts or self.way.job):
            return self._full_price
        discount = self.way.job.discounts[player] if self.way.job else 0
        for gift in gifts:
            if gift.kind == "discount" and gift.target == player:
                discount += self.problem.board.scenario.bonuses.discount
        return resolution.price(self.way.card, self._size, discount)

    def soonest(self) -> int:
        """The first turn on which all can pay, with no bonus."""
        ends = self.earliest
        distance = self.problem.board.distance[self.way.card.room]
        for player in self.crew:
            turn, room, energy = self.node.pawns[player]
            free = turns_needed(self.problem.values, energy, distance[room], self.price(player), MAX_TURNS)
            ends = max(ends, turn + free + self._busy(player) if free <= MAX_TURNS else NEVER)
        return ends

    def step(self, ends: int, gifts: tuple[Gift, ...] = ()) -> Step | None:
        if any(gift.held.playable_from > ends for gift in gifts):
            return None
        legs = []
        distance = self.problem.board.distance[self.way.card.room]
        for player in self.crew:
            turn, room, energy = self.node.pawns[player]
            busy = self._busy(player)
            boosts, shortcuts = _waits(gifts, player, turn) if gifts else ((), ())
            free = ends - turn - busy
            if free < 0 or busy <= 0:
                return None
            leg = best_leg(self.problem.values, energy, distance[room], free, busy, boosts, shortcuts)
            if leg is None or leg.energy <= self.price(player, gifts):
                return None
            legs.append(leg)
        return Step(self.way, ends, self.starters, self.crew, tuple(legs), gifts)

    def after(self, index: int, step: Step) -> Node:
        node = self.node
        ends = step.ends
        pawns = list(node.pawns)
        cubes = list(node.cubes)
        held = list(node.held)
        pile = node.pile
        for gift in step.gifts:
            held.remove(gift.held)
        for player, leg in zip(self.crew, step.legs, strict=True):
            pawns[player] = Pawn(ends, self.way.card.room, leg.energy - self.price(player, step.gifts))
            if len(self.crew) > 1 and pile:
                cubes[player] += 1
                if cubes[player] >= self.problem.board.scenario.bonuses.cubes:
                    cubes[player] = 0
                    held.append(Held(pile[0], ends + 1))
                    pile = pile[1:]
        discarded = (
            tuple(sorted((*node.discarded, *(gift.kind for gift in step.gifts)))) if step.gifts else node.discarded
        )
        return Node(ends, node.left ^ (1 << index), tuple(pawns), tuple(cubes), tuple(sorted(held)), pile, discarded)


def _waits(gifts: Sequence[Gift], player: int, turn: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """For the boosts, then the shortcuts, given to a player: how many turns pass before each may be played."""

    def waits_for(kind: str) -> tuple[int, ...]:
        return tuple(
            sorted(
                max(0, gift.held.playable_from - turn - 1)
                for gift in gifts
                if gift.kind == kind and gift.target == player
            )
        )

    return waits_for("boost"), waits_for("shortcut")


def _steps(crew: _Crew, breadth: Breadth, latest: int) -> Iterator[Step]:
    node = crew.node
    soonest = crew.soonest()
    # An exact search meets a task that could have ended sooner in another order; a beam may not, so it lets it wait.
    ends = soonest if breadth.exact else max(soonest, node.turn)
    if node.turn <= ends <= latest and (step := crew.step(ends)):
        yield step
    for gifts in _gifts(crew.problem, node, crew.crew, breadth.bonuses) if node.held else ():
        for ends in range(max(crew.earliest, node.turn), (latest if breadth.exact else min(latest, soonest)) + 1):
            if step := crew.step(ends, gifts):
                yield step
                if not breadth.exact:
                    break


def _suits_partners(problem: Problem, way: Way, starters: tuple[int, ...], crew: tuple[int, ...]) -> bool:
    """Nobody leaves a task, so a child must start their own. Partners start theirs."""
    holder = way.card.holder
    children = problem.children
    if way.job:
        return holder not in children or holder in crew or children.issuperset(crew[len(starters) :])
    first = starters if way.card.turns > 1 else crew
    if holder in children:
        return holder in first or (problem.trusting and children.issuperset(crew))
    return problem.trusting or not children.issuperset(first)


def successors(problem: Problem, node: Node, breadth: Breadth) -> Iterator[tuple[Step, Node]]:
    left = [(index, ways) for index, ways in enumerate(problem.tasks) if node.left >> index & 1]
    jobs = [ways[0].job for _, ways in left if ways[0].job]
    free = tuple(player for player in problem.team if not any(player in job.crew for job in jobs))
    # Jobs under way end when they end, so nothing that ends later may be planned before them.
    next_job = min((job.ends for job in jobs), default=NEVER)
    for index, ways in left:
        for way in ways:
            for starters, members in _crews(free, way.job.crew if way.job else (), way.card.turns > 1, breadth.crew):
                if problem.children and not _suits_partners(problem, way, starters, members):
                    continue
                crew = _Crew(problem, node, way, starters, members)
                latest = min(crew.latest, next_job)
                if crew.earliest > latest or node.turn > latest:
                    break
                for step in _steps(crew, breadth, latest):
                    yield step, crew.after(index, step)
