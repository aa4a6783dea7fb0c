"""What was read from a user's list, for them to correct before anything is saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

import streamlit as st

from engine.files.sheet import Sheet
from engine.files.tables import tidy_cell
from preau.ui import components
from preau.ui.language import t

# The table shows this many of the lines that were taken, and as many of those that were left out.
_SHOWN = 400
_MAX_COLUMNS = 60
_LONGEST_CELL = 80
# A column's label quotes a few short cells from its first rows.
_ROWS_SAMPLED = 30
_CELLS_QUOTED = 3
_LETTERS_QUOTED = 18


class Row(NamedTuple):
    """With no `reason`, it is taken. `cells` can be edited. `was_taken` is what the reader made of it."""

    id: str
    cells: tuple[str, ...]
    reason: str
    note: str
    was_taken: bool


@dataclass
class Corrections:
    """What the user changed, by the id of the row: its tick, and the text of each column."""

    taken: dict[str, bool] = field(default_factory=dict)
    typed: dict[tuple[str, int], str] = field(default_factory=dict)

    def cells(self, row: str, read: Sequence[str]) -> tuple[str, ...]:
        return tuple(self.typed.get((row, column), text) for column, text in enumerate(read))

    def reason(self, row: str, read: str, cells: Sequence[str]) -> str:
        """Why the row is left out, or "". `read` is the reader's reason."""
        if not self.taken.get(row, not read):
            return read or "by_hand"
        return "" if cells[0] else "empty"


def corrections(key: str) -> Corrections:
    """What the user has changed so far. Call it before `show`. Typing in a row also ticks it."""
    made: Corrections = st.session_state.setdefault(f"{key}-corrections", Corrections())
    for event in components.events(key):
        if "text" in event:
            made.typed[event["id"], int(event["column"])] = tidy_cell(event["text"])[:_LONGEST_CELL]
        made.taken[event["id"]] = bool(event["take"])
    return made


def _note(row: Row) -> str:
    why_left_out = t(f"left_out.{row.reason}") if row.reason else ""
    return " · ".join(filter(None, (why_left_out, row.note)))


def show(rows: Sequence[Row], title: str, columns: Sequence[str], key: str) -> None:
    """One table, in the order of the file."""
    taken = [row.id for row in rows if row.was_taken]
    others = [row.id for row in rows if not row.was_taken]
    shown = {*taken[:_SHOWN], *others[:_SHOWN]}
    left_out = sum(bool(row.reason) for row in rows)
    view = {
        "title": f"{title} · {t('preview.left_out', n=left_out)}" if left_out else title,
        "help": t("preview.help"),
        "headers": {"take": t("preview.take"), "cells": columns, "note": t("preview.note")},
        "longest": _LONGEST_CELL,
        "rows": [
            {
                "id": row.id,
                "cells": [text[:_LONGEST_CELL] for text in row.cells],
                "taken": not row.reason,
                "note": _note(row),
            }
            for row in rows
            if row.id in shown
        ],
        "more": t("preview.more", n=len(rows) - len(shown)) if len(rows) > len(shown) else "",
    }
    components.interactive("workshop/lines", view, key)


def _column_letters(column: int) -> str:
    """As a spreadsheet names it: A for 0, Z for 25, then AA."""
    alphabets, letter = divmod(column, len(ascii_uppercase))
    prefix = ascii_uppercase[alphabets - 1] if alphabets else ""
    return prefix + ascii_uppercase[letter]


def column_labels(sheets: Sequence[Sheet]) -> dict[int, str]:
    """Each filled column of the widest sheet, by its letter and its first cells."""
    sheet = max((sheet for sheet in sheets if not sheet.hidden), key=lambda sheet: sheet.width)
    labels = {}
    for at in range(min(sheet.width, _MAX_COLUMNS)):
        cells = [sheet.at(number, at) for number in list(sheet.rows)[:_ROWS_SAMPLED]]
        if texts := [text[:_LETTERS_QUOTED] for text in cells if text]:
            labels[at] = f"{_column_letters(at)} · {', '.join(texts[:_CELLS_QUOTED])}…"
    return labels
