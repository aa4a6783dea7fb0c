"""The charts of one game."""

from collections.abc import Sequence
from typing import Any

from engine import plotting
from engine.notmyturn.play import story
from engine.notmyturn.play.palette import INKS, TINTS
from engine.notmyturn.review import effort
from engine.notmyturn.review.analysis_chart import AnalysisChart
from engine.notmyturn.review.charts import (
    amount_axis,
    holds_its_label,
    label_at_the_foot,
    narrow,
    page_energy_chart,
    player_names,
    turn_axis,
)
from engine.notmyturn.rules.game import Game
from engine.notmyturn.rules.state import PLAYERS, Event, colour_name
from engine.texts import text

_HALF_A_PAIR = 0.21
_DOINGS = {"work": (plotting.SECOND, ""), "move": ("#f0b67f", "/"), "rest": ("#bfe3c9", "."), "wait": ("#e6e1d8", "")}


def lowest_point(game: Game) -> tuple[int, int, int]:
    """Energy, turn, player."""
    return min((state.energy[player], state.turn, player) for state in game.states for player in PLAYERS)


def energy(game: Game, language: str, marker: int | None = None, other: Game | None = None) -> AnalysisChart:
    lowest, turn, _ = lowest_point(game)
    players = [colour_name(player) for player in PLAYERS if game.states[turn].energy[player] == lowest]
    key = "review.energy_full" if lowest == game.scenario.energy else "review.energy_sentence"
    sentence = text(key, language, players=players, n=lowest, turn=turn, clock=game.scenario.clock(turn))
    rows: list[list[object]] = [[text("chart.turn", language), text("review.time", language), *player_names(language)]]
    rows += [
        [state.turn, game.scenario.clock(state.turn).in_language(language) if state.turn else "", *state.energy]
        for state in game.states
    ]
    figure = page_energy_chart(game, language, marker=marker, events=True, compare=other)
    return AnalysisChart(text("family.chart", language), sentence, figure, rows, 410)


def _doing_label(game: Game, event: Event, language: str) -> str:
    """An arrow tells a room's number from an amount."""
    if event.kind == "work":
        return game.board.cards[event.what].name.in_language(language)
    return f"→{event.what}" if event.kind == "move" else ""


def timeline(game: Game, language: str) -> AnalysisChart:
    names = player_names(language)
    done = {(event.turn, event.player): event for event in game.events if event.kind in _DOINGS}
    bars = []
    for kind, (colour, pattern) in _DOINGS.items():
        events = [event for event in done.values() if event.kind == kind]
        labels = [_doing_label(game, event, language) for event in events]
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
    names = player_names(language)
    shares = effort.shares(game)
    moving = [share.moving for share in shares]
    working = [share.working for share in shares]
    titles = text("review.working", language), text("review.moving", language)
    bars = [
        plotting.bars(titles[0], names, working, plotting.SECOND),
        plotting.bars(titles[1], names, moving, "#f0b67f", "/"),
    ]
    # Side by side, the two bars hide that a player who works more may walk less.
    totals = [
        text("review.in_all", language, player=name, n=share.spent) for name, share in zip(names, shares, strict=True)
    ]
    x_axis = {"tickvals": names, "ticktext": totals}
    y_axis = amount_axis(text("review.spent_axis", language), max(*working, *moving))
    figure = plotting.figure(bars, {"xaxis": x_axis, "yaxis": y_axis}, language)
    rows: list[list[object]] = [
        [text("review.player", language), *titles],
        *map(list, zip(names, working, moving, strict=True)),
    ]
    sentence = text("review.spending_sentence", language, working=sum(working), moving=sum(moving))
    return AnalysisChart(text("review.spending", language), sentence, figure, rows)


def helping_sentence(helping: effort.Helping, language: str) -> str:
    if not helping.shared:
        return text("review.shared_none", language)
    if helping.saved == 0:
        total = text("review.total_same", language)
    else:
        total = text("review.total_less" if helping.saved > 0 else "review.total_more", language, n=abs(helping.saved))
    bonus = text("review.bonus_aside", language, n=helping.bonus) if helping.bonus else ""
    facts = {"n": helping.shared, "alone": helping.alone, "own": helping.own, "total": total, "bonus": bonus}
    return text("review.shared_sentence", language, **facts)


