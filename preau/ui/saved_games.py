"""Saved games, as the user sees them listed."""

import streamlit as st

from engine.store.games import Saved
from preau.ui import session, widgets
from preau.ui.language import plain, t, when

_LISTED = 6


def label(saved: Saved) -> str:
    standing = t(
        f"saved.{saved.outcome}" if saved.kind == "not-my-turn" else "saved.round", n=saved.step, of=saved.steps
    )
    return " · ".join(filter(None, (saved.title, standing, when(saved.saved_at))))


def unfinished(kind: str | None = None) -> None:
    store = session.store()
    games = [
        saved
        for saved in store.games.unfinished(50)
        if kind in (None, saved.kind) and not store.rooms.has_game(saved.id)
    ]
    if games:
        st.subheader(t("saved.unfinished"))
    for saved in games[:_LISTED]:
        with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"card-{saved.id}"):
            st.markdown(f"**{t(f'saved.{saved.kind}')}** · {plain(label(saved))}", width="stretch")
            if st.button(t("saved.resume"), key=f"resume-{saved.id}", icon=":material/play_arrow:"):
                session.go_to_game(saved.kind, saved.id)
            if widgets.confirmed_delete(t("saved.delete_warning"), saved.id):
                session.store().delete_game(saved.id)
                st.rerun()
