"""The modes in which the app asks. Expected values come from "Reading practice" in docs/rules.md."""

import datetime
import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import progress, reading
from engine.activity import DESK, Actor
from engine.phonics import judge
from engine.progress import charts, needs, queries
from engine.progress.measures import Tally
from engine.reading.fluency import FluencyScore
from engine.reading.progression import Progression
from engine.reading.steps import Standing
from engine.school import School
from engine.store import attempts
from engine.store.exchange import backups, restoring
from engine.tictacboum import dealing, plans, sight
from engine.tictacboum.cards import Deal
from engine.tictacboum.game import new_game
from engine.tictacboum.settings import Settings
from engine.tictacboum.state import Reader
from tests.classroom.conftest import Page, seated
from tests.classroom.test_secrecy import with_twin
from tests.conftest import press
from tests.store.test_releases import RICH, unpacked
from tests.tictacboum.playing import TIC, ask, lit, say, view

METHOD = Progression().at("on")


def practice(mode, target="on", seed=1, readers=(), children=(1, 2, 3), **changes):
    chosen = replace(plans.on_one_thing(Settings(count_seconds=60), mode, target, METHOD), **changes)
    return ask(new_game(chosen, children, seed, first=children[0], readers=readers), "light")


def results(game):
    return [(mark.child, mark.skill, mark.result) for mark in game.state.marks]


def test_each_child_reads_at_their_own_step_and_no_screen_says_which():
    readers = [Reader(1, Standing("syllable", fixed=True)), Reader(3, Standing("sentence"))]
    game = practice("aloud", readers=readers)
    for _ in range(6):
        assert "syllable" not in json.dumps(view(game))
        game = ask(game, "good")
    assert [mark.step for mark in game.state.marks] == ["syllable", "word", "sentence"] * 2
    assert len({mark.item for mark in game.state.marks}) == 6
    assert {mark.sound for mark in game.state.marks} == {"on"}


def test_help_comes_in_steps_and_a_missed_item_comes_back():
    game = practice("aloud", readers=[Reader(1, reviews=(("on", "word", "mouton"),))])
    shown = []
    for do in ("hint", "miss", "good"):
        shown.append("|".join(text for cut in view(game)["ask"]["pieces"] for text, _ in cut if text))
        game = ask(game, do)
    assert shown == ["mouton", "mou|ton", "m|ou|t|on"]
    assert results(game) == [(1, "reading", "missed"), (1, "reading", "helped")]
    for _ in range(11):
        game = ask(game, "good")
    assert [(mark.child, mark.result) for mark in game.state.marks[2:] if mark.item == "mouton"] == [(1, "alone")]


def test_undo_brings_back_what_was_shown():
    game = practice("aloud")
    assert ask(ask(game, "good"), "undo").state.prompt == game.state.prompt


@settings(max_examples=40)
@given(st.sampled_from(["puzzle", "hunt", "listening"]), st.sampled_from(["ou", "ch", "a", "on"]), st.integers(0, 999))
def test_one_choice_is_right_and_a_wrong_one_brings_new_words(mode, target, seed):
    game = practice(mode, target, seed, questions=("place", "rhyme", "syllables", "odd"))
    prompt = game.state.prompt
    right = [word for word in prompt.choices if ask(game, "pick", word=word).state.active != game.state.active]
    assert right == [prompt.item]
    if mode != "listening":
        assert reading.analyse(" ".join(prompt.choices), (*METHOD.taught, "ll mm ss tt")).decodable == 1
    missed = ask(game, "pick", word=next(word for word in prompt.choices if word != prompt.item))
    assert missed.state.prompt.choices != prompt.choices
    assert results(missed) == [(1, "listening" if mode == "listening" else "reading", "missed")]
    assert missed.state.marks[0].item == prompt.item


def test_the_hunt_has_the_sound_at_the_wrong_place():
    for seed in range(15):
        game = practice("hunt", "ou", seed)
        assert sum(judge(word, "ou").status == "yes" for word in view(game)["choices"]) >= 3


@with_twin(lambda monkeypatch: monkeypatch.setattr(sight, "replace", lambda value, **_: value))
def test_no_view_holds_the_right_choice(store):
    game = practice("hunt")
    assert sight.sight(game, 1, store.own_words()).state.prompt.item == "", "leak"


def test_a_child_who_says_nothing_for_a_whole_count_has_no_answer():
    assert results(lit(explosion=1).after(10)) == [(1, "finding", "no answer")]
    assert results(ask(lit(explosion=1).after(4), "good").after(10)) == [(1, "finding", "alone")]
    assert results(ask(lit(explosion=2), "miss").after(20)) == [(1, "finding", "missed")]
    assert results(ask(lit(bomb="none"), "give_up")) == [(1, "finding", "no answer")]
    assert charts.cell_label(Tally(alone=4, silent=2), "en") == "4 alone out of 4, 2 with no answer"
    assert charts.cell_label(Tally(alone=5, silent=2), "en") == "100% (5 attempts), 2 with no answer"


