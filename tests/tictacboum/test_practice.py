"""The exercises in which the app asks. Expected values come from "Reading practice" in docs/rules.md."""

import datetime
import json
import random
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import progress, reading
from engine.activity import DESK, Actor
from engine.exercises import registry
from engine.exercises.assignment import Question, Target
from engine.exercises.showing import Stage
from engine.learning.learner import Snapshot
from engine.learning.standing import Standing
from engine.phonics import judge
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.phonics.spelling_lessons import lessons
from engine.progress import charts, needs, queries
from engine.progress.measures import Tally
from engine.reading.fluency import FluencyScore
from engine.reading.progression import Progression
from engine.reading.steps import STEPS
from engine.school import School
from engine.store import attempts
from engine.store.exchange import backups, restoring
from engine.tictacboum import dealing, plans, rules, sight
from engine.tictacboum.actions import Show
from engine.tictacboum.cards import Deal
from engine.tictacboum.game import new_game
from engine.tictacboum.settings import Settings
from preau.ui.reading import week as week_page
from tests.classroom.conftest import Page, seated
from tests.classroom.test_secrecy import with_twin
from tests.conftest import press
from tests.store.test_releases import RICH, unpacked
from tests.therapy.test_visits import a_week_passes
from tests.tictacboum.playing import TIC, ask, lit, say, view, wrong_choice

METHOD = Progression().at("on")


def practice(name, week="on", seed=1, learners=(), children=(1, 2, 3), method=METHOD, **changes):
    chosen = replace(plans.on_a_spelling(Settings(count_seconds=60), registry.named(name), week, method), **changes)
    return ask(new_game(chosen, children, seed, first=children[0], learners=learners), "light")


def owing(item, week="on"):
    return [Snapshot(1, owed=(Question(item, Target(lessons()[week].sound, week), "word"),))]


def right(game):
    prompt = game.state.prompt
    return ask(game, "pick", word=prompt.answer) if prompt.choices else ask(game, "good")


def wrong(game):
    prompt = game.state.prompt
    if not prompt.choices:
        return ask(game, "miss")
    return ask(game, "pick", word=wrong_choice(prompt))


def results(game):
    return [(mark.child, mark.skill, mark.result) for mark in game.state.marks]


def test_each_child_reads_at_their_own_step_and_no_screen_says_which():
    learners = [Snapshot(1, Standing("syllable", fixed=True)), Snapshot(3, Standing("sentence"))]
    game = practice("aloud", learners=learners)
    for _ in range(6):
        assert "syllable" not in json.dumps(view(game))
        game = ask(game, "good")
    assert [mark.step for mark in game.state.marks] == ["syllable", "word", "sentence"] * 2
    assert len({mark.item for mark in game.state.marks}) == 6
    assert {mark.sound for mark in game.state.marks} == {"on"}


def test_help_comes_in_steps_and_only_the_first_answer_counts():
    game = practice("aloud", learners=owing("mouton"))
    shown = []
    for do in ("hint", "miss", "good"):
        shown.append("|".join(text for cut in view(game)["ask"]["shown"]["pieces"] for text, _ in cut if text))
        game = ask(game, do)
    assert shown == ["mouton", "mou|ton", "m|ou|t|on"]
    assert results(game) == [(1, "reading", "missed")]


@pytest.mark.parametrize("name", ["aloud", "puzzle", "hunt", "listening"])
@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("misses_it_again", [False, True])
def test_a_missed_item_comes_back_once_a_little_later(name, players, misses_it_again):
    game = practice(name, "ou", children=tuple(range(1, players + 1)))
    item = game.state.prompt.item
    game = wrong(game)
    for _ in range(12):
        if view(game)["correcting"]:
            game = ask(game, "go_on")
        is_back = game.state.prompt.item == item and not game.state.missed
        game = wrong(game) if is_back and misses_it_again else right(game)
    first, again = [at for at, mark in enumerate(game.state.marks) if (mark.child, mark.item) == (1, item)]
    assert 3 <= again - first - 1 <= 8


@pytest.mark.parametrize("week", ["a", "l", "gn", "oin", "-ez"])
def test_nobody_reads_the_same_item_two_turns_running(week):
    learners = [Snapshot(1, Standing("sentence", fixed=True))]
    game = practice("aloud", week, learners=learners, children=(1, 2), method=Progression().at(week))
    available = {
        item
        for step in STEPS
        for item in game.settings.exercise.items(game.deal.target, game.assignment(NO_OWN_WORDS), step)
    }
    for _ in range(16):
        game = right(game)
    items = [mark.item for mark in game.state.marks if mark.child == 1]
    assert len(available) < 3 or all(item != before for before, item in pairwise(items))


