"""What the printing page and a patient's page both show of a print."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.printing.orders import LOTTO_CARDS, MAX_CARDS, Order
from preau.ui import widgets
from preau.ui.language import language, markdown_safe, say, t
from preau.ui.workshop import tiles

# What fills one page. The other prints have a fixed size.
_COUNTS = {"cards": 12, "pairs": 10, "where": 12}


def count(document: str) -> int:
    if document not in _COUNTS:
        return LOTTO_CARDS
    return widgets.number(t("print.count"), 1, MAX_CARDS, _COUNTS[document], f"count-{document}", width=150)


def show(order: Order, place_of_the_button: DeltaGenerator) -> None:
    """What it leaves out, its download and its preview. Refuses an order with too few words."""
    preview = order.tiles()
    for note in order.left_out():
        st.warning(markdown_safe(say(note)))
    name = f"{t(f'print.{order.document}')} {order.title}.pdf"
    with place_of_the_button:
        widgets.download(t("print.download"), partial(order.pdf, language()), name, type="primary")
    tiles.show(preview, "print-preview")
