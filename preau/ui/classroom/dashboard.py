"""An open room on the projector: its code, and every group live."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
import streamlit as st

from engine.live.rooms import Room
from preau import access
from preau.classroom.network import local_addresses
from preau.ui import components, session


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


def show(room: Room) -> None:
    key = f"desk-{room.code}"
    for event in components.events(key):
        if event["do"] == "project" and event["game"] in room.games:
            session.go_to_game(room.kind, event["game"])
    address = st.session_state.get("join-address") or st.session_state.setdefault("join-address", _address())
    components.live(
        key, {"room": room.code}, code=room.code, address=address, qr=_qr_code(f"{address}?code={room.code}")
    )
