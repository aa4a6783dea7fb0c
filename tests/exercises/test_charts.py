"""Each key is worked out again here, from the English question and the game's `energy_frame`."""

import json
import random
import re
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.activity import HOST, Viewer
from engine.exercises import chart_lesson, registry, showing
from engine.exercises.assignment import Assignment
from engine.exercises.prompts import Prompt
from engine.exercises.showing import Stage
from engine.files import documents
from engine.notmyturn.review import gauges
from tests.notmyturn.playing import random_game, worked

CHARTS = registry.first_in("charts")
KINDS = CHARTS.steps
NAMES = ("Yellow", "Blue", "Red", "Green")
NOTHING = Assignment()


def energy_of(game):
    frame = game.energy_frame()
    return {(row.player.capitalize(), row.turn): row.energy for row in frame.itertuples()}


def screen(shown):
    return json.loads(json.dumps(showing.as_sent(shown, CHARTS.panel, Viewer(HOST, "en", str))))


def labels(sent):
    return [face["label"] or face["letters"][0][0] for face in sent["choices"]]


def fits(story, values):
    ways = [1 if "rest" in deed else -1 if re.search("move|pay for", deed) else 0 for deed in story.split(", then ")]
    return ways == [(after > before) - (after < before) for before, after in pairwise(values)]


def right_places(question, sent, energy):
    """What a child who reads well would touch."""
    who = re.findall("|".join(NAMES), question)
    turn = next(map(int, re.findall(r"\d+", question)), None)
    figure, offered = sent["figure"], labels(sent)
    if figure["blanks"]:
        return [
            blank * (figure["top"] + 1) + energy[NAMES[player], at]
            for blank, (player, at) in enumerate(figure["blanks"])
        ]
    if "story" in question:
        values = [energy[who[0], figure["first"] + step] for step in range(4)]
        (place,) = (place for place, story in enumerate(offered) if fits(story, values))
        return [place]
    if "Who has the" in question:
        wanted = (max if "most" in question else min)(energy[name, turn] for name in NAMES)
        (name,) = (name for name in NAMES if energy[name, turn] == wanted)
        return [offered.index(name)]
    values = [energy[name, turn] for name in who]
    if "who has more" in question:
        return [offered.index("They have the same" if values[0] == values[1] else who[values.index(max(values))])]
    return [offered.index(str(values[0] - sum(values[1:])))]


def answered(prompt, is_right):
    return CHARTS.attempt(1, prompt, "alone" if is_right else "missed")


def lesson(game, results, kinds=KINDS, seed="0"):
    attempts, prompts = [], []
    while prompt := chart_lesson.next_prompt(gauges.of(game), kinds, attempts, seed):
        prompts.append(prompt)
        attempts.append(answered(prompt, next(results)))
    return prompts, attempts


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.booleans(), st.integers(0, 25))
def test_every_key_and_every_figure_agrees_with_the_game(seed, move_and_work, length):
    game = random_game(seed, move_and_work=move_and_work)
    game = game.at(min(length, game.turn))
    energy, rng = energy_of(game), random.Random(seed)
    prompts, _ = lesson(game, iter(lambda: rng.random() < 0.7, None), seed=str(seed))
    assert len({prompt.step for prompt in prompts}) >= 5 * bool(game.turn)
    for prompt in prompts:
        question = CHARTS.instruction(prompt.target, prompt, NOTHING).en
        sent = screen(CHARTS.shown(prompt, NOTHING, Stage()))
        figure = sent["figure"]
        for player, values in (*figure["series"], *figure["table"]):
            assert all(value in (None, energy[NAMES[player], figure["first"] + at]) for at, value in enumerate(values))
        assert (figure["look"], sent["answer"], sent["explanation"]) == ([], None, "")
        places = right_places(question, sent, energy)
        touched = CHARTS.spelt([prompt.choices[place] for place in reversed(places)])
        assert CHARTS.outcome(prompt, touched, NOTHING).is_right, (question, touched)

        wrong = [(places[0] + 1) % (len(prompt.choices) // len(places)), *places[1:]]
        miss = CHARTS.outcome(prompt, CHARTS.spelt([prompt.choices[place] for place in wrong]), NOTHING)
        corrected = screen(CHARTS.corrected(prompt, NOTHING, miss))
        assert not miss.is_right and corrected["explanation"] and corrected["figure"]["look"]
        assert not figure["blanks"] or corrected["figure"]["look"] == figure["blanks"][:1]
        assert documents.validate(Prompt, documents.as_json(prompt)) == prompt


def test_kinds_come_in_order_and_a_miss_brings_a_similar_question():
    game = worked("slow-win")
    prompts, attempts = lesson(game, iter(lambda: True, None))
    assert [prompt.step for prompt in prompts] == [kind for kind in KINDS for _ in range(2)]
    assert chart_lesson.done_share(KINDS, attempts[:7]) == pytest.approx(0.5)

    prompts, attempts = lesson(game, iter([True, False, False, False, False, True, True]), ("curve", "bars"))
    assert [prompt.target.variant for prompt in prompts] == [
        "bar",
        "least",
        "least",
        "least",
        "point",
        "point",
        "point",
    ]
    assert len({prompt.item for prompt in prompts}) == len(prompts)
    assert [chart_lesson.can_do(part) for part in (attempts[:4], attempts[4:], [])] == ["not yet", "yes", "unseen"]


@pytest.mark.parametrize("name", ["slow-win", "fastest-win", "out-of-energy"])
def test_on_paper_no_figure_shows_what_another_question_asks(name):
    for seed in range(5):
        prompts = chart_lesson.one_of_each(gauges.of(worked(name)), KINDS, random.Random(seed), apart=True)
        assert len(prompts) >= (5 if name == "out-of-energy" else 7)
        for prompt in (prompt for prompt in prompts if prompt.step != "story"):
            readable = {cell for other in prompts if other is not prompt for cell in other.figure.values}
            assert readable.isdisjoint(prompt.figure.look)


def test_the_choices_look_the_same_whichever_is_right():
    for prompt in chart_lesson.one_of_each(gauges.of(worked("slow-win")), KINDS, random.Random(0)):
        other = replace(prompt, answer=prompt.choices[0])
        assert CHARTS.shown(other, NOTHING, Stage()) == CHARTS.shown(prompt, NOTHING, Stage())
