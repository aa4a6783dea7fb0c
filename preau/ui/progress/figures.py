"""The charts that a class and a child both have. None is drawn from one point."""

import streamlit as st

from engine.progress import charts
from engine.progress.measures import Fluency, Progress
from engine.reading.fluency import KINDS
from preau.ui import session, widgets
from preau.ui.language import language, t
from preau.ui.progress.scope import Scope


def over_time(measured: Progress, skill: str) -> None:
    weekly = {measure: charts.weekly(measured, measure, language()) for measure in ("success", "pace")}
    by_place = skill == "finding" and len(measured.by_place) > 1
    with st.container(key="wide-progress"):
        left, right = st.columns(2, gap="medium")
    if by_place:
        with left:
            st.subheader(t("progress.heat_map"))
            height = 60 + max(100, 48 * len(measured.by_sound))
            widgets.chart(charts.heat_map(measured, language()), t("progress.heat_map"), height)
    with right if by_place else left:
        if any(figure is not None for figure in weekly.values()):
            st.subheader(t("progress.weeks"))
        for measure, figure in weekly.items():
            if figure is not None:
                widgets.chart(figure, t(f"progress.{measure}"), 220)


def fluency(scope: Scope, readings: list[Fluency]) -> None:
    if not readings:
        return
    goal, kinds = session.store().progression(scope.class_id).goal, {one.kind for one in readings}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(t("skill.fluency"), width="content")
        listed = [kind for kind in KINDS if kind in kinds]
        kind = widgets.one_of(
            t("fluency.what"),
            listed,
            readings[-1].kind,
            lambda one: t(f"fluency.{one}"),
            key=f"curves-{listed}",
            label_visibility="collapsed",
        )
    readings = [one for one in readings if one.kind == kind]
    latest = sorted({one.child: one for one in readings}.values(), key=lambda one: one.score)
    figure = charts.fluency(readings, scope.children, goal, language())
    with st.container(key="wide-fluency"):
        left, right = st.columns([2, 3] if figure is not None else [99, 1], gap="medium")
    with left:
        header = [t(f"progress.{title}") for title in ("child", "score", "day", "missed_words")]
        widgets.table(
            [header, *([scope.children[one.child], one.score, f"{one.day:%d/%m}", one.missed] for one in latest)],
            "latest-fluency",
        )
    if figure is not None:
        with right:
            widgets.chart(figure, t("skill.fluency"), 400 if scope.child is None else 320)
    st.caption(t("fluency.goal_note", n=goal))
