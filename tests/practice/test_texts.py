"""A text and its questions, within a child's own practice."""

import datetime
from dataclasses import replace

import pytest

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.learning.ladder import RUNGS
from engine.printing.report import Report, report_pdf
from engine.progress import queries
from engine.progress.export import export_rows
from engine.reading import library
from engine.reading.fluency import FluencyScore
from engine.school import School
from engine.school.practising import runs
from engine.store import attempts, readings
from tests.practice.test_room import NAMES, Pad, states
from tests.reading.test_material import pages

TITLE = "Le chou"


@pytest.fixture
def pupils(store, monkeypatch):
    monkeypatch.setattr(runs, "warm_up", lambda *_: None)
    class_id = store.classes.create("CP", NAMES)
    store.keep_progression(class_id, store.progression(class_id).at("on"))
    store.practice.open(class_id, "turns")
    return list(store.classes.children(class_id))


def texts_shown(pad, answers, is_right=True):
    """For each of so many answers, the title of the text on the screen, if any."""
    titles = []
    for _ in range(answers):
        titles.append((pad.view["shown"]["passage"] or {}).get("title"))
        pad.answer(is_right)
    return titles


def test_a_set_text_comes_next_for_every_child_once_and_its_misses_move_nothing(store, pupils):
    at_work = Pad(store).sit(pupils[0])
    store.practice.set_text(1, TITLE)
    assert texts_shown(at_work, 5) == [None, TITLE, TITLE, TITLE, None]
    pad = Pad(store).sit(pupils[1])
    for question in library.titled(TITLE).questions:
        assert [speech["text"] for speech in pad.view["shown"]["speech"]] == [question.ask]
        assert pad.view["shown"]["answer"] is None
        pad.answer(False)
    assert store.learner(pupils[1], "reading").level is None
    store.practice.set_text(1, TITLE)
    assert texts_shown(pad, 6) == [None] * 6


def test_its_answers_are_a_skill_of_their_own_and_the_text_is_no_longer_new(store, pupils):
    store.practice.set_text(1, TITLE)
    texts_shown(Pad(store).sit(pupils[0]), 3)
    figures = queries.figures(store.database, {pupils[0]: "Léa"}, None)
    assert list(figures.skills) == ["understanding"]
    rows = [row[2:5] + row[10:11] for row in list(export_rows(figures, "fr"))[1:]]
    assert rows == [["", "Déduire", 1, "Comprendre"], ["", "Repérer", 2, "Comprendre"]]
    (report,) = pages(report_pdf(Report("CP", "", figures, 50), "fr"))
    assert all(words in report for words in ("Comprendre", "Repérer", "Déduire"))
    assert readings.keep(store.database, "a", pupils[0], datetime.date.today(), FluencyScore("text", TITLE, 30))


def test_reading_is_not_being_stuck_and_a_turn_does_not_end_in_the_middle_of_a_text(store, pupils, clock):
    store.practice.keep_settings(1, replace(store.practice.settings(1), minutes=1))
    store.practice.set_text(1, TITLE)
    pad = Pad(store).sit(pupils[0])
    for seconds, state in ((120, "working"), (600, "stuck")):
        clock.time += seconds
        pad.conversation.screen.heard()
        assert states(store)["Léa"] == state
    for _ in range(3):
        clock.time += 40
        assert texts_shown(pad, 1) == [TITLE]
    assert pad.view["step"] == "album"


def test_a_text_that_was_begun_is_finished_after_a_restart_even_if_it_was_withdrawn(store, pupils):
    store.practice.set_text(1, TITLE)
    pad = Pad(store).sit(pupils[0])
    pad.answer()
    store.practice.withdraw_text()
    restarted = School(store.database.path)
    pad.connect(restarted)
    assert texts_shown(pad, 3) == [TITLE, TITLE, None]
    assert texts_shown(Pad(restarted).sit(pupils[1]), 1) == [None]
    restarted.database.close()


def test_a_child_on_the_top_rung_gets_one_new_text_in_a_run(store, pupils):
    first, second, *_ = (text.title for text in library.readable_texts(store.progression(1).knowledge))
    readings.keep(store.database, "a", pupils[0], datetime.date.today(), FluencyScore("text", first, 30))
    on_the_top_rung = Attempt(pupils[0], "reading", "", "", "Léa lit.", "alone", 5, "sentence", rung=max(RUNGS))
    with store.database.transaction() as connection:
        attempts.add(connection, "earlier", [(0, datetime.date.today().isoformat(), on_the_top_rung)])
    store.classes.note(pupils[1], step="word")
    assert list(filter(None, texts_shown(Pad(store).sit(pupils[0]), 14))) == [second] * 3
    assert not any(texts_shown(Pad(store).sit(pupils[1]), 8))


def test_the_bomb_drops_a_set_text_and_an_unknown_text_is_refused(store, pupils):
    store.practice.set_text(1, TITLE)
    pad = Pad(store).sit(pupils[0])
    store.practice.open(1, "bomb")
    assert (store.practice.sitting.text, pad.asked.skill == "understanding") == ("", False)
    with pytest.raises(RefusalError, match="Zut"):
        store.practice.set_text(1, "Zut")
