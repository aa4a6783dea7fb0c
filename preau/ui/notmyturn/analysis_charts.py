"""A chart with its sentence, its data and its download."""

from functools import partial
from typing import Any

import streamlit as st

from engine.files import exports
from engine.notmyturn.review.analysis_chart import AnalysisChart
from preau.ui import widgets
from preau.ui.language import markdown_safe, t


def show(chart: AnalysisChart, key: str, titled: bool = True, **chart_settings: Any) -> None:
    if titled:
        st.subheader(chart.title)
    widgets.chart(chart.figure, chart.title, chart.height, key=key, **chart_settings)
    st.markdown(markdown_safe(chart.sentence))
    expander = st.expander(t("review.data"), icon=":material/table:", key=f"{key}-data", on_change="rerun")
    if expander.open:
        with expander:
            data(chart, key)


def data(chart: AnalysisChart, key: str) -> None:
    widgets.table(chart.rows, f"{key}-table")
    widgets.download(
        t("review.download"), partial(exports.csv_bytes, chart.rows), f"{chart.title}.csv", key=f"{key}-csv"
    )


def side_by_side(key: str, *pair: AnalysisChart) -> None:
    with st.container(key=f"wide-{key}"):
        for index, (column, chart) in enumerate(zip(st.columns(len(pair), gap="medium"), pair, strict=True)):
            with column:
                show(chart, f"{key}-{index}")
