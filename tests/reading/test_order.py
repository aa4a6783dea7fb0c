"""Weeks, groups, spellings that are taught apart, and thin weeks."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import practice, reading
from engine.exercises import registry
from engine.phonics import search, spelling_lessons
from engine.phonics.own import NO_OWN_WORDS
from engine.practice.slates import dealing, starting
from engine.progress import queries
from engine.reading import fluency, library, materials, thin_weeks
from engine.reading.progression import MOST_IN_A_WEEK, PERIODS, Progression
from engine.school import School
from engine.school.practising import runs
from engine.store import attempts, finer_spellings, order_changes
from engine.tictacboum import plans
from engine.tictacboum.settings import Settings
from tests.store.practising import answer
from tests.store.working import carry

LABELS = list(spelling_lessons.lessons())
WORDS = {
    "am": "jambe",
    "em": "temps",
    "om": "ombre",
    "im": "timbre",
    "œu": "sœur",
    "ay": "crayon",
    "oy": "noyau",
    "uy": "tuyau",
    "-il": "soleil",
}
CH_AND_P = Progression().at("ch").joined_to("p", "ch")


def test_a_week_has_several_spellings_and_all_are_taught():
    assert (CH_AND_P.of_the_week, CH_AND_P.week) == (("ch", "p"), "p")
    assert list(CH_AND_P.taught) == reading.taught("p")
    assert CH_AND_P.split_at("p").of_the_week == ("ch",)
    assert CH_AND_P.moved("m", "p", 2).of_the_week == ("ch", "m", "p")
    assert CH_AND_P.moved("ch", "", 5).at("p").of_the_week == ("p",)


def test_a_pace_groups_the_weeks_to_come():
    paced = Progression().at("l").at_a_pace_of(3)
    assert [week.spellings for week in paced.weeks[4:9]] == [
        ("u",),
        ("l", "r", "f"),
        ("j", "ou", "e"),
        ("eu",),
        ("v", "ch", "p"),
    ]
    assert paced.of_the_week == ("l", "r", "f")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_no_edit_loses_a_spelling_or_the_marker(rng):
    method = Progression()
    for _ in range(12):
        label, other = rng.choice(LABELS), rng.choice(list(method.by_period))
        method = rng.choice(
            [
                method.at(label),
                method.moved(label, rng.choice([other, ""]), rng.choice(PERIODS)),
                method.joined_to(label, other),
                method.split_at(other),
                method.no_longer_apart(rng.choice(list(WORDS))),
            ]
        )
        in_order = [label for week in method.weeks for label in week.spellings]
        assert in_order == list(method.by_period)
        assert set(in_order) == set(reading.taught()) | method.apart
        assert method.taught[-len(method.of_the_week) :] == method.of_the_week
        assert len(method.of_the_week) <= MOST_IN_A_WEEK


def test_everything_that_asks_uses_the_whole_week(store):
    class_id = store.classes.create("CP", ["Léa", "Noé"])
    children = list(store.classes.children(class_id))
    store.keep_progression(class_id, CH_AND_P)
    assert runs.resumed(store, children[0], "run").assignment.spellings == ("ch", "p")
    game = plans.on_the_week(Settings(), registry.named("aloud"), CH_AND_P)
    assert (game.spellings, [card.sound for card in game.cards]) == (("ch", "p"), ["ch", "p"])
    items = dealing.deal(starting.lesson_for(store, class_id, children), NO_OWN_WORDS, random.Random(0))
    listed = fluency.listed("word", CH_AND_P.of_the_week, CH_AND_P.knowledge, 0)
    for label in CH_AND_P.of_the_week:
        assert sum(item.prompt.target.spelling == label for item in items) >= 3
        assert sum(label in word for word in listed) >= len(listed) // 6


def test_each_group_has_its_own_week(store):
    class_id = store.classes.create("CP", ["Léa", "Noé"])
    first, second = store.classes.children(class_id)
    store.keep_progression(class_id, CH_AND_P.with_second_group([second]).with_the_second_group_at("l"))
    assert runs.resumed(store, first, "run").assignment.spellings == ("ch", "p")
    assert runs.resumed(store, second, "run").assignment.knowledge.labels == set(reading.taught("l"))
    assert starting.lesson_for(store, class_id, [second]).week == "l"


def test_two_computers_merge_field_by_field(tmp_path, clock):
    school, home = (School(tmp_path / name / "preau.sqlite3", clock) for name in ("school", "home"))
    home.classes.create("CE1", ["Zoé", "Tom", "Lou"])
    at_school = school.classes.create("CP", ["Léa", "Noé"])
    school.keep_progression(at_school, Progression().at("ch"))
    school.keep_progression(None, Progression().at("l"))
    carry(school, home)
    at_home = next(class_id for class_id, name in home.classes.all().items() if name == "CP")
    _, second = school.classes.children(at_school)
    school.keep_progression(at_school, school.progression(at_school).with_second_group([second]))
    home.keep_progression(at_home, home.progression(at_home).joined_to("am", "ch"))
    carry(school, home)
    carry(home, school)
    for store, class_id in ((school, at_school), (home, at_home)):
        method = store.progression(class_id)
        assert method.of_the_week == ("ch", "am")
        assert [store.classes.children(class_id)[child] for child in method.second_group] == ["Noé"]
    assert home.progression().week == "l"


def test_changes_of_order_are_undone_one_by_one(store):
    class_id = store.classes.create("CP", ["Léa"])
    hers = CH_AND_P.at("am")
    order_changes.keep(store, class_id, hers)
    order_changes.keep(store, class_id, hers.in_the_usual_order())
    assert store.progression(class_id).week == "an"
    order_changes.undo(store, class_id)
    assert store.progression(class_id) == hers
    store.keep_progression(class_id, replace(hers.at("l"), sight_words=("dans",)))
    order_changes.undo(store, class_id)
    assert store.progression(class_id) == Progression(here="l", sight_words=("dans",))
    assert not order_changes.can_undo(store, class_id)


def test_an_undone_order_comes_back_even_after_another_change(store):
    class_id = store.classes.create("CP", ["Léa"])
    hers = CH_AND_P.at("am")
    order_changes.keep(store, class_id, hers)
    order_changes.undo(store, class_id)
    other = store.progression(class_id).moved("om", "", 5)
    order_changes.keep(store, class_id, other)
    order_changes.redo(store, class_id)
    assert store.progression(class_id) == hers
    assert not order_changes.can_redo(store, class_id)
    order_changes.undo(store, class_id)
    assert store.progression(class_id) == other


@pytest.mark.parametrize(("label", "word"), WORDS.items())
def test_a_spelling_taught_apart_waits_for_its_week(label, word):
    assert label not in reading.taught()
    assert reading.analyse(word, reading.taught()).decodable == 1
    its_week = Progression().moved(label, "", 5).at(label)
    week_before = its_week.at(its_week.taught[-2])
    assert word in materials.of("word", label, its_week.knowledge, None, 0)
    assert word not in materials.of("word", spelling_lessons.finer()[label], its_week.knowledge, None, 0)
    for method, can_be_read in ((its_week, True), (week_before, False)):
        assert library.fits(word, method.knowledge) == can_be_read
        game = plans.on_the_week(Settings(), registry.named("aloud"), method)
        assert library.fits(word, game.knowledge) == can_be_read
        query = search.Query(level="CM", among=(word,), decodable=method.decodable)
        assert bool(search.search(query)) == can_be_read
    assert label in practice.start(label, its_week.decodable).prompt.spellings


def test_an_attempt_keeps_the_finest_spelling_and_counts_under_the_one_taught(store):
    class_id = store.classes.create("CP", ["Léa"])
    [child] = store.classes.children(class_id)
    made = [answer("an", child=child, item=item) for item in ("jambe", "maman")]
    with store.database.transaction() as connection:
        attempts.add(connection, "run", [(n, "2026-01-05", finer_spellings.finest(one)) for n, one in enumerate(made)])
    assert [row.attempt.spelling for row in attempts.of_game(store.database, "run")] == ["am", "an"]
    for method, seen in ((Progression(), {"an": 2}), (Progression().at("am"), {"an": 1, "am": 1})):
        store.keep_progression(class_id, method)
        assert {label: known.seen for label, known in store.learner(child, "reading").mastery.items()} == seen
        grid = queries.grid(store.database, [child], None, "reading")
        assert {label: tally.alone for (_, label), tally in grid.items()} == seen
        totals = attempts.totals_before(store.database, child, "reading", "2026-01-06", 7)
        assert {label: total.right for label, total in totals.items()} == seen


def test_a_thin_week_names_sight_words_that_bring_what_it_says():
    assert thin_weeks.of(("ch", "p"), CH_AND_P.knowledge) is None
    method = replace(Progression().moved("e", "", 5).at("v"), sight_words=())
    thin = thin_weeks.of(("v",), method.knowledge)
    assert thin.sentences == len(library.readable_sentences(method.knowledge, "v")) < thin_weeks.ENOUGH
    assert "le" in thin.sight_words
    helped = replace(method, sight_words=thin.sight_words).knowledge
    assert len(library.readable_sentences(helped, "v")) == thin.sentences + thin.more_sentences
