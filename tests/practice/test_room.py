"""A class at its tablets, through the messages that the screens send."""

import datetime
import json
from dataclasses import replace

import pytest

from engine import progress
from engine.exercises import registry
from engine.phonics import pictures
from engine.phonics.own import NO_OWN_WORDS
from engine.practice import album
from engine.school import School
from engine.store import runs
from engine.store.exchange import backups, restoring
from engine.voice import sources
from tests.browser.practising import right_places
from tests.classroom.conftest import Page, circle

NAMES = ["Léa", "Noé", "Zoé", "Ali"]


class Pad(Page):
    def __init__(self, school, **hello):
        self.school = school
        super().__init__(school, **hello or {"code": school.practice.tablets.code()})
        self.hello["code"] = ""

    def connect(self, school):
        self.school = school
        super().connect(school)

    def message(self, do, **facts):
        return super().message(do, **facts) | {"aim": self.screen.get("view", {}).get("moment", {})}

    def sit(self, child):
        assert self.play("sit", child=child) is None
        return self

    @property
    def asked(self):
        return self.school.practice.turns()[self.view["who"]["child"]].asked

    def giving(self, is_right=True, seconds=4):
        return self.message("answer", picked=right_places(self.asked, is_right), seconds=seconds)

    def answer(self, is_right=True, seconds=4, times=1):
        for _ in range(times):
            self.conversation.screen.heard()
            assert "refused" not in self.deliver(self.giving(is_right, seconds))
            assert self.view["isRight"] == is_right
            assert self.play("next") is None


@pytest.fixture
def pupils(store):
    class_id = store.classes.create("CP", NAMES)
    store.keep_progression(class_id, store.progression(class_id).at("ch"))
    store.practice.open(class_id, "turns")
    return list(store.classes.children(class_id))


def counts(store):
    return progress.attempts(store.database.path.parent).groupby("child").size().to_dict()


def states(store):
    return {child["name"]: child["state"] for child in Page(store, practice="monitor").view["children"]}


def use_up_the_turn(pad, clock):
    while pad.view["step"] == "question":
        clock.time += 25
        pad.answer()


def test_after_a_turn_the_album_grows_and_the_tablet_calls_who_has_not_had_one(store, pupils, clock):
    store.practice.keep_settings(1, replace(store.practice.settings(1), minutes=4))
    first, second = Pad(store).sit(pupils[0]), Pad(store).sit(pupils[1])
    use_up_the_turn(first, clock)
    assert [len(page["stickers"]) for page in first.view["pages"]] == [1]
    first.play("leave")
    assert first.view["called"] == pupils[2]
    use_up_the_turn(second, clock)
    first.conversation.screen.heard()
    second.play("leave")
    assert second.view["called"] == pupils[3]
    second.play("other_name")
    use_up_the_turn(second.sit(pupils[0]), clock)
    assert [len(page["stickers"]) for page in second.view["pages"]] == [2]
    assert counts(store) == {"Léa": 20, "Noé": 10}


def test_no_answer_is_lost_or_counted_twice_across_a_restart(store, pupils, clock):
    pad = Pad(store).sit(pupils[0])
    pad.answer(times=3)
    before, sent = pad.view["shown"], pad.giving(False)
    pad.connect(School(store.database.path, clock))
    assert pad.view["shown"] == before
    assert "refused" not in pad.deliver(sent)
    assert pad.deliver(sent)["refused"] == "stale"
    pad.connect(School(store.database.path, clock))
    assert (pad.view["isRight"], pad.deliver(sent)["refused"]) == (False, "stale")
    missed = pad.asked.item
    pad.play("next")
    pad.answer(times=3)
    assert (pad.asked.item, counts(store)) == (missed, {"Léa": 7})


def test_an_answer_that_arrives_after_the_end_still_counts(store, pupils):
    pad = Pad(store).sit(pupils[0])
    late = pad.giving()
    store.practice.close()
    assert "refused" not in pad.deliver(late)
    assert counts(store) == {"Léa": 1}


def test_a_tablet_is_not_sent_the_answer_nor_anything_of_another_child(store, pupils):
    Pad(store).sit(pupils[1]).answer(False, times=2)
    pad = Pad(store)
    assert {key for child in pad.view["children"] for key in child} == {
        "child",
        "name",
        "animal",
        "animalName",
        "taken",
        "done",
    }
    assert pad.play("sit", child=pupils[1]) == "name_in_use"
    assert pad.play("light") == "not_allowed"
    assert pad.sit(pupils[0]).view["shown"]["answer"] is None
    assert "Noé" not in json.dumps(pad.screen, ensure_ascii=False)
    assert set(Page(store, practice="board").view["children"][1]) == {"child", "name", "animal", "animalName", "place"}


@pytest.mark.parametrize(
    "facts", [{"picked": []}, {"picked": [99]}, {"picked": [0, 0]}, {"seconds": -1}, {"picked": "a"}]
)
def test_a_malformed_answer_is_refused_and_stores_nothing(store, pupils, facts):
    pad = Pad(store).sit(pupils[0])
    assert pad.deliver(pad.giving() | facts)["refused"]
    assert counts(store) == {}


