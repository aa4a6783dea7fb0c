import random
from functools import cache
from itertools import product

import pytest

from engine import notmyturn
from engine.notmyturn.review import effort
from engine.notmyturn.rules import legality, resolution
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.scenario import BONUS_KINDS, built_in
from engine.notmyturn.rules.state import PLAYERS, WAIT, Bonus
from engine.notmyturn.thinking import hindsight
from engine.notmyturn.thinking.planning import search
from engine.notmyturn.thinking.planning.problem import pose
from tests.notmyturn.playing import SHEETS, play, scenario, worked

# Long enough that no test depends on the speed of the machine.
AMPLE = 300


def tiny(seed):
    """A game small enough to try every turn of, and tight enough that about half can be won."""
    rng, booklet = random.Random(seed), built_in().model_dump()
    rooms = rng.choice([[1, 2], [1, 2], [1, 2], [1, 2, 3]])
    turns = 3

    def chore(name, kind):
        return {"id": name, "name": name, "text": {"fr": name, "en": name}, "kind": kind, "room": rng.choice(rooms)}

    tasks = []
    for number in range(rng.randint(2, 5)):
        kind = rng.choice(["simple", "simple", "complex", "urgent"])
        sequel = chore(f"c{number}", "simple") if kind == "urgent" else None
        tasks.append(
            chore(f"t{number}", kind) | {"turn": rng.randint(1, turns - 1), "holder": "red", "consequence": sequel}
        )
    costs = [sorted((rng.randint(0, 6) for _ in range(4)), reverse=True) for _ in range(3)]
    small = scenario(
        rooms=[room for room in booklet["rooms"] if room["id"] in rooms],
        doors=[(room, room + 1) for room in rooms[:-1]],
        starts=[rng.choice(rooms) for _ in PLAYERS],
        tasks=tasks,
        turns=turns,
        energy=rng.randint(2, 5),
        rest=rng.randint(0, 3),
        patience=rng.randint(1, 2),
        kinds={
            name: {"turns": length, "costs": cost}
            for name, length, cost in zip(booklet["kinds"], (1, 2, 1), costs, strict=True)
        },
        bonuses=booklet["bonuses"] | {"cubes": 1, "boost": 2, "shortcut": rng.randint(0, 1)},
    )
    return Game.start(
        small, rng.choice([(), ("any",), *((kind,) for kind in BONUS_KINDS)]), move_and_work=rng.random() < 0.2
    )


def earliest_by_brute_force(game):
    """Every legal turn, through the rules alone. A wait, or a move on the last turn, never beats a rest."""
    board = game.board

    def turns(state, last):
        options = [
            [a for a in legality.actions(board, state, p, shortcut=any(state.bonuses)) if a != WAIT] or [WAIT]
            for p in PLAYERS
        ]
        if last:
            options = [[a for a in actions if a.task or not a.room] for actions in options]
        for turn in product(*options):
            yield turn
            for holder in (player for player in PLAYERS if state.bonuses[player]):
                for bonus in map(Bonus._make, product(BONUS_KINDS, PLAYERS)):
                    if state.bonuses[holder][0] in (bonus.kind, "any") and legality.applies(state, turn, *bonus):
                        yield (*turn[:holder], turn[holder]._replace(bonuses=(bonus,)), *turn[holder + 1 :])

    @cache
    def wins_by(state, horizon):
        if state.outcome != "playing" or state.turn == horizon:
            return state.outcome == "won"
        if len(game.scenario.tasks) - len(state.done) > len(PLAYERS) * (horizon - state.turn):
            return False
        if any(state.turn + board.cards[task].turns > horizon for task in state.waiting):
            return False
        for turn in turns(state, last=state.turn + 1 == horizon):
            try:
                legality.check(board, state, turn)
            except ValueError:
                continue
            if wins_by(resolution.resolve(board, state, turn), horizon):
                return True
        return False

    return next((horizon for horizon in range(1, game.scenario.turns + 1) if wins_by(game.state, horizon)), None)


def disagreement(seed):
    game = tiny(seed)
    expected, solved = earliest_by_brute_force(game), notmyturn.solve(game, "earliest", seconds=AMPLE)
    exhaustive = search.Exhaustive(pose(game.board, game.state, game.scenario.turns))
    exhaustive.run(float("inf"))
    found = solved.game and solved.game.turn, solved.status, exhaustive.plan is not None
    return None if found == (expected, "won" if expected else "impossible", bool(expected)) else (expected, found)


@pytest.mark.parametrize("seed", range(24))
def test_the_solver_agrees_with_exhaustive_search(seed):
    assert disagreement(seed) is None


def test_the_booklet_is_won_and_turn_12_is_the_earliest():
    solved = notmyturn.solve(notmyturn.new_game(seed=1), "earliest", seconds=AMPLE)
    assert (solved.status, solved.game.turn, solved.optimal) == ("won", 12, True)
    assert notmyturn.load(solved.game.sheet_bytes()).outcome == "won"


@pytest.mark.parametrize("name", [name for name in SHEETS if not name.startswith("out")])
def test_every_position_of_a_won_game_is_played_on_to_a_win(name):
    game = worked(name)
    for turn in range(game.turn + 1):
        solved = notmyturn.solve(game.at(turn), seconds=AMPLE).game
        assert (solved.outcome, solved.turns[:turn]) == ("won", game.turns[:turn])


def test_the_fairest_plan_shares_effort_more_evenly():
    game = notmyturn.new_game(seed=1, scenario=scenario(tasks=built_in().model_dump()["tasks"][:4]))
    assert (
        effort.gap(notmyturn.solve(game, "fairest", seconds=AMPLE).game) == 0 < effort.gap(notmyturn.solve(game).game)
    )


def test_running_out_of_time_is_never_called_impossible():
    assert notmyturn.solve(notmyturn.new_game(seed=1), seconds=0) == notmyturn.Solution("not found")
    assert notmyturn.solve(play(*[""] * 17), seconds=AMPLE) == notmyturn.Solution("impossible")
    assert notmyturn.solve(worked("out-of-energy")).game is None


def test_the_last_chance_of_a_lost_game():
    """Red starts the urgent task alone on turn 7, with 5 energy and nobody near enough to help."""
    game = worked("out-of-energy")
    chance = hindsight.last_chance(game)
    assert (chance.turn, chance.proved, chance.rescue.outcome) == (7, True, "won")
    assert chance.rescue.turns[:6] == game.turns[:6]
