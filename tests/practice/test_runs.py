"""Expected values come from "A child's own practice" in docs/rules.md."""

import statistics
from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine import practice, reading
from engine.exercises import registry
from engine.practice import album, fuse
from engine.reading.progression import USUAL_SIGHT_WORDS
from tools import simulated_children as children
from tools.simulated_children import play

EIGHT = {"letters", "picture", "puzzle", "close", "gap", "build_word", "build_sentence", "listening"}


@cache
def played(child, week="on", count=120):
    return list(play(getattr(children, child)() if child != "guess" else children.guess, week, count))


def in_state(run, state):
    table = run.mastery()
    return set(table.spelling[table.state == state])


# Each example loads another stock of words, so shrinking one would take minutes.
@settings(max_examples=8, phases=[Phase.generate])
@given(st.permutations(reading.taught()), st.integers(1, 60), st.integers(0, 99))
def test_in_any_order_of_teaching_all_that_is_written_is_decodable_and_one_answer_is_right(order, count, seed):
    taught = list(order[:count])
    for prompt, _, run in play(children.reader(0.85), taught[-1], 14, seed, taught):
        assert run.outcome(prompt, prompt.answer).is_right
        if not children.is_built(prompt):
            assert [choice for choice in prompt.choices if run.outcome(prompt, choice).is_right] == [prompt.answer]
        if prompt.skill != "listening":
            written = [prompt.item, *(() if prompt.exercise == "picture" else prompt.choices)]
            assert [text for text in written if reading.analyse(text, taught, USUAL_SIGHT_WORDS).decodable < 1] == []
            assert set(prompt.spellings) <= set(taught)


def test_all_eight_exercises_come_up_and_about_half_of_a_run_is_on_the_week():
    assert {one.name for one in registry.offered_in("practice")} == EIGHT
    assert {prompt.exercise for child in ("reader", "guess") for prompt, _, _ in played(child)} == EIGHT
    assert 0.4 < statistics.fmean("on" in prompt.spellings for prompt, _, _ in played("reader")) < 0.65


def test_a_run_is_immutable_and_the_same_seed_asks_the_same():
    run = practice.start(["ch", "v"], reading.taught("ch"), ["un"], seed=3)
    first = run.prompt
    later = run.answer(first.answer, seconds=3)
    assert run.prompt == first == practice.start(["v", "ch"], reading.taught("ch"), ["un"], seed=3).prompt
    assert (run.mastery().seen.sum(), set(run.mastery().state)) == (0, {"unseen"})
    assert list(later.mastery().spelling) == reading.taught("ch")
    assert later.mastery().seen.sum() > 0


@given(st.text(max_size=12))
def test_any_other_text_is_simply_wrong(text):
    run = practice.start("ch", reading.taught("ch"))
    for _ in range(3):
        is_right = text == run.prompt.answer
        run = run.answer(text, seconds=3)
        assert run.answers[-1].is_right == is_right


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: practice.start("zz", ["a"]), "zz"),
        (lambda: practice.start([], ["a"]), "at least one spelling"),
        (lambda: practice.start("a", ["a"], seed="x"), "seed"),
        (lambda: practice.start("a", ["a"]).answer(3), "text"),
        (lambda: practice.start("a", ["a"]).answer("a", seconds=-1), "seconds"),
        (lambda: practice.start("a", ["a"]).answer("a", seconds=float("nan")), "seconds"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_missed_item_comes_back_after_three_others():
    run = played("guess")
    first_misses = [at for at, one in enumerate(run[:-4]) if not one.is_right and not one.prompt.is_a_return]
    assert len(first_misses) > 20
    assert all(run[at + 4].prompt.item == run[at].prompt.item for at in first_misses)


def test_the_level_is_found_within_25_answers_and_then_most_answers_are_right():
    assert any(prompt.exercise == "build_sentence" for prompt, _, _ in played("reader")[:25])
    for child in ("of_syllables", "of_short_words"):
        assert 0.7 <= statistics.fmean(one.is_right for one in played(child)[25:]) <= 0.9
    picked = [prompt for prompt, _, _ in played("guess")[25:] if prompt.exercise in ("letters", "close")]
    assert statistics.median(len(prompt.choices) for prompt in picked) == 2


def test_the_spelling_that_a_child_lacks_or_confuses_is_found_and_guessing_makes_nothing_known():
    assert in_state(list(play(children.lacking("f"), "ch", 150))[-1].run, "fragile") == {"f"}
    runs = [list(play(children.confusing("b", "d"), "d", 200, seed))[-1].run for seed in range(4)]
    assert [in_state(run, "fragile") for run in runs].count({"b"}) >= 3
    assert sum(answered.attempt.detail == "d/b" for run in runs for answered in run.answers) >= 9
    assert in_state(played("guess")[-1].run, "known") == set()
    assert len(in_state(played("reader")[-1].run, "known")) >= 5


def test_tapping_is_no_evidence_but_a_quick_reader_counts():
    *_, tapper = play(children.guess, "ch", 40, seconds=0.4)
    assert in_state(tapper.run, "fragile") == set()
    assert sum(answered.attempt.result == "rushed" for answered in tapper.run.answers) > 30
    *_, quick = play(children.reader(1), "ch", 20, seconds=0.4)
    assert {answered.attempt.result for answered in quick.run.answers} == {"alone"}


@pytest.mark.parametrize("size", [6, 24])
def test_a_class_that_tries_usually_wins_narrowly_and_one_that_picks_at_random_loses(size):
    trying = [children.against_the_bomb(size, 0.8, 9, seed) for seed in range(20)]
    assert sum(ended.phase == "won" for ended in trying) >= 16
    assert statistics.fmean(ended.fuse for ended in trying) < 0.4
    assert {children.against_the_bomb(size, 0.4, 4, seed).phase for seed in range(20)} == {"lost"}


def test_calm_mode_has_no_fuse_to_lose():
    calm = fuse.lit(24, calm=True)
    for _ in range(fuse.SECONDS):
        calm = calm.after(1)
    assert (calm.phase, calm.fuse) == ("won", 1)


@given(st.integers(0, 500))
def test_the_album_holds_one_picture_for_each_run(earned):
    pages = album.pages(earned)
    assert sum(page.earned for page in pages) == earned
    assert all(page.earned == len(page.words) for page in pages[:-1])
