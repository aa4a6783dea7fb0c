"""The charts that a class and a child both have. None is drawn from one point."""

import streamlit as st

from engine.progress import charts
from engine.progress.measures import Fluency, Overview, Progress
from engine.reading.fluency import KINDS
from preau.ui import components, session, widgets
from preau.ui.language import language, t
from preau.ui.progress.scope import Scope

_GRID_DRAWN, _CHARTS_LOADED = "grid-drawn", "progress-charts-loaded"


def has_a_heat_map(progress: Progress) -> bool:
    return progress.skill == "finding" and len(progress.by_place) > 1


def _heat_map(progress: Progress) -> None:
    st.subheader(t("progress.heat_map"))
    height = 60 + max(100, 48 * len(progress.by_label))
    widgets.chart(charts.heat_map(progress, language()), t("progress.heat_map"), height)


def _weeks(progress: Overview | Progress) -> None:
    curves = {measure: charts.weekly(progress, measure, language()) for measure in ("success", "pace")}
    drawn = {measure: chart for measure, chart in curves.items() if chart is not None}
    if drawn:
        st.subheader(t("progress.weeks"))
    for measure, chart in drawn.items():
        widgets.chart(chart, t(f"progress.{measure}"), 220)


def over_time(progress: Overview | Progress) -> None:
    with st.container(key="wide-progress"):
        left, right = st.columns(2, gap="medium")
    if isinstance(progress, Progress) and has_a_heat_map(progress):
        with left:
            _heat_map(progress)
        with right:
            _weeks(progress)
    else:
        with left:
            _weeks(progress)


def _pick_kind(readings: list[Fluency]) -> str:
    kinds_read = {reading.kind for reading in readings}
    kinds = [kind for kind in KINDS if kind in kinds_read]
    return widgets.one_of(
        t("fluency.what"),
        kinds,
        readings[-1].kind,
        lambda kind: t(f"fluency.{kind}"),
        key=f"curves-{kinds}",
        label_visibility="collapsed",
    )


def _readings_table(scope: Scope, readings: list[Fluency]) -> None:
    """For a class, each child's latest reading, the lowest first. For a child, every reading, the latest first."""
    if scope.child is None:
        latest = {reading.child: reading for reading in readings}
        listed = sorted(latest.values(), key=lambda reading: reading.score)
    else:
        listed = list(reversed(readings))
    header = [t(f"progress.{title}") for title in ("child", "score", "day", "missed_words")]
    rows = [
        [scope.children[reading.child], reading.score, f"{reading.day:%d/%m}", reading.missed] for reading in listed
    ]
    widgets.table([header, *rows], "latest-fluency")


def fluency(scope: Scope, readings: list[Fluency], with_chart: bool = True) -> None:
    if not readings:
        return
    goal = session.store().progression(scope.class_id).goal
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(t("skill.fluency"), width="content")
        kind = _pick_kind(readings)
    of_that_kind = [reading for reading in readings if reading.kind == kind]
    chart = charts.fluency(of_that_kind, scope.children, goal, language()) if with_chart else None
    # With no chart, the table takes the whole width.
    widths = [99, 1] if chart is None else [2, 3]
    with st.container(key="wide-fluency"):
        left, right = st.columns(widths, gap="medium")
    with left:
        _readings_table(scope, of_that_kind)
    if chart is not None:
        with right:
            widgets.chart(chart, t("skill.fluency"), 400 if scope.child is None else 320)
    st.caption(t("fluency.goal_note", n=goal))


@st.fragment
def under_the_grid(scope: Scope, readings: list[Fluency], progress: Overview | Progress) -> None:
    """A session's first charts wait for the grid: loading Plotly would hold up both the server and the browser."""
    if list(components.events(_GRID_DRAWN)):
        st.session_state[_CHARTS_LOADED] = True
    with_charts = _CHARTS_LOADED in st.session_state
    fluency(scope, readings, with_charts)
    if with_charts:
        over_time(progress)
    else:
        components.interactive("reading/grid-drawn", {}, _GRID_DRAWN)
