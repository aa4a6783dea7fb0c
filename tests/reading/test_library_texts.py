"""Préau's texts and their questions, as content and on paper."""

from collections import Counter

import pytest

from engine import reading
from engine.phonics import pictures
from engine.printing import text_questions
from engine.printing.paper import Paper
from engine.reading import fluency, library
from engine.reading.progression import Progression
from tests.reading.test_material import pages


def of_level(level):
    return [text for text in library.texts() if text.level == level]


def test_there_are_fifty_texts_for_cp_and_twelve_long_ones_for_ce1():
    assert len(of_level("CP")) >= 50
    assert len(of_level("CE1")) >= 12
    assert len(of_level("CP") + of_level("CE1")) == len({text.title for text in library.texts()})
    assert [text.title for text in of_level("CE1") if not 120 <= len(fluency.tokens(text.body)) <= 200] == []


def test_each_has_a_picture_and_three_questions_of_which_one_needs_an_inference():
    for text in library.texts():
        assert pictures.of(text.picture), text.title
        assert sorted(question.inference for question in text.questions) == [False, False, True], text.title
        assert [len(set(question.choices)) for question in text.questions] == [3, 3, 3], text.title
        assert all(question.ask.endswith("?") for question in text.questions), text.title


def test_the_texts_are_spread_over_the_year_and_their_choices_are_decodable_as_soon_as_they_are():
    weeks = {label: Progression().at(label).knowledge for label in reading.taught()}
    by_period = Counter()
    for text in library.texts():
        first = next(label for label, known in weeks.items() if library.fits(f"{text.title}.\n{text.body}", known))
        assert library.is_readable(text, weeks[first]), text.title
        by_period[Progression().by_period[first]] += text.level == "CP"
    assert by_period[1] >= 1
    assert min(by_period[period] for period in range(2, 6)) >= 5, by_period


def test_the_right_answers_are_not_printed_all_in_one_place():
    for text in library.texts():
        orders = text_questions.shuffled(text, seed=0)
        assert [sorted(order) for order in orders] == [sorted(question.choices) for question in text.questions]
        assert len({order.index(one.answer) for order, one in zip(orders, text.questions, strict=True)}) > 1


@pytest.mark.parametrize("level", ["CP", "CE1"])
def test_the_longest_text_and_its_key_take_a_page_each(level):
    text = max(of_level(level), key=lambda text: len(text.body))
    paper = Paper("", "fr")
    text_questions.draw_page(paper, text, seed=3)
    text_questions.draw_key(paper, text, seed=3)
    page, key = (" ".join(printed.replace("’", "'").split()) for printed in pages(paper.finish()))
    for printed in (page, key):
        assert " ".join(text.body.split()) in printed
        assert " ".join(text_questions.shuffled(text, seed=3)[0]) in printed
    assert ("Corrigé" in page, "Corrigé" in key) == (False, True)
