"""The buttons that print a sheet on one game's charts, and its key."""

import re
from collections.abc import Sequence

import streamlit as st

from engine.notmyturn import Game
from engine.notmyturn.review import gauges
from engine.printing import chart_sheet
from preau.ui import widgets
from preau.ui.language import language, t

# The sheet's number is in the address, so that a reload keeps it.
_IN_THE_ADDRESS = "sheet"


def _number() -> int:
    written = st.query_params.get(_IN_THE_ADDRESS, "")
    return int(written) if re.fullmatch("[1-9][0-9]{0,3}", written) else 1


def _go_to_the_next() -> None:
    st.query_params[_IN_THE_ADDRESS] = str(_number() + 1)


def buttons(game: Game, kinds: Sequence[str]) -> None:
    sheet = chart_sheet.draw(gauges.of(game), tuple(kinds), _number())
    if not sheet.prompts:
        st.info(t("refusal.no_chart_to_ask"))
        return
    page_language = language()
    with st.popover(t("folded.sheet"), icon=":material/print:", key="chart-printing"):
        widgets.download(
            t("exercises.print", n=sheet.number),
            lambda: chart_sheet.for_a_child(sheet, page_language),
            f"{t('exercises.file', n=sheet.number)}.pdf",
            key="chart-sheet",
        )
        widgets.download(
            t("exercises.print_key", n=sheet.number),
            lambda: chart_sheet.key(sheet, page_language),
            f"{t('exercises.key_file', n=sheet.number)}.pdf",
            key="chart-key",
        )
        st.button(t("exercises.redraw"), icon=":material/casino:", key="chart-redraw", on_click=_go_to_the_next)
    if sheet.left_out:
        st.caption(t("exercises.fewer", n=len(sheet.prompts), of=len(kinds), kinds=list(sheet.left_out)))
