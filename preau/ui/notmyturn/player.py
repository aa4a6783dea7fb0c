"""Stepping through a game, with the house and the chart in step."""

import time
from functools import partial

import streamlit as st

from engine.notmyturn import Game
from engine.notmyturn.play.view import replay_view
from engine.notmyturn.review import effort, one_game
from engine.notmyturn.review.analysis_chart import AnalysisChart
from engine.notmyturn.review.charts import cursor
from preau.assets import picture_url
from preau.ui import components, widgets
from preau.ui.language import language, t
from preau.ui.notmyturn import analysis_charts, game_choice, thinking

_SECONDS_PER_TURN = 1.2
# The timer's run may come a little early. One that comes sooner than this after a step was caused by a click.
_LEAST_SECONDS_BETWEEN_STEPS = _SECONDS_PER_TURN * 0.7


def _cursor_key(game_id: str) -> str:
    return f"cursor-{game_id}"


def _toggle(key: str, last: int) -> None:
    playing = st.session_state.get("auto-play") == key
    st.session_state["auto-play"] = None if playing else key
    st.session_state["stepped-at"] = time.monotonic()
    if not playing and st.session_state[key] == last:
        st.session_state[key] = 0


def _controls(key: str, last: int, playing: bool) -> int:
    def step(by: int) -> None:
        st.session_state[key] = max(0, min(last, st.session_state[key] + by))

    turn = st.session_state[key]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            t("replay.previous"),
            icon=":material/chevron_left:",
            on_click=step,
            args=[-1],
            disabled=turn == 0,
            key="previous",
        )
        icon = ":material/pause:" if playing else ":material/play_arrow:"
        st.button(
            t("replay.pause" if playing else "replay.play"),
            icon=icon,
            type="primary",
            on_click=_toggle,
            args=[key, last],
            key="auto",
        )
        st.button(
            t("replay.next"),
            icon=":material/chevron_right:",
            on_click=step,
            args=[1],
            disabled=turn == last,
            key="next",
        )
        with st.container(key="cursor"):
            return st.slider(
                t("chart.turn"),
                0,
                last,
                key=key,
                format=f"{t('chart.turn')} %d",
                label_visibility="collapsed",
                persist_state="session",
            )


def _jump(key: str, chart: str, last: int) -> None:
    for point in st.session_state[chart]["selection"]["points"][:1]:
        st.session_state[key] = max(0, min(last, round(point["x"])))


def _overlay(game: Game, origin: Game | None) -> Game | None:
    """The game to draw in dashes: a plan of the solver's, or else the one that this game branched from."""
    aim = widgets.one_of(
        t("replay.overlay"),
        ("no_plan", "earliest", "fairest"),
        "no_plan",
        lambda name: t(f"replay.{name}"),
        key="overlay",
    )
    if aim == "no_plan":
        if origin:
            st.caption(t("family.what_if"))
        return origin
    solved = thinking.solution(game.at(0), aim)
    if solved.game:
        st.caption(t(f"replay.plan_{aim}", turn=solved.game.turn, gap=effort.gap(solved.game)))
    else:
        thinking.verdict(solved)
    return solved.game


def _energy(game: Game, other: Game | None) -> AnalysisChart:
    """Built once for the whole replay: a step only moves its cursor."""
    subject = game, other, language()
    if st.session_state.get("replayed", (None,))[0] != subject:
        st.session_state["replayed"] = subject, one_game.energy(game, language(), other=other)
    energy_chart: AnalysisChart = st.session_state["replayed"][1]
    return energy_chart


def _frame(game: Game, game_id: str, origin: Game | None, playing: bool) -> None:
    state = st.session_state
    key = _cursor_key(game_id)
    if (
        playing
        and state.get("auto-play") == key
        and time.monotonic() - state["stepped-at"] > _LEAST_SECONDS_BETWEEN_STEPS
    ):
        state[key] = min(game.turn, state[key] + 1)
        state["stepped-at"] = time.monotonic()
        if state[key] == game.turn:
            state["auto-play"] = None
    should_play = state.get("auto-play") == key
    if playing != should_play:
        # Only a run of the whole page starts or stops a fragment's timer.
        state[key] = state[key]
        st.rerun()
    turn = _controls(key, game.turn, playing)
    with st.container(key="wide-replay"):
        left, right = st.columns([1, 1])
    with left:
        components.show("notmyturn/replay", replay_view(game, turn, language(), picture_url), "replay-house", "table")
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            if st.button(
                t("replay.what_if"), icon=":material/alt_route:", disabled=game.states[turn].outcome != "playing"
            ):
                game_choice.branch(game, game_id, turn)
            with st.container():
                other = _overlay(game, origin)
    with right:
        energy_chart = _energy(game, other)
        energy_chart.figure.layout.shapes = [cursor(turn)]
        analysis_charts.show(
            energy_chart,
            "energy",
            titled=False,
            on_select=partial(_jump, key, "energy", game.turn),
            selection_mode="points",
        )


def show(game: Game, game_id: str, origin: Game | None) -> None:
    key = _cursor_key(game_id)
    st.session_state[key] = min(st.session_state.get(key, 0), game.turn)
    playing = st.session_state.get("auto-play") == key
    st.fragment(_frame, run_every=_SECONDS_PER_TURN if playing else None)(game, game_id, origin, playing)
