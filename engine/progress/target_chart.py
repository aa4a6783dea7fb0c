"""One of a patient's targets from visit to visit, against the therapist's criterion."""

import datetime
from collections.abc import Sequence
from typing import Any

from engine import plotting
from engine.deferred import go
from engine.progress import charts
from engine.progress.criterion import Standing
from engine.texts import Phrase, text

_MOST_DATES_NAMED = 4
# In percent: above every point, so that the word hides none.
_HEIGHT_OF_MARKS = 120


def _line(standing: Standing, number: int, days: list[datetime.date], language: str) -> dict[str, Any]:
    """A point on too few attempts is hollow."""
    by_day = standing.series.by_day
    tallies = by_day.values()
    line = plotting.line(standing.series.work.in_language(language), [tally.success for tally in tallies], number)
    symbol = line["marker"]["symbol"]
    return line | {
        "x": [days.index(day) for day in by_day],
        "text": [f"{day:%d/%m/%Y} · {charts.cell_label(tally, language)}" for day, tally in by_day.items()],
        "marker": {
            "symbol": [symbol if tally.has_a_rate else f"{symbol}-open" for tally in tallies],
            "size": 10,
            "line": {"width": 2, "color": line["line"]["color"]},
        },
        "hovertemplate": "%{text}<extra></extra>",
        "showlegend": True,
        "cliponaxis": False,
    }


def figure(standings: Sequence[Standing], works: Sequence[Phrase], language: str) -> "go.Figure":
    """A line for each kind of work on the target. Its place among `works` gives it the same look in every chart."""
    days = sorted({day for standing in standings for day in standing.series.by_day})
    lines = [_line(standing, works.index(standing.series.work), days, language) for standing in standings]
    met = [(days.index(each.met_on), each.series.by_day[each.met_on].success) for each in standings if each.met_on]
    rings = {
        "type": "scatter",
        "x": [visit for visit, _ in met],
        "y": [percent for _, percent in met],
        "mode": "markers",
        "marker": {"symbol": "circle-open", "size": 22, "color": "#2b2a33", "line": {"width": 2}},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    word = f"<b>{text('criterion.mark', language)}</b>"
    marks = [{"x": visit, "y": _HEIGHT_OF_MARKS, "text": word, "showarrow": False} for visit in dict(met)]
    level = standings[0].criterion.percent
    dashes = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": level, "y1": level}
    step = 1 + (len(days) - 1) // _MOST_DATES_NAMED
    named = list(range(len(days) - 1, -1, -step))
    percents = sorted({0, level, 100})
    layout = {
        "xaxis": {
            "range": [-0.5, len(days) - 0.5],
            "tickvals": named,
            "ticktext": [f"{days[at]:%d/%m}" for at in named],
            "showgrid": False,
            "zeroline": False,
        },
        "yaxis": {
            "range": [-6, _HEIGHT_OF_MARKS + 10],
            "tickvals": percents,
            "ticktext": [text("progress.percent", language, n=percent) for percent in percents],
            "zeroline": False,
        },
        "shapes": [dashes | {"line": {"dash": "dash", "width": 1.5}, "layer": "below"}],
        "annotations": marks,
    }
    return plotting.figure([*lines, rings], layout, language)
