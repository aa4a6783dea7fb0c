"""What a class types, and how its game ends."""

import pytest

from engine.errors import RefusalError
from engine.phonics import judge
from engine.tictacboum.cards import Deal
from tests.tictacboum.playing import THEME, TIC, ask, finished, game, lit, say, view


def starting_with(sound):
    return lit(Deal("start", "", sound, sound, False), mode="typed")


@pytest.mark.parametrize(
    ("letters", "sound"),
    [("qu", "k"), ("Qu'", "k"), ("qu qu", "k"), ("le qu", "k"), ("jusqu", "j"), ("b", "b"), ("pa", "p"), ("pff", "p")],
)
def test_letters_that_are_no_word_do_not_pass_the_bomb(letters, sound):
    shown = view(say(starting_with(sound), letters))
    assert (shown["active"]["name"], shown["debate"]["reason"]) == ("Léa", "Ces lettres ne font pas un mot.")


@pytest.mark.parametrize(
    ("word", "sound"), [("qui", "k"), ("qu'il", "k"), ("dé", "d"), ("TGV", "t"), ("à", "a"), ("parce que", "p")]
)
def test_a_short_word_passes_the_bomb(word, sound):
    assert say(starting_with(sound), word).state.active == 1


def test_letters_that_the_class_adds_to_its_list_can_be_accepted():
    assert ask(say(starting_with("p"), "pff"), "learn").state.active == 1


@pytest.mark.parametrize("deal", [TIC, THEME])
@pytest.mark.parametrize("word", ["chiottes", "MERDE", "chien de merde", "chapimou de merde"])
def test_a_rude_word_on_the_projector_is_no_try(deal, word):
    with pytest.raises(RefusalError) as refusal:
        say(lit(deal, mode="typed"), word)
    assert refusal.value.code == "rude_word"


def test_the_judge_still_hears_the_sound_of_a_rude_word():
    assert judge("chiottes", "ch", "start").status == "yes"


@pytest.mark.parametrize(
    ("players", "rounds", "headline", "steps"),
    [(24, 7, "Bravo à tous", [17]), (2, 2, "Bravo à tous", [2]), (3, 1, "Victoire partagée", [2, 1])],
)
def test_a_wide_tie_is_everybody_s_ending_and_points_at_nobody(players, rounds, headline, steps):
    podium = view(finished([(child,) for child in range(1, players + 1)], losers=range(rounds)))["podium"]
    assert podium["headline"].startswith(headline)
    assert [len(step["names"]) for step in podium["steps"]] == steps


def test_playing_again_keeps_the_teams(store):
    class_id = store.classes.create("CP", [f"Enfant {letter}" for letter in "ABCDEFGHIJKL"])
    teams = ((7, 2, 11, 4), (1, 12, 9), (3, 5, 10, 8))
    again = store.tic_tac_boum.play_again(store.games.add(game(sides=teams), class_id))
    assert store.games.load(again).game.setup.sides == teams
