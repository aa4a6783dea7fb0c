import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import notmyturn
from engine.activity import HOST, Actor, Command
from engine.errors import RefusalError
from engine.notmyturn.formats import saves
from engine.notmyturn.play import commands, guide
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.review import effort, stars
from engine.notmyturn.rules.scenario import built_in
from engine.notmyturn.rules.state import PLAYERS
from engine.notmyturn.thinking import bots, generator, hints, simulation
from engine.texts import catalogue
from tests.notmyturn.playing import ask, play, random_game, shown, worked
from tests.notmyturn.test_bots import with_other_secrets


def family(child, seat):
    return [child if player == seat else "partner" for player in PLAYERS]


@pytest.mark.parametrize("seat", PLAYERS)
def test_doing_nothing_loses_and_following_the_hints_wins(seat):
    assert notmyturn.simulate(family("idle", seat), seed=seat).outcome == "lost"
    assert [notmyturn.simulate(family("hinted", seat), seed=seed).outcome for seed in range(3)] == ["won"] * 3
    drawn = [generator.generate(level, seed) for level in ("easy", "medium") for seed in range(700, 705)]
    assert sum(notmyturn.simulate(family("hinted", seat), scenario=one).outcome == "won" for one in drawn) >= 9


@settings(max_examples=15)
@given(
    st.integers(0, 10**6),
    st.lists(st.sampled_from(["partner", "random", "idle", "selfish", "hinted"]), min_size=4, max_size=4),
)
def test_a_partner_is_never_on_a_childs_card_without_that_child(seed, kinds):
    game = notmyturn.simulate(kinds, seed)
    at_work = {(event.turn, event.player, event.what) for event in game.events if event.kind == "work"}
    for turn, player, task in at_work:
        if kinds[player] == "partner" != kinds[holder := game.board.cards[task].holder]:
            assert (turn, holder, task) in at_work
    assert game.outcome != "playing"


def test_partners_offer_to_share_join_when_the_child_starts_and_leave_when_they_change_their_mind():
    table = ask(Table.seat(play(", move 2, , "), Options(seconds=0, bots=(0, 2, 3))), "announce", seat=1, slot=2)
    assert any("not without you" in seat["reason"] for seat in shown(table)["seats"])
    for choice, crew in (((0, table.slot("bags"), False), range(2, 5)), ((0, 0, True), [0])):
        table = ask(table, "choose", seat=1, choice=choice)
        assert sum(one.task == "bags" for one in table.draft.choices) in crew


def test_simulate_is_the_same_each_time_and_refuses_by_name():
    assert notmyturn.simulate(["random"] * 4, seed=3) == notmyturn.simulate(["random"] * 4, seed=3)
    for kind in ("cooperative", "selfish"):
        assert notmyturn.simulate([kind] * 4, 2) == bots.play_out(notmyturn.new_game(2), kind, random.Random(0))
    for players, cause in ((["idle"] * 3, "four players"), ("idle", "four players"), (["lazy"] * 4, "lazy")):
        with pytest.raises(ValueError, match=cause):
            notmyturn.simulate(players)


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.sampled_from(PLAYERS))
def test_a_hint_uses_the_words_on_a_button_and_what_it_says_is_true(seed, seat):
    rng, kinds = random.Random(seed), family("hinted", seat)
    table = bots.follow(simulation.seated(notmyturn.new_game(seed), kinds))
    while table.outcome == "playing":
        while (hint := hints.hint(table, seat)).announce:
            assert hint.words.en.startswith("Announce.")
            table = bots.follow(table.announce(seat, hint.announce))
        labels = [action["label"] for action in shown(table, [seat], Actor("seat", seat))["seats"][seat]["actions"]]
        if "no longer be won" not in hint.words.en and hint.choice in table.actions(seat):
            assert any(f"{label}." in hint.words.en for label in labels)
            if hint.choice.task and not any(job.task == hint.choice.task for job in table.game.state.jobs):
                assert table.game.turn + table.game.board.cards[hint.choice.task].turns <= 20
        kinds[seat] = rng.choice(["hinted", "hinted", "idle"])
        table = bots.follow(simulation.play_turn(table, kinds, rng))


def test_a_hint_says_when_the_game_is_lost_and_only_then():
    said = 0
    for seed in range(12):
        game = notmyturn.simulate(["idle", "selfish", "selfish", "selfish"], seed, generator.generate("medium", seed))
        for turn in range(game.turn - 5, game.turn):
            table = Table.seat(game.at(turn), Options(seconds=0, open_hands=True))
            if "no longer be won" in hints.hint(table, 0).words.en:
                said += 1
                assert notmyturn.solve(table.game, seconds=60).status == "impossible"
    assert said >= 8
    late = notmyturn.simulate(family("idle", 0)).at(19)
    table = bots.follow(simulation.seated(late, family("idle", 0)))
    assert "no longer be won" in hints.hint(table, 0).words.en


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.sampled_from(PLAYERS))
def test_partners_know_nothing_of_a_card_that_the_child_has_not_announced(seed, seat):
    rng, whole = random.Random(seed), random_game(seed)
    game, partners = whole.at(rng.randrange(min(whole.turn, 12))), [p for p in PLAYERS if p != seat]
    tables = [simulation.seated(one, family("idle", seat)) for one in (game, with_other_secrets(game, partners, rng))]
    assert bots.follow(tables[0]).draft == bots.follow(tables[1]).draft


