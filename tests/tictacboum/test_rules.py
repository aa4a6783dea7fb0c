import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_json

from engine.errors import RefusalError
from engine.tictacboum import game as games
from engine.tictacboum import rules, saves
from engine.tictacboum.cards import Deal
from engine.tictacboum.settings import Settings
from tests.tictacboum.playing import PICTURE, THEME, TIC, ask, game, lit, say, view


def test_a_good_word_passes_the_bomb_to_the_left():
    played = say(lit(), "chat")
    assert (view(played)["active"]["name"], view(played)["chronos"]["name"]) == ("Noé", "Zoé")
    assert say(played, "chien", "chou").state.active == 0


def test_a_refused_word_leaves_the_same_player_active():
    assert say(lit(), "vache").state.active == ask(lit(), "miss").state.active == 0


@pytest.mark.parametrize(
    "words", [("chat", "Chat"), ("cheval", "chevaux"), ("chien", "chienne"), ("chanter", "chantait")]
)
def test_a_word_and_its_inflections_count_once(words):
    played = say(lit(), *words)
    assert played.state.active == 1
    assert words[0] in view(played)["last"]["reason"]


def test_a_word_counts_again_in_the_next_round():
    next_round = ask(ask(say(lit(), "chat").after(70), "forward"), "forward")
    assert say(next_round, "chat").state.tries[0].accepted


@pytest.mark.parametrize("place", range(1, 8))
def test_the_fuse_lasts_ten_seconds_a_card(place):
    almost = lit(explosion=place).after(place * 10 - 0.1)
    assert (almost.state.phase, almost.state.bomb.turned) == ("playing", place - 1)
    assert almost.after(0.2).state.rounds[0].loser == 0


def test_one_count_runs_on_across_players_and_the_loser_starts_next():
    exploded = say(lit(explosion=1).after(6), "chat").after(4)
    assert rules.scores(exploded.setup, exploded.state) == [0, 1, 0]
    assert ask(exploded, "forward").state.active == 1


def test_a_burnt_out_fuse_waits_three_seconds():
    assert say(lit(explosion=1).after(9.5), "chat").due_in == 3


def test_with_the_kinder_setting_the_count_restarts_and_turned_cards_stay():
    passed = say(lit(explosion=3, bomb="restart").after(19), "chat")
    assert (passed.state.bomb.turned, passed.due_in) == (1, 20)


def test_extra_time_slows_the_count_for_that_child_only():
    start = lit(explosion=1, extra_time=(1,))
    assert (start.due_in, say(start.after(4), "chat").due_in) == (20, 8)


def test_with_no_bomb_the_teacher_ends_the_round():
    long = lit(bomb="none").after(9999)
    assert [ask(long, how).state.rounds[0].loser for how in ("stop", "give_up")] == [None, 0]


@pytest.mark.parametrize(("votes", "active"), [("accept", 1), ("tie", 1), ("refuse", 0)])
def test_an_unknown_word_goes_to_the_vote_and_a_tie_accepts(votes, active):
    debate = say(lit(explosion=1), "chapimou").after(500)
    assert debate.state.phase == "debate"
    voted = ask(debate, votes)
    assert (voted.state.active, voted.due_in) == (active, 10)


def test_the_vote_overrules_the_app_both_ways():
    assert ask(ask(say(lit(mode="typed"), "chat"), "contest"), "refuse").state.active == 0
    assert ask(ask(say(lit(mode="typed"), "vache"), "contest"), "accept").state.active == 1


def test_a_close_spelling_takes_the_place_of_the_misspelt_word():
    corrected = say(lit(), "chokola", "chocolat")
    assert [(attempt.said.word, attempt.accepted) for attempt in corrected.state.tries] == [("chocolat", True)]


def test_the_fastest_good_word_wins_the_picture_and_no_bomb_runs():
    race = ask(lit(PICTURE, TIC).after(999), "word", word="mouton", side=1)
    won = ask(race, "word", word="vache", side=2)
    assert rules.scores(won.setup, won.state) == [0, 0, -1]
    assert ask(won, "forward").state.active == 2
    assert ask(race, "stop").state.rounds[0].winner is None


def test_the_lowest_score_wins_and_ties_share():
    finished = ask(lit(TIC).after(70), "forward")
    assert (finished.outcome, rules.winners(finished.setup, finished.state)) == ("finished", [1, 2])


def test_a_co_operative_game_ranks_nobody():
    shown = view(ask(say(lit(TIC, cooperative=True), "chat", "chou").after(70), "forward"), record=1)
    assert (shown["podium"]["steps"], shown["sides"][0]["score"]) == ([], None)
    assert "Record battu" in shown["podium"]["headline"]


def test_team_members_take_turns():
    played = say(lit(sides=((1, 3), (2,))), "chat", "chou", "chien", "chaud")
    assert [attempt.child for attempt in played.state.tries] == [1, 2, 3, 2]


def test_pause_stops_the_count():
    paused = ask(lit(explosion=1).after(4), "pause").after(100)
    assert ask(paused, "pause").due_in == 6
    with pytest.raises(RefusalError, match="paused"):
        say(paused, "chat")


def test_undoing_an_explosion_pauses_and_reshuffles():
    exploded = say(lit(explosion=2), "chat").after(20)
    undone = [exploded.undo(random.Random(seed)).state for seed in range(60)]
    assert {(state.phase, state.paused, state.active, state.bomb.turned) for state in undone} == {
        ("playing", True, 1, 0)
    }
    assert {state.bomb.explosion for state in undone} == set(range(1, 8))


