"""A screen's hold on a live game."""

from collections.abc import Callable

import streamlit as st

from engine.errors import RefusalError
from engine.store.live import G, LiveGame
from preau.ui import notices


def look(live: LiveGame[G]) -> G:
    """The game now. The session remembers which revision it was shown."""
    try:
        game, st.session_state["revision"] = live.now()
    except RefusalError as refusal:
        notices.show(refusal)
        st.stop()
    return game


def act(live: LiveGame[G], change: Callable[[G], G]) -> None:
    """Refused if another screen changed the game since this one last saw it."""
    st.session_state["revision"] = live.act(change, st.session_state.get("revision"))
