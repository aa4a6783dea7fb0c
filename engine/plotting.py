"""The look that all charts share."""

from collections.abc import Sequence
from html import escape
from importlib import import_module
from typing import Any

from engine.deferred import go

ACCENT = "#c2410c"
SECOND = "#1d6f8a"
THIRD = "#7a5aa6"
_SERIES = (
    (SECOND, "circle"), (ACCENT, "square"), (THIRD, "triangle-up"), ("#1f7040", "diamond"),
    ("#a87400", "star"), ("#b0357a", "cross"), ("#2b2a33", "x"), ("#77726a", "triangle-down"),
)  # fmt: skip
_AXIS = {"gridcolor": "#e9e2d6", "automargin": True, "fixedrange": True}


def literal(words: str) -> str:
    """Plotly reads a few HTML tags, and mathematics between dollar signs, in any label."""
    return escape(words, quote=False).replace("$", "&#36;")


def figure(traces: list[dict[str, Any]], layout: dict[str, Any], language: str) -> "go.Figure":
    # Plotly uses pandas as soon as it is in sys.modules, even while another thread is still loading it.
    import_module("pandas")
    shared = {
        "template": {},
        "font": {"family": "Andika, sans-serif", "size": 14, "color": "#2b2a33"},
        "separators": ", " if language == "fr" else ".,",
        "paper_bgcolor": "rgba(255, 255, 255, 0)",
        "plot_bgcolor": "#ffffff",
        "margin": {"l": 10, "r": 10, "t": 36, "b": 10},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.02,
            "yanchor": "bottom",
            "traceorder": "normal",
            "font": {"size": 13},
        },
    }
    if any(trace["type"] == "bar" and isinstance(next(iter(trace["x"]), 0), str) for trace in traces):
        # Plotly would take a group called "2" for a number.
        layout = layout | {"xaxis": {"type": "category"} | layout.get("xaxis", {})}
    axes = {name: _AXIS | layout.get(name, {}) for name in ("xaxis", "yaxis")}
    return go.Figure({"data": traces, "layout": shared | layout | axes})


def bars(name: str, labels: Sequence[str], values: Sequence[float], colour: str, pattern: str = "") -> dict[str, Any]:
    """Each bar carries its value, and a pattern tells series apart without colour."""
    return {
        "type": "bar",
        "name": name,
        "x": list(labels),
        "y": list(values),
        "text": list(values),
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "solidity": 0.15}},
    }


def line(name: str, values: Sequence[float], number: int) -> dict[str, Any]:
    """The nth of several lines, each with its own colour and marker."""
    colour, symbol = _SERIES[number % len(_SERIES)]
    return {
        "type": "scatter",
        "name": literal(name),
        "x": list(range(len(values))),
        "y": list(values),
        "mode": "lines+markers",
        "line": {"color": colour},
        "marker": {"symbol": symbol, "size": 9},
    }
