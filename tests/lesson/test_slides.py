import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine.errors import RefusalError
from engine.lesson import plan, projected
from engine.lesson.slides import TO_READ
from engine.phonics import judge, spelling_lessons
from engine.phonics.own import NO_OWN_WORDS
from engine.reading import key_words, library
from engine.reading.progression import USUAL_SIGHT_WORDS, Progression

LABELS = list(Progression().by_period)


def slides_of(label):
    return plan.slides(label, plan.knowledge_at(Progression(), label))


def kinds(label):
    return list(dict.fromkeys(slide.kind for slide in slides_of(label)))


def check(method, label):
    known = plan.knowledge_at(method, label)
    order = list(method.by_period)
    assert label in known.labels
    assert not known.labels & set(order[order.index(label) + 1 :])
    slides = plan.slides(label, known)
    assert "see" in [slide.kind for slide in slides]
    assert slides[-1].kind in ("copy", "dictation")
    for slide in slides:
        for card in slide.cards:
            assert "".join(run.text for part in card.parts for run in part) in ("", card.text)
            if slide.kind in TO_READ or (slide.kind == "see" and not key_words.key_word(label)):
                assert library.fits(card.text, known, label), card.text
        if slide.kind == "blend":
            assert [bool(part) for part in slide.cards[0].parts] == [True, True]
    for sent in projected.view(method, label, [label], NO_OWN_WORDS, str)["slides"]:
        for speech in (sent["opening"], *sent["answers"]):
            assert all(said["recording"] for said in speech), speech


@pytest.mark.long
def test_every_week_of_the_usual_order_gives_a_lesson_that_can_be_read_and_said():
    for label in LABELS:
        check(Progression(), label)


@settings(max_examples=25, phases=[Phase.generate], derandomize=True, deadline=None)
@given(st.permutations(LABELS), st.integers(0, len(LABELS) - 1), st.booleans(), st.booleans())
def test_so_does_any_week_of_any_order(order, week, doubles, has_sight_words):
    sight_words = USUAL_SIGHT_WORDS if has_sight_words else ()
    method = Progression(dict.fromkeys(order, 1), order[-1], sight_words, doubles, splits_doubles=not doubles)
    check(method, order[week])


def test_so_does_a_spelling_that_is_taught_apart():
    for label in spelling_lessons.finer():
        check(Progression().at(label), label)


def test_any_spelling_can_be_the_very_first():
    for label in LABELS:
        check(Progression({label: 1}, label), label)


def test_the_sound_is_in_the_right_picture_and_in_no_other():
    for label, lesson in spelling_lessons.lessons().items():
        for slide in slides_of(label):
            if lesson.sound and slide.kind in ("hear", "find"):
                heard = [judge(card.text, lesson.sound).status == "yes" for card in slide.cards]
                assert heard == [slide.kind == "hear" or card.is_an_answer for card in slide.cards], slide
                assert not any(card.parts for card in slide.cards)


def test_the_four_steps_come_in_order():
    assert kinds("ou") == ["hear", "find", "see", "spot", "blend", "syllables", "word", "sentence", "dictation"]


def test_the_first_week_hears_spots_and_writes():
    assert kinds("a") == ["hear", "find", "see", "spot", "spot_in_words", "copy"]
    spot = next(slide for slide in slides_of("a") if slide.kind == "spot")
    assert all(card.is_an_answer == (card.text in "aA") for card in spot.cards)


@pytest.mark.parametrize("label", ["h", "-ent", "-s -t -d -x"])
def test_a_silent_spelling_is_neither_heard_nor_blended(label):
    assert kinds(label) == ["see", "word", "sentence", "dictation"]


def test_an_ending_is_heard_but_not_blended():
    assert kinds("-er") == ["hear", "find", "see", "word", "sentence", "dictation"]


def test_a_plural_verb_is_read_with_its_pronoun():
    read = [slide.cards[0].text for slide in slides_of("-ent") if slide.kind == "word"]
    assert read
    assert all(re.fullmatch(r"ils \w+ent", text) for text in read)


def test_only_the_ending_of_verbs_has_no_key_word():
    assert [label for label in LABELS if key_words.key_word(label) is None] == ["-ent"]


def test_letter_forms():
    assert key_words.letter_forms("s [z]") == (("s", "S", "S"),)
    assert key_words.letter_forms("-er") == (("er", "ER", ""),)
    with pytest.raises(RefusalError):
        key_words.letter_forms("zz")
