import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import notmyturn
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.scenario import BONUS_KINDS, BUILT_IN, built_in
from engine.notmyturn.rules.state import PLAYERS
from engine.notmyturn.thinking import bots, generator, hints, lab
from tests.notmyturn.playing import ask, play, random_game, scenario, shown


def test_four_bots_win_the_booklet_by_turn_15_whatever_the_bonus_order():
    """Orders that agree on the bonuses that were drawn give the same game, so each is played once."""
    piles = set(permutations(BONUS_KINDS * 2))
    while piles:
        game = bots.play_out(Game.start(built_in(), min(piles)), "cooperative", random.Random(0))
        assert (game.outcome, game.turn <= 15) == ("won", True)
        drawn = game.pile[: len(game.pile) - len(game.state.pile)]
        piles = {pile for pile in piles if pile[: len(drawn)] != drawn}


@pytest.mark.parametrize("difficulty", generator.DIFFICULTIES)
def test_bots_win_generated_scenarios_that_they_were_not_tuned_on(difficulty):
    games = [notmyturn.new_game(seed, scenario=generator.generate(difficulty, seed)) for seed in range(500, 510)]
    assert len({game.scenario for game in games}) == 10
    assert sum(bots.play_out(game, "cooperative", random.Random(0)).outcome == "won" for game in games) >= 9


def with_other_secrets(game, knowing, rng):
    """The same position, but for what those seats cannot know: other hands, future deals, consequences, the pile."""
    begun = {event.what for event in game.events if event.kind in ("work", "expiry")}
    tasks = []
    for task in game.scenario.model_dump()["tasks"]:
        if task["id"] not in begun:
            if task["turn"] > game.turn + 1:
                task |= {"turn": rng.randint(game.turn + 2, 20), "room": rng.randint(1, 10)}
            elif game.board.cards[task["id"]].holder not in knowing:
                task |= {"room": rng.randint(1, 10)}
            if task["consequence"]:
                task["consequence"] |= {"room": rng.randint(1, 10), "kind": rng.choice(["simple", "complex"])}
        tasks.append(task)
    unseen = game.state.pile
    pile = (*game.pile[: len(game.pile) - len(unseen)], *rng.sample(unseen, len(unseen)))
    return Game.start(scenario(tasks=tasks), pile).after(*game.turns)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(PLAYERS))
def test_hidden_hands_future_deals_and_the_pile_change_no_choice_and_no_hint(seed, seat):
    rng, whole = random.Random(seed), random_game(seed)
    game = whole.at(rng.randrange(min(whole.turn, 12)))
    twin = with_other_secrets(game, [seat], rng)
    drafts = [bots.follow(Table.seat(one, Options(seconds=0, bots=(seat,)))).draft for one in (game, twin)]
    assert drafts[0] == drafts[1]
    assert hints.hint(Table.seat(game, Options()), seat) == hints.hint(Table.seat(twin, Options()), seat)


def test_a_bot_announces_its_cards_and_says_what_it_means_to_do():
    table = bots.follow(Table.seat(notmyturn.new_game(seed=1), Options(seconds=0, bots=(0,))))
    seat = shown(table)["seats"][0]
    assert (table.announced, seat["plan"]) == (("table",), "Go to: Dining room")
    assert "announce your cards" in seat["reason"]


def test_a_bot_joins_a_child_who_could_not_pay_alone():
    tired = play(", move 3, , ", ", move 2, , ")
    table = bots.follow(Table.seat(tired, Options(seconds=0, bots=(3,))))
    table = ask(table, "choose", seat=1, choice=(0, table.slot("bags"), False))
    assert table.end_turn().game.state.energy == (10, 2, 10, 8)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sets(st.sampled_from(PLAYERS), min_size=1, max_size=3), st.booleans())
def test_bots_play_legally_beside_children_who_do_anything(seed, seats, move_and_work):
    rng = random.Random(seed)
    table = bots.follow(
        Table.seat(notmyturn.new_game(seed, move_and_work=move_and_work), Options(seconds=0, bots=tuple(seats)))
    )
    while table.outcome == "playing":
        for child in table.undecided:
            assert hints.hint(table, child).words.fr
            actions = table.actions(child)
            table = bots.follow(table.choose(child, rng.choice([actions[0], actions[-2], rng.choice(actions)])))
        assert table.undecided == []
        table = bots.follow(table.end_turn())


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_built_in_scenario_can_be_won(name):
    assert notmyturn.solve(notmyturn.new_game(1, scenario=built_in(name)), seconds=300).status == "won"


def test_the_lab_ranks_the_strategies():
    trials = list(lab.trials("medium", list(bots.STRATEGIES), 6))
    wins = [
        sum(trial.won for trial in trials if trial.strategy == name) for name in ("cooperative", "selfish", "random")
    ]
    assert wins[0] > wins[1] >= wins[2] == 0
