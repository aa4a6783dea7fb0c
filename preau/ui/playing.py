"""A screen's hold on a live game."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.store.live import G, LiveGame
from preau.ui import session


def reopen(game_id: str, kind: str) -> LiveGame[Any]:
    """At each redraw and each event: it checks the screen's rights, and follows a game that was reloaded."""
    return session.store().games.open(game_id, kind)


def look(live: LiveGame[G]) -> G:
    """The game now. The session remembers which revision it was shown."""
    game, st.session_state["revision"] = live.now()
    return game


def act(live: LiveGame[G], change: Callable[[G], G]) -> None:
    """Refused if another screen changed the game since this one last saw it."""
    st.session_state["revision"] = live.act(change, st.session_state.get("revision"))
