"""A chart with its sentence, its data and its download."""

from functools import partial
from typing import Any

import streamlit as st

from engine.files import exports
from engine.notmyturn.review.analysis_chart import AnalysisChart
from preau.ui import widgets
from preau.ui.language import markdown_safe, t


def show(reading: AnalysisChart, key: str, titled: bool = True, **chart_settings: Any) -> None:
    if titled:
        st.subheader(reading.title)
    widgets.chart(reading.figure, reading.title, reading.height, key=key, **chart_settings)
    st.markdown(markdown_safe(reading.sentence))
    data = st.expander(t("review.data"), icon=":material/table:", key=f"{key}-data", on_change="rerun")
    if data.open:
        with data:
            widgets.table(reading.rows, f"{key}-table")
            widgets.download(
                t("review.download"), partial(exports.csv_bytes, reading.rows), f"{reading.title}.csv", key=f"{key}-csv"
            )


def side_by_side(key: str, *pair: AnalysisChart) -> None:
    with st.container(key=f"wide-{key}"):
        for at, (column, reading) in enumerate(zip(st.columns(len(pair), gap="medium"), pair, strict=True)):
            with column:
                show(reading, f"{key}-{at}")
