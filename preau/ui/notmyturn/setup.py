"""Choosing the settings of a game."""

from collections.abc import Callable

import streamlit as st

from engine.notmyturn import new_game
from engine.notmyturn.formats import saves
from engine.notmyturn.play import guide
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.state import PLAYERS, colour_name
from engine.notmyturn.thinking import bots
from preau.ui import heading, session, widgets
from preau.ui.language import say, t
from preau.ui.notmyturn import scenario_choice


def settings(with_bots: bool) -> Callable[[int], list[Table]]:
    """Gives the way to seat that many tables, all on one scenario."""
    if wanted := st.session_state.pop("play-scenario", None):
        st.session_state["nmt-scenario"] = wanted
    if not with_bots and widgets.toggle(t("family.guided_tablets"), False, "nmt-guided"):
        return lambda count: [guide.new_table()] * count
    choice = scenario_choice.pick("nmt-scenario")
    seats = []
    if with_bots:
        seats = widgets.some_of(
            t("family.bots"), PLAYERS, (), lambda player: say(colour_name(player)).capitalize(), key="nmt-bots"
        )
    timed = widgets.toggle(t("family.timed"), True, "nmt-timed")
    with st.expander(t("folded.table"), icon=":material/tune:"):
        seconds = widgets.slider(t("family.seconds"), 5, 180, 30, "nmt-seconds", step=5, disabled=not timed)
        open_hands = widgets.toggle(t("family.open_hands"), False, "nmt-open")
        move_and_work = widgets.toggle(t("family.move_and_work"), False, "nmt-both")
    options = Options(seconds if timed else 0, open_hands, tuple(seats))

    def tables(count: int) -> list[Table]:
        scenario = scenario_choice.drawn(choice)
        return [
            bots.follow(Table.seat(new_game(scenario=scenario, move_and_work=move_and_work), options))
            for _ in range(count)
        ]

    return tables


def form() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        heading.show("not_my_turn")
        # Someone who has never played is led to the guided game.
        is_new = not session.store().games.latest(saves.KIND, 1)
        if st.button(
            t("family.guided"), type="primary" if is_new else "secondary", icon=":material/school:", key="guided"
        ):
            session.start_game(guide.new_table())
        start = st.button(
            t("setup.start"), type="secondary" if is_new else "primary", icon=":material/play_arrow:", key="start"
        )
    with st.container(key="wide-setup"):
        left, right = st.columns(2)
    with left.container(border=True, key="card-rules", height="stretch"):
        st.subheader(t("family.how"))
        st.markdown(t("family.rules"))
        st.caption(t("family.guided_help"))
    with right.container(border=True, key="card-settings", height="stretch"):
        st.subheader(t("setup.game"))
        tables = settings(with_bots=True)
    if start:
        session.start_game(tables(1)[0])
