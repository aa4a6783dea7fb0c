"""Expected values come from "The learner" in docs/rules.md."""

import datetime
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.activity import Attempt
from engine.learning.history import Dated
from engine.learning.learner import Learner
from engine.progress import needs

MONDAY = datetime.date(2027, 1, 4)
SPELLINGS = ("a", "i", "o", "l", "r", "m", "ch", "ou", "b", "d")


def read(item, result="alone", at_stake=("ch",), day=0, step="word", **facts):
    attempt = Attempt(1, "reading", "", "anywhere", item, result, 2, step, at_stake=at_stake, **facts)
    return Dated(MONDAY + datetime.timedelta(days=day), attempt)


def learner(attempts, day=0, chosen_step=""):
    return Learner(1, attempts, MONDAY + datetime.timedelta(days=day), chosen_step)


def state(attempts, spelling="ch", day=0):
    return learner(attempts, day).mastery[spelling].state


def owed(attempts, day):
    return [miss.item for miss in learner(attempts, day).owed]


def test_five_in_a_row_make_a_spelling_known_and_old_evidence_fades():
    five = [read(f"word {n}") for n in range(5)]
    assert [state(five[:count]) for count in (1, 4, 5)] == ["learning", "learning", "known"]
    assert state(five, day=90) == "learning"
    two_misses = [read("a", "missed"), read("b", "helped")]
    assert (state(two_misses), state(two_misses, day=180)) == ("fragile", "learning")


@given(st.integers(0, 30), st.integers(0, 30), st.sampled_from([0, 2, 4]))
def test_one_slip_never_makes_a_spelling_fragile(before, after, options):
    results = ["alone"] * before + ["missed"] + ["alone"] * after
    assert state([read(str(n), result, options=options) for n, result in enumerate(results)]) != "fragile"


@pytest.mark.parametrize("options", [2, 3, 4])
def test_guessing_makes_nothing_known(options):
    for seed in range(20):
        rng = random.Random(seed)
        results = rng.choices(["alone", "missed"], [1, options - 1], k=200)
        guesses = [read(str(n), result, rng.sample(SPELLINGS, 2), options=options) for n, result in enumerate(results)]
        assert "known" not in {mastery.state for mastery in learner(guesses).mastery.values()}


def test_misses_on_whole_words_are_blamed_on_the_spelling_that_they_share():
    blamed = []
    for seed in range(20):
        rng = random.Random(seed)
        words = [rng.sample(SPELLINGS, 3) for _ in range(60)]
        attempts = [
            read(str(n), "missed" if "b" in held and rng.random() < 0.7 else "alone", held)
            for n, held in enumerate(words)
        ]
        blamed.append(learner(attempts).fragile)
    assert blamed.count(["b"]) >= 17


def test_two_misses_in_a_lesson_fall_on_its_spelling_unless_the_teacher_tapped_other_letters():
    whole = [read("chou", "missed", ("ch", "ou"), lesson="ch"), read("ruche", "missed", ("r", "u", "ch"), lesson="ch")]
    assert learner(whole).fragile == ["ch"]
    tapped = [read(word, "missed", ("ou",), lesson="ch") for word in ("chou", "douche")]
    assert learner(tapped).fragile == ["ou"]


def test_silence_is_no_evidence_and_only_the_first_answer_to_a_prompt_counts():
    assert learner([read("chat", "no answer")]).mastery == {}
    tries = [read("chat", "missed"), read("chat", "missed", retry=True), read("chat", "helped", retry=True)]
    assert (learner(tries).mastery["ch"].seen, owed(tries, 0)) == (1, ["chat"])


@pytest.mark.parametrize("second_try", ["alone", "missed"])
def test_a_missed_item_is_owed_once_that_day_and_then_on_another_until_it_is_right(second_try):
    attempts = [read("chat", "missed"), read("chou")]
    assert owed(attempts, 0) == ["chat"]
    attempts.append(read("chat", second_try))
    assert (owed(attempts, 0), owed(attempts, 1), owed(attempts, 30)) == ([], ["chat"], ["chat"])
    assert owed([*attempts, read("chat", day=7)], 8) == []
    assert owed([*attempts, read("chat", "missed", day=7)], 7) == ["chat"]


def test_a_child_rises_after_four_alone_and_falls_after_two_failures_in_three():
    four = [read(str(n)) for n in range(4)]
    assert [learner(four[:count]).standing.step for count in (0, 3, 4)] == ["word", "word", "sentence"]
    assert learner([read("a", "missed"), read("b"), read("c", "no answer")]).standing.step == "syllable"
    assert learner(four, chosen_step="syllable").standing == ("syllable", (), True)
    easier = [read("first"), *(read(str(n), step="syllable") for n in range(9))]
    assert learner(easier).standing.step == "word"


def test_every_group_in_need_is_suggested_and_none_has_more_than_six():
    def stumbling_on(spelling, times=2):
        return learner([read(str(n), "missed", (spelling,)) for n in range(times)])

    learners = {child: stumbling_on(SPELLINGS[child]) for child in range(7)}
    learners |= {child: stumbling_on("a", times=3) for child in range(10, 16)}
    learners[20] = stumbling_on("d", times=1)
    groups = needs.groups(learners)
    assert groups[:2] == [("a", [10, 11, 12]), ("a", [13, 14, 15, 0])]
    assert sorted(group.subject for group in groups[2:]) == sorted(SPELLINGS[1:7])
