import re
from itertools import permutations

import pytest
from streamlit.testing.v1 import AppTest

from engine.exercises import registry
from engine.exercises.assignment import Assignment
from engine.notmyturn.review import gauges
from engine.printing import chart_sheet, figures
from tests.notmyturn.playing import random_game, scenario, worked
from tests.printing.reading import pages

CHARTS = registry.first_in("charts")
KINDS = CHARTS.steps


def squeezed(words):
    return re.sub(r"\s", "", words)


@pytest.mark.parametrize(("seed", "top", "language"), [(0, 10, "fr"), (1, 10, "en"), (2, 30, "fr"), (3, 6, "fr")])
def test_the_sheet_is_one_leaf_with_no_answer_and_its_key_is_one_page(seed, top, language, monkeypatch):
    sheet = chart_sheet.draw(gauges.of(random_game(seed, scenario=scenario(energy=top))), KINDS, 1)
    drawn = []
    chart = figures.chart
    monkeypatch.setattr(figures, "chart", lambda paper, box, figure: (drawn.append(figure), chart(paper, box, figure)))
    sides = pages(chart_sheet.for_a_child(sheet, language))
    assert len(sides) <= 2
    assert re.search(r"(nom|Name)\W+_{20}", sides[0])
    blanks = [(figure, cell) for figure in drawn for cell in figure.blanks]
    assert blanks
    assert all(dict(figure.series)[player][turn - figure.first] is None for figure, (player, turn) in blanks)
    for prompt, other in permutations(sheet.prompts, 2):
        assert other.step == "story" or not set(other.figure.look) & prompt.figure.values.keys()

    (key,) = map(squeezed, pages(chart_sheet.key(sheet, language)))
    for_the_child = squeezed("".join(sides))
    assert [prompt.step for prompt in sheet.prompts] == [
        kind for kind in KINDS if kind in {p.step for p in sheet.prompts}
    ]
    for number, prompt in enumerate(sheet.prompts, 1):
        title, question = CHARTS.title_in_results(prompt.step), CHARTS.instruction(prompt.target, prompt, Assignment())
        asked = squeezed(f"{number}. {title.in_language(language)} {question.in_language(language)}")
        solution = squeezed(CHARTS.outcome(prompt, prompt.answer, Assignment()).reason.in_language(language))
        assert asked in for_the_child and asked in key
        assert solution in key and solution not in for_the_child


def test_a_number_always_gives_the_same_questions_whatever_the_range():
    game = gauges.of(worked("slow-win"))
    whole = chart_sheet.draw(game, KINDS, 1)
    chart_sheet.draw.cache_clear()
    assert chart_sheet.draw(game, KINDS[2:5], 1).prompts == whole.prompts[2:5]
    assert chart_sheet.draw(game, KINDS, 2).prompts != whole.prompts


def page(turns):
    from engine.exercises import registry
    from preau.ui.notmyturn import chart_print
    from tests.notmyturn.playing import play

    chart_print.buttons(play(*["rest, rest, rest, rest"] * turns), registry.first_in("charts").steps)


def test_the_buttons_keep_their_number_in_the_address_and_say_what_is_left_out():
    app = AppTest.from_function(page, args=(2,), default_timeout=30)
    app.query_params["sheet"] = "nonsense"
    app.run().button("chart-redraw").click().run()
    assert app.query_params["sheet"] in ("2", ["2"])
    assert "Raconter une courbe" in app.caption[0].value
    assert AppTest.from_function(page, args=(0,), default_timeout=30).run().info
