"""What to do this turn, and why, from no more than a seat's sight."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.notmyturn.play import story
from engine.notmyturn.play.sight import Sight, face_down
from engine.notmyturn.review.stars import early_turn
from engine.notmyturn.rules import resolution
from engine.notmyturn.rules.board import Card, lay_out
from engine.notmyturn.rules.scenario import Scenario
from engine.notmyturn.rules.state import REST, WAIT, Choice, Job, State, colour_name
from engine.notmyturn.thinking import fairness
from engine.notmyturn.thinking.planning import search
from engine.notmyturn.thinking.planning.problem import Held, Node, Pawn, Problem, pose
from engine.notmyturn.thinking.planning.schedule import Entry, Schedule
from engine.notmyturn.thinking.planning.search import Plan, Score
from engine.notmyturn.thinking.planning.steps import Breadth
from engine.texts import Phrase, phrase

# Fixed sizes rather than a time limit, so that the same sight always gives the same advice.
# Each is a beam's width, and the breadth of what it tries.
_WIDE = 3, Breadth(crew=4, bonuses=1)
_NARROW = 1, Breadth(crew=2, bonuses=1)
_ALONE = 8, Breadth(crew=1, bonuses=1)
_PAIRS = 6, Breadth(crew=2, bonuses=0)
_FEW_CHOICES = 6
# Weights, in points of energy. They were tuned on the booklet and on generated scenarios with seeds below 100.
_IDLENESS = 0.8
_TIREDNESS = 0.15
_TEAM_SPIRIT = 0.9
# Helping a child is worth this many times as much as helping a bot.
_CHILD_WEIGHT = 3
# The cost of each point of the gap in effort: in any plan, and in a second try when the first is too uneven.
_EVENNESS = 1.0
_EVENNESS_ON_SECOND_TRY = 3.0
# The turns added to a game that cannot be finished in time, so that there is still a plan to follow.
_OVERTIME = 20


class Advice(NamedTuple):
    choice: Choice
    reason: Phrase
    # Whether it is part of a plan that finishes every known task in time.
    in_time: bool = True


def _readiness(problem: Problem, spirit: float) -> Score:
    """More tasks may come: the best plan ends soon, leaves everyone with energy, and shares work if it can."""
    cap = problem.values.cap
    rest = problem.values.rest

    def score(node: Node, plan: Plan, slack: float) -> float:
        for player in problem.team:
            turn, _, energy = node.pawns[player]
            surplus = energy + rest * (node.turn - turn) - cap
            slack -= _IDLENESS * surplus if surplus > 0 else _TIREDNESS * surplus * surplus / cap
        for step in plan if spirit else ():
            if len(step.crew) > 1:
                is_for_a_child = step.way.card.holder in problem.children or not set(problem.team).issuperset(step.crew)
                weight = spirit * (_CHILD_WEIGHT if is_for_a_child else 1)
                slack += weight * (resolution.price(step.way.card, 1) - resolution.price(step.way.card, len(step.crew)))
        return slack - node.turn

    return score


def _posed(seen: Sight, team: Sequence[int], chosen: Mapping[int, Choice], horizon: int) -> Problem:
    """With the choices that others have made known taken as done."""
    board, state, _ = seen
    pawns = {}
    for player, choice in chosen.items():
        room = choice.room or state.rooms[player]
        energy = state.energy[player] - board.distance[state.rooms[player]][room]
        if choice.rest:
            energy += board.scenario.rest
        pawn = Pawn(state.turn + 1, room, max(1, min(energy, board.scenario.energy)))
        if choice.task in board.cards:
            jobs = {job.task: job for job in state.jobs}
            job = jobs.get(choice.task, Job(choice.task, state.turn + board.cards[choice.task].turns, ()))
            jobs[job.task] = job._replace(crew=(*job.crew, player))
            state = state._replace(
                jobs=tuple(jobs.values()), waiting=tuple(task for task in state.waiting if task != job.task)
            )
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


def _evenly(problem: Problem, spent: tuple[int, ...], weight: float) -> Score:
    readiness = _readiness(problem, _TEAM_SPIRIT)
    return lambda node, plan, slack: readiness(node, plan, slack) - weight * fairness.gap_after(plan, spent)


def _time_for_fairness(scenario: Scenario, ends: int) -> int:
    """The turn by which a fairer plan must end: an early win stays early, and any other keeps a turn to spare."""
    early = early_turn(scenario)
    return early if ends <= early else max(ends, scenario.turns - 1)


def _fairer(problem: Problem, plan: Plan, spent: tuple[int, ...], all_dealt: bool) -> Plan:
    """More shared, and with the effort spread more evenly. Once no card is to come, it may take longer for that."""
    if not plan:
        return plan
    as_soon = replace(problem, horizon=plan[-1].ends)
    plan = search.beam(as_soon, *_first_beam(as_soon), _evenly(as_soon, spent, _EVENNESS)) or plan
    if not all_dealt or fairness.is_even_enough(plan, spent):
        return plan
    later = replace(problem, horizon=_time_for_fairness(problem.board.scenario, plan[-1].ends))
    second = search.beam(later, *_PAIRS, _evenly(later, spent, _EVENNESS_ON_SECOND_TRY)) or plan
    return min(plan, second, key=lambda one: fairness.gap_after(one, spent))


def _problems(
    seen: Sight, team: Sequence[int], chosen: Mapping[int, Choice], children: frozenset[int]
) -> Iterator[Problem]:
    """Partners count on a child's help and bonuses only when nothing else ends in time."""
    turns = seen.board.scenario.turns
    for horizon in (turns, turns + _OVERTIME):
        problem = replace(_posed(seen, team, chosen, horizon), children=children)
        for trusting in (False, True) if children else (True,):
            holders = [player for player in team if player not in children or (trusting and player not in chosen)]
            held = tuple(sorted(Held(kind, 0) for player in holders for kind in seen.state.bonuses[player]))
            yield replace(problem, trusting=trusting, start=problem.start._replace(held=held))