def helping_bars(
    alone: Sequence[int], own: Sequence[int], helpers: Sequence[int], highest: int, language: str
) -> list[dict[str, Any]]:
    """Pairs of bars, centred on 0, 1, 2... Two players often owe as much as one, so the second bar shows who pays."""
    left = [place - _HALF_A_PAIR for place in range(len(alone))]
    right = [place + _HALF_A_PAIR for place in range(len(alone))]

    def part(name: str, places: list[float], values: Sequence[int], colour: str, pattern: str = "") -> dict[str, Any]:
        bars = plotting.bars(text(f"review.{name}", language), [], values, colour, pattern)
        return bars | {"x": places, "width": 1.8 * _HALF_A_PAIR, "legendgroup": name, "constraintext": "none"}

    def inside(values: Sequence[int]) -> dict[str, Any]:
        labels = [str(value) if holds_its_label(value, highest) else "" for value in values]
        return {"text": labels, "textposition": "inside", "insidetextanchor": "middle", "textangle": 0}

    totals = [mine + theirs for mine, theirs in zip(own, helpers, strict=True)]
    total_labels = {"type": "scatter", "mode": "text", "x": right, "y": totals, "text": totals, "hoverinfo": "skip"}
    return [
        part("alone", left, alone, "#d5cdbf", "/"),
        part("own", right, own, plotting.SECOND) | inside(own),
        part("helpers", right, helpers, "#a9dbb9") | inside(helpers) | {"base": list(own)},
        total_labels | {"textposition": "top center", "showlegend": False, "cliponaxis": False},
    ]


def sharing(game: Game, language: str) -> AnalysisChart:
    savings = effort.savings(game)
    names = {saving.task: game.board.cards[saving.task].name.in_language(language) for saving in savings}
    shared = sorted((saving for saving in savings if saving.crew > 1), key=lambda saving: saving.crew)
    labels = [
        f"{plotting.literal(names[saving.task])}<br>{text('review.crew_of', language, n=saving.crew)}"
        for saving in shared
    ]
    highest = max((max(saving.alone, saving.together) for saving in shared), default=0)
    bars = helping_bars(
        [saving.alone for saving in shared],
        [saving.each for saving in shared],
        [saving.together - saving.each for saving in shared],
        highest,
        language,
    )
    x_axis = {"tickvals": list(range(len(shared))), "ticktext": labels, "showgrid": False, "zeroline": False}
    layout: dict[str, Any] = {
        "barmode": "overlay",
        "xaxis": x_axis | {"title": {"text": text("review.shared_tasks", language)}},
        "yaxis": amount_axis(text("review.price_axis", language), highest),
    }
    sentence = helping_sentence(effort.helping(game), language)
    if not shared:
        layout["annotations"] = [{"text": sentence, "xref": "paper", "yref": "paper", "showarrow": False}]
    rows: list[list[object]] = [
        [text(f"review.{name}", language) for name in ("task", "crew", "alone", "each", "together", "paid")]
    ]
    for saving in savings:
        rows.append([names[saving.task], saving.crew, saving.alone, saving.each, saving.together, saving.paid])
    return AnalysisChart(text("review.sharing", language), sentence, plotting.figure(bars, layout, language), rows, 380)


def even_line(spent: Sequence[int], language: str) -> dict[str, Any]:
    """Across four bars that stand at 0, 1, 2 and 3."""
    return {
        "type": "scatter",
        "name": text("review.even", language),
        "x": [-0.5, len(spent) - 0.5],
        "y": [sum(spent) / len(spent)] * 2,
        "mode": "lines",
        "line": {"color": "#2b2a33", "dash": "5px,4px", "width": 1.5},
        "hoverinfo": "skip",
    }


def fairness(game: Game, language: str) -> AnalysisChart:
    names = player_names(language)
    spent = [share.spent for share in effort.shares(game)]
    bars = plotting.bars(text("review.spent", language), names, spent, "")
    bars |= {"x": list(PLAYERS), "showlegend": False, "marker": {"color": TINTS, "line": {"color": INKS, "width": 1}}}
    bars |= label_at_the_foot(spent, max(spent))
    layout = {
        "showlegend": True,
        "xaxis": {"tickvals": list(PLAYERS), "ticktext": names, "showgrid": False, "zeroline": False},
        "yaxis": amount_axis(text("review.spent_axis", language), max(spent)),
    }
    figure = plotting.figure([bars, even_line(spent, language)], layout, language)
    most = [colour_name(player) for player in PLAYERS if spent[player] == max(spent)]
    least = [colour_name(player) for player in PLAYERS if spent[player] == min(spent)]
    if not any(spent):
        key = "review.energy_full"
    elif effort.is_fair(game):
        key = "review.fair"
    else:
        key = "review.unfair"
    rows: list[list[object]] = [[text(f"review.{name}", language) for name in ("player", "spent", "share")]]
    rows += [
        [name, amount, round(100 * amount / max(1, sum(spent)))] for name, amount in zip(names, spent, strict=True)
    ]
    sentence = text(key, language, most=most, least=least, high=max(spent), low=min(spent), gap=effort.gap(game))
    return AnalysisChart(text("review.fairness", language), sentence, figure, rows)
