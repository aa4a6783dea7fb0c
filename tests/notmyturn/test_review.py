import json

import pytest

from engine import notmyturn
from engine.notmyturn.formats import editing
from engine.notmyturn.review import effort, one_game
from engine.notmyturn.rules import scenario
from engine.notmyturn.rules.scenario import built_in
from engine.printing.kit import kit
from tests.notmyturn.playing import SHEETS, play, worked
from tests.printing.reading import pages

# The example of the rules: bags done by two, clothes by four.
EXAMPLE = ("work clothes, work clothes, work bags, work bags", ", , move 1, move 1", ", , work clothes, work clothes")


def test_effort_and_what_sharing_saved():
    game = play(*EXAMPLE)
    assert effort.shares(game) == [(0, 0, 1), (0, 0, 1), (2, 2, 2), (2, 2, 2)]
    assert (effort.helping(game).saved, effort.gap(game)) == (6, 4)
    assert one_game.sharing(game, "en").sentence.endswith(
        "10 energy; with help their part is 2, and the crew saves 6 in all."
    )
    assert one_game.spending(game, "en").rows[3] == ["Red", 2, 2]
    assert "10 turns working, 2 moving" in one_game.timeline(game, "en").sentence


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize(
    "chart", [one_game.energy, one_game.timeline, one_game.spending, one_game.sharing, one_game.fairness]
)
def test_each_chart_has_a_sentence_and_its_data(chart, name):
    reading = chart(worked(name), "fr")
    assert reading.sentence.endswith(".")
    assert len(reading.rows) > 1
    assert {len(row) for row in reading.rows} == {len(reading.rows[0])}


def test_the_energy_chart_marks_events_and_overlays_another_game():
    figure = notmyturn.energy_chart(worked("bonuses"), events=True, compare=worked("fastest-win"), language="en")
    marks = {trace.name: sorted(round(x) for x in trace.x) for trace in figure.data[8:]}
    assert (marks["bonuses"], marks["too late"]) == ([7, 9, 10], [8, 10])
    assert figure.data[4].y[-1] == 3
    assert "7:05" in "".join(figure.layout.xaxis.ticktext)


def test_a_scenario_survives_the_editor_and_a_file():
    booklet = built_in()
    draft = editing.draft_of(booklet, "fr")
    assert editing.scenario_from(editing.translated(draft, booklet, "en"), booklet) == booklet
    rows = draft["tasks"]
    rows[0]["keep"] = False
    rows.append(
        {
            "id": None,
            "keep": True,
            "turn": 2.0,
            "name": "four",
            "kind": "urgent",
            "room": 4,
            "holder": "red",
            "text": float("nan"),
        }
    )
    edited = editing.scenario_from(draft, booklet)
    assert (len(edited.tasks), edited.tasks[-1].consequence.room) == (12, 4)
    assert notmyturn.load_scenario(scenario.dump(edited)) == edited
    for change, message in (
        ({"turn": 30}, "Row 13 of the tasks, cell “Turn”"),
        ({"kind": None}, r"Row 13 .*four.*“Kind”"),
    ):
        rows[-1] |= change
        with pytest.raises(ValueError, match=message):
            editing.scenario_from(draft, booklet)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda s: s["tasks"][2].update(room=42), "tasks.3.room: There is no room 42"),
        (lambda s: s["tasks"][0].update(turn=30), "tasks.1.turn: This task is dealt on turn 30"),
        (lambda s: s["tasks"][0].pop("holder"), "tasks.1.holder: it is missing"),
        (lambda s: s["tasks"][0].update(kind="urgent"), "tasks.1: An urgent task has a consequence"),
        (lambda s: s["tasks"][1].update(name="Table"), "tasks: 'table' appears twice"),
        (lambda s: s["doors"].remove([3, 5]), "doors: No door leads to room 3"),
        (lambda s: s["kinds"]["simple"].update(costs=[4, 2, -1, 0]), "kinds.simple.costs.3: it must be at least 0"),
        (lambda s: s.update(energy="beaucoup"), "energy: it must be a whole number"),
        (lambda s: s.update(colour=1), "colour: there is no such field"),
    ],
)
def test_a_bad_scenario_is_refused_with_the_field_and_the_reason(spoil, message):
    content = json.loads(scenario.dump(built_in()))
    spoil(content)
    with pytest.raises(ValueError, match=message):
        notmyturn.load_scenario(json.dumps(content).encode())


def test_the_kit_holds_every_card_and_the_booklet():
    board, tasks, consequences, bonuses, tokens, booklet, sheet = pages(kit(built_in(), "fr"))
    assert "Arrière-cuisine" in board
    assert all(task.name in tasks and task.name in booklet for task in built_in().tasks)
    assert ("inondation" in consequences, bonuses.count("raccourci"), "8h35" in tokens, "20" in sheet) == (
        True,
        2,
        True,
        True,
    )