def test_the_teacher_sees_who_works_who_is_stuck_and_who_only_taps(store, pupils, clock):
    pads = [Pad(store).sit(child) for child in pupils[:3]]
    pads[0].answer(times=4)
    pads[1].answer(False, times=4)
    pads[2].answer(False, seconds=0.3, times=3)
    assert states(store) == {"Léa": "working", "Noé": "stuck", "Zoé": "tapping", "Ali": "waiting"}
    assert [pad.view["mustSlowDown"] for pad in pads] == [False, False, True]
    clock.time += 60
    pads[0].conversation.screen.heard()
    assert list(states(store).values())[:2] == ["stuck", "asleep"]
    elsewhere = Pad(store).sit(pupils[1])
    assert (elsewhere.view["moment"]["answers"], pads[1].view["step"]) == (4, "names")


def test_a_tablet_stays_joined_until_it_is_forgotten_and_follows_what_was_opened_last(store, pupils, clock):
    old_code = store.practice.tablets.code()
    kept, forgotten = Pad(store), Pad(store)
    store.practice.close()
    tomorrow = School(store.database.path, clock)
    kept.connect(tomorrow)
    assert kept.screen == {"screen": "code", "joined": 1}
    tomorrow.practice.open(1, "bomb")
    assert kept.screen["screen"] == "practice"
    tomorrow.practice.forget(list(tomorrow.practice.tablets.all())[1])
    forgotten.hello["code"] = old_code
    forgotten.connect(tomorrow)
    assert (forgotten.screen, kept.screen["screen"]) == ({"screen": "code"}, "practice")
    tomorrow.classes.rename(1, "CP A")
    circle(tomorrow)
    assert kept.screen["screen"] == "code"
    tomorrow.practice.open(1, "bomb")
    assert kept.screen["screen"] == "practice"


def test_the_teacher_s_choice_for_one_child_holds(store, pupils):
    chosen = store.practice.settings(1).changed_for(pupils[0], spellings=("f",), exercises=("gap",))
    store.practice.keep_settings(1, chosen)
    store.classes.note(pupils[1], step="syllable")
    Pad(store).sit(pupils[0]).answer(times=10)
    Pad(store).sit(pupils[1]).answer(times=20)
    rows = progress.attempts(store.database.path.parent)
    assert set(rows.exercise[rows.child == "Léa"]) == {"gap"}
    assert sum("f" in item for item in rows.item[rows.child == "Léa"]) >= 4
    assert set(rows.step[rows.child == "Noé"]) == {"syllable"}


def test_a_run_under_the_wrong_name_goes_to_the_right_child_and_a_backup_does_not_undo_that(store, pupils, tmp_path):
    pad = Pad(store).sit(pupils[0])
    pad.answer(times=3)
    earlier = backups.back_up(store).data
    (run,) = runs.since(store.database, 1, datetime.datetime.now() - datetime.timedelta(days=1))
    store.practice.give(run.id, pupils[2])
    assert pad.view["who"]["name"] == "Zoé"
    pad.answer()
    restoring.restore(store, earlier)
    assert counts(store) == {"Zoé": 4}
    home = School(tmp_path / "home" / "preau.sqlite3")
    for _ in range(2):
        restoring.restore(home, backups.back_up(store).data)
    assert (counts(home), home.practice.settings(1)) == ({"Zoé": 4}, store.practice.settings(1))


def test_erasing_a_child_who_is_at_a_tablet_frees_it(store, pupils):
    pad = Pad(store).sit(pupils[0])
    pad.answer(times=2)
    store.erase(1, pupils[0])
    assert ([child["name"] for child in pad.view["children"]], counts(store)) == (NAMES[1:], {})


def test_the_class_s_bomb_keeps_a_record_and_waits_for_the_projector(store, pupils, clock):
    store.practice.open(1, "bomb")
    board = Page(store, practice="board")
    assert board.play("light") == "nobody_seated"
    pad = Pad(store).sit(pupils[0])
    lighting = board.message("light")
    assert ("refused" in board.deliver(lighting), board.deliver(lighting)["refused"]) == (False, "stale")
    clock.time += 600
    assert (board.view["phase"], board.view["left"]) == ("burning", 180)
    for second in range(180):
        if second % 9 == 0:
            pad.answer()
        clock.time += 1
        assert board.view["phase"] != "lost"
    assert (pad.view["round"], store.practice.settings(1).record) == ("won", 20)
    pad.conversation.screen.heard()
    board.play("light")
    while board.view["phase"] == "burning":
        pad.answer(False, seconds=0.3)
        clock.time += 1.5
    assert (pad.view["round"], store.practice.settings(1).record) == ("lost", 20)


def test_every_animal_and_every_picture_of_the_album_can_be_shown_and_named():
    words = album.animals() + [word for page in album.pages(180) for word in page.words]
    assert [word for word in words if not (pictures.of(word) and sources.speech(word, NO_OWN_WORDS).recording)] == []
    assert all(exercise.practice_steps or exercise.variants for exercise in registry.offered_in("practice"))
