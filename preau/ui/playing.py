"""A screen's hold on a live game. Asking for the store checks that the screen still has the right to it."""

from collections.abc import Callable

import streamlit as st

from engine.errors import RefusalError
from engine.store.live import G, LiveGame
from preau.ui import notices, session


def look(live: LiveGame[G]) -> G:
    """The game now. The session remembers which revision it was shown."""
    try:
        session.store()
        game, st.session_state["revision"] = live.now()
    except RefusalError as refusal:
        notices.show(refusal)
        st.stop()
    return game


def act(live: LiveGame[G], change: Callable[[G], G]) -> None:
    """Refused if another screen changed the game since this one last saw it."""
    session.store()
    st.session_state["revision"] = live.act(change, st.session_state.get("revision"))