def test_a_press_meant_for_the_last_word_does_not_skip_the_summary():
    with pytest.raises(RefusalError, match="not possible now"):
        ask(lit().after(70), "good")


@pytest.mark.parametrize("seconds", [0, 5, 15, 29.9])
def test_the_view_does_not_depend_on_where_the_explosion_lies(seconds):
    assert all(
        view(lit(explosion=place).after(seconds)) == view(lit(explosion=3).after(seconds)) for place in range(4, 8)
    )


def test_hints_come_in_steps():
    steps = [lit(THEME)]
    for _ in range(3):
        steps.append(ask(steps[-1], "hint"))
    picture, syllable, word = (view(step)["hint"] for step in steps[1:])
    assert (bool(picture["picture"]), picture["text"]) == (True, "")
    assert word["text"].startswith(syllable["text"].removesuffix("…"))
    assert say(steps[-1], word["text"]).state.tries[0].accepted


def test_the_wall_groups_words_by_the_spelling_of_the_sound():
    deal = Deal("end", "", "o", "o", False)
    wall = view(say(lit(deal), "bateau", "vélo").after(70))["summary"]["wall"]
    said = {
        group["spelling"]: ["".join(run.text for run in runs) for runs, found in group["words"] if found]
        for group in wall
    }
    assert (said["eau"], said["o"], said["au"]) == (["bateau"], ["vélo"], [])


def test_only_attempts_at_a_sound_count_toward_progress():
    first = say(ask(say(lit(TIC, THEME).after(2), "chat", "chats", "vache"), "hint"), "chou").after(70)
    second = say(ask(ask(first, "forward"), "forward"), "lapin")
    assert [(mark.child, mark.sound, mark.position, mark.result) for mark in second.state.marks] == [
        (1, "ch", "start", "alone"),
        (2, "ch", "start", "missed"),
        (2, "ch", "start", "helped"),
        (3, "ch", "start", "no answer"),
    ]


@pytest.mark.parametrize("count", [0, 1, 37])
def test_the_game_takes_2_to_36_players(count):
    with pytest.raises(RefusalError, match="players"):
        games.new_game(Settings(), range(count), seed=1)


def test_an_illegal_action_is_refused():
    with pytest.raises(RefusalError, match="not possible now"):
        say(game(), "chat")


COMMANDS = ["forward"] * 4 + [
    "miss",
    "helped",
    "word",
    "word",
    "contest",
    "tie",
    "refuse",
    "hint",
    "pause",
    "stop",
    "undo",
]


@given(
    st.integers(0, 10**6),
    st.integers(2, 36),
    st.sampled_from(["oral", "typed"]),
    st.sampled_from(["shared", "restart"]),
)
def test_random_whole_games(seed, players, mode, bomb):
    rng = random.Random(seed)
    played = games.new_game(Settings(rounds=4, mode=mode, bomb=bomb, count_seconds=3), range(1, players + 1), seed)
    while played.outcome == "playing":
        before = played = played.after(rng.random() * 5)
        do = rng.choice(COMMANDS)
        side = rng.randrange(players) if played.deal.kind == "picture" else None
        try:
            played = ask(played, do, word=rng.choice(["chat", "vache", "blorf"]), side=side)
        except RefusalError:
            continue
        if do not in ("undo", "pause") and not before.state.paused and before.state.phase != "debate":
            assert played.undo(rng).state == before.state
        assert view(played)["round"] == played.state.round + 1
    rounds = played.state.rounds
    pictures = [deal.kind == "picture" for deal in played.setup.deals]
    assert [finished.loser is None for finished in rounds] == pictures
    assert sum(rules.scores(played.setup, played.state)) == pictures.count(False) - sum(
        r.winner is not None for r in rounds
    )
    assert sum(played.state.passes) == played.words_found
    assert saves.read(json.loads(to_json({"setup": played.setup, "actions": played.actions}))) == played


@pytest.mark.parametrize("vote", ["accept", "refuse"])
def test_a_word_corrected_after_its_vote_is_one_attempt_by_the_same_child(vote):
    corrected = say(ask(ask(say(lit(mode="typed"), "chokola"), vote), "contest"), "chocolat")
    assert [(mark.child, mark.item, mark.result) for mark in corrected.state.marks] == [(1, "chocolat", "alone")]
    assert corrected.state.active == 1


def test_the_bomb_passes_by_a_child_who_is_away_and_they_cannot_win():
    played = say(game(TIC).without([1]).light(random.Random(0)), "chat", "chou", "chien")
    assert [attempt.child for attempt in played.state.tries] == [2, 3, 2]
    finished = ask(played.after(70), "next")
    assert view(finished)["podium"]["headline"] == "Noé gagne\u00a0!"


def test_a_child_who_leaves_hands_the_bomb_on_and_stays_away_after_an_undo():
    left = say(lit(explosion=1).after(9), "chat").after(2).without([2])
    assert (left.state.active, left.due_in) == (2, 3)
    assert say(ask(left, "undo"), "chou").state.active == 2
    assert say(left.without([]), "chou", "chien").state.active == 1


def test_an_undo_far_back_gives_the_same_game_as_a_replay():
    games = [lit(bomb="none")]
    for _ in range(80):
        games.append(ask(games[-1], "good"))
    undone = games.pop()
    while games:
        assert (undone := ask(undone, "undo")) == games.pop()
