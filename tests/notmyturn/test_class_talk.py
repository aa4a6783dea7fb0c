"""What each chart draws, against sums made here from the game's events."""

import re

import pytest

from engine import notmyturn
from engine.notmyturn.review import class_talk, many_games, one_game
from engine.notmyturn.review.columns import Group
from engine.notmyturn.review.just_played import just_played
from engine.notmyturn.rules.scenario import built_in
from engine.notmyturn.thinking.lab import Trial
from engine.store.games import Saved
from engine.texts import Phrase
from tests.notmyturn.playing import SHEETS, play, random_game, worked

# From the rule sheet: what each pays when 1, 2, 3 and 4 take part.
PRICES = {"simple": (4, 2, 1, 0), "complex": (6, 3, 1, 0), "urgent": (6, 3, 1, 0)}
IDLE = play(*[",,,"] * 20)
CLASSES = [
    [*map(worked, SHEETS), IDLE, notmyturn.new_game(1)],
    [random_game(seed) for seed in range(7)],
    [random_game(8, move_and_work=True), random_game(9, scenario=built_in("short"))],
]


def groups_of(games):
    return [Group(f"Table {number}", game) for number, game in enumerate(games, 1)]


def drawn(chart, column):
    return [trace for trace in chart.figure.data if trace.xaxis == (f"x{column + 1}" if column else None)]


def events(game, player, *kinds):
    return [event for event in game.events if event.player == player and event.kind in kinds]


def shared_tasks(game):
    """Price alone, price for each, size of the crew, and what was really paid."""
    for task in game.state.done:
        paid = [-event.energy for event in game.events if (event.kind, event.what) == ("pay", task)]
        prices = PRICES[game.board.cards[task].kind]
        if len(paid) > 1:
            yield prices[0], prices[len(paid) - 1], len(paid), sum(paid)


def numbers(sentence):
    return [int(number) for number in re.findall(r"\d+", sentence)]


@pytest.mark.parametrize("games", CLASSES)
def test_chores_count_the_tasks_that_each_player_finished(games):
    chart = class_talk.chores(groups_of(games), "en")
    counts = [[len(events(game, player, "pay")) for player in range(4)] for game in games]
    assert [[bar.y[0] for bar in drawn(chart, column)] for column in range(len(games))] == counts
    shared = sum(len(list(shared_tasks(game))) for game in games)
    finished = sum(len({event.what for event in game.events if event.kind == "pay"}) for game in games)
    assert numbers(chart.sentence) == [sum(0 not in row for row in counts), len(games), shared, finished]


@pytest.mark.parametrize("games", CLASSES)
def test_fairness_sets_each_player_against_their_own_group(games):
    chart = class_talk.fairness(groups_of(games), "en")
    verdicts = []
    for column, game in enumerate(games):
        spent = [-sum(event.energy for event in events(game, player, "pay", "move")) for player in range(4)]
        *bars, even = drawn(chart, column)
        assert ([bar.y[0] for bar in bars], even.y[0]) == (spent, sum(spent) / 4)
        assert list(one_game.fairness(game, "en").figure.data[0].y) == spent
        working, moving = one_game.spending(game, "en").figure.data
        assert list(moving.y) == [-sum(event.energy for event in events(game, player, "move")) for player in range(4)]
        assert [sum(pair) for pair in zip(working.y, moving.y, strict=True)] == spent
        if any(spent):
            verdicts.append(max(spent) - min(spent) <= max(2, sum(spent) / 8))
    assert sorted(numbers(chart.sentence)) == [sum(verdicts), len(verdicts)]


@pytest.mark.parametrize("games", CLASSES)
def test_helping_compares_the_same_tasks_with_and_without_help(games):
    chart = class_talk.helping(groups_of(games), "en")
    for column, game in enumerate(games):
        tasks = list(shared_tasks(game))
        expected = [(alone, each, each * (crew - 1), each * crew) for alone, each, crew, _ in tasks]
        assert [trace.y[0] for trace in drawn(chart, column)] == [sum(row[at] for row in expected) for at in range(4)]
        assert chart.rows[column + 1][-1] == sum(paid for *_, paid in tasks)
        by_task = zip(*(trace.y for trace in one_game.sharing(game, "en").figure.data), strict=True)
        assert sorted(by_task) == sorted(expected)
    tasks = [task for game in games for task in shared_tasks(game)]
    assert numbers(chart.sentence)[:3] == [len(tasks), sum(task[0] for task in tasks), sum(task[1] for task in tasks)]


