"""Starting a series on slates, and what its two pages share."""

from collections.abc import Sequence
from html import escape
from urllib.parse import urlsplit

import segno
import streamlit as st

from engine.practice.slates import starting
from engine.practice.slates.activity import KIND
from engine.store.games import Saved
from preau import access
from preau.ui import notices, session, widgets
from preau.ui.classroom import switch
from preau.ui.language import t


def present(class_id: int, group: Sequence[int] | None = None) -> Sequence[int]:
    store = session.store()
    return store.tic_tac_boum.plan_of(class_id).present(store.classes.children(class_id) if group is None else group)


def start(class_id: int, group: Sequence[int] | None = None) -> None:
    """Deals a series for the children present, of that group if there is one, and goes to its page."""
    store = session.store()
    with notices.refusals():
        session.go_to_game(KIND, starting.launch(store, class_id, present(class_id, group), store.live.rng))


def go_to_the_class(page: str, class_id: int | None) -> None:
    """A series may be of another class than the one last looked at."""
    if class_id:
        session.choose_class(class_id)
    st.switch_page(f"pages/{page}.py")


def none_yet() -> None:
    st.title(t("nav.slates"))
    widgets.nothing_yet(t("slates.none"), "week", t("nav.week"), "flag")


def to_mark() -> Saved | None:
    """With no series in the address it is the latest, so that a phone's bookmark serves every day."""
    store = session.store()
    if "game" not in st.query_params:
        return starting.latest(store)
    live = session.current_game(KIND)
    return store.games.find(live.id) if live else None


def offer_a_phone(saved: Saved) -> None:
    """Only on the computer that runs Préau: any other device has found its way already."""
    if not access.is_loopback(urlsplit(st.context.url or "").hostname):
        return
    address = f"{switch.join_address().removesuffix('join')}slates_marks"
    if saved != starting.latest(session.store()):
        address += f"?game={saved.id}"
    with st.container(border=True, key="card-phone"):
        st.subheader(t("slates.on_a_phone"))
        if access.is_loopback(urlsplit(address).hostname):
            st.write(t("slates.open_first"))
            st.page_link("pages/rooms.py", label=t("nav.rooms"), icon=":material/tablet:")
            return
        st.write(t("slates.scan"))
        code = segno.make(address, error="m").png_data_uri(scale=6, border=2)
        st.html(f'<img src="{code}" alt="{escape(t("slates.qr_code"))}">')
        st.text(address)
