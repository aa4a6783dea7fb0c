"""The look that all charts share."""

from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import plotly.graph_objects as go

ACCENT, SECOND, THIRD, MUTED = "#c2410c", "#1d6f8a", "#7a5aa6", "#8d867c"
_AXIS = {"gridcolor": "#e9e2d6", "automargin": True, "fixedrange": True}


def literal(words: str) -> str:
    """Plotly reads a few HTML tags, and mathematics between dollar signs, in any label."""
    return escape(words, quote=False).replace("$", "&#36;")


def figure(traces: list[dict[str, Any]], layout: dict[str, Any], language: str) -> "go.Figure":
    import plotly.graph_objects as go

    shared = {
        "template": {},
        "font": {"family": "Andika, sans-serif", "size": 14, "color": "#2b2a33"},
        "separators": ", " if language == "fr" else ".,",
        "paper_bgcolor": "rgba(255, 255, 255, 0)",
        "plot_bgcolor": "#ffffff",
        "margin": {"l": 10, "r": 10, "t": 36, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
    }
    axes = {name: _AXIS | layout.get(name, {}) for name in ("xaxis", "yaxis")}
    return go.Figure({"data": traces, "layout": shared | layout | axes})
