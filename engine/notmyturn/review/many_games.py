"""Games side by side: the groups of a class, or the strategies of the lab."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from statistics import mean

from engine import plotting
from engine.notmyturn.review import effort
from engine.notmyturn.review.analysis_chart import AnalysisChart
from engine.notmyturn.rules.game import Game
from engine.notmyturn.thinking.lab import Trial
from engine.texts import text

_HEIGHT = 360


def _curves(title: str, sentence: str, curves: Mapping[str, Sequence[float]], language: str) -> AnalysisChart:
    traces = [plotting.line(name, values, index) for index, (name, values) in enumerate(curves.items())]
    axes = {
        "xaxis": {"title": {"text": text("chart.turn", language)}},
        "yaxis": {"title": {"text": text("chart.energy", language)}, "rangemode": "tozero"},
    }
    rows: list[list[object]] = [[text("chart.turn", language), *curves]]
    rows += [[turn, *values] for turn, values in enumerate(zip_longest(*curves.values()))]
    return AnalysisChart(title, sentence, plotting.figure(traces, axes | {"showlegend": True}, language), rows, _HEIGHT)


def comparable(games: Mapping[str, Game]) -> list[list[str]]:
    """Their keys, in batches that had the same tasks and rules."""
    batches = defaultdict(list)
    for key, game in games.items():
        batches[game.scenario.model_copy(update={"name": None}), game.move_and_work].append(key)
    return list(batches.values())


def group_energy(games: Mapping[str, Game], language: str) -> AnalysisChart:
    totals = {name: [sum(state.energy) for state in game.states] for name, game in games.items()}
    winners = {name: totals[name][-1] for name, game in games.items() if game.outcome == "won"}
    best = [name for name in winners if winners[name] == max(winners.values())]
    key = "groups.energy_sentence" if best else "groups.energy_no_winner"
    sentence = text(key, language, names=best, n=max(winners.values(), default=0))
    return _curves(text("groups.energy", language), sentence, totals, language)


def group_spending(games: Mapping[str, Game], language: str) -> AnalysisChart:
    titles = [
        text(key, language)
        for key in ("groups.group", "groups.outcome", "review.working", "review.moving", "groups.saved", "groups.gap")
    ]
    working = [sum(share.working for share in effort.shares(game)) for game in games.values()]
    moving = [sum(share.moving for share in effort.shares(game)) for game in games.values()]
    saved = [effort.saved(game) for game in games.values()]
    rows: list[list[object]] = [list(titles)]
    for (name, game), *figures in zip(games.items(), working, moving, saved, strict=True):
        rows.append([name, text(f"saved.{game.outcome}", language, n=game.turn), *figures, effort.gap(game)])
    names = list(map(plotting.literal, games))
    bars = [
        plotting.bars(text("review.working", language), names, working, plotting.SECOND),
        plotting.bars(text("review.moving", language), names, moving, "#f0b67f", "/"),
        plotting.bars(text("groups.saved", language), names, saved, "#8fcfa4", "."),
    ]
    won = sum(game.outcome == "won" for game in games.values())
    sentence = text("groups.won" if won else "groups.none_won", language, won=won, n=len(games))
    if max(saved) > 0:
        sentence += " " + text("groups.best_saving", language, saved=max(saved))
    return AnalysisChart(
        text("groups.spending", language), sentence, plotting.figure(bars, {}, language), rows, _HEIGHT
    )


def _by_strategy(trials: Sequence[Trial], language: str) -> dict[str, list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[text(f"lab.{trial.strategy}", language)].append(trial)
    return groups


def win_rates(trials: Sequence[Trial], language: str) -> AnalysisChart:
    groups = _by_strategy(trials, language)
    rates = {name: round(100 * mean(trial.won for trial in group)) for name, group in groups.items()}
    rows: list[list[object]] = [
        [text(f"lab.{title}", language) for title in ("strategy", "games", "rate", "turns", "spent", "shared")]
    ]
    for name, group in groups.items():
        means = (
            mean(len(trial.energy) - 1 for trial in group),
            mean(trial.spent for trial in group),
            mean(trial.shared for trial in group),
        )
        rows.append([name, len(group), rates[name], *(round(float(value), 1) for value in means)])
    bars = plotting.bars(text("lab.rate", language), list(rates), list(rates.values()), plotting.SECOND)
    figure = plotting.figure(
        [bars], {"yaxis": {"range": [0, 110], "title": {"text": text("lab.rate", language)}}}, language
    )
    best = [name for name in rates if rates[name] == max(rates.values())]
    sentence = text(
        "lab.rate_sentence" if any(rates.values()) else "lab.no_wins", language, names=best, rate=max(rates.values())
    )
    return AnalysisChart(text("lab.rates", language), sentence, figure, rows, _HEIGHT)


def mean_energy(trials: Sequence[Trial], language: str) -> AnalysisChart:
    curves = {
        name: [
            round(mean(value for value in turn if value is not None), 1)
            for turn in zip_longest(*(trial.energy for trial in group))
        ]
        for name, group in _by_strategy(trials, language).items()
    }
    return _curves(text("lab.energy", language), text("lab.energy_sentence", language), curves, language)
