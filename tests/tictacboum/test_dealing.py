import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import RefusalError
from engine.phonics import judge, lexicon, search, sets, spelling_lessons
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.sets import PhonemeCard
from engine.tictacboum import dealing, hints
from engine.tictacboum.cards import Deal, challenge_deck
from engine.tictacboum.game import new_game
from engine.tictacboum.settings import Settings
from tests.tictacboum.playing import ask, lit, view


def test_the_box_holds_32_phoneme_cards_and_30_challenges():
    assert len(Settings().cards) == 32
    kinds = Counter(challenge.kind for challenge in challenge_deck(Settings()))
    assert kinds == {"theme": 12, "start": 3, "end": 3, "anywhere": 3, "picture": 9}


def test_the_underlined_letter():
    letters = {card.sound: Deal.of(challenge_deck(Settings())[0], card).letter for card in Settings().cards}
    assert [letters[sound] for sound in ("k", "ill", "é", "è", "ch", "ou")] == ["c", "l", "e", "e", "c", "o"]


@pytest.mark.parametrize("level", lexicon.LEVELS)
def test_every_possible_deal_has_five_answers_that_the_judge_accepts(level):
    settings = Settings(level=level)
    assert dealing.playable_cards(settings) == list(settings.cards)
    for card in settings.cards:
        for challenge in set(challenge_deck(settings)):
            if dealing.playable(challenge, card, settings):
                deal = Deal.of(challenge, card)
                found = search.search(deal.query(settings), 5)
                assert [deal.judge(word.word, NO_OWN_WORDS).status for word in found] == ["yes"] * 5, deal
                assert max(word.level for word in found) <= lexicon.LEVELS.index(level)


@given(st.integers(), st.sets(st.sampled_from(Settings().cards), min_size=1, max_size=9), st.integers(1, 40))
def test_only_playable_rounds_are_dealt_and_a_small_pile_is_reshuffled(seed, cards, rounds):
    settings = Settings(cards=tuple(sorted(cards, key=str)), rounds=rounds, level="GS")
    deals = dealing.deal(settings, random.Random(seed))
    assert len(deals) == rounds
    assert all(search.count(deal.query(settings)) >= 5 for deal in deals)
    assert len({deal.sound for deal in deals[: len(cards)]}) == min(rounds, len(cards))


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        (Settings(cards=(PhonemeCard("gn"),), kinds=("start",)), "kind of challenge"),
        (Settings(cards=(PhonemeCard("ch"),), mode="reading", decodable=("a",)), "spellings"),
        (Settings(cards=(PhonemeCard("gn", ("start",)),), kinds=("start",), level="CM", mode="reading"), "level"),
        (Settings(cards=()), "one sound"),
        (Settings(kinds=()), "one kind"),
    ],
)
def test_choices_that_allow_no_deal_say_what_to_widen(settings, advice):
    with pytest.raises(RefusalError, match=advice):
        dealing.deal(settings, random.Random(0))


@pytest.mark.parametrize("ready_made", sets.confusions("fr"), ids=lambda ready_made: ready_made.name)
def test_a_ready_made_set_makes_a_full_game(ready_made):
    game = new_game(Settings(ready_made.cards, ("start", "middle", "end")), [1, 2], seed=3)
    assert len(game.setup.deals) == 7
    assert {deal.sound for deal in game.setup.deals} <= {card.sound for card in ready_made.cards}


@given(st.integers(0, 999), st.sampled_from([None, 1, 2, 3]))
def test_reading_mode_offers_one_right_word_and_keeps_to_the_taught_spellings(seed, period):
    taught = period and spelling_lessons.taught_by(period)
    game = ask(new_game(Settings(mode="reading", decodable=taught, rounds=1), [1, 2], seed), "forward")
    for _ in range(7):
        choices = view(game)["choices"]
        right = [word for word in choices if judge(word, game.deal.sound, game.deal.kind).status == "yes"]
        assert (len(set(choices)), len(right)) == (4, 1)
        assert search.count(search.Query(among=tuple(choices), decodable=taught)) == 4
        game = ask(game, "word", word=right[0])
    assert sum(game.state.passes) == 7


def test_reading_mode_offers_misleading_letters():
    choices = view(lit(Deal("anywhere", "", "ill", "l", False), mode="reading"))["choices"]
    assert sum("il" in word and judge(word, "ill").status == "no" for word in choices) >= 2


def test_the_teacher_s_list_comes_first_in_hints_and_reading():
    game = lit(mode="reading", word_list=("chimère", "vache"))
    assert hints.next_hint(lit(word_list=game.settings.word_list), NO_OWN_WORDS).word == "chimère"
    assert "chimère" in view(game)["choices"]


def test_teams_are_even_and_the_chosen_child_starts():
    game = new_game(Settings(), range(1, 26), seed=1, teams=4, first=9)
    assert sorted(map(len, game.setup.sides)) == [6, 6, 6, 7]
    assert game.setup.sides[game.state.active][0] == 9
    assert {new_game(Settings(rounds=1), [1, 2, 3], seed).state.active for seed in range(20)} == {0, 1, 2}
