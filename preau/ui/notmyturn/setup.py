"""Choosing the settings of a game."""

import streamlit as st

from engine.notmyturn import bots, new_game, saves
from engine.notmyturn.state import PLAYERS, colour_name
from engine.notmyturn.table import Options, Table
from preau.ui import session, widgets
from preau.ui.language import say, t
from preau.ui.notmyturn import scenario_choice


def form() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Not My Turn")
        start = st.button(t("setup.start"), type="primary", icon=":material/play_arrow:", key="start")
    with st.container(key="wide-setup"):
        left, right = st.columns(2)
    with left.container(border=True, key="card-rules", height="stretch"):
        st.subheader(t("family.how"))
        st.markdown(t("family.rules"))
    with right.container(border=True, key="card-settings", height="stretch"):
        st.subheader(t("setup.game"))
        if wanted := st.session_state.pop("play-scenario", None):
            st.session_state["nmt-scenario"] = wanted
        scenario = scenario_choice.pick("nmt-scenario")
        seats = widgets.some_of(
            t("family.bots"), PLAYERS, (), lambda p: say(colour_name(p)).capitalize(), key="nmt-bots"
        )
        timed = st.toggle(t("family.timed"), True, key="nmt-timed")
        seconds = st.slider(t("family.seconds"), 5, 180, 30, 5, key="nmt-seconds", disabled=not timed)
        open_hands = st.toggle(t("family.open_hands"), key="nmt-open")
        move_and_work = st.toggle(t("family.move_and_work"), key="nmt-both")
    if start:
        game = new_game(scenario=scenario_choice.drawn(scenario), move_and_work=move_and_work)
        table = Table.seat(game, Options(seconds if timed else 0, open_hands, tuple(seats)))
        session.start_game(saves.KIND, bots.follow(table))
