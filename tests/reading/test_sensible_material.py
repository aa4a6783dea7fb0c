"""What a strict CP teacher would not put before a child."""

import random
import re

import pytest

from engine import reading, resources
from engine.exercises import decoys, registry
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.showing import Stage
from engine.phonics import lookup
from engine.reading import analysis, inventing, materials, readable_words
from engine.reading.progression import Progression
from tools import simulated_children

LABELS = reading.taught()


def known_at(label):
    return Progression().at(label).knowledge


def given(kind, label, limit=None, seed=0):
    return materials.of(kind, label, known_at(label), limit, seed)


@pytest.mark.parametrize("label", ["an", "en", "on", "in", "oi", "ill"])
def test_the_easiest_words_and_the_first_sentences_show_the_lesson_s_own_letters(label):
    for seed in range(3):
        items = (*materials.easiest("word", label, known_at(label), 30, seed), *given("sentence", label, 8, seed))
        assert [item for item in items if label not in item.lower()] == []


def test_another_form_of_the_spelling_comes_later_but_comes():
    for seed in range(10):
        assert "œuf" in given("word", "eu", seed=seed)[4:]


@pytest.mark.parametrize("label", ["l", "r", "f", "j"])
def test_the_first_consonants_have_sentences(label):
    assert len(given("sentence", label)) >= 5


def test_names_and_little_words_fill_a_thin_week_and_no_other():
    assert {"il", "la", "Léa", "Lola", "île"} <= set(given("word", "l"))
    assert {"il", "la", "Léa", "Lola"}.isdisjoint(reading.material("word", "l", limit=None))


def test_every_extra_word_is_known_and_read_in_one_way():
    for line in resources.lines("reading/extra_words.txt"):
        for word in line.split():
            frame = reading.analyse(word, LABELS).frame()
            assert (frame.decodable & ~frame.guessed & ~frame.doubtful).all(), word
            assert not lookup.holds_a_rude_word(word)


def test_no_lone_word_needs_a_sentence_around_it():
    words = set(reading.material("word", limit=None))
    assert words.isdisjoint(["reliée", "lavée", "voulue", "éteintes", "rentriez", "peignais", "avoué", "revu", "relu"])
    assert {"lavé", "fusée", "arrivée", "jolie"} <= words


def test_a_future_or_an_imperfect_is_harder_than_a_present():
    by_text = {word.word: materials.difficulty(word) for word in readable_words.readable(known_at("ai"))}
    assert by_text["lave"] + 2 < min(by_text["lavera"], by_text["lavait"])


def test_a_long_syllable_is_one_that_words_are_cut_into():
    every = set(inventing.every_syllable())
    assert every.isdisjoint(["roul", "vren", "glen", "beil", "quef", "tref"])
    assert {"pour", "bal", "train", "frui", "vro", "zou", "tax"} <= every


@pytest.mark.parametrize("label", ["v", "an", "oi", "au", "ain"])
def test_the_first_pseudo_words_have_one_other_long_spelling_at_most(label):
    for item in given("pseudo-word", label, 20):
        long_ones = re.findall("ch|qu|gu(?=[eéi])|ou|eu|oi|au|ain|[aeio]n(?![aeéiou])", item)
        assert len([letters for letters in long_ones if letters != label]) <= 1, item


@pytest.mark.parametrize("label", ["ê", "ç", "x", "y", "w"])
def test_a_rare_spelling_has_pseudo_words_enough(label):
    assert len(given("pseudo-word", label, 10)) == 10


def test_a_made_up_w_is_read_as_in_kiwi():
    made = given("pseudo-word", "w", 30)
    assert all("wi" in item for item in made)
    assert len({item[:3] for item in made}) > 10


def test_no_pseudo_word_is_a_misspelling_of_a_common_word():
    ransom = analysis.place_words("rançon")[0].word.sounds
    assert readable_words.heard(ransom) in readable_words.sounds_of_words()
    assert "rençon" not in given("pseudo-word", "ç")


def test_two_weeks_do_not_have_the_same_pseudo_words_but_for_a_letter():
    frames = [{item.replace(label, "_") for item in given("pseudo-word", label, 10)} for label in ("ain", "ein")]
    assert len(frames[0] & frames[1]) <= 1


def test_no_wrong_choice_is_a_syllable_that_french_cannot_have():
    known = known_at("ou")
    assert decoys.swaps("ré", 0, known) == []
    assert decoys.swaps("ra", 0, known) != []
    assert decoys.form("or", known, decoys.Change(1, "j", "Z")) == ""


def test_practice_in_the_week_of_ou_goes_beyond_its_three_pictured_words():
    played = simulated_children.play(simulated_children.reader(), "ou", 80)
    words = set(given("word", "ou"))
    assert len({one.prompt.item for one in played} & words) >= 6


def test_a_picture_to_name_is_said_too():
    exercise = registry.named("puzzle")
    assignment = Assignment(spellings=("on",), knowledge=known_at("-c -g -l"))
    target = Target(spelling="on", sound="")
    assert "pondre" in exercise.items(target, assignment, "")
    (prompt,) = exercise.series([Question("pondre", target)], assignment, random.Random(0), 1)
    (speech,) = exercise.shown(prompt, assignment, Stage()).speech
    assert speech.text == "pondre"
    assert speech.recording
