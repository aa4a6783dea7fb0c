"""An open room on the projector: its code, and every group live."""

from functools import lru_cache
from typing import Any

import segno

from engine.live.rooms import Room
from preau.ui import components, session
from preau.ui.classroom import switch


@lru_cache(maxsize=16)
def _qr_code(url: str) -> str:
    return segno.make(url, error="m").svg_data_uri(border=2, light="#fff")


def way_in(code: str) -> dict[str, Any]:
    """The address and the QR code to show. Both are empty while no tablet can come in."""
    address = switch.join_address() if switch.reaches_tablets() else ""
    return {"address": address, "qr": _qr_code(f"{address}?code={code}") if address else ""}


def show(room: Room) -> None:
    key = f"desk-{room.code}"
    for event in components.events(key):
        if event["do"] == "project" and event["game"] in room.games:
            session.go_to_game(room.kind, event["game"])
    components.live(key, {"room": room.code}, code=room.code, **way_in(room.code))