def test_only_the_teacher_judges_a_reading_on_a_tablet(store):
    room = store.rooms.open([("", ask(practice("aloud"), "undo"))], store.classes.create("CP", ["Léa", "Noé", "Zoé"]))
    lea, noe = seated(store, room, (0, 1), (0, 2))
    desk = Page(store, room=room.code)
    lea.play("light")
    assert (lea.play("good"), noe.play("hint"), lea.play("hint")) == ("not_allowed", "not_allowed", None)
    assert desk.view["groups"][0]["note"] == "".join(text for cut in lea.view["ask"]["pieces"] for text, _ in cut)
    assert desk.play("good", group=0) is None
    assert noe.view["myTurn"]
    with pytest.raises(ValueError, match=r"may not|allowed"):
        ask(lit(), "good", DESK)
    with pytest.raises(ValueError, match=r"may not|allowed"):
        ask(lit(), "hint", Actor("seat", 1))


def test_the_phoneme_card_s_example_answers_the_challenge():
    card = view(lit(Deal("end", "", "g", "g", False)))["phoneme"]
    assert judge(card["keyword"], "g", "end").status == "yes"
    assert view(lit(Deal("end", "", "ou", "o", False)))["phoneme"]["spellings"] == []
    early = view(lit(Deal("start", "", "v", "v", False), mode="hunt", decodable=tuple(reading.taught("v"))))
    assert reading.analyse(early["phoneme"]["keyword"], reading.taught("v")).decodable == 1


def test_no_letter_is_asked_for_twice():
    for seed in range(40):
        letters = [deal.letter for deal in dealing.deal(Settings(), random.Random(seed)) if not deal.tests_a_sound]
        assert len(letters) == len(set(letters))


def test_steps_and_missed_items_carry_over_from_game_to_game(store):
    class_id = store.classes.create("CP", ["Léa", "Noé"])
    store.keep_progression(class_id, METHOD)
    live = store.live.open(store.practise(class_id, "aloud", "on", [1, 2]))
    press(live, "light")
    while sum(mark.child == 1 for mark in live.now().state.marks) < 4:
        press(live, "good" if live.now().state.prompt.child == 1 else "helped")
    missed = live.now().state.prompt.item
    press(live, "miss")
    assert (store.reader(1).standing.step, store.reader(2).reviews) == ("sentence", (("on", "word", missed),))
    store.classes.note(1, step="syllable")
    assert store.reader(1).standing.step == "syllable"
    assert queries.missed_items(store.database, 2, None) == [missed]


def test_attempts_in_a_notebook_and_through_a_backup(store, tmp_path):
    class_id = store.classes.create("CP", ["Léa", "Noé", "Zoé"])
    store.games.add(ask(practice("aloud"), "good"), class_id)
    store.games.add(say(lit(TIC, mode="typed"), "chat"), class_id)
    store.classes.note(2, comment="Noé lit bien avec Léa.", step="word")
    for _ in range(2):
        attempts.add_fluency(
            store.database, "a", 2, datetime.date(2026, 1, 5), FluencyScore("text", "Le chou", 31, 60, ("chou",))
        )
    frame = progress.attempts(tmp_path)
    assert list(frame.columns[:9]) == [
        "class",
        "child",
        "date",
        "skill",
        "sound",
        "position",
        "item",
        "result",
        "seconds",
    ]
    assert frame[["child", "skill"]].to_numpy().tolist() == [["Noé", "fluency"], ["Léa", "reading"], ["Léa", "finding"]]
    assert (frame.score[0], str(frame.date[0].date()), frame.item[2]) == (31, "2026-01-05", "chat")

    other = School(tmp_path / "other" / "preau.sqlite3")
    restoring.restore(other, backups.back_up(store).data)
    assert progress.attempts(tmp_path / "other").equals(frame)
    other.erase(1, 1)
    assert other.classes.notes(2) == ("word", "Noé lit bien avec Léa.", "")
    with pytest.raises(ValueError, match="no Préau data"):
        progress.attempts(tmp_path / "nowhere")


def test_an_older_folder_is_read_as_finding_and_left_as_it_is(tmp_path):
    path = unpacked(RICH[0], tmp_path)
    before = path.read_bytes()
    frame = progress.attempts(path.parent)
    assert (set(frame.skill), set(frame.result)) == ({"finding"}, {"alone", "helped", "missed"})
    assert path.read_bytes() == before


def test_who_needs_the_teacher():
    grid = {
        (1, "on"): Tally(1, 2, 2),
        (2, "on"): Tally(0, 0, 3),
        (3, "on"): Tally(1, 1, 1),
        (4, "ch"): Tally(9, 0, 2),
        (5, "ch"): Tally(1),
    }
    assert needs.groups(grid) == [("on", [2, 1])]
    assert needs.few_turns(needs.by_child(grid, range(1, 7))) == [5, 6]