def test_the_teacher_may_tap_the_letters_that_went_wrong():
    game = practice("aloud", learners=owing("mouton"))
    assert view(game)["ask"]["tappable"] == []
    game = ask(game, "miss")
    mark = game.state.marks[0]
    assert (mark.spelling, mark.answer, mark.at_stake) == ("on", "", ("m", "ou", "t", "on"))
    tapped = ask(game, "pinpoint", at=2)
    (mark,) = tapped.state.marks
    assert (mark.spelling, mark.at_stake, mark.lesson, view(tapped)["ask"]["misread"]) == ("ou", ("ou",), "on", (1, 2))
    assert ask(tapped, "pinpoint", at=5).state.marks[0].spelling == "on"
    assert ask(tapped, "pinpoint", at=1).state.marks == game.state.marks
    assert ask(tapped, "undo").state.marks == ()
    assert view(tapped, actor=Actor("seat", 2))["ask"]["misread"] == ()
    with pytest.raises(ValueError, match="not"):
        ask(ask(tapped, "good"), "pinpoint", at=0)


@pytest.mark.parametrize(
    ("answer", "picked", "at_stake", "counted_under", "marked"),
    [
        ("mouton", "bouton", ("m",), "m", "m"),
        ("pont", "pot", ("on",), "on", "on"),
        ("lion", "lions", ("-s -t -d -x",), "-s -t -d -x", ""),
    ],
)
def test_a_wrong_pick_is_about_the_letters_that_differ(answer, picked, at_stake, counted_under, marked):
    game = practice("puzzle")
    prompt = replace(game.state.prompt, item=answer, answer=answer, choices=(picked, answer))
    game = ask(game.do(Show(1, prompt)), "pick", word=picked)
    (mark,) = game.state.marks
    assert (mark.at_stake, mark.spelling, mark.answer) == (at_stake, counted_under, picked)
    letters = view(game)["ask"]["shown"]["choices"][1]["letters"]
    assert "".join(run.text for run in letters if run.role == "sound") == marked


@pytest.mark.parametrize(("week", "sound"), [("c", "k"), ("ai", "è"), ("qu", "k"), ("s [z]", "z")])
def test_the_hunt_keeps_to_the_week_s_spelling(week, sound):
    game = practice("hunt", week, method=Progression().at(week))
    letters = week.split()[0]
    card = view(game)["phoneme"]
    assert (card["name"], card["spellings"]) == (letters, [])
    assert f"[{sound}]" not in view(game)["ask"]["instruction"]
    for _ in range(4):
        game = right(game)
    assert {(mark.sound, mark.spelling) for mark in game.state.marks} == {(sound, week)}
    assert all(letters in mark.item for mark in game.state.marks)


@pytest.mark.parametrize("name", ["oral", "listening"])
def test_in_the_week_of_e_the_card_shows_e(name):
    card = view(practice(name, "e", method=Progression().at("e")))["phoneme"]
    assert card["name"] == "e" and "eu" not in card["keyword"]


@pytest.mark.parametrize("name", ["puzzle", "listening"])
def test_a_word_that_the_teacher_gave_a_picture_is_dealt(name):
    own = OwnWords(pictures={"chaloupe": "own-1"})
    exercise = registry.named(name)
    assignment = plans.on_a_spelling(Settings(), exercise, "ch", METHOD).assignment(own)
    target = exercise.targets(assignment)[0]
    assert exercise.items(target, assignment, "")[0] == "chaloupe"
    (prompt,) = exercise.prompts([Question("chaloupe", target)], assignment, random.Random(0), 1)
    shown = exercise.shown(prompt, assignment, Stage())
    assert "own-1" in [face.picture for face in (shown.model, *shown.choices) if face]


def test_undo_brings_back_what_was_shown():
    game = practice("aloud")
    assert ask(ask(game, "good"), "undo").state.prompt == game.state.prompt


