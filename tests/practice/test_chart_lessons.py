"""A lesson on charts, through the messages that the screens send."""

from dataclasses import replace

import pytest

from engine import progress, resources
from engine.activity import VISITOR, Command
from engine.errors import RefusalError
from engine.exercises.figures import Gauges
from engine.notmyturn import load
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.review import gauges
from engine.practice.set_charts import SetCharts
from engine.printing.report import ForParents, Report, report_pdf
from engine.progress import chart_kinds, queries
from engine.progress.export import export_rows
from engine.school import School
from engine.school.practising import runs
from engine.store.exchange import backups, restoring
from tests.practice.test_room import NAMES, Pad, states
from tests.reading.test_material import pages

GAMES = {name: load(resources.CONTENT / "samples" / f"{name}.csv") for name in ("won", "lost")}
KINDS = chart_kinds.kinds()


def flat(energy):
    """A game that any of its figures gives away."""
    return Gauges(9, ((energy,) * 7,) * 4, (("",) * 7,) * 4)


def energies(pad):
    return set(pad.asked.drawn.figure.values.values())


@pytest.fixture
def pupils(store, monkeypatch):
    monkeypatch.setattr(runs, "warm_up", lambda *_: None)
    return list(store.classes.children(store.classes.create("CE2", NAMES)))


def start(store, kinds=KINDS):
    store.practice.set_charts(1, SetCharts(kinds, {"won": gauges.of(GAMES["won"])}, "won"))


def test_a_slow_child_goes_through_every_kind_with_no_key_in_sight_and_no_reading_level(store, pupils, clock):
    start(store)
    pad, asked, along = Pad(store).sit(pupils[0]), [], []
    while pad.view["step"] == "question":
        shown = pad.view["shown"]
        assert (shown["answer"], shown["figure"]["look"], shown["explanation"] or "") == (None, [], "")
        asked.append(pad.asked.drawn.step)
        along.append(pad.view["along"])
        clock.time += 150
        pad.conversation.screen.heard()
        assert states(store)["Léa"] == "working"
        pad.answer(seconds=150)
    assert asked == [kind for kind in KINDS for _ in range(2)]
    assert along == pytest.approx([n / 14 for n in range(14)])
    assert states(store)["Léa"] == "done"
    frame = progress.attempts(store.database.path.parent)
    assert (set(frame.skill), set(frame.result), list(frame.step)) == ({"charts"}, {"alone"}, asked)
    assert store.learner(pupils[0], "reading").level is None


def test_a_miss_shows_where_to_look_even_after_a_restart_then_brings_a_similar_question(store, pupils, clock):
    start(store, ("curve", "complete_curve"))
    pad = Pad(store).sit(pupils[0])
    missed = pad.asked.drawn
    pad.deliver(pad.giving(False, seconds=1.2))
    again = School(store.database.path, clock)
    pad.connect(again)
    assert pad.view["isRight"] is False
    assert pad.view["shown"]["figure"]["look"] and pad.view["shown"]["explanation"]
    pad.play("next")
    assert pad.asked.drawn.target == missed.target
    assert pad.asked.item != missed.item
    assert list(progress.attempts(store.database.path.parent).result) == ["missed"]
    again.database.close()


def test_a_child_gets_the_game_that_the_teacher_said_or_their_tablets_or_the_usual_one(store, pupils):
    room = store.rooms.open([(name, Table.seat(game, Options())) for name, game in GAMES.items()])
    usual, other = room.games
    tokens = [letter * 43 for letter in "ab"]
    for seat, token in enumerate(tokens):
        store.rooms.submit(room.code, VISITOR, Command("sit", {"group": 1, "seat": seat, "token": token}, id=token))
    store.practice.set_charts(1, SetCharts(("table",), {usual: flat(3), other: flat(5)}, usual, {pupils[1]: usual}))
    first, second = (Pad(store, code=store.practice.tablets.code(), token=token) for token in tokens)
    assert (energies(first.sit(pupils[0])), energies(second.sit(pupils[1]))) == ({5}, {3})
    first.play("leave")
    assert energies(first.sit(pupils[2])) == {3}
    store.practice.give_a_game(pupils[2], other)
    first.answer()
    assert energies(first) == {5}
    with pytest.raises(RefusalError):
        store.practice.give_a_game(pupils[2], "another")


def test_starting_twice_loses_nothing_and_other_work_starts_afresh(store, pupils):
    start(store, ("table",))
    done, at_work = Pad(store).sit(pupils[0]), Pad(store).sit(pupils[1])
    done.answer(times=2)
    at_work.answer()
    start(store, ("table",))
    assert (store.practice.sitting.had_a_turn, at_work.view["along"]) == ((pupils[0],), 0.5)
    start(store, ("bars",))
    assert (store.practice.sitting.had_a_turn, at_work.asked.drawn.step) == ((), "bars")
    store.practice.open(1, "turns")
    assert at_work.asked.skill != "charts"


def test_a_game_with_nothing_to_ask_is_refused(store, pupils):
    with pytest.raises(RefusalError) as refusal:
        store.practice.set_charts(1, SetCharts(("story",), {"flat": flat(3)}, "flat"))
    assert (refusal.value.code, store.practice.sitting) == ("no_chart_question", None)


def test_the_class_view_its_pdf_its_export_and_a_backup_say_who_can_do_what(store, pupils, tmp_path):
    start(store, ("table", "bars"))
    names = store.classes.children(1)
    Pad(store).sit(pupils[0]).answer(times=4)
    assert "Étape suivante" in queries.on_charts(store.database, pupils, None).next_step(names, "fr")
    pad = Pad(store).sit(pupils[1])
    for is_right in (False, True, True, True, False, False, False):
        pad.answer(is_right)
    figures = queries.figures(store.database, names, None)
    assert [figures.on_charts.standing(child, "bars") for child in pupils[:3]] == ["yes", "not yet", "unseen"]
    assert [(row[0], row[3], row[4], row[5], row[-1]) for row in list(export_rows(figures, "fr"))[1:]] == [
        ("Léa", "Lire des barres", 2, 2, "Sait faire"),
        ("Léa", "Lire un tableau", 2, 2, "Sait faire"),
        ("Noé", "Lire des barres", 4, 1, "Pas encore"),
        ("Noé", "Lire un tableau", 3, 2, "Sait faire"),
    ]
    report = Report("CE2", "", figures, 50)
    printed = " ".join(pages(report_pdf(report, "fr"))[0].split())
    assert "Noé oui 2/3 NON 1/4" in printed
    assert "« Lire des barres », avec Noé." in printed
    one = replace(report, figures=queries.figures(store.database, {pupils[1]: "Noé"}, None))
    (printed,) = pages(report_pdf(replace(one, for_parents=ForParents("", "", [])), "fr"))
    assert "Pas encore 1/4" in printed
    home = School(tmp_path / "home" / "preau.sqlite3")
    restoring.restore(home, backups.back_up(store).data)
    assert list(export_rows(queries.figures(home.database, home.classes.children(1), None), "fr")) == list(
        export_rows(figures, "fr")
    )
    home.database.close()
