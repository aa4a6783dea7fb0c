"""The strategies of the lab, side by side."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from statistics import mean

from engine import plotting
from engine.notmyturn.review.analysis_chart import AnalysisChart
from engine.notmyturn.review.charts import amount_axis
from engine.notmyturn.thinking.lab import Trial
from engine.texts import text

_HEIGHT = 360
# Each curve is narrower than the one under it, so that equal ones all stay visible.
_WIDTHS = (7, 4, 1.5)
_SIZES = (15, 9, 7)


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
        [bars],
        {"yaxis": {"range": [0, 110], "title": {"text": text("lab.rate_of", language, n=len(trials) // len(groups))}}},
        language,
    )
    best = [name for name in rates if rates[name] == max(rates.values())]
    sentence = text(
        "lab.rate_sentence" if any(rates.values()) else "lab.no_wins", language, names=best, rate=max(rates.values())
    )
    return AnalysisChart(text("lab.rates", language), sentence, figure, rows, _HEIGHT)


def _mean_curve(trials: Sequence[Trial]) -> list[float]:
    """It stops once most games are over: the few that last would make a losing strategy look well."""
    curve = []
    for turn in zip_longest(*(trial.energy for trial in trials)):
        lasting = [value for value in turn if value is not None]
        if 2 * len(lasting) < len(trials):
            break
        curve.append(round(mean(lasting), 1))
    return curve


def mean_energy(trials: Sequence[Trial], language: str) -> AnalysisChart:
    groups = _by_strategy(trials, language)
    curves = {name: _mean_curve(group) for name, group in groups.items()}
    traces = []
    for index, (name, curve) in enumerate(curves.items()):
        # A family can lose with a high mean, so the legend says how often it won.
        won = sum(trial.won for trial in groups[name])
        trace = plotting.line(text("lab.curve", language, name=name, n=won, of=len(groups[name])), curve, index)
        trace["line"]["width"] = _WIDTHS[index]
        trace["marker"]["size"] = _SIZES[index]
        traces.append(trace)
    layout = {
        "xaxis": {"title": {"text": text("chart.turn", language)}},
        "yaxis": amount_axis(text("lab.energy_axis", language), max(map(max, curves.values()))),
        "showlegend": True,
    }
    rows: list[list[object]] = [[text("chart.turn", language), *curves]]
    rows += [[turn, *values] for turn, values in enumerate(zip_longest(*curves.values()))]
    figure = plotting.figure(traces, layout, language)
    return AnalysisChart(text("lab.energy", language), text("lab.energy_sentence", language), figure, rows, _HEIGHT)