@lru_cache(maxsize=64)
def _schedule(
    scenario: Scenario,
    move_and_work: bool,
    cards: tuple[Card, ...],
    state: State,
    team: tuple[int, ...],
    chosen: tuple[tuple[int, Choice], ...],
    children: frozenset[int],
    spent: tuple[int, ...],
) -> tuple[Schedule, bool]:
    """If the team cannot finish in time, it still does what it can. Cached, since hints and partners ask the same."""
    board = replace(lay_out(scenario, move_and_work), cards={card.id: card for card in cards}, deals={})
    for problem in _problems(Sight(board, state, frozenset()), team, dict(chosen), children):
        beams = [_first_beam(problem), _ALONE]
        if children:
            beams.append(_NARROW)
        for width, breadth in beams:
            if (plan := search.beam(problem, width, breadth, _readiness(problem, 0))) is not None:
                all_dealt = len(state.done) + len(problem.tasks) == len(scenario.tasks)
                plan = _fairer(problem, plan, spent, all_dealt) if spent else _more_shared(problem, plan)
                return Schedule(problem, plan), problem.horizon == scenario.turns
    return Schedule(problem, ()), False


def _reason(seen: Sight, player: int, choice: Choice, entry: Entry | None) -> Phrase:
    if seen.state.job_of(player):
        return phrase("reason.busy")
    if entry is None:
        return phrase("reason.idle_rest" if choice.rest else "reason.idle_wait")
    step = entry.step
    card = entry.step.way.card
    others = [colour_name(other) for other in step.crew if other != player]
    facts = {
        "room": story.room_name(seen.board, card.room),
        "others": others,
        "crew": len(step.crew),
        "price": resolution.price(card, len(step.crew)),
        "alone": resolution.price(card, 1),
    }
    is_working = choice.kind == "work"
    if card.holder != player and card.holder in step.crew and not is_working:
        company = "helping"
    elif not others:
        company = "alone"
    elif is_working and step.ends > seen.state.turn + 1:
        company = "joined"
    else:
        company = "together"
    return phrase(f"reason.{choice.kind}_{company}", n=len(others), holder=colour_name(card.holder), **facts)


def idling(seen: Sight, player: int) -> Choice:
    is_full = seen.state.energy[player] == seen.board.scenario.energy
    return WAIT if is_full or seen.state.job_of(player) else REST


def offer(seen: Sight, card: Card) -> Phrase:
    facts = {"holder": colour_name(card.holder), "room": story.room_name(seen.board, card.room)}
    return phrase("reason.offer", **facts)


def advise(
    seen: Sight,
    team: Sequence[int],
    chosen: Mapping[int, Choice],
    children: Collection[int] = (),
    spent: tuple[int, ...] = (),
) -> dict[int, Advice]:
    """One plan for the team, counting on nobody else but for what they have `chosen` already.

    `children` are those of the team whose cards are theirs to do. Given what each player has `spent`, the plan
    evens it out, as the star for sharing asks.
    """
    board, state, _ = seen
    cards = tuple(map(face_down, board.cards.values()))
    schedule, in_time = _schedule(
        board.scenario,
        board.move_and_work,
        cards,
        state,
        tuple(team),
        tuple(chosen.items()),
        frozenset(children),
        spent,
    )
    turn = schedule.turn(state)
    advice = {}
    for player in team:
        choice = turn[player]
        entry = schedule.entries.get((state.turn + 1, player))
        if choice.task and entry and entry.step.ends > board.scenario.turns:
            advice[player] = Advice(idling(seen, player), phrase("reason.too_late"), in_time=False)
        else:
            advice[player] = Advice(choice, _reason(seen, player, choice, entry), in_time)
    return advice
