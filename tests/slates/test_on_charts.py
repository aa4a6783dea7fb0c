import random
import re
from itertools import groupby

import pytest

from engine.activity import DESK
from engine.errors import RefusalError
from engine.exercises import registry
from engine.exercises.figures import Gauges
from engine.notmyturn.review import gauges
from engine.practice.slates import on_charts, starting
from engine.practice.slates.series import ChartLesson
from engine.school import School
from engine.store import attempts
from engine.store.exchange import backups
from engine.store.exchange.restoring import restore
from tests.conftest import press
from tests.notmyturn.playing import worked
from tests.slates.test_marks import NAMES, go_to_the_end, screen

KINDS = registry.first_in("charts").steps
GAME = worked("slow-win")
PLAYERS = ("Jaune", "Bleu", "Rouge", "Vert")


def launch(store, class_id, kinds=KINDS):
    present = list(store.classes.children(class_id)) if class_id else []
    lesson = ChartLesson(gauges.of(GAME), kinds)
    return store.live.open(starting.launch_on_charts(store, class_id, present, lesson, random.Random(1)))


def test_a_series_follows_the_kinds_and_more_deals_other_questions(store):
    live = launch(store, None, KINDS[1:3])
    assert launch(store, None, KINDS[1:3]).id == live.id
    assert not screen(store, live.id)["view"]["canMark"]
    go_to_the_end(live)
    press(live, "more")
    prompts = [item.prompt for item in live.now().items]
    assert [(kind, len(list(run))) for kind, run in groupby(p.step for p in prompts)] == [
        ("bars", 3),
        ("build_bars", 3),
    ] * 2
    assert len({(prompt.step, prompt.item) for prompt in prompts}) == 12


def test_one_key_shows_what_to_write_and_where_to_look(store):
    live = launch(store, None)
    for item in live.now().items:
        press(live, "forward")
        asked = screen(store, live.id)["view"]["asking"]
        assert not (asked["toWrite"]["answer"] or asked["toWrite"]["explanation"] or asked["shown"]["figure"]["look"])
        press(live, "forward")
        told = screen(store, live.id)["view"]["asking"]
        written, options, look = told["toWrite"]["answer"], told["toWrite"]["options"], told["shown"]["figure"]["look"]
        values = [GAME.states[turn].energy[player] for player, turn in look]
        assert told["toWrite"]["explanation"]
        form = item.prompt.target.variant
        if form in ("most", "least"):
            assert options[int(written[0]) - 1] == PLAYERS[look[0][0]]
        elif options:
            assert re.sub(r"\W+$", "", options[int(written[0]) - 1]) in told["toWrite"]["explanation"]
        else:
            assert list(map(int, written)) == ([values[0] - values[1]] if form == "gap" else values)


def test_marks_count_as_charts_by_kind_and_survive_a_backup_and_an_erasure(store, tmp_path):
    live = launch(store, store.classes.create("CE2", NAMES))
    go_to_the_end(live)
    press(live, "mark", DESK, item=2, seat=1)
    press(live, "credit_all", DESK)
    made = [row.attempt for row in attempts.of_game(store.database, live.id)]
    assert {(attempt.skill, attempt.step) for attempt in made} == {("charts", kind) for kind in KINDS}
    assert [attempt.step for attempt in made if attempt.result == "missed"] == ["bars"]
    other = School(tmp_path / "other" / "preau.sqlite3")
    restore(other, backups.back_up(store).data)
    assert screen(other, live.id, role="desk") == screen(store, live.id, role="desk")
    other.database.close()
    store.erase(live.class_id, live.now().setup.children[1])
    assert not any(row["missed"] for row in screen(store, live.id, role="desk")["view"]["rows"])


def test_a_game_with_no_turn_is_refused():
    with pytest.raises(RefusalError):
        on_charts.deal(ChartLesson(Gauges(10, ((10,),) * 4, (("",),) * 4), KINDS), random.Random(0))
