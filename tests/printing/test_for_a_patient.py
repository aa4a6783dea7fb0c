from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine.errors import RefusalError
from engine.exercises import speech_words
from engine.phonics import judge, lists, naming
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.sets import PhonemeCard
from engine.printing.orders import Order
from engine.therapy.patients import Targets
from engine.therapy.visit import Brief
from tests.printing.reading import pages

K = Targets((PhonemeCard("k", ("start",)),))


def order(document, brief):
    patient = brief.assignment(NO_OWN_WORDS)
    return Order(document, "Inès", patient.cards, count=12, patient=patient)


def printed(document, brief):
    return [item for tile in order(document, brief).tiles() for item in tile]


@settings(max_examples=10, deadline=None, derandomize=True, phases=[Phase.generate])
@given(
    document=st.sampled_from(["cards", "lotto", "where"]),
    sound=st.sampled_from(["k", "s", "p", "ch"]),
    place=st.sampled_from(["start", "middle"]),
    avoid=st.sets(st.sampled_from(["r", "t", "l", "a"]), min_size=1, max_size=2),
    syllables=st.sampled_from([(2,), (1, 2), (2, 3)]),
)
def test_every_word_of_a_print_keeps_to_the_targets(document, sound, place, avoid, syllables):
    brief = Brief(Targets((PhonemeCard(sound, (place,)),), tuple(sorted(avoid)), syllables))
    on_screen = {item.word for item in speech_words.pile(brief.assignment(NO_OWN_WORDS), sound, place)}
    if document == "lotto" and len(on_screen) < 8:
        with pytest.raises(RefusalError, match="at least 8"):
            printed(document, brief)
        return
    for item in printed(document, brief):
        assert len(item.by_syllable) in syllables
        assert all(judge(item.word.word, avoided).status != "yes" for avoided in avoid)
        is_there_to_be_crossed_out = document == "where" and not naming.may_have(item.word, sound)
        assert item.word in on_screen or is_there_to_be_crossed_out


def test_a_patient_s_listening_sheet_has_pictures_without_the_sound():
    items = printed("where", Brief(replace(K, avoid=("r",))))
    assert [any(item.by_syllable) for item in items].count(False) == 3


def test_the_patient_s_list_is_printed_and_what_it_loses_is_said():
    cards = order("cards", Brief(replace(K, avoid=("r",), word_list="Mes mots"), ("cadeau", "carotte", "cou", "sac")))
    assert {item.word.word for (item,) in cards.tiles()} == {"cadeau", "cou"}
    assert any("carotte, sac" in note.fr for note in cards.left_out())
    assert "cadeau" in "".join(pages(cards.pdf("fr"))[0].split())


def test_one_target_prints_the_pairs_of_the_screen():
    brief = Brief(K, substitutes=(("k", "t"),))
    on_screen = speech_words.minimal_pairs(brief.assignment(NO_OWN_WORDS), K.cards[0])
    assert order("pairs", brief).tiles() == on_screen[:12]


def test_a_pair_that_opposes_two_targets_is_printed_once():
    both = Brief(Targets((PhonemeCard("p", ("start",)), PhonemeCard("b", ("start",)))))
    pairs = [frozenset(item.word.word for item in pair) for pair in replace(order("pairs", both), count=99).tiles()]
    assert len(pairs) == len(set(pairs))


@pytest.mark.parametrize(("sound", "word"), [("k", "taxi"), ("k", "saxophone"), ("g", "exact")])
def test_a_sound_heard_in_one_syllable_and_written_in_the_next_is_not_asked(sound, word):
    words = tuple(lists.read([word, "kangourou"], NO_OWN_WORDS)[0])
    sheet = Order("where", "", (PhonemeCard(sound),), words=words)
    assert [item.word.word for (item,) in sheet.tiles()] == ["kangourou"]
    assert word in sheet.left_out()[0].fr
