"""The solver's answers, kept so that a page asks for each only once."""

from functools import lru_cache

import streamlit as st

from engine.notmyturn import Game, Solution, solve
from engine.notmyturn.thinking import hindsight
from preau.ui.language import t

_SECONDS = 3
_last_chance = lru_cache(maxsize=16)(hindsight.last_chance)


@lru_cache(maxsize=32)
def _solution(game: Game, aim: str) -> Solution:
    return solve(game, aim, seconds=_SECONDS)


def solution(game: Game, aim: str = "win") -> Solution:
    with st.spinner(t("replay.thinking")):
        return _solution(game, aim)


def last_chance(game: Game) -> hindsight.LastChance | None:
    with st.spinner(t("replay.thinking")):
        return _last_chance(game)


def verdict(solved: Solution) -> None:
    if solved.game:
        st.success(t("scenario.won", turn=solved.game.turn), icon=":material/check_circle:")
    elif solved.status == "impossible":
        st.error(t("scenario.impossible"), icon=":material/block:")
    else:
        st.warning(t("scenario.not_found"), icon=":material/help:")
