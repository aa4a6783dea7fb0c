"""A plan, written out as the turns to play."""

from collections import defaultdict
from typing import NamedTuple

from engine.notmyturn.rules.board import Board
from engine.notmyturn.rules.state import ANY_BONUS, PLAYERS, REST, WAIT, Bonus, Choice, State, Turn
from engine.notmyturn.thinking.planning.problem import Problem
from engine.notmyturn.thinking.planning.search import Plan
from engine.notmyturn.thinking.planning.steps import Step


class Entry(NamedTuple):
    """What a player does on a turn, and the step that it serves."""

    action: Choice
    step: Step


def _towards(board: Board, origin: int, goal: int, rooms: int) -> int:
    """The room that many doors along a shortest way."""
    remaining = board.distance[origin][goal] - rooms
    return next(
        room
        for room, steps in board.distance[origin].items()
        if steps == rooms and board.distance[room][goal] == remaining
    )


class Schedule:
    def __init__(self, problem: Problem, plan: Plan) -> None:
        self._problem = problem
        self.entries: dict[tuple[int, int], Entry] = {}
        self._bonuses: dict[int, list[Bonus]] = defaultdict(list)
        where = [(pawn.turn, pawn.room) for pawn in problem.start.pawns]
        for step in plan:
            goal = step.way.card.room
            for player, leg in zip(step.crew, step.legs, strict=True):
                free_from, room = where[player]
                joins = step.ends - (step.way.card.turns - 1 if player in step.starters else 0)
                for turn, stride in enumerate(leg.strides, free_from + 1):
                    room = _towards(problem.board, room, goal, stride.rooms)
                    moves = room if stride.rooms else 0
                    action = Choice(moves, step.way.card.id if turn == joins else "", rest=turn < joins and not moves)
                    self.entries[turn, player] = Entry(action, step)
                    self._bonuses[turn] += [Bonus("boost", player)] * stride.boosts
                    if stride.shortcut:
                        self._bonuses[turn].append(Bonus("shortcut", player))
                where[player] = step.ends, goal
            self._bonuses[step.ends] += [
                Bonus(gift.kind, gift.target) for gift in step.gifts if gift.kind == "discount"
            ]

    def turn(self, state: State) -> Turn:
        """The next turn from this state. A player with nothing planned rests, if that does them any good."""
        number = state.turn + 1
        choices = []
        for player in PLAYERS:
            entry = self.entries.get((number, player))
            action = entry.action if entry else REST
            rested = action == REST and state.energy[player] == self._problem.values.cap
            choices.append(WAIT if rested or state.job_of(player) else action)
        hands = [list(hand) for hand in state.bonuses]
        for bonus in self._bonuses[number]:
            kind, holder = next(
                (held, player)
                for held in (bonus.kind, ANY_BONUS)
                for player in self._problem.team
                if held in hands[player]
            )
            hands[holder].remove(kind)
            choices[holder] = choices[holder]._replace(bonuses=(*choices[holder].bonuses, bonus))
        return tuple(choices)
