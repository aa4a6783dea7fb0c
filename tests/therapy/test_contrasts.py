import datetime
from dataclasses import replace

import pytest

from engine.exercises import speech_words
from engine.files import documents
from engine.phonics import lexicon, naming
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.sets import PhonemeCard
from engine.therapy import word_levels
from engine.therapy.patients import Targets
from engine.therapy.visit import Brief
from tests.therapy.test_visits import Patient


def at_the_start(*sounds, **fields):
    return Targets(tuple(PhonemeCard(sound, ("start",)) for sound in sounds), **fields)


def pairs_of(targets, **fields):
    assignment = Brief(targets, **fields).assignment(NO_OWN_WORDS)
    return speech_words.minimal_pairs(assignment, targets.cards[0])


def named(pairs):
    return {f"{ours.word.word}/{other.word.word}" for ours, other in pairs}


def partners(pairs):
    return {other.sound for _, other in pairs}


def test_a_cluster_is_opposed_to_its_consonants_whatever_the_other_targets():
    assert {"trou/roue", "trois/toit"} <= named(pairs_of(at_the_start("tr")))
    assert partners(pairs_of(at_the_start("tr", "kr", "bl"))) == {"t", "r"}
    assert "câble/quatre" not in named(pairs_of(Targets((PhonemeCard("bl"), PhonemeCard("tr")))))


def test_a_chosen_contrast_comes_before_a_recorded_substitution_and_that_before_the_usual_ones():
    assert partners(pairs_of(at_the_start("s"))) == {"ch"}
    assert partners(pairs_of(at_the_start("s"), substitutes=(("s", "∅"), ("s", "t")))) == {"t"}
    assert partners(pairs_of(at_the_start("tr"), substitutes=(("tr", "t"),))) == {"t"}
    chosen = at_the_start("kl", contrasts=(("cl", "l"), ("k", "t")))
    assert named(pairs_of(chosen, substitutes=(("kl", "k"),))) == {"clou/loup"}


def test_a_cluster_both_fronted_and_reduced_is_still_opposed_to_its_own_consonants():
    assert partners(pairs_of(at_the_start("kl", contrasts=(("kl", "t"),)))) == {"k", "l"}


def test_neither_another_contrast_nor_another_position_stands_in():
    assert pairs_of(at_the_start("k", contrasts=(("k", "gn"),))) == []
    assert pairs_of(Targets((PhonemeCard("kl", ("end",)),), contrasts=(("kl", "k"),))) == []


def test_the_sounds_to_avoid_spare_the_contrast_and_the_cluster_s_own_consonants():
    targets = at_the_start("k", contrasts=(("k", "t"),))
    assert named(pairs_of(replace(targets, avoid=("t",)))) == named(pairs_of(targets)) >= {"cube/tube", "cour/tour"}
    assert named(pairs_of(replace(targets, avoid=("t", "r")))) & {"cube/tube", "cour/tour"} == {"cube/tube"}
    cluster = at_the_start("tr", avoid=("t", "r"))
    assert "trou/roue" in named(pairs_of(cluster))
    words = {item.word.word for item in speech_words.pile(Brief(cluster).assignment(NO_OWN_WORDS), "tr", "start")}
    assert words & {"train", "tracteur"} == {"train"}


@pytest.mark.parametrize("sound", ["k", "tr", "str", "eu", "e", "o ouvert", "oi", "ui", "ill"])
def test_each_contrast_offered_gives_as_many_pairs_as_it_says(sound):
    targets = Targets((PhonemeCard(sound),), avoid=("eu", "o"))
    counts = speech_words.possible_contrasts(Brief(targets).assignment(NO_OWN_WORDS), targets.cards[0])
    assert counts == {other: len(pairs_of(replace(targets, contrasts=((sound, other),)))) for other in counts}


@pytest.mark.parametrize(
    ("months", "level"), [(None, "CM"), (30, "GS"), (71, "GS"), (72, "CP"), (84, "CE"), (108, "CM"), (132, "all")]
)
def test_the_level_of_an_age(months, level):
    assert word_levels.for_age(months) == level


def test_a_child_of_four_gets_words_and_pairs_of_that_age_until_they_are_widened(tmp_path):
    targets = Targets((PhonemeCard("k", naming.PLACES),), contrasts=(("k", "t"),))
    patient = Patient(tmp_path, targets)

    def levels():
        patient.open(patient.clinic.resume(patient.child))
        assignment = patient.state.brief.assignment(NO_OWN_WORDS)
        words = [item for pile in speech_words.piles(assignment).values() for item in pile]
        paired = [item for pair in speech_words.minimal_pairs(assignment, targets.cards[0]) for item in pair]
        return [lexicon.LEVELS[max(item.word.level for item in items)] for items in (words, paired)]

    assert levels() == ["CM", "CM"]
    patient.clinic.set_birth(patient.child, f"{datetime.date.today().year - 4}-01")
    assert levels() == ["GS", "GS"]
    patient.clinic.set_targets(patient.child, replace(targets, any_age=True))
    assert set(levels()) <= {"CM", "all"}


def test_a_shortage_is_blamed_on_the_age_only_where_widening_gives_more():
    targets = Targets((PhonemeCard("pl", ("start",)), PhonemeCard("gl", ("start",)), PhonemeCard("vr", ("start",))))
    young = Brief(targets, age_level="GS").assignment(NO_OWN_WORDS)
    assert speech_words.short_of_pairs(young) == ["pl", "gl"]
    assert speech_words.short_of_words(young) == [("gl", "start")]
    assert speech_words.short_of_pairs(replace(young, speech_level="all")) == []


def test_a_substitution_noted_today_gives_its_pairs_today(tmp_path):
    patient = Patient(tmp_path, at_the_start("f"))
    patient.do("score", result="missed")
    patient.do("instead", sound="p")
    patient.do("begin", exercise="hear")
    assert {trial.prompt.contrast for trial in patient.state.queue} == {"p"}


def test_a_brief_saved_before_ages_counted_keeps_its_level():
    saved = {"targets": {"cards": [{"sound": "k"}]}, "words": [], "substitutes": [], "missed": []}
    assert documents.validate(Brief, saved).assignment(NO_OWN_WORDS).speech_level == "CM"
