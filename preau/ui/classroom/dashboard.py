"""An open room on the projector: its code, and every group live."""

from functools import lru_cache

import segno

from engine.live.rooms import Room
from preau.ui import components, session
from preau.ui.classroom import switch


@lru_cache(maxsize=16)
def _qr_code(url: str) -> str:
    return segno.make(url, error="m").svg_data_uri(border=2, light="#fff")


def show(room: Room) -> None:
    key = f"desk-{room.code}"
    for event in components.events(key):
        if event["do"] == "project" and event["game"] in room.games:
            session.go_to_game(room.kind, event["game"])
    address = switch.join_address() if switch.reaches_tablets() else ""
    qr_code = _qr_code(f"{address}?code={room.code}") if address else ""
    components.live(key, {"room": room.code}, code=room.code, address=address, qr=qr_code)
