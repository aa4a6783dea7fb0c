"""What was read from a user's list, for them to correct before anything is saved."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from engine.files.sheet import Sheet
from preau.ui import components
from preau.ui.language import t

_SHOWN, _MAX_COLUMNS = 400, 60


class Line(NamedTuple):
    """With no `reason`, it is taken."""

    id: str
    text: str
    reason: str
    note: str = ""


def moves(key: str) -> dict[str, bool]:
    """Whether to take each line that the user has moved. Ask before `show`."""
    moved: dict[str, bool] = st.session_state.setdefault(f"{key}-moved", {})
    for event in components.events(key):
        moved[event["id"]] = bool(event["take"])
    return moved


def reason(read: str, moved: bool | None) -> str:
    return read if moved is None else "" if moved else read or "by_hand"


def show(lines: Sequence[Line], taken_title: str, key: str) -> None:
    def side(listed: list[Line], title: str, taken: bool) -> dict[str, object]:
        chips = [
            {"id": line.id, "text": line.text[:120], "note": t(f"left_out.{line.reason}") if line.reason else line.note}
            for line in listed[:_SHOWN]
        ]
        more = t("preview.more", n=len(listed) - _SHOWN) if len(listed) > _SHOWN else ""
        hint = t("preview.click_to_leave" if taken else "preview.click_to_take")
        return {"title": title, "help": hint, "taken": taken, "lines": chips, "more": more}

    left = [line for line in lines if line.reason]
    sides = [side([line for line in lines if not line.reason], taken_title, True)]
    sides += [side(left, t("preview.left_out", n=len(left)), False)] if left else []
    components.interactive("workshop/lines", sides, key)


def column_labels(sheets: Sequence[Sheet]) -> dict[int, str]:
    """Each filled column of the widest sheet, by its letter and its first cells."""
    sheet = max((sheet for sheet in sheets if not sheet.hidden), key=lambda sheet: sheet.width)
    labels = {}
    for at in range(min(sheet.width, _MAX_COLUMNS)):
        if texts := [text[:18] for number in list(sheet.rows)[:30] if (text := sheet.at(number, at))]:
            letters = (chr(64 + at // 26) if at >= 26 else "") + chr(65 + at % 26)
            labels[at] = f"{letters} · {', '.join(texts[:3])}…"
    return labels
