"""A page's title, among its tabs, and the links to the pages one level down."""

from typing import Literal

import streamlit as st

from preau import menus
from preau.ui import session
from preau.ui.language import t

_ICONS = {
    "rooms": "tablet",
    "sets": "graphic_eq",
    "words": "search",
    "printing": "print",
    "scenarios": "edit_note",
    "lab": "science",
    "paper": "content_cut",
}


def show(page: str, width: Literal["content", "stretch"] = "content") -> None:
    tabs = menus.tabs_beside(page, session.role(), session.door())
    if len(tabs) == 1:
        st.title(t(f"nav.{page}"), width=width)
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width=width, key=f"tabs-{tabs[0]}"):
        for tab in tabs:
            if tab == page:
                st.title(t(f"tab.{tab}"), width="content")
            else:
                st.page_link(f"pages/{tab}.py", label=t(f"tab.{tab}"))


def further(kind: str, *pages: str) -> None:
    """Those of these pages that this role may open, for an adult. A room opens on that `kind` of game."""
    allowed = [page for page in pages if page in menus.pages(session.role())]
    if not allowed or session.door() == "student":
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="further"):
        st.caption(t("nav.further"), width="content")
        for page in allowed:
            address = {"kind": kind} if page == "rooms" else None
            st.page_link(
                f"pages/{page}.py", label=t(f"nav.{page}"), icon=f":material/{_ICONS[page]}:", query_params=address
            )
