"""Progress as charts. Each figure comes with the number of attempts that it rests on."""

from collections.abc import Mapping, Sequence
from statistics import median

from engine import plotting
from engine.deferred import go
from engine.phonics.sounds import POSITIONS
from engine.progress.measures import Fluency, Progress, Tally
from engine.texts import text

# Light enough to write on, and from orange to blue so that it reads without telling red from green.
SHADES = ((246, 160, 107), (252, 243, 220), (134, 196, 222))
_TOLD_APART = 8
_LABELLED_WEEKS = 16


def cell_label(tally: Tally, language: str) -> str:
    """Counts alone, on too few attempts for a rate. Turns with no answer stand beside either."""
    key = "cell" if tally.has_a_rate else "counts"
    parts = [text(f"progress.{key}", language, success=tally.success, n=tally.attempts, alone=tally.alone)]
    silent = [text("progress.n_silent", language, n=tally.silent)] * bool(tally.silent)
    return ", ".join(parts * bool(tally.attempts) + silent)


def summary(tally: Tally, language: str) -> str:
    key = "progress.summary_silent" if tally.silent else "progress.summary"
    return text(key, language, n=tally.attempts, **tally._asdict())


def sound_name(sound: str, skill: str, language: str) -> str:
    if sound in ("rhyme", "syllables"):
        return text(f"position.{sound}", language)
    return sound if skill == "reading" else f"[{sound}]"


def heat_map(progress: Progress, language: str) -> "go.Figure":
    sounds = list(progress.by_sound)
    cells = [[progress.by_place.get((sound, position)) for position in POSITIONS] for sound in sounds]
    trace = {
        "type": "heatmap",
        "x": [text(f"position.{position}", language) for position in POSITIONS],
        "y": [f"[{sound}]" for sound in sounds],
        "z": [[tally and (tally.success if tally.has_a_rate else 50) for tally in row] for row in cells],
        "text": [
            [cell_label(tally, language).replace(" (", "<br>(").replace(", ", "<br>") if tally else "" for tally in row]
            for row in cells
        ],
        "texttemplate": "%{text}",
        "textfont": {"color": "#2b2a33", "size": 12},
        "hoverinfo": "skip",
        "colorscale": [[at / 2, f"rgb{shade}"] for at, shade in enumerate(SHADES)],
        "zmin": 0,
        "zmax": 100,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
    }
    layout = {
        "xaxis": {"side": "top", "showgrid": False},
        "yaxis": {"autorange": "reversed", "showgrid": False, "dtick": 1},
    }
    return plotting.figure([trace], layout, language)


def weekly(progress: Progress, measure: str, language: str) -> "go.Figure | None":
    """`measure` is "success" or "pace". None, unless two weeks have enough attempts."""
    weeks = {week: tally for week, tally in progress.by_week.items() if tally.has_a_rate}
    if len(weeks) < 2:
        return None
    counts = [tally.attempts - tally.missed * (measure == "pace") for tally in weeks.values()]
    values = [getattr(tally, measure) for tally in weeks.values()]
    few = len(weeks) <= _LABELLED_WEEKS
    line = {
        "type": "scatter",
        "name": text(f"progress.{measure}", language),
        "x": list(weeks),
        "y": values,
        "text": [text("progress.n_attempts", language, n=count) for count in counts],
        "mode": "lines+markers",
        "line": {"color": plotting.SECOND if measure == "success" else plotting.THIRD},
        "marker": {"size": 10 if few else 4},
        "hovertemplate": "%{y} · %{text}<extra></extra>",
        "cliponaxis": False,
        "zorder": 2,
    }
    bars = {
        "type": "bar",
        "name": text("progress.attempts", language),
        "x": list(weeks),
        "y": counts,
        "yaxis": "y2",
        "width": 4 * 86_400_000,
        "text": counts if few else None,
        "textposition": "outside",
        "marker": {"color": "rgba(141, 134, 124, 0.35)"},
        "hoverinfo": "skip",
    }
    top = 100 if measure == "success" else max(1, *(value or 0 for value in values))
    layout = {
        "xaxis": {"type": "date", "tickformat": "%d/%m" if few else "%m/%Y", "showgrid": False}
        | ({"tickvals": list(weeks)[:: 1 + len(weeks) // 9]} if few else {}),
        "yaxis": {"range": [0, top * 1.08]},
        "yaxis2": {
            "overlaying": "y",
            "side": "right",
            "range": [0, max(1, *counts) * 3.5],
            "showgrid": False,
            "visible": not few,
        },
    }
    return plotting.figure([line, bars], layout, language)


def _crowd(curves: Sequence[tuple[str, Mapping[str, int]]], language: str) -> dict[str, object]:
    """Every curve in one grey trace, which is also far quicker to draw."""
    points = [(plotting.literal(name), *point) for name, curve in curves for point in (*curve.items(), (None, None))]
    names, days, scores = zip(*points, strict=True)
    return {
        "type": "scatter",
        "name": text("fluency.each_child", language),
        "x": days,
        "y": scores,
        "text": names,
        "mode": "lines",
        "line": {"color": "rgba(119, 114, 106, 0.45)", "width": 1},
        "hovertemplate": "%{text} · %{y}<extra></extra>",
    }


def fluency(readings: Sequence[Fluency], names: Mapping[int, str], goal: int, language: str) -> "go.Figure | None":
    """A curve for each child who has read on two days. Of one day's readings, the last counts."""
    curves = {child: {one.day.isoformat(): one.score for one in readings if one.child == child} for child in names}
    drawn = {child: curve for child, curve in curves.items() if len(curve) > 1}
    if not drawn:
        return None
    days = sorted({day for curve in drawn.values() for day in curve})
    if len(drawn) > _TOLD_APART:
        middle = [median(curve[day] for curve in drawn.values() if day in curve) for day in days]
        traces = [
            _crowd([(names[child], curve) for child, curve in drawn.items()], language),
            plotting.line(text("fluency.median", language), middle, 0) | {"x": days},
        ]
    else:
        traces = [
            plotting.line(names[child], list(curve.values()), number) | {"x": list(curve), "showlegend": True}
            for number, (child, curve) in enumerate(drawn.items())
        ]
    top = max(goal, *(score for curve in drawn.values() for score in curve.values()))
    aim = {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": goal,
        "y1": goal,
        "line": {"dash": "dash", "width": 1},
    }
    layout = {
        "xaxis": {"type": "date", "tickformat": "%d/%m", "tickvals": days[:: 1 + len(days) // 9], "showgrid": False},
        "yaxis": {"range": [0, top * 1.12], "title": {"text": text("progress.score", language)}},
        "shapes": [aim | {"label": {"text": text("fluency.goal_line", language, n=goal), "textposition": "start"}}],
    }
    return plotting.figure(traces, layout, language)
