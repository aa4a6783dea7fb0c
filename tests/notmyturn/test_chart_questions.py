"""Each answer is worked out again here from the English question and the game's own table."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.notmyturn.review.chart_questions import series
from engine.notmyturn.review.chart_questions.model import LEVELS
from engine.notmyturn.rules.scenario import COLOURS
from engine.printing.chart_sheet import chart_sheet
from tests.notmyturn.playing import play, random_game, worked
from tests.printing.reading import pages


def sign(number):
    return (number > 0) - (number < 0)


def fits_the_story(values, lines):
    for (before, after), line in zip(pairwise(values), lines, strict=True):
        amount = re.search(r"\(([+−]\d+)\)", line)
        way = 1 if "rests" in line else -1 if re.search("moves|and pays", line) else 0
        if sign(after - before) != way or (amount and after - before != int(amount[1].replace("−", "-"))):
            return False
    return True


def predicted(before, line):
    numbers = list(map(int, re.findall(r"\d+", line)))
    if "rest" in line:
        return min(numbers[1], before + numbers[0])
    if "Each pays" in line:
        return before - numbers[-4:][numbers[0] if "other" in line else 0]
    return before - numbers[0]


def right_answers(exercise, energy):
    question, story = exercise.question.en, [line.en for line in exercise.story]
    who = [energy[COLOURS.index(name)] for name in re.findall("|".join(COLOURS), question)]
    numbers, chart = list(map(int, re.findall(r"\d+", question))), exercise.charts[0]
    turns = range(chart.first, chart.first + len(chart.curves[0].values))
    curves = [one.curves[0].values for one in exercise.charts]
    at = [line[numbers[0]] for line in who] if numbers and exercise.form != "count" else []
    match exercise.form:
        case "value" | "total":
            return [sum(at)]
        case "compare":
            return [{1: 0, -1: 1, 0: 2}[sign(at[0] - at[1])]]
        case "difference":
            return [at[0] - at[1]]
        case "change":
            return [(at[0] - who[0][numbers[1]]) * (-1 if "less" in question else 1)]
        case "lowest":
            return [turn for turn in turns if who[0][turn] == min(who[0][other] for other in turns)]
        case "drop":
            falls = {turn: who[0][turn - 1] - who[0][turn] for turn in turns[1:]}
            return [turn for turn in falls if falls[turn] == max(falls.values())]
        case "count":
            return [sum(sign(who[0][turn] - numbers[0]) == -("lower" in question) for turn in turns)]
        case "predict":
            assert curves[0][numbers[0] - chart.first] is None
            assert predicted(who[0][numbers[0] - 1], story[0]) == at[0]
            return at
        case "table":
            assert any(all(line[turn] == value for turn, value in exercise.table) for line in energy)
            return [
                place for place, values in enumerate(curves) if tuple(zip(turns, values, strict=True)) == exercise.table
            ]
        case "story":
            (place,) = (place for place, values in enumerate(curves) if fits_the_story(values, story))
            assert list(curves[place]) == energy[COLOURS.index(story[0].split()[2])][turns.start : turns.stop]
            return [place]
    assert exercise.table == tuple((turn, who[0][turn]) for turn in turns)
    return [tuple(who[0][turn] for turn, value in zip(turns, curves[0], strict=True) if value is None)]


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from(LEVELS), st.booleans(), st.integers(0, 25))
def test_every_answer_agrees_with_the_games_data(seed, level, move_and_work, length):
    game = random_game(seed, move_and_work=move_and_work)
    game = game.at(min(length, game.turn))
    energy = [[state.energy[player] for state in game.states] for player in range(4)]
    exercises = series.draw(game, level, seed)
    assert len(exercises) >= 5 * bool(game.turn)
    for one in exercises:
        assert one.answers == {a if isinstance(a, tuple) else (a,) for a in right_answers(one, energy)} != set(), one
        assert one.look
        for chart in one.charts:
            for player, values in (curve for curve in chart.curves if curve.player is not None):
                assert all(value in (None, energy[player][chart.first + at]) for at, value in enumerate(values))


@pytest.mark.parametrize("level", LEVELS)
def test_a_whole_game_has_every_form_drawn_afresh_and_prints_with_its_key(level):
    game = worked("slow-win")
    first, second = (series.draw(game, level, seed) for seed in (1, 2))
    assert len({one.form for one in first}) == 12
    assert sum(a != b for a, b in zip(first, second, strict=True)) >= 10
    *sheets, grid, key = (" ".join(page.split()) for page in pages(chart_sheet(game, first, level, "en")))
    assert len(sheets) == 4 and "Draw" in grid
    assert all(one.solution.en in key for one in first)


def test_a_student_has_two_tries_and_a_double_click_is_one():
    work = series.Series(series.draw(play("move 6, move 3, , "), "CE2", 0))
    work.move_on(0)
    for _ in range(2):
        work.answer(0, (99,))
    assert (work.at, work.marks[0]) == (0, "")
    work.answer(0, min(work.exercises[0].answers))
    for _ in range(2):
        work.move_on(0)
    for number, answer in ((0, 7), (1, 98), (1, 99), (1, min(work.exercises[1].answers)[0])):
        work.answer(number, (answer,))
    assert (work.at, work.marks[:2]) == (1, ["second", "missed"])
