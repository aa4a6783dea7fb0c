"""An open room on the projector: its code, and every group live."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
import streamlit as st

from engine.files import documents
from engine.notmyturn.formats import saves
from preau import access
from preau.classroom import desk
from preau.classroom.network import local_addresses
from preau.ui import components, notices, session
from preau.ui.language import language


@lru_cache(maxsize=16)
def _qr_code(url: str) -> str:
    return segno.make(url, error="m").svg_data_uri(border=2, light="#fff")


def _address() -> str:
    """The one that the teacher used, unless only her own machine can reach it."""
    url = urlsplit(st.context.url or "")
    if (
        access.is_loopback(url.hostname)
        and st.get_option("server.address") == "0.0.0.0"
        and (hosts := local_addresses())
    ):
        return f"{url.scheme}://{hosts[0]}:{url.port}/join"
    return f"{url.scheme}://{url.netloc}/join"


def _handle(code: str, event: components.Event) -> None:
    store = session.store()
    room = store.rooms.find(code)
    if room is None or event["do"] == "tick":
        return
    if event["do"] in ("peek", "project"):
        game_id = room.games[event["group"]]
        st.session_state[f"room-{event['do']}"] = game_id, store.games.open(game_id, room.kind).revision
    else:
        desk.obey(store, room, documents.validate(desk.Order, event))


@st.fragment
def show(code: str) -> None:
    with notices.refusals():
        store = session.store()
        room = store.rooms.find(code)
        if room is None:
            st.rerun()
        if projected := st.session_state.pop("room-project", None):
            session.go_to_game(room.kind, projected[0])
        address = st.session_state.get("join-address") or st.session_state.setdefault("join-address", _address())
        view = {
            "code": room.code,
            "address": address,
            "qr": _qr_code(f"{address}?code={room.code}"),
            "family": room.kind == saves.KIND,
            "locked": room.locked,
            "paused": room.paused,
            "groups": desk.overview(store, room, language(), st.session_state.get("room-peek")),
        }
        components.interactive(
            "classroom/dashboard", view, f"room-{code}", lambda event: _handle(code, event), "dashboard"
        )
