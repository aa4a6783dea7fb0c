"""What a browser session holds: its store, and its current game of each kind."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from engine.errors import RefusalError
from engine.store.database import FILE_NAME, data_folder
from engine.store.games import AnyGame
from engine.store.live import LiveGame
from engine.store.store import Store
from preau.ui import notices

PAGES = {"tic-tac-boum": "pages/tic_tac_boum.py", "not-my-turn": "pages/not_my_turn.py"}


@cache
def _store_at(path: Path) -> Store:
    return Store(path)


def store() -> Store:
    return _store_at(data_folder() / FILE_NAME)


def current_game(kind: str) -> LiveGame[Any] | None:
    """The id is in the URL too, so that a refresh finds it. Coming back to a game pauses its timer."""
    game_id = st.query_params.get("game") or st.session_state.get(kind)
    if not game_id:
        return None
    try:
        live = store().games.open(game_id, kind)
    except RefusalError as refusal:
        notices.show(refusal)
        leave_game(kind)
        return None
    if st.session_state.get("arrived"):
        live.pause_where_last_seen()
    st.session_state[kind] = game_id
    if st.query_params.get("game") != game_id:
        st.query_params["game"] = game_id
    return live


def leave_game(kind: str) -> None:
    st.session_state.pop(kind, None)
    st.query_params.pop("game", None)


def go_to_game(kind: str, game_id: str) -> None:
    st.session_state[kind] = game_id
    st.switch_page(PAGES[kind], query_params={"game": game_id})


def start_game(kind: str, game: AnyGame, title: str = "") -> None:
    go_to_game(kind, store().games.add(game, title=title))
