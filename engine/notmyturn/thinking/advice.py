"""What to do this turn, and why, from no more than a seat's sight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.notmyturn.play import story
from engine.notmyturn.play.sight import Sight, sight
from engine.notmyturn.play.table import Table
from engine.notmyturn.rules import resolution
from engine.notmyturn.rules.state import PLAYERS, Choice, Job, colour_name
from engine.notmyturn.thinking.planning import search
from engine.notmyturn.thinking.planning.problem import Node, Pawn, Problem, pose
from engine.notmyturn.thinking.planning.schedule import Entry, Schedule
from engine.notmyturn.thinking.planning.search import Plan, Score
from engine.notmyturn.thinking.planning.steps import Breadth
from engine.texts import Phrase, phrase

# Fixed sizes rather than a time limit, so that the same sight always gives the same advice.
_WIDE, _NARROW, _ALONE = (3, Breadth(4, 1)), (1, Breadth(2, 1)), (8, Breadth(1, 1))
_FEW_CHOICES = 6
# Weights, in points of energy. They were tuned on the booklet and on generated scenarios with seeds below 100.
_IDLENESS, _TIREDNESS, _TEAM_SPIRIT = 0.8, 0.15, 0.9
_OVERTIME = 20


class Advice(NamedTuple):
    choice: Choice
    reason: Phrase


def _readiness(problem: Problem, spirit: float) -> Score:
    """More tasks may come: the best plan ends soon, leaves everyone with energy, and shares work if it can."""
    cap, rest = problem.values[:2]
    team = set(problem.team)

    def score(node: Node, plan: Plan, slack: float) -> float:
        for player in problem.team:
            turn, _, energy = node.pawns[player]
            surplus = energy + rest * (node.turn - turn) - cap
            slack -= _IDLENESS * surplus if surplus > 0 else _TIREDNESS * surplus * surplus / cap
        for step in plan if spirit else ():
            if len(step.crew) > 1:
                # Helping a child is worth more than helping a bot.
                weight = spirit * (1 if team.issuperset(step.crew) else 3)
                slack += weight * (resolution.price(step.way.card, 1) - resolution.price(step.way.card, len(step.crew)))
        return slack - node.turn

    return score


def _posed(seen: Sight, team: Sequence[int], chosen: Mapping[int, Choice], horizon: int) -> Problem:
    """With the choices that others have made known taken as done."""
    board, state, _ = seen
    pawns = {}
    for player, choice in chosen.items():
        room = choice.room or state.rooms[player]
        energy = state.energy[player] - board.distance[state.rooms[player]][room] + board.scenario.rest * choice.rest
        pawn = Pawn(state.turn + 1, room, max(1, min(energy, board.scenario.energy)))
        if choice.task in board.cards:
            jobs = {job.task: job for job in state.jobs}
            job = jobs.get(choice.task, Job(choice.task, state.turn + board.cards[choice.task].turns, ()))
            jobs[job.task] = job._replace(crew=(*job.crew, player))
            state = state._replace(jobs=tuple(jobs.values()), waiting=tuple(t for t in state.waiting if t != job.task))
            pawn = pawn._replace(turn=state.turn)
        pawns[player] = pawn
    affordable = [task for task in state.waiting if min(board.cards[task].costs[: len(team)]) < board.scenario.energy]
    problem = pose(board, state._replace(waiting=tuple(affordable)), horizon, team)
    start = problem.start._replace(
        pawns=tuple(pawns.get(player, pawn) for player, pawn in enumerate(problem.start.pawns))
    )
    return replace(problem, start=start)


def _first_beam(problem: Problem) -> tuple[int, Breadth]:
    """Each task and each bonus multiplies the crews to try, and a turn must stay quick."""
    return _WIDE if len(problem.tasks) + 2 * len(problem.start.held) <= _FEW_CHOICES else _NARROW


def _more_shared(problem: Problem, plan: Plan) -> Plan:
    """Sharing a task lowers its price but takes the helper's time, so it must not delay the last task."""
    if not plan:
        return plan
    as_soon = replace(problem, horizon=plan[-1].ends)
    return search.beam(as_soon, *_first_beam(as_soon), _readiness(as_soon, _TEAM_SPIRIT)) or plan


def _schedule(seen: Sight, team: Sequence[int], chosen: Mapping[int, Choice]) -> Schedule:
    """If the team alone cannot finish in time, it still does what it can."""
    turns = seen.board.scenario.turns
    for horizon in (turns, turns + _OVERTIME):
        problem = _posed(seen, team, chosen, horizon)
        for width, breadth in (_first_beam(problem), _ALONE):
            if (plan := search.beam(problem, width, breadth, _readiness(problem, 0))) is not None:
                return Schedule(problem, _more_shared(problem, plan))
    return Schedule(problem, ())


def _reason(seen: Sight, player: int, choice: Choice, entry: Entry | None) -> Phrase:
    if seen.state.job_of(player):
        return phrase("reason.busy")
    if entry is None:
        return phrase("reason.idle_rest" if choice.rest else "reason.idle_wait")
    step, card = entry.step, entry.step.way.card
    others = [colour_name(other) for other in step.crew if other != player]
    facts = {
        "room": story.room_name(seen.board, card.room),
        "kind": phrase(f"kind.{card.kind}"),
        "others": others,
        "crew": len(step.crew),
        "price": resolution.price(card, len(step.crew)),
        "alone": resolution.price(card, 1),
        "energy": seen.state.energy[player],
    }
    doing = "work" if choice.task else "move" if choice.room else "rest" if choice.rest else "wait"
    return phrase(f"reason.{doing}_{'together' if others else 'alone'}", **facts)


def advise(seen: Sight, team: Sequence[int], chosen: Mapping[int, Choice]) -> dict[int, Advice]:
    """One plan for the team, counting on nobody else but for what they have `chosen` already."""
    schedule = _schedule(seen, team, chosen)
    turn = schedule.turn(seen.state)
    return {p: Advice(turn[p], _reason(seen, p, turn[p], schedule.entries.get((seen.state.turn + 1, p)))) for p in team}


def hint(table: Table, player: int) -> Phrase:
    """It may count on the other children, and then names them; bots have made up their own minds."""
    chosen = {other: table.draft.choices[other] for other in table.draft.decided if other != player}
    seen = sight(table, [player])
    choice, reason = advise(seen, [p for p in PLAYERS if p not in table.options.bots], chosen)[player]
    action = story.intention(table.game.board, table.game.state, player, choice, choice.task in seen.face_up)
    bonuses = [
        phrase("house.played", bonus=phrase(f"bonus.{kind}"), target=colour_name(to)) for kind, to in choice.bonuses
    ]
    return phrase("reason.hint_with_bonus" if bonuses else "reason.hint", action=action, reason=reason, bonuses=bonuses)
