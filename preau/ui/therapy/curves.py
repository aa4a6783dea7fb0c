"""A chart for each of a patient's targets, and the therapist's criterion."""

import streamlit as st

from engine.progress import criterion, target_chart
from engine.progress.criterion import Standing
from engine.progress.measures import ENOUGH_ATTEMPTS
from engine.progress.visits import History
from engine.school.clinic import Clinic
from engine.texts import Phrase
from engine.therapy.patients import MAX_VISITS_RUNNING, Criterion
from preau.ui import notices, widgets
from preau.ui.language import language, markdown_safe, say, t

_SIDE_BY_SIDE = 3
_SHOWN_AT_FIRST = 6


def criterion_choice(clinic: Clinic, child: int) -> None:
    saved = clinic.patient(child).criterion
    key = f"criterion-{child}-{saved.percent}-{saved.visits}"
    with st.popover(t("criterion.title", criterion=saved.worded), icon=":material/flag:", key=key), notices.refusals():
        with st.form(f"{key}-form", border=False, width=320):
            st.caption(t("criterion.help"))
            percent = st.number_input(t("criterion.percent"), 1, 100, saved.percent, 5, key=f"{key}-percent")
            visits = st.number_input(t("criterion.visits"), 1, MAX_VISITS_RUNNING, saved.visits, key=f"{key}-visits")
            saving = st.form_submit_button(t("common.save"), type="primary")
        if saving:
            clinic.set_criterion(child, percent, visits)
            notices.done(t("common.saved"))


def _target(target: Phrase, standings: list[Standing], works: list[Phrase]) -> None:
    st.markdown(f"**{markdown_safe(say(target))}**")
    figure = target_chart.figure(standings, works, language())
    widgets.chart(figure, t("criterion.chart", target=target), 250, key=f"curve-{target.en}")
    lines = []
    for standing in standings:
        words = markdown_safe(say(standing.worded))
        if standing.met_on and not standing.has_slipped:
            words = f"**✓ {words}**"
        lines.append(f"{markdown_safe(say(standing.series.work))} · {words}")
    st.markdown("  \n".join(lines))


def show(history: History, chosen: Criterion) -> None:
    """The targets worked on most lately come first."""
    standings = criterion.standings(history, chosen)
    works = list(dict.fromkeys(standing.series.work for standing in standings))
    targets = list(dict.fromkeys(standing.series.target for standing in standings))
    charts = st.container(key="wide-curves")
    others = targets[_SHOWN_AT_FIRST:]
    if others and not widgets.toggle(t("criterion.more", n=len(others)), False, "all-curves"):
        targets = targets[:_SHOWN_AT_FIRST]
    for start in range(0, len(targets), _SIDE_BY_SIDE):
        columns = charts.columns(min(_SIDE_BY_SIDE, max(len(targets), 2)))
        for column, target in zip(columns, targets[start:], strict=False):
            with column.container(border=True, key=f"card-curve-{targets.index(target)}", height="stretch", gap=None):
                _target(target, [standing for standing in standings if standing.series.target == target], works)
    st.caption(t("criterion.how_to_read", n=ENOUGH_ATTEMPTS))
