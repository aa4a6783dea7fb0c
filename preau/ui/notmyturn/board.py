"""A table played on one shared screen."""

import streamlit as st

from engine.files import documents
from engine.notmyturn import advice
from engine.notmyturn.commands import Command, obey
from engine.notmyturn.state import PLAYERS
from engine.notmyturn.table import Table
from engine.notmyturn.view import view
from engine.store.live import LiveGame
from preau.assets import picture_url
from preau.ui import components, playing
from preau.ui.language import language, say


def _handle(live: LiveGame[Table], event: components.Event) -> None:
    if event["do"] == "peek":
        st.session_state["peek"] = (live.id, event["turn"], event["seat"])
    elif event["do"] == "hint":
        st.session_state["hint"] = (
            live.id,
            live.revision,
            event["seat"],
            advice.hint(playing.look(live), event["seat"]),
        )
    elif event["do"] != "tick":
        command = documents.validate(Command, event)
        playing.act(live, lambda table: obey(table, command, PLAYERS))
        if command.do == "start":
            st.session_state.pop("peek", None)


@st.fragment
def shared_screen(live: LiveGame[Table], turn: int) -> None:
    """Redraws alone at each click. When the turn is no longer `turn`, the whole page follows."""
    table = playing.look(live)
    if table.game.turn != turn:
        st.rerun()
    game_id, peeked_on, seat = st.session_state.get("peek", ("", 0, None))
    peeking = seat if (game_id, peeked_on) == (live.id, turn + 1) else None
    shown = view(table, PLAYERS, [] if peeking is None else [peeking], language(), picture_url) | {"peeking": peeking}
    game_id, revision, seat, hint = st.session_state.get("hint", ("", 0, 0, None))
    if (game_id, revision) == (live.id, live.revision):
        shown["hint"] = {"seat": seat, "text": say(hint)}
    components.interactive("notmyturn/board", shown, f"nmt-{live.id}", lambda event: _handle(live, event), "table")