@pytest.mark.parametrize("actor", [HOST, Actor("seat", 0)])
def test_the_guided_game_teaches_one_thing_at_a_time_and_is_won(actor):
    table, taught, end = guide.new_table(), [], "end" if actor == HOST else "ready"

    def do(verb, **facts):
        return bots.follow(commands.obey(table, actor, Command(verb, facts | {"seat": 0})))

    while table.outcome == "playing":
        view = shown(table, [0], actor)
        lesson, me = view["lesson"], view["seats"][0]
        taught.append(lesson["title"])
        with pytest.raises(RefusalError, match="Not so fast"):
            do(end) if lesson["do"] != "end" else do("choose", choice=(0, 0, not me["actions"]))
        if lesson["do"] == "choose":
            (action,) = me["actions"]
            assert action["type"] == "move" or f"“{action['label']}”" in lesson["text"]
            table = do("choose", choice=action["choice"])
        else:
            table = do(end) if lesson["do"] == "end" else do("announce", slot=me["hand"][0]["slot"])
        assert (table.due_in, saves.parse(saves.dump(table))) == (None, table)
    assert [title[3:] for title in dict.fromkeys(taught)][:6] == [
        "Moving", "Doing a task", "Sharing", "Resting", "Announcing", "An urgent task",
    ]  # fmt: skip
    assert (table.outcome, [state.energy[0] for state in table.game.states]) == ("won", [10, 8, 4, 2, 6, 6, 5])
    assert [star.earned for star in stars.stars(table.game)] == [True] * 3


def test_a_guided_game_saved_before_the_partners_had_chores_can_be_finished():
    first = built_in("first")
    tasks = tuple(task for task in first.tasks if task.room == 6)
    game = notmyturn.new_game(0, scenario=first.model_copy(update={"tasks": tasks, "starts": (1, 6, 8, 4)}))
    table = Table.seat(game, guide.new_table().options)
    while lesson := guide.lesson(table):
        if lesson.do == "announce":
            table = table.announce(0, "toast")
        elif lesson.do == "choose":
            table = table.choose(0, lesson.choice)
        else:
            assert bots.follow(table).undecided == []
            table = bots.follow(table).end_turn()
    assert (table.outcome, table.game.turn) == ("won", 6)


@pytest.mark.parametrize("kinds", [*(family("hinted", seat) for seat in PLAYERS), ["hinted"] * 4])
def test_following_the_hints_earns_the_star_for_sharing(kinds):
    for scenario in (built_in(), *(generator.generate("easy", seed) for seed in range(3))):
        assert stars.stars(notmyturn.simulate(kinds, scenario=scenario))[2].earned


def test_a_win_with_everyone_on_their_own_misses_the_star_for_sharing():
    won, _, shared = stars.stars(notmyturn.simulate(["selfish"] * 4))
    assert (won.earned, shared.earned) == (True, False)


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_each_gauge_shows_where_it_will_land(seed):
    whole = random_game(seed)
    turn = random.Random(seed).randrange(whole.turn)
    table = Table.seat(whole.at(turn), Options(seconds=0)).choose_for_bots(
        dict(enumerate(whole.turns[turn])), (None,) * 4
    )
    after = whole.states[turn + 1]
    for player, seat in enumerate(shown(table)["seats"]):
        job = after.job_of(player)
        owed = max(0, whole.board.cards[job.task].costs[len(job.crew) - 1] - job.discounts[player]) if job else 0
        assert seat["landing"] == max(0, after.energy[player] - owed)


def test_a_players_own_card_is_named_with_its_prices_and_another_players_is_not():
    table = ask(Table.seat(play("move 6, move 6, , "), Options(seconds=0)), "choose", seat=1, choice=(0, 1, False))
    own, other = (seat["actions"][0] for seat in shown(table)["seats"][:2])
    assert (own["label"], own["prices"], own["landing"]) == ("Do: table", {"costs": (4, 2, 1, 0), "crew": 2}, 6)
    assert shown(table, [1], Actor("seat", 1))["seats"][1]["actions"][0]["label"] == "Do: yellow's task"
    assert other["chosen"]


def test_a_task_costs_its_whole_price_even_past_an_empty_gauge():
    game = play("move 3, , , ", "move 5, , , ", "move 1, , , ", "work clothes, , , ", ", , , ", ", , , ")
    assert (game.states[3].energy[0], game.state.energy[0], effort.shares(game)[0].working) == (4, 0, 6)


def test_stars_have_their_reasons():
    earned = {
        name: [star.earned for star in stars.stars(worked(name))][:2]
        for name in ("fastest-win", "slow-win", "out-of-time")
    }
    assert earned == {"fastest-win": [True, True], "slow-win": [True, False], "out-of-time": [False, False]}
    assert "rest before" in stars.next_try(worked("out-of-energy"), guided=False).en
    shared = [
        stars.stars(notmyturn.solve(notmyturn.new_game(1), "fairest").game)[2],
        stars.stars(worked("out-of-time"))[2],
    ]
    assert [star.earned for star in shared] == [True, False]


def test_every_chore_of_ours_has_its_line_and_generated_cards_are_dealt_evenly():
    drawn = [generator.generate("medium", seed) for seed in range(30)]
    scenarios = [*drawn, *map(built_in, ("booklet", "short", "hard", "first"))]
    assert {chore.id for one in scenarios for chore in one.chores if f"quip.{chore.id}" not in catalogue()} == set()
    assert {[task.holder for task in one.tasks].count("red") for one in drawn} == {3}
