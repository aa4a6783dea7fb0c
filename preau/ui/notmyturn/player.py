"""Stepping through a game, with the house and the chart in step."""

import time

import streamlit as st

from engine.notmyturn import Game, energy_chart
from engine.notmyturn.view import replay_view
from preau.server import picture_url
from preau.ui import components, widgets
from preau.ui.language import language, t

_SECONDS_PER_TURN = 1.2


def cursor_key(game_id: str) -> str:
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
                t("chart.turn"), 0, last, key=key, format=f"{t('chart.turn')} %d", label_visibility="collapsed"
            )


def _frame(game: Game, key: str, playing: bool) -> None:
    state = st.session_state
    if playing and state.get("auto-play") == key and time.monotonic() - state["stepped-at"] > _SECONDS_PER_TURN * 0.7:
        state[key], state["stepped-at"] = min(game.turn, state[key] + 1), time.monotonic()
        if state[key] == game.turn:
            state["auto-play"] = None
    if playing != (state.get("auto-play") == key):
        # Only a run of the whole page starts or stops a fragment's timer.
        state[key] = state[key]
        st.rerun()
    turn = _controls(key, game.turn, playing) if game.turn else 0
    with st.container(key="wide-replay"):
        left, right = st.columns([6, 5])
    with left:
        components.show("notmyturn/replay", replay_view(game, turn, language(), picture_url), "replay-house", "table")
    with right:
        widgets.chart(energy_chart(game, marker=turn, language=language()), t("family.chart"), height=410, key="energy")


def show(game: Game, game_id: str) -> None:
    key = cursor_key(game_id)
    st.session_state[key] = min(st.session_state.get(key, 0), game.turn)
    playing = st.session_state.get("auto-play") == key
    st.fragment(_frame, run_every=_SECONDS_PER_TURN if playing else None)(game, key, playing)
