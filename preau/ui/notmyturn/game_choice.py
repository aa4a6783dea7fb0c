"""Picking a game to replay: a saved one, or a sample."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

import streamlit as st

from engine import resources
from engine.errors import RefusalError
from engine.notmyturn import Game, load
from engine.notmyturn.formats import saves
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.thinking import bots
from preau.ui import saved_games, session, widgets
from preau.ui.language import t

_LISTED = 60
_SAMPLES = ("won", "lost")


@cache
def _sample(name: str) -> Game:
    return load(resources.CONTENT / "samples" / f"{name}.csv")


def labels(linked: Iterable[str] = ()) -> dict[str, str]:
    """The latest games, those of `linked` that exist, and the samples."""
    games = session.store().games
    found = [saved for game_id in linked if (saved := games.find(game_id)) and saved.kind == saves.KIND]
    return {saved.id: saved_games.label(saved) for saved in [*games.latest(saves.KIND, _LISTED), *found]} | {
        name: t(f"replay.sample_{name}") for name in _SAMPLES
    }


def table(game_id: str) -> Table:
    if game_id in _SAMPLES:
        return Table.seat(_sample(game_id), Options())
    saved = session.store().games.load(game_id).game
    if not isinstance(saved, Table):
        raise RefusalError("no_such_game")
    return saved


def origin(branch: Table) -> Game | None:
    """The game that a "what if?" left, unless it was deleted or damaged since."""
    with suppress(RefusalError):
        return table(branch.options.origin).game
    return None


def branch(game: Game, game_id: str, turn: int) -> None:
    """Plays on from a turn in a new game, with the same bots. The original is kept."""
    options = Options(seconds=0, open_hands=True, bots=table(game_id).options.bots, origin=game_id)
    what_if = bots.follow(Table.seat(game.at(turn), options))
    session.start_game(what_if, t("replay.what_if_title", n=turn))


def _last_played() -> str:
    """A "what if?" that was only opened is not the game that the class has just played."""
    latest = session.store().games.latest(saves.KIND, _LISTED)
    return next((saved.id for saved in latest if saved.outcome != "playing"), "")


def pick() -> str | None:
    """The choice is in the URL, so that a refresh keeps it. None if that names a game that is gone."""
    linked = st.query_params.get("game", "")
    remembered = st.session_state.get("replayed-game", "")
    names = labels([linked, remembered])
    is_gone = bool(linked) and linked not in names
    if is_gone:
        names = {"": t("common.choose")} | names
    key = f"replayed-{linked}-{is_gone}"

    def follow() -> None:
        st.query_params["game"] = st.session_state[key]

    chosen = widgets.pick(
        t("replay.game"),
        list(names),
        linked or remembered or _last_played(),
        names.__getitem__,
        key=key,
        persist_state=None,
        on_change=follow,
        label_visibility="collapsed",
    )
    st.session_state["replayed-game"] = chosen
    return chosen or None
