"""What a browser session holds: its store, and its current game of each kind."""

from typing import Any

import streamlit as st

from engine.errors import RefusalError
from engine.store.games import AnyGame
from engine.store.live import LiveGame
from engine.store.store import Store
from preau import access
from preau.ui import notices

PAGES = {"tic-tac-boum": "pages/tic_tac_boum.py", "not-my-turn": "pages/not_my_turn.py"}


def role() -> access.Role:
    return access.role(st.context.headers, st.context.cookies)


def store() -> Store:
    """The only way from a page to any data, checked at each use: in fragments and callbacks too."""
    who = role()
    if who == "teacher":
        return access.main_store()
    if who == "stranger":
        raise RefusalError("signed_out")
    # Some hosts strip cookies. A guest's games then last as long as the page.
    guest = access.guest_id(st.context.cookies) or st.session_state.setdefault("guest", access.new_guest_id())
    return access.guest_store(guest)


def current_game(kind: str) -> LiveGame[Any] | None:
    """The id is in the URL too, so that a refresh finds it. Coming back pauses a game, unless tablets play it."""
    game_id = st.query_params.get("game") or st.session_state.get(kind)
    if not game_id:
        return None
    try:
        live = store().games.open(game_id, kind)
    except RefusalError as refusal:
        notices.show(refusal)
        leave_game(kind)
        return None
    if st.session_state.get("arrived") and not store().rooms.has_game(game_id):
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
