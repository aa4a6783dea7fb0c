"""A sum that no winning plan can beat.

Time and energy are counted together, a turn being worth the energy of a rest. The players have a budget: their
energy and their turns to come. The tasks have a least cost: turns on them, prices, and the walks to their rooms.
Every estimate errs in the players' favour, so a negative slack proves that there is no win.
"""

from collections import defaultdict

from engine.notmyturn.rules.scenario import BONUS_KINDS
from engine.notmyturn.rules.state import ANY_BONUS
from engine.notmyturn.thinking.planning.problem import Node, Problem, Way

_CREWS = (1, 2, 3, 4)
# Keeps a rounding error from turning a slack of zero into a false proof.
_ROUNDING_MARGIN = 1e-9
# For each room, the least cost of its tasks when 0 to 4 players are there already.
_RoomCosts = dict[int, list[float]]


class Bounds:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        board = problem.board
        values = problem.values
        bonuses = board.scenario.bonuses
        rooms = {way.card.room for ways in problem.tasks for way in ways} | {pawn.room for pawn in problem.start.pawns}
        nearest = {room: min((board.distance[room][other] for other in rooms - {room}), default=1) for room in rooms}
        walking_turn = 0 if values.move_and_work else values.rest
        self._entry = {room: walking_turn + steps for room, steps in nearest.items()}
        self.worth = {"boost": bonuses.boost, "discount": bonuses.discount}
        self.worth["shortcut"] = max(0, max(nearest.values()) - bonuses.shortcut)
        self.worth[ANY_BONUS] = max(self.worth[kind] for kind in BONUS_KINDS)
        self._cubes_needed = bonuses.cubes
        # By then a player may have walked and started a long task, with a full gauge.
        longest = max((way.card.turns for ways in problem.tasks for way in ways), default=1)
        self._most = values.cap - 1 + longest * values.rest + max(self._entry.values())
        self._costs: dict[tuple[int, int], tuple[float, float, _RoomCosts]] = {}

    def _way_cost(self, way: Way, crew: int, cube: float) -> float:
        rest = self._problem.values.rest
        card = way.card
        credit = crew * cube if crew > 1 else 0
        if not way.job:
            return rest * (card.turns + crew - 1) + crew * card.costs[crew - 1] - credit
        busy = len(way.job.crew)
        turns = busy * (way.job.ends - self._problem.start.turn) + crew - busy
        return rest * turns + crew * card.costs[crew - 1] - sum(way.job.discounts) - credit

    def _least_costs(self, node: Node) -> tuple[float, float, _RoomCosts]:
        """What a cube is worth, the cost if nobody is in any room yet, and the costs by room."""
        values = [self.worth[kind] for kind in node.pile]
        cube = max((sum(values[:count]) / count for count in range(1, len(values) + 1)), default=0) / self._cubes_needed
        total = 0.0
        by_room: dict[int, list[list[float]]] = defaultdict(list)
        for index, ways in enumerate(self._problem.tasks):
            if node.left >> index & 1:
                fewest = len(ways[0].job.crew) if ways[0].job else 1
                costs = [min(self._way_cost(way, max(crew, fewest), cube) for way in ways) for crew in _CREWS]
                if ways[0].card.room == ways[-1].card.room:
                    by_room[ways[0].card.room].append(costs)
                else:
                    total += min(costs)
        rooms = {}
        for room, tasks in by_room.items():
            with_crew = [sum(min(costs[:crew]) for costs in tasks) for crew in _CREWS]
            rooms[room] = [
                min(
                    cost + max(0, crew - present) * self._entry[room]
                    for crew, cost in zip(_CREWS, with_crew, strict=True)
                )
                for present in range(len(_CREWS) + 1)
            ]
            total += rooms[room][0]
        return cube, total, rooms

    def slack(self, node: Node) -> float:
        key = node.left, len(node.pile)
        if key not in self._costs:
            self._costs[key] = self._least_costs(node)
        cube, cost, rooms = self._costs[key]
        horizon = self._problem.horizon
        rest = self._problem.values.rest
        most = self._most + rest * (horizon - node.turn)
        slack = cube * sum(node.cubes) - cost
        here: list[int] = []
        for turn, room, energy in node.pawns:
            if turn < horizon:
                slack += min(energy - 1 + rest * (horizon - turn), most)
                if room in rooms:
                    present = here.count(room)
                    slack += rooms[room][present] - rooms[room][present + 1]
                    here.append(room)
        for kind, playable_from in node.held:
            if playable_from <= horizon:
                slack += self.worth[kind]
        return slack + _ROUNDING_MARGIN
