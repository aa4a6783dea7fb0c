"""A table played on one shared screen."""

import streamlit as st

from engine.files import documents
from engine.notmyturn.formats.saves import KIND
from engine.notmyturn.play.commands import Command, obey
from engine.notmyturn.play.table import Table
from engine.notmyturn.play.view import view
from engine.notmyturn.rules.state import PLAYERS
from engine.notmyturn.thinking import advice
from engine.store.live import LiveGame
from preau.assets import picture_url
from preau.ui import components, notices, playing
from preau.ui.language import language, say


def _handle(game_id: str, event: components.Event) -> None:
    live: LiveGame[Table] = playing.reopen(game_id, KIND)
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
@notices.refusals()
def shared_screen(game_id: str, turn: int) -> None:
    """Redraws alone at each click. When the turn is no longer `turn`, the whole page follows."""
    live: LiveGame[Table] = playing.reopen(game_id, KIND)
    table = playing.look(live)
    if table.game.turn != turn:
        st.rerun()
    peeked_in, peeked_on, seat = st.session_state.get("peek", ("", 0, None))
    peeking = seat if (peeked_in, peeked_on) == (live.id, turn + 1) else None
    shown = view(table, PLAYERS, [] if peeking is None else [peeking], language(), picture_url) | {"peeking": peeking}
    hinted_in, revision, seat, hint = st.session_state.get("hint", ("", 0, 0, None))
    if (hinted_in, revision) == (live.id, live.revision):
        shown["hint"] = {"seat": seat, "text": say(hint)}
    components.interactive("notmyturn/board", shown, f"nmt-{live.id}", lambda event: _handle(live.id, event), "table")