@settings(max_examples=40)
@given(st.sampled_from(["puzzle", "hunt", "listening"]), st.sampled_from(["ou", "ch", "a", "on"]), st.integers(0, 999))
def test_after_a_wrong_pick_the_right_answer_is_shown_and_nobody_is_named(name, week, seed):
    game = practice(name, week, seed, questions=("place", "rhyme", "syllables", "odd"))
    prompt = game.state.prompt
    assert view(game)["ask"]["shown"]["answer"] is None
    missed = wrong(game)
    screen = view(missed)
    assert screen["choices"][screen["ask"]["shown"]["answer"]] == prompt.answer
    assert (screen["last"], screen["correcting"], missed.due_in) == (None, True, None)
    assert screen["ask"]["correction"]
    assert wrong(missed) is missed

    for going_on in (right(missed), ask(missed, "go_on")):
        assert results(going_on) == [(1, "listening" if name == "listening" else "reading", "missed")]
        assert (going_on.state.asked, going_on.state.prompt.item != prompt.item) == (1, True)
        assert going_on.due_in is not None
    assert [mark.retry for mark in right(right(right(missed))).state.marks] == [False, True, False]
    assert ask(ask(missed, "go_on"), "undo").state.prompt == prompt


@pytest.mark.parametrize("name", ["puzzle", "hunt", "listening"])
def test_after_two_wrong_picks_the_bomb_moves_on_and_the_card_keeps_the_week_s_spelling(name):
    game = practice(name, "c")
    holders = []
    for _ in range(16):
        prompt = game.state.prompt
        holders.append(game.state.asked)
        assert prompt.target.spelling == ("c" if prompt.target.sound else "")
        game = ask(game, "pick", word=wrong_choice(prompt))
        game = ask(game, "go_on")
        assert view(game)["last"] is None
    assert holders[:8] == [1, 1, 2, 2, 3, 3, 1, 1]


def test_the_bomb_waits_while_a_child_is_helped_to_read_again():
    game = ask(practice("aloud"), "miss")
    assert rules.explodes_in(game.setup, game.state) is None
    game = ask(game, "good")
    assert rules.explodes_in(game.setup, game.state) > 0


def test_the_hunt_has_the_sound_at_the_wrong_place():
    for seed in range(15):
        game = practice("hunt", "ou", seed)
        assert sum(judge(word, "ou").status == "yes" for word in view(game)["choices"]) >= 3


@with_twin(lambda monkeypatch: monkeypatch.setattr(sight, "replace", lambda value, **_: value))
def test_no_view_holds_the_right_choice(store):
    game = practice("hunt")
    assert sight.sight(game, 1, store.own_words()).state.prompt is None, "leak"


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
    assert desk.view["groups"][0]["note"] == "".join(
        text for cut in lea.view["ask"]["shown"]["pieces"] for text, _ in cut
    )
    assert desk.play("miss", group=0) is None
    assert (noe.play("pinpoint", at=0), desk.play("pinpoint", group=0, at=0)) == ("not_allowed", None)
    assert [tap["on"] for tap in desk.view["groups"][0]["taps"]][:2] == [True, False]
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


def test_steps_and_missed_items_carry_over_to_another_day_whatever_the_week(store):
    class_id = store.classes.create("CP", ["Léa", "Noé"])

    def start(week):
        store.keep_progression(class_id, METHOD.at(week))
        settings = plans.on_a_spelling(Settings(count_seconds=60), registry.named("aloud"), week, METHOD.at(week))
        live = store.live.open(store.tic_tac_boum.launch_for(class_id, settings, [1, 2]))
        press(live, "light")
        return live

    def items_read_by_noe(live):
        for _ in range(12):
            press(live, "good")
        return [mark.item for mark in live.now().state.marks if mark.child == 2]

    live = start("on")
    while sum(mark.child == 1 for mark in live.now().state.marks) < 4:
        press(live, "good" if live.now().state.asked == 1 else "helped")
    missed = live.now().state.prompt.item
    press(live, "miss")
    assert store.learner(1, "reading").standing.step == "sentence"
    store.classes.note(1, step="syllable")
    assert store.learner(1, "reading").standing.step == "syllable"
    assert queries.missed_items(store.database, 2, None) == [missed]
    assert items_read_by_noe(live).count(missed) == 2
    assert missed not in items_read_by_noe(start("in"))

    a_week_passes(store)
    store.classes.note(2, step="word")
    (sheet,) = week_page.own_sheets(store, "in", METHOD.at("in"), {2: "Noé"})
    assert sheet.sections["word"][0] == missed
    assert items_read_by_noe(start("in")).count(missed) == 1
    a_week_passes(store)
    assert store.learner(2, "reading").owed == []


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


def test_those_with_few_turns_are_named():
    assert needs.few_turns({1: Tally(1, 2, 2), 2: Tally(0, 0, 3), 3: Tally(9, 0, 2), 4: Tally(1), 5: Tally()}) == [4, 5]
