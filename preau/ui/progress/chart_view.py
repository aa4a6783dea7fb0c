"""Who can do which kind of question on charts: during the lesson, and on the progress page."""

import datetime
from collections.abc import Sequence

import streamlit as st

from engine.progress import chart_kinds, queries
from engine.progress.chart_kinds import ChartKinds, Standing
from preau.ui import components, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.progress import skill_choice

KEY = "chart-kinds"
# In the legend's order. Each has a mark, so that colour is never the only cue.
_MARKS: dict[Standing, str] = {"yes": "✓", "not yet": "▲", "unseen": "—"}
_SHADES: dict[Standing, str] = {"yes": "good", "not yet": "weak", "unseen": ""}
_SECONDS_BETWEEN_LOOKS = 2


def _cell(figures: ChartKinds, child: int, kind: str) -> dict[str, str]:
    standing = figures.standing(child, kind)
    return {
        "text": f"{_MARKS[standing]} {figures.counts(child, kind)}".strip(),
        "title": chart_kinds.standing_name(standing, language()),
        "shade": _SHADES[standing],
    }


def _heading(figures: ChartKinds, kind: str, children: dict[int, str]) -> str:
    counts = [f"{_MARKS[standing]} {len(figures.who(standing, kind, children))}" for standing in ("yes", "not yet")]
    return f"{chart_kinds.kind_name(kind, language())}\n{'   '.join(counts)}"


def of_the_class(figures: ChartKinds, children: dict[int, str], kinds: Sequence[str]) -> None:
    st.markdown(f"**{markdown_safe(figures.next_step(children, language()))}**")
    header = [t("progress.child"), *(_heading(figures, kind, children) for kind in kinds)]
    rows = [
        {"id": child, "name": name, "cells": [_cell(figures, child, kind) for kind in kinds]}
        for child, name in children.items()
    ]
    legend = [f"{mark} {chart_kinds.standing_name(standing, language())}" for standing, mark in _MARKS.items()]
    st.caption(t("chart_class.legend", marks=legend))
    components.interactive("practice/kinds", {"header": header, "rows": rows}, KEY)
    st.caption(t("chart_class.rule"))


def of_a_child(figures: ChartKinds, child: int) -> None:
    rows = [[t("questions.kind"), t("chart_class.right_answers"), t("progress.can_do")]]
    for kind in chart_kinds.kinds():
        standing = chart_kinds.standing_name(figures.standing(child, kind), language())
        rows.append([chart_kinds.kind_name(kind, language()), figures.counts(child, kind), standing])
    widgets.table(rows, "chart-kinds-of-a-child")
    st.caption(t("chart_class.rule"))


@st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
def live(class_id: int, kinds: Sequence[str]) -> None:
    """Today's answers, as they come. A click on a name opens that child's progress."""
    store = session.store()
    for click in components.events(KEY):
        session.choose_class(class_id)
        st.session_state[f"progress-{class_id}"] = int(click["child"])
        skill_choice.ask_for(chart_kinds.SKILL)
        st.switch_page("pages/progress.py")
    children = store.classes.children(class_id)
    of_the_class(queries.on_charts(store.database, list(children), datetime.date.today()), children, kinds)
    st.caption(t("chart_class.today"))
