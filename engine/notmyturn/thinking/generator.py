"""New scenarios, in the booklet's house."""

import math
import random
from typing import Any

from engine import resources
from engine.errors import require_choice
from engine.files import documents
from engine.notmyturn.rules.board import lay_out
from engine.notmyturn.rules.resolution import opening
from engine.notmyturn.rules.scenario import COLOURS, Scenario, built_in
from engine.notmyturn.thinking.planning import search
from engine.notmyturn.thinking.planning.problem import pose
from engine.notmyturn.thinking.planning.steps import Breadth
from engine.notmyturn.thinking.solver import roomiest
from engine.texts import phrase

DIFFICULTIES = ("easy", "medium", "hard")
# The search that must find a win: a beam this wide, of lone workers with no bonus.
_BEAM_WIDTH = 8
_LONE_WORKERS = Breadth(crew=1, bonuses=0)


def _draw(recipe: dict[str, Any], chores: list[dict[str, Any]], rng: random.Random) -> list[dict[str, Any]]:
    drawn = [
        chore
        for kind in ("simple", "complex", "urgent")
        for chore in rng.sample([chore for chore in chores if chore["kind"] == kind], recipe[kind])
    ]
    rng.shuffle(drawn)
    later = rng.sample(range(3, recipe["last_deal"]), recipe["deals"] - 2)
    deals = sorted([1, *later, recipe["last_deal"]])
    return [
        chore | {"turn": deals[index * len(deals) // len(drawn)], "holder": rng.choice(COLOURS)}
        for index, chore in enumerate(drawn)
    ]


def _evenly_held(tasks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Partners do none of a child's cards, so nobody holds more than a share, and everyone holds some."""
    left = dict.fromkeys(COLOURS, math.ceil(len(tasks) / len(COLOURS)))
    held = []
    for task in tasks:
        holder = task["holder"] if left[task["holder"]] else max(left, key=left.__getitem__)
        left[holder] -= 1
        held.append(task | {"holder": holder})
    return held


def generate(difficulty: str, seed: int) -> Scenario:
    """Always one that can be won. The same seed gives the same scenario."""
    require_choice("difficulty", difficulty, DIFFICULTIES)
    content = resources.toml("generator.toml")
    booklet = built_in().model_dump()
    recipe = content[difficulty]
    rng = random.Random(seed)
    name = phrase("scenario.generated", difficulty=phrase(f"scenario.{difficulty}"), seed=seed)
    while True:
        tasks = _evenly_held(_draw(recipe, [*booklet["tasks"], *content["chores"]], rng))
        changes = {"name": name, "tasks": tasks, "turns": recipe["turns"], "energy": recipe["energy"]}
        scenario = documents.validate(Scenario, booklet | changes)
        board = lay_out(scenario)
        if (
            search.beam(pose(board, opening(board, ()), scenario.turns), _BEAM_WIDTH, _LONE_WORKERS, roomiest)
            is not None
        ):
            return scenario
