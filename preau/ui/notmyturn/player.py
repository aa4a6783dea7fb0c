"""A game's replay. The browser gets every turn at once, and says which one it shows only when the viewer stops."""

from dataclasses import replace
from functools import lru_cache

import streamlit as st

from engine.notmyturn import Game
from engine.notmyturn.play import shapes
from engine.notmyturn.play.view import replay_view
from engine.notmyturn.review import effort, one_game
from preau.assets import picture_url
from preau.ui import components, widgets
from preau.ui.language import language, t
from preau.ui.notmyturn import analysis_charts, game_choice, thinking

# A game's frames take about 200 kB. The students of one group share theirs.
_GAMES_KEPT = 16
# With the choice of a plan above it, the chart fits a screen 768 pixels high.
_CHART_HEIGHT = 350


@lru_cache(maxsize=_GAMES_KEPT)
def _frames(game: Game, shown_in: str) -> list[shapes.Replay]:
    return [replay_view(game, turn, shown_in, picture_url) for turn in range(game.turn + 1)]


@st.fragment
def _controls(game: Game, game_id: str) -> None:
    """All that runs when the browser reports a turn, so keep it small."""
    cursor_key = f"cursor-{game_id}"
    controls_key = f"replay-controls-{game_id}"
    can_branch = [state.outcome == "playing" for state in game.states]
    for event in components.events(controls_key):
        turn = event.get("turn")
        if isinstance(turn, int) and 0 <= turn <= game.turn:
            st.session_state[cursor_key] = turn
            if event.get("do") == "what_if" and can_branch[turn]:
                game_choice.branch(game, game_id, turn)
    turn = min(st.session_state.get(cursor_key, 0), game.turn)
    view = {"game": game_id, "turn": turn, "canBranch": can_branch}
    components.interactive("notmyturn/player", view, controls_key, "replay")


def _overlay(game: Game, origin: Game | None) -> Game | None:
    """The game to draw in dashes: a plan of the solver's, or else the one that this game branched from."""
    aim = widgets.one_of(
        t("replay.overlay"),
        ("no_plan", "earliest", "fairest"),
        "no_plan",
        lambda name: t(f"replay.{name}"),
        key="overlay",
    )
    if aim == "no_plan":
        if origin:
            st.caption(t("family.what_if"))
        return origin
    solved = thinking.solution(game.at(0), aim)
    if solved.game:
        st.caption(t(f"replay.plan_{aim}", turn=solved.game.turn, gap=effort.gap(solved.game)))
    else:
        thinking.verdict(solved)
    return solved.game


def show(game: Game, game_id: str, origin: Game | None) -> None:
    _controls(game, game_id)
    # The browser finds the chart by this key: see web/notmyturn/film.js.
    with st.container(key="wide-replay"):
        left, right = st.columns([1, 1])
    with left:
        film = {"game": game_id, "frames": _frames(game, language())}
        components.show("notmyturn/film", film, "replay-house", "table")
    with right:
        with st.container():
            other = _overlay(game, origin)
        energy = one_game.energy(game, language(), other=other)
        # Dragging on this chart moves through the game, instead of zooming.
        energy.figure.update_layout(dragmode=False)
        analysis_charts.show(replace(energy, height=_CHART_HEIGHT), "energy", titled=False)
