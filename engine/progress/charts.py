"""Progress as charts. Each figure comes with the number of attempts that it rests on."""

from collections.abc import Mapping, Sequence
from statistics import median

from engine import plotting
from engine.deferred import go
from engine.exercises import registry
from engine.exercises.exercise import SPELLING_SKILLS
from engine.phonics.sounds import POSITIONS
from engine.progress.measures import OTHER, Effort, Fluency, Overview, Progress, Tally, place_name
from engine.texts import text

# Light enough to write on, and from orange to blue so that it reads without telling red from green.
SHADES = ((246, 160, 107), (252, 243, 220), (134, 196, 222))
# A cell with too few attempts for a rate takes the middle shade.
_NO_RATE_SHADE = 50
# Beyond this many children, their curves cannot be told apart by colour.
_MOST_COLOURED_CURVES = 8
_MOST_LABELLED_WEEKS = 16
_MOST_DATES_ON_AN_AXIS = 9
_POINTS_FOR_A_CURVE = 2
_MILLISECONDS_IN_A_DAY = 86_400_000
# The bars of attempts stay this many times lower than the chart, under the curve.
_BAR_SHRINKING = 3.5
_QUESTIONS_ON_NO_SOUND = ("rhyme", "syllables", "literal", "inference")


def cell_label(tally: Tally, language: str) -> str:
    """A rate, or counts on too few attempts. The times with no answer stand beside either."""
    parts = []
    if tally.rate is not None:
        parts.append(text("progress.cell", language, success=tally.rate, n=tally.attempts))
    elif tally.attempts:
        parts.append(text("progress.counts", language, alone=tally.alone, n=tally.attempts))
    if tally.silent:
        parts.append(text("progress.n_silent", language, n=tally.silent))
    return ", ".join(parts)


def short_rate(tally: Tally, language: str) -> str:
    """For a narrow column: "80%", or "3/4" on too few attempts."""
    if tally.rate is not None:
        return text("progress.percent", language, n=tally.rate)
    return f"{tally.alone}/{tally.attempts}" if tally.attempts else ""


def summary(tally: Tally, language: str) -> str:
    key = "progress.summary_silent" if tally.silent else "progress.summary"
    sentences = [text(key, language, turns=tally.turns, n=tally.attempts, **tally._asdict())]
    counts = {"rushed": tally.rushed, "noted": tally.noted}
    if apart := [text(f"progress.n_{result}", language, n=count) for result, count in counts.items() if count]:
        sentences.append(text("progress.in_no_rate", language, counts=apart))
    return " ".join(sentences)


def effort_worded(effort: Effort, language: str) -> str:
    """It names no level and no rate."""
    exercises = filter(None, map(registry.find, effort.exercises))
    titles = [text("progress.quoted", language, title=exercise.says("title")) for exercise in exercises]
    words = text("progress.effort", language, days=effort.days, n=effort.answers)
    return f"{words} {text('progress.exercises', language, n=len(titles), titles=titles)}" if titles else words


def sound_name(label: str, skill: str, language: str) -> str:
    """The heading of a label. A sound is in brackets, which tells it from a spelling."""
    if label == OTHER:
        return text("progress.other", language)
    if skill in SPELLING_SKILLS:
        return label
    if skill == "charts" or label in _QUESTIONS_ON_NO_SOUND or label in POSITIONS:
        return place_name(label, language)
    return f"[{label}]"


def _heat(tally: Tally | None) -> int | None:
    if tally is None:
        return None
    return _NO_RATE_SHADE if tally.rate is None else tally.rate


def _heat_text(tally: Tally | None, language: str) -> str:
    if tally is None:
        return ""
    return cell_label(tally, language).replace(" (", "<br>(").replace(", ", "<br>")


def _spaced_out(days: list[str]) -> list[str]:
    """As many as an axis has room to name."""
    step = 1 + len(days) // _MOST_DATES_ON_AN_AXIS
    return days[::step]


