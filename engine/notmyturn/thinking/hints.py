"""What a child is told when they ask. It rests on no more than their own sight."""

import math
from dataclasses import replace
from typing import NamedTuple

from engine.notmyturn.play import story
from engine.notmyturn.play.sight import Sight, sight
from engine.notmyturn.play.table import Table
from engine.notmyturn.rules.state import ANY_BONUS, PLAYERS, WAIT, Choice, colour_name
from engine.notmyturn.thinking import fairness, partners
from engine.notmyturn.thinking.advice import Advice, advise
from engine.notmyturn.thinking.planning.problem import Held, Problem, pose
from engine.notmyturn.thinking.planning.search import Exhaustive
from engine.texts import Phrase, phrase

# How far the exhaustive search goes to prove that a game is lost, and with how many bonuses it is still tried.
_PROOF_STEPS = 600
_FEW_BONUSES = 2
# An energy that never runs out, to test whether time alone is too short.
_TIRELESS = 999


class Hint(NamedTuple):
    """A card to `announce`, or else a choice."""

    words: Phrase
    choice: Choice = WAIT
    announce: str = ""


def _has_no_plan(problem: Problem, steps: int) -> bool:
    search = Exhaustive(problem)
    search.try_steps(steps)
    return search.is_hopeless or (search.finished and search.plan is None)


def is_lost(table: Table, seen: Sight) -> bool:
    """Proved from the known tasks, with everything that is hidden turning out for the best."""
    board, state, _ = seen
    scenario = board.scenario
    # An urgent task may give way to a consequence that nobody knows.
    sure = tuple(task for task in state.waiting if not board.cards[task].expires)
    unsure = len(scenario.tasks) - len(state.done) - len(state.jobs) - len(sure)
    # How many bonuses are left is in plain sight. Each unknown task could earn everyone a cube.
    bonuses_left = len(table.game.state.pile)
    cubes_needed = scenario.bonuses.cubes
    gifts = min(bonuses_left, len(PLAYERS) * math.ceil(unsure / cubes_needed))
    children = frozenset(table.children if len(table.children) == 1 else ())
    problem = replace(
        pose(board, state._replace(waiting=sure, pile=(ANY_BONUS,) * bonuses_left), scenario.turns), children=children
    )
    start = problem.start._replace(
        held=tuple(sorted((*problem.start.held, *[Held(ANY_BONUS, state.turn + 2)] * gifts)))
    )
    earned = min(bonuses_left, sum((cubes + len(problem.tasks) - 1) // cubes_needed for cubes in state.cubes))
    tireless = start._replace(pawns=tuple(pawn._replace(energy=_TIRELESS) for pawn in start.pawns), held=(), pile=())
    return (
        unsure > len(PLAYERS) * (scenario.turns - state.turn)
        or _has_no_plan(replace(problem, start=tireless, values=problem.values._replace(cap=_TIRELESS)), _PROOF_STEPS)
        # Each bonus multiplies the plans to try. With many, only the first bound is looked at.
        or _has_no_plan(replace(problem, start=start), _PROOF_STEPS if len(start.held) + earned <= _FEW_BONUSES else 0)
    )


def _advice(table: Table, seen: Sight, player: int) -> Advice:
    """With no bot, it may count on the other children, and then names them."""
    others = [other for other in table.draft.decided if other != player and other in table.children]
    if table.options.bots:
        return partners.plan(table, seen, others)[player]
    chosen = {other: table.draft.choices[other] for other in others}
    return advise(seen, PLAYERS, chosen, spent=fairness.spent_so_far(table.game))[player]


def hint(table: Table, player: int) -> Hint:
    seen = sight(table, [player])
    board, state, _ = seen
    unannounced = [task for task in state.waiting if board.cards[task].holder == player and task not in table.announced]
    choice, reason, in_time = _advice(table, seen, player)
    if not in_time and is_lost(table, seen):
        return Hint(phrase("reason.lost"), choice)
    if unannounced and not table.options.open_hands:
        return Hint(phrase("reason.announce", action=phrase("table.announce")), announce=unannounced[0])
    action = story.intention(board, state, player, choice, choice.task in seen.face_up)
    bonuses = [
        phrase("house.played", bonus=phrase(f"bonus.{kind}"), target=colour_name(target))
        for kind, target in choice.bonuses
    ]
    words = phrase(
        "reason.hint_with_bonus" if bonuses else "reason.hint", action=action, reason=reason, bonuses=bonuses
    )
    return Hint(words if in_time else phrase("reason.doubtful", hint=words), choice)
