"""The charts of one game."""

from typing import Any

from engine import plotting
from engine.notmyturn.play import story
from engine.notmyturn.play.palette import INKS, TINTS
from engine.notmyturn.review import effort
from engine.notmyturn.review.analysis_chart import AnalysisChart
from engine.notmyturn.review.charts import energy_chart, narrow, turn_axis
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS, colour_name
from engine.texts import text

_DOINGS = {"work": (plotting.SECOND, ""), "move": ("#f0b67f", "/"), "rest": ("#bfe3c9", "."), "wait": ("#e6e1d8", "")}


def _names(language: str) -> list[str]:
    return [colour_name(player).in_language(language).capitalize() for player in PLAYERS]


def lowest_point(game: Game) -> tuple[int, int, int]:
    """Energy, turn, player."""
    return min((state.energy[player], state.turn, player) for state in game.states for player in PLAYERS)


def energy(game: Game, language: str, marker: int | None = None, other: Game | None = None) -> AnalysisChart:
    lowest, turn, player = lowest_point(game)
    key = "review.energy_full" if lowest == game.scenario.energy else "review.energy_sentence"
    sentence = text(key, language, player=colour_name(player), n=lowest, turn=turn, clock=game.scenario.clock(turn))
    rows: list[list[object]] = [[text("chart.turn", language), text("review.time", language), *_names(language)]]
    rows += [
        [state.turn, game.scenario.clock(state.turn).in_language(language) if state.turn else "", *state.energy]
        for state in game.states
    ]
    figure = narrow(energy_chart(game, marker=marker, events=True, compare=other, language=language))
    return AnalysisChart(text("family.chart", language), sentence, figure, rows, 410)


def timeline(game: Game, language: str) -> AnalysisChart:
    names = _names(language)
    done = {(event.turn, event.player): event for event in game.events if event.kind in _DOINGS}
    bars = []
    for kind, (colour, pattern) in _DOINGS.items():
        events = [event for event in done.values() if event.kind == kind]
        labels = [
            game.board.cards[event.what].name.in_language(language) if kind == "work" else event.what
            for event in events
        ]
        bars.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": text(f"review.{kind}", language),
                "y": [names[event.player] for event in events],
                "base": [event.turn - 0.47 for event in events],
                "x": [0.94] * len(events),
                "text": list(map(plotting.literal, labels)),
                "textposition": "inside",
                "insidetextanchor": "middle",
                "textangle": 0,
                "marker": {
                    "color": colour,
                    "pattern": {"shape": pattern, "solidity": 0.1, "fillmode": "overlay", "fgopacity": 0.2},
                },
                "hovertext": [
                    plotting.literal(story.event_sentence(game.board, event).in_language(language)) for event in events
                ],
                "hoverinfo": "text",
            }
        )
    layout = {
        "barmode": "overlay",
        "xaxis": turn_axis(game, game.turn, language) | {"range": [0.4, game.turn + 0.6]},
        "yaxis": {"categoryorder": "array", "categoryarray": names[::-1]},
    }
    counts = {kind: sum(event.kind == kind for event in done.values()) for kind in _DOINGS}
    rows: list[list[object]] = [[text("chart.turn", language), *names]]
    rows += [
        [turn, *(story.event_sentence(game.board, done[turn, player]).in_language(language) for player in PLAYERS)]
        for turn in range(1, game.turn + 1)
    ]
    sentence = text("review.timeline_sentence", language, **counts)
    return AnalysisChart(
        text("review.timeline", language), sentence, narrow(plotting.figure(bars, layout, language)), rows
    )


def spending(game: Game, language: str) -> AnalysisChart:
    names = _names(language)
    shares = effort.shares(game)
    moving = [share.moving for share in shares]
    working = [share.working for share in shares]
    titles = text("review.working", language), text("review.moving", language)
    bars = [
        plotting.bars(titles[0], names, working, plotting.SECOND),
        plotting.bars(titles[1], names, moving, "#f0b67f", "/"),
    ]
    figure = plotting.figure(bars, {"yaxis": {"title": {"text": text("chart.energy", language)}}}, language)
    rows: list[list[object]] = [
        [text("review.player", language), *titles],
        *map(list, zip(names, working, moving, strict=True)),
    ]
    sentence = text("review.spending_sentence", language, working=sum(working), moving=sum(moving))
    return AnalysisChart(text("review.spending", language), sentence, figure, rows)


def sharing(game: Game, language: str) -> AnalysisChart:
    savings = effort.savings(game)
    tasks = [game.board.cards[saving.task].name.in_language(language) for saving in savings]
    labels = [f"{plotting.literal(task)} ({saving.crew})" for task, saving in zip(tasks, savings, strict=True)]
    titles = [text(f"review.{name}", language) for name in ("task", "crew", "alone", "together")]
    bars = [
        plotting.bars(text("review.alone", language), labels, [saving.alone for saving in savings], "#d5cdbf", "/"),
        plotting.bars(
            text("review.together", language), labels, [saving.together for saving in savings], plotting.SECOND
        ),
    ]
    layout = {
        "xaxis": {"title": {"text": text("review.task_and_crew", language)}},
        "yaxis": {"title": {"text": text("chart.energy", language)}},
    }
    shared = sum(saving.crew > 1 for saving in savings)
    saved = effort.saved(game)
    if not shared:
        key = "review.shared_none"
    elif saved > 0:
        key = "review.shared_saving"
    else:
        key = "review.shared_evenly"
    rows: list[list[object]] = [
        list(titles),
        *([task, saving.crew, saving.alone, saving.together] for task, saving in zip(tasks, savings, strict=True)),
    ]
    return AnalysisChart(
        text("review.sharing", language),
        text(key, language, n=shared, saved=saved),
        plotting.figure(bars, layout, language),
        rows,
    )


def fairness(game: Game, language: str) -> AnalysisChart:
    names = _names(language)
    spent = [share.spent for share in effort.shares(game)]
    even = sum(spent) / len(spent)
    bars: dict[str, Any] = plotting.bars(text("review.spent", language), names, spent, "")
    bars["marker"] = {"color": TINTS, "line": {"color": INKS, "width": 1}}
    line = {
        "type": "scatter",
        "name": text("review.even", language),
        "x": names,
        "y": [even] * len(PLAYERS),
        "mode": "lines",
    }
    figure = plotting.figure(
        [bars | {"showlegend": False}, line | {"line": {"color": "#2b2a33", "dash": "dash"}}],
        {"showlegend": True},
        language,
    )
    most = colour_name(spent.index(max(spent)))
    least = colour_name(spent.index(min(spent)))
    key = "review.fair" if effort.is_fair(game) else "review.unfair"
    rows: list[list[object]] = [[text(f"review.{name}", language) for name in ("player", "spent", "share")]]
    rows += [
        [name, amount, round(100 * amount / max(1, sum(spent)))] for name, amount in zip(names, spent, strict=True)
    ]
    sentence = text(key, language, most=most, least=least, high=max(spent), low=min(spent), gap=effort.gap(game))
    return AnalysisChart(text("review.fairness", language), sentence, figure, rows)
