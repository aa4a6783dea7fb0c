import random
from itertools import groupby

import pytest

from engine.activity import HOST, Viewer
from engine.phonics.own import NO_OWN_WORDS
from engine.practice.slates import dealing, projected
from engine.practice.slates.series import Lesson, Move, Series, Setup
from engine.reading import library
from engine.reading.progression import Progression, taught


def dealt(week, fragile=(), seed=0):
    lesson = Lesson(week, Progression(here=week).knowledge, fragile)
    return Series.replay(Setup(lesson, (1, 2), dealing.deal(lesson, NO_OWN_WORDS, random.Random(seed))))


def on(series, spelling):
    return sum(item.prompt.target.spelling == spelling for item in series.items)


def text_of(face):
    return "".join(letters.text for letters in face.letters)


def check(week):
    series = dealt(week)
    lesson = series.setup.lesson
    assignment = lesson.assignment(NO_OWN_WORDS)
    assert len(series.items) == 12
    assert {item.way for item in series.items} == {"fingers", "slate", "chorus"}
    assert len(list(groupby(item.way for item in series.items))) <= 4
    assert on(series, week) >= 3
    for item in series.items:
        shown = projected.question(item, assignment)
        written = [text_of(face) for face in (shown.model, *shown.choices) if face and face.letters]
        corrected = [text_of(face) for face in projected.answer(item, assignment).choices]
        if item.way != "fingers":
            assert not shown.choices
            assert item.way == "chorus" or item.prompt.item not in written
            written = [item.prompt.item]
        assert shown.answer is None
        assert all(library.fits(text, lesson.knowledge) for text in written + corrected), item
        if item.way == "slate":
            assert text_of(projected.answer(item, assignment).model) == item.prompt.item
    while (series := series.do(Move(1))).phase != "end":
        asking = projected.view(series, Viewer(HOST, "fr", str), NO_OWN_WORDS)["asking"]
        assert asking["again"]
        assert all(speech["recording"] for speech in (*asking["lead"], *asking["again"]))


@pytest.mark.parametrize("week", ["a", "ch", "oin", "-s -t -d -x"])
def test_a_series_mixes_the_three_ways_and_can_be_read_and_said(week):
    check(week)


@pytest.mark.long
def test_every_week_has_such_a_series():
    for week in taught():
        check(week)


def test_the_first_week_listens_and_writes_its_letter():
    items = dealt("a").items
    assert {item.exercise for item in items if item.way == "fingers"} == {"listening"}
    assert [item.prompt.item for item in items if item.way == "slate"] == ["a"]


@pytest.mark.parametrize("seed", range(3))
def test_half_is_on_the_week_and_the_rest_on_what_is_fragile(seed):
    series = dealt("oin", ("b", "ou"), seed)
    assert [on(series, spelling) for spelling in ("oin", "b", "ou")] == [6, 3, 3]


def test_syllables_come_before_words_in_each_block():
    for _, block in groupby(dealt("ch").items, key=lambda item: item.way):
        are_longer = [item.prompt.step != "syllable" for item in block]
        assert are_longer == sorted(are_longer)


def test_a_syllable_that_has_two_spellings_is_not_dictated():
    for seed in range(3):
        written = [item.prompt for item in dealt("au", seed=seed).items if item.way == "slate"]
        assert not any(prompt.step == "syllable" and {"o", "au"} & set(prompt.spellings) for prompt in written)
