"""The projector's view of a game."""

import random

import streamlit as st

from engine.files import documents
from engine.phonics.own import OwnWord
from engine.store.live import LiveGame
from engine.tictacboum.commands import Command, obey
from engine.tictacboum.game import KIND, Game
from engine.tictacboum.view import Screen
from preau.assets import picture_url
from preau.ui import components, notices, playing, session
from preau.ui.language import language


def _learn(live: LiveGame[Game]) -> None:
    """The contested word joins the class's own list, as a good answer to this kind of round."""
    game = playing.look(live)
    if game.state.debated:
        fits = f"{game.deal.sound}/{game.deal.kind}" if game.deal.tests_a_sound else game.deal.topic
        session.store().learn(OwnWord(game.state.debated.said.word, fits=(fits,)), live.class_id)


def _handle(game_id: str, event: components.Event) -> None:
    live = playing.reopen(game_id, KIND)
    if event["do"] == "quit":
        if not session.store().rooms.has_game(live.id):
            live.pause_where_last_seen()
        st.session_state["quit"] = True
    elif event["do"] != "tick":
        if event["do"] == "learn":
            _learn(live)
            event = event | {"do": "vote"}
        command, own = documents.validate(Command, event), session.store().own_words(live.class_id)
        playing.act(live, lambda game: obey(game, command, own, random.SystemRandom()))


@st.fragment
@notices.refusals()
def projector(game_id: str, outcome: str) -> None:
    """Redraws alone at each key press, until the game is left or is no longer as `outcome` says."""
    live = playing.reopen(game_id, KIND)
    game, store = playing.look(live), session.store()
    if st.session_state.pop("quit", False):
        session.leave_game(KIND)
        st.rerun()
    if game.outcome != outcome:
        st.rerun()
    names, own = store.classes.children(live.class_id), store.own_words(live.class_id)
    screen = Screen(game, names, own, store.games.record(live, len(game.setup.deals)), language(), picture_url)
    shown = screen.view() | {"follow": store.rooms.has_game(live.id)}
    components.interactive("tictacboum/board", shown, f"ttb-{live.id}", lambda e: _handle(game_id, e), "projector")
