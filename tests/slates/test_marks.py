import json
from dataclasses import replace

import pytest

from engine.activity import DESK, HOST, Command
from engine.errors import RefusalError
from engine.exercises.exercise import SPELLING_SKILLS
from engine.practice.slates import starting
from engine.progress import queries
from engine.reading.progression import Progression
from engine.school import School
from engine.store import attempts
from engine.store.exchange import backups
from engine.store.exchange.restoring import restore
from preau.classroom.projector import Projector
from tests.conftest import press
from tests.tictacboum.playing import game

NAMES = ["Bérénice", "Noé", "Zoé", "Absalon"]


@pytest.fixture
def live(store):
    """The last child is absent."""
    class_id = store.classes.create("CP", NAMES)
    store.keep_progression(class_id, Progression(here="ch"))
    return store.live.open(
        starting.launch(store, class_id, list(store.classes.children(class_id))[:-1], store.live.rng)
    )


def go_to_the_end(live):
    while live.now().phase != "end":
        press(live, "forward")
    return live.now().to_mark


def results(store, live):
    names = store.games.names(live.id)
    return [(names[row.attempt.child], row.attempt.result) for row in attempts.of_game(store.database, live.id)]


def chances(store, live):
    children = list(store.classes.children(live.class_id))
    measured = (queries.by_child(store.database, children, None, skill) for skill in ("reading", "writing"))
    return sum(tally.chances for by_child in measured for tally in by_child.values())


def screen(store, game_id, **hello):
    projector = Projector(lambda: store)
    projector.greet({"game": game_id, **hello})
    return projector.show()


def test_one_key_shows_the_answer_then_goes_on_and_nothing_is_recorded(store, live):
    seen = []
    for key in ("back", "forward", "forward", "forward", "back"):
        press(live, key)
        seen.append((live.now().phase, live.now().current))
    assert seen == [("ready", None), ("question", 0), ("answer", 0), ("question", 1), ("answer", 0)]
    go_to_the_end(live)
    assert results(store, live) == []


def test_a_mark_is_in_no_rate_until_the_others_are_credited(store, live):
    item = go_to_the_end(live)[-1]
    press(live, "mark", DESK, item=item, seat=1)
    assert (results(store, live), chances(store, live)) == ([("Noé", "noted")], 0)
    press(live, "credit", DESK, item=item)
    assert results(store, live) == [("Bérénice", "alone"), ("Noé", "missed"), ("Zoé", "alone")]
    assert chances(store, live) == 3
    press(live, "away", DESK, seat=2)
    assert results(store, live) == [("Bérénice", "alone"), ("Noé", "missed")]
    for _ in range(2):
        press(live, "undo", DESK)
    assert results(store, live) == [("Noé", "noted")]
    press(live, "mark", DESK, item=item, seat=1, on=False)
    assert results(store, live) == []


def test_marks_can_make_a_spelling_fragile_but_move_no_level(store, live):
    child = live.now().setup.children[0]
    for item in go_to_the_end(live):
        press(live, "mark", DESK, item=item, seat=0)
    press(live, "more")
    for item in go_to_the_end(live):
        press(live, "mark", DESK, item=item, seat=0)
    assert "ch" in starting.lesson_for(store, live.class_id, [child]).fragile
    learner = store.learner(child, "reading")
    assert (learner.level, learner.standing.step) == (None, "word")
    # A series may also hold a question about a sound alone.
    on_spellings = [attempt for attempt in live.now().attempts if attempt.skill in SPELLING_SKILLS]
    assert len(on_spellings) >= 10
    assert all(attempt.spelling in attempt.at_stake for attempt in on_spellings)


def test_crediting_all_leaves_out_the_chorus_and_what_was_not_answered(store, live):
    while len(live.now().to_mark) < 3:
        press(live, "forward")
    press(live, "credit_all", DESK)
    assert len(results(store, live)) == 2 * 3


@pytest.mark.parametrize(
    "facts", [{"item": 0, "seat": 0}, {"item": 9, "seat": 0}, {"item": 2, "seat": 3}, {"item": "x"}, {}]
)
def test_only_a_child_present_can_miss_and_only_an_item_that_was_asked(live, facts):
    for _ in range(5):
        press(live, "forward")
    with pytest.raises(RefusalError):
        press(live, "mark", DESK, **facts)


def test_the_projector_is_sent_no_name_and_cannot_mark(store, live):
    item = go_to_the_end(live)[0]
    before = screen(store, live.id)
    press(live, "mark", DESK, item=item, seat=0)
    assert screen(store, live.id) == before
    assert "Noé" not in json.dumps(before, ensure_ascii=False)
    assert [child["name"] for child in screen(store, live.id, role="desk")["view"]["children"]] == NAMES[:-1]
    with pytest.raises(RefusalError):
        press(live, "mark", item=item, seat=1)


def test_a_game_with_no_board_for_the_desk_refuses_it(store):
    with pytest.raises(RefusalError):
        screen(store, store.games.add(game()), role="desk")


def test_more_is_dealt_once_and_is_new(live):
    go_to_the_end(live)
    aim = live.moment(live.now(), HOST)
    live.submit(HOST, Command("more", aim=aim))
    with pytest.raises(RefusalError):
        live.submit(HOST, Command("more", aim=aim))
    series = live.now()
    assert (len(series.items), series.current, series.phase) == (24, 12, "question")
    assert len({item.prompt.item for item in series.items}) >= 21


def test_series_do_not_pile_up_nor_wait_to_be_finished(store, live):
    present = live.now().setup.children
    assert starting.launch(store, live.class_id, present, store.live.rng) == live.id
    press(live, "forward")
    assert starting.launch(store, live.class_id, present, store.live.rng) != live.id
    assert store.games.unfinished() == []


def test_a_backup_brings_the_series_and_its_marks_to_other_ids(store, live, tmp_path):
    items = go_to_the_end(live)
    press(live, "mark", DESK, item=items[0], seat=1)
    press(live, "more")
    other = School(tmp_path / "other" / "preau.sqlite3")
    other.classes.create("CE1", ["Tom", "Eva"])
    for _ in range(2):
        restore(other, backups.back_up(store).data)
        there = other.live.open(live.id)
        other.catch_up()
        assert results(other, there) == results(store, live)
        assert screen(other, live.id, role="desk") == screen(store, live.id, role="desk")
        assert screen(other, live.id) == screen(store, live.id)
        press(live, "credit_all", DESK)
    other.database.close()


def test_an_erased_child_leaves_no_name_and_the_series_still_plays(store, live):
    series = live.now()
    lesson = series.setup.lesson
    lesson = replace(lesson, knowledge=replace(lesson.knowledge, sight_words=frozenset({"bérénice", "un"})))
    live = store.live.open(store.games.add(replace(series, setup=replace(series.setup, lesson=lesson)), live.class_id))
    press(live, "mark", DESK, item=go_to_the_end(live)[0], seat=0)
    store.erase(live.class_id, series.setup.children[0])
    press(live, "credit_all", DESK)
    assert {name for name, _ in results(store, live)} == {"Noé", "Zoé"}
    assert "bérénice" not in store.games.pieces(live.id)[0].decode().lower()
    assert [row["missed"] for row in screen(store, live.id, role="desk")["view"]["rows"]] == [[]] * 9