def heat_map(progress: Progress, language: str) -> "go.Figure":
    labels = list(progress.by_label)
    cells = [[progress.by_place.get((label, position)) for position in POSITIONS] for label in labels]
    trace = {
        "type": "heatmap",
        "x": [place_name(position, language) for position in POSITIONS],
        "y": [sound_name(label, progress.skill, language) for label in labels],
        "z": [[_heat(tally) for tally in row] for row in cells],
        "text": [[_heat_text(tally, language) for tally in row] for row in cells],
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


def weekly(progress: Overview | Progress, measure: str, language: str) -> "go.Figure | None":
    """`measure` is "success" or "pace". None, unless two weeks have enough attempts."""
    weeks = {monday.isoformat(): tally for monday, tally in progress.by_week.items() if tally.has_a_rate}
    values: list[float]
    if measure == "success":
        values = [tally.success for tally in weeks.values()]
        counts = [tally.attempts for tally in weeks.values()]
        top = 100.0
        colour = plotting.SECOND
    else:
        weeks = {monday: tally for monday, tally in weeks.items() if tally.timed}
        values = [tally.pace for tally in weeks.values() if tally.pace is not None]
        counts = [tally.timed for tally in weeks.values()]
        top = max([1, *values])
        colour = plotting.THIRD
    if len(weeks) < _POINTS_FOR_A_CURVE:
        return None
    mondays = list(weeks)
    is_labelled = len(weeks) <= _MOST_LABELLED_WEEKS
    line = {
        "type": "scatter",
        "name": text(f"progress.{measure}", language),
        "x": mondays,
        "y": values,
        "text": [text("progress.n_attempts", language, n=count) for count in counts],
        "mode": "lines+markers",
        "line": {"color": colour},
        "marker": {"size": 10 if is_labelled else 4},
        "hovertemplate": "%{y} · %{text}<extra></extra>",
        "cliponaxis": False,
        "zorder": 2,
    }
    bars = {
        "type": "bar",
        "name": text("progress.attempts", language),
        "x": mondays,
        "y": counts,
        "yaxis": "y2",
        "width": 4 * _MILLISECONDS_IN_A_DAY,
        "text": counts if is_labelled else None,
        "textposition": "outside",
        "marker": {"color": "rgba(141, 134, 124, 0.35)"},
        "hoverinfo": "skip",
    }
    dates = {"type": "date", "tickformat": "%m/%Y", "showgrid": False}
    if is_labelled:
        dates |= {"tickformat": "%d/%m", "tickvals": _spaced_out(mondays)}
    layout = {
        "xaxis": dates,
        "yaxis": {"range": [0, top * 1.08]},
        "yaxis2": {
            "overlaying": "y",
            "side": "right",
            "range": [0, max(counts) * _BAR_SHRINKING],
            "showgrid": False,
            "visible": not is_labelled,
        },
    }
    return plotting.figure([line, bars], layout, language)


def _grey_curves(curves: Mapping[int, Mapping[str, int]], names: Mapping[int, str], language: str) -> dict[str, object]:
    """Every curve in one trace, which is far quicker to draw than one each."""
    points: list[tuple[str, str | None, int | None]] = []
    for child, curve in curves.items():
        name = plotting.literal(names[child])
        points += [(name, day, score) for day, score in curve.items()]
        # An empty point lifts the pen between two children.
        points.append((name, None, None))
    hover_names, days, scores = zip(*points, strict=True)
    return {
        "type": "scatter",
        "name": text("fluency.each_child", language),
        "x": days,
        "y": scores,
        "text": hover_names,
        "mode": "lines",
        "line": {"color": "rgba(119, 114, 106, 0.45)", "width": 1},
        "hovertemplate": "%{text} · %{y}<extra></extra>",
    }


def fluency(readings: Sequence[Fluency], names: Mapping[int, str], goal: int, language: str) -> "go.Figure | None":
    """A curve for each child who has read on two days. Of one day's readings, the last is drawn."""
    curves = {}
    for child in names:
        curve = {reading.day.isoformat(): reading.score for reading in readings if reading.child == child}
        if len(curve) >= _POINTS_FOR_A_CURVE:
            curves[child] = curve
    if not curves:
        return None
    days = sorted({day for curve in curves.values() for day in curve})
    if len(curves) > _MOST_COLOURED_CURVES:
        medians = [median(curve[day] for curve in curves.values() if day in curve) for day in days]
        traces = [
            _grey_curves(curves, names, language),
            plotting.line(text("fluency.median", language), medians, 0) | {"x": days},
        ]
    else:
        traces = [
            plotting.line(names[child], list(curve.values()), number) | {"x": list(curve), "showlegend": True}
            for number, (child, curve) in enumerate(curves.items())
        ]
    best = max(score for curve in curves.values() for score in curve.values())
    goal_line = {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": goal,
        "y1": goal,
        "line": {"dash": "dash", "width": 1},
        "label": {"text": text("fluency.goal_line", language, n=goal), "textposition": "start"},
    }
    layout = {
        "xaxis": {"type": "date", "tickformat": "%d/%m", "tickvals": _spaced_out(days), "showgrid": False},
        "yaxis": {"range": [0, max(goal, best) * 1.12], "title": {"text": text("progress.score", language)}},
        "shapes": [goal_line],
    }
    return plotting.figure(traces, layout, language)
