"""Picking a game to replay: a saved one, or a sample."""

from functools import cache

import streamlit as st

from engine import resources
from engine.notmyturn import Game, load, saves
from preau.ui import saved_games, session, widgets
from preau.ui.language import t

_LISTED = 60
_SAMPLES = ("won", "lost")


@cache
def _sample(name: str) -> Game:
    return load(resources.CONTENT / "samples" / f"{name}.csv")


def labels() -> dict[str, str]:
    games = session.store().games
    linked = games.find(st.query_params.get("game", ""))
    listed = [*games.latest(saves.KIND, _LISTED), *([linked] if linked and linked.kind == saves.KIND else [])]
    return {saved.id: saved_games.label(saved) for saved in listed} | {
        name: t(f"replay.sample_{name}") for name in _SAMPLES
    }


def game(game_id: str) -> Game:
    return _sample(game_id) if game_id in _SAMPLES else session.store().games.table(game_id).game


def pick() -> str:
    """The choice is in the URL, so that a refresh keeps it."""
    names, linked = labels(), st.query_params.get("game", "")

    def follow() -> None:
        st.query_params["game"] = st.session_state[f"replayed-{linked}"]

    key = f"replayed-{linked}"
    return widgets.pick(
        t("replay.game"),
        list(names),
        linked,
        names.__getitem__,
        key=key,
        on_change=follow,
        label_visibility="collapsed",
    )