def test_a_bonus_is_not_credited_to_helping():
    game = next(
        game
        for game in map(random_game, range(200))
        if any(paid < each * crew for _, each, crew, paid in shared_tasks(game))
    )
    tasks = list(shared_tasks(game))
    chart = class_talk.helping(groups_of([game]), "en")
    assert chart.rows[1][-2] == sum(alone - each * crew for alone, each, crew, _ in tasks)
    bonus = sum(each * crew - paid for _, each, crew, paid in tasks)
    assert chart.sentence.endswith(f"(not counting {bonus} taken off by bonuses).")


def test_helping_in_pairs_does_not_look_useless():
    sentence = one_game.sharing(play(",, work bags, work bags"), "en").sentence
    assert sentence.endswith("would have paid 4 energy; with help their part is 2, and the helpers take on the rest.")


@pytest.mark.parametrize("games", CLASSES)
def test_energy_curves_stop_with_their_game_on_one_scale(games):
    chart = class_talk.energy(groups_of(games), "en")
    for column, game in enumerate(games):
        by_turn = game.energy_frame().groupby("turn").energy
        assert [list(curve.y) for curve in drawn(chart, column)] == [list(by_turn.mean()), list(by_turn.min())]
    assert len({axis.range for axis in chart.figure.select_xaxes()}) == 1


def test_the_sentence_says_why_games_were_lost():
    sentence = class_talk.energy(groups_of(CLASSES[0]), "en").sentence
    assert sentence == "Of 7 groups, 3 won, 1 ran out of energy, 2 ran out of time and 1 has not finished."


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("game", [IDLE, notmyturn.new_game(1), worked("out-of-energy")])
def test_every_amount_starts_at_zero_and_is_named(game, language):
    charts = [question(groups_of([game]), language) for question in class_talk.QUESTIONS.values()]
    charts += [chart(game, language) for chart in (one_game.spending, one_game.sharing, one_game.fairness)]
    for chart in charts:
        axis = chart.figure.layout.yaxis
        assert axis.range[0] == 0 < axis.range[1]
        assert axis.title.text
    assert {len(class_talk.prompts(question, language)) for question in class_talk.QUESTIONS} == {3}


def test_doing_nothing_is_not_called_fair():
    assert one_game.fairness(IDLE, "en").sentence == "Nobody has spent any energy."
    assert class_talk.fairness(groups_of([IDLE]), "en").sentence == "Nobody has spent any energy."


def test_a_heading_is_text_and_names_the_scenario_only_when_they_differ():
    first = Group("<i>A</i>", worked("out-of-time"))

    def heading(other):
        return class_talk.chores([first, Group("B", other)], "en").figure.layout.annotations[0].text.split("<br>")

    assert heading(IDLE) == ["<b>&lt;i&gt;A&lt;/i&gt;</b>", "lost on turn 20", "11 of 12 tasks"]
    assert built_in().name.en in heading(notmyturn.new_game(1, scenario=built_in("short")))[1]


def test_equal_curves_all_show_and_only_the_other_game_is_dashed():
    other = worked("fastest-win")
    traces = one_game.energy(IDLE, "en", other=other).figure.data
    for curves in (traces[:4], traces[4:8]):
        widths = [curve.line.width for curve in curves]
        assert widths == sorted(set(widths), reverse=True)
        assert len({curve.marker.symbol for curve in curves}) == 4
    assert [curve.line.dash == "solid" for curve in traces[:8]] == [True] * 4 + [False] * 4
    public = notmyturn.energy_chart(IDLE, compare=other).data
    assert [curve.y for curve in traces[:8]] == [curve.y for curve in public]
    assert [(curve.line.width, curve.line.dash) for curve in public[2:4]] == [(3, "solid"), (3, "dot")]


def test_a_strategy_is_not_drawn_from_its_few_survivors():
    trials = [Trial("random", False, 0, 0, energy) for energy in ((10, 4), (10, 2), (10, 9, 10, 10))]
    assert many_games.mean_energy(trials, "en").figure.data[0].y == (10, 5)


def saved(name, started, class_id=1):
    noon = 1_700_049_600
    return Saved(name, "", "", "won", 1, 1, noon + started + 60, class_id, Phrase("", ""), False, noon + started)


def test_the_latest_room_comes_before_the_latest_day():
    def chosen(games, rooms=()):
        return "".join(game.id for game in just_played(games, rooms))

    earlier = [saved("c", -300), saved("x", -400, class_id=2), saved("y", -86_400)]
    assert chosen([saved("a", 0), saved("b", 0.1), *earlier]) == "ab"
    assert chosen([saved("a", 0), saved("b", -100), *earlier]) == "abc"
    assert chosen([saved("a", 0), saved("b", -100), *earlier], [("x",), ("a", "unplayed")]) == "a"
    assert chosen([]) == ""
