"""Both games, each one click away."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.tictacboum.saves import KIND
from preau.ui import notices, session
from preau.ui.language import t


@contextmanager
def _card(column: DeltaGenerator, game: str) -> Iterator[None]:
    with column.container(border=True, key=f"card-{game}", height="stretch", gap="xsmall"):
        description = escape(t(f"home.{game}_picture"))
        st.html(f'<img class="game-picture" src="preau/pictures/scenes/{game}.svg" alt="{description}">')
        st.markdown(f"**{t(f'nav.{game}')}** · {t(f'home.{game}')}")
        with st.container(horizontal=True, gap="xsmall"):
            yield


def _open(page: str, label: str, icon: str, is_primary: bool) -> None:
    if st.button(
        t(label), type="primary" if is_primary else "secondary", icon=f":material/{icon}:", key=f"play-{page}"
    ):
        session.leave_game(page.replace("_", "-"))
        # The replay then opens on the last game that was played.
        st.session_state.pop("replayed-game", None)
        st.switch_page(f"pages/{page}.py")


def show(are_first: bool) -> None:
    """They `are_first` where the page has nothing else to do."""
    store = session.store()
    with st.container(key="home-cards"):
        left, right = st.columns(2)
    with _card(left, "tic_tac_boum"):
        _open("tic_tac_boum", "home.play_bomb", "bomb", are_first)
        if (plan := store.tic_tac_boum.last_plan()) and st.button(t("home.again"), icon=":material/replay:"):
            with notices.refusals():
                session.go_to_game(KIND, store.tic_tac_boum.launch(plan))
    with _card(right, "not_my_turn"):
        _open("not_my_turn", "home.play_family", "cottage", are_first)
        _open("replay", "home.replay", "monitoring", False)
