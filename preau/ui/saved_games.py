"""Saved games, as the user sees them listed."""

import streamlit as st

from engine.activity import PlayedInRooms
from engine.store import names
from engine.store.games import Saved
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, say, t, when

_LISTED = 6


def label(saved: Saved, classes: dict[int, str] | None = None) -> str:
    classes = classes or (session.store().classes.all() if saved.class_id else {})
    by_turns = saved.kind == "not-my-turn"
    standing = saved.outcome if by_turns or saved.outcome != "playing" else "round"
    parts = (
        saved.title,
        classes.get(saved.class_id or 0),
        say(saved.about),
        t("saved.damaged") if saved.damaged else t(f"saved.{standing}", n=saved.step, of=saved.steps),
        when(saved.saved_at),
    )
    return " · ".join(filter(None, parts))


def row(saved: Saved, nameable: bool = False) -> None:
    store = session.store()
    playing = saved.outcome == "playing"
    with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"card-{saved.id}"):
        st.markdown(f"**{t(f'saved.{saved.kind}')}** · {markdown_safe(label(saved))}", width="stretch")
        opening = t("saved.resume" if playing else "saved.reopen")
        buttons = st.container(horizontal=True, gap="xsmall", width="content")
        if buttons.button(opening, key=f"resume-{saved.id}", icon=":material/play_arrow:", disabled=saved.damaged):
            activity = store.games.activity(saved.kind)
            if not playing and isinstance(activity, PlayedInRooms) and activity.replayed:
                st.switch_page("pages/replay.py", query_params={"game": saved.id})
            session.go_to_game(saved.kind, saved.id)
        if nameable:
            with buttons.popover(t("saved.name"), icon=":material/edit:", key=f"naming-{saved.id}-{saved.title}"):
                with st.form(f"name-{saved.id}", border=False):
                    title = st.text_input(t("saved.title"), saved.title, names.MAX_LENGTH)
                    naming = st.form_submit_button(t("common.save"), type="primary")
                if naming:
                    store.games.rename(saved.id, title)
                    notices.done(t("common.saved"))
        with buttons:
            deleting = widgets.confirmed_delete(t("saved.delete_warning"), saved.id)
        if deleting:
            with notices.refusals():
                store.delete_game(saved.id)
                notices.done(t("common.deleted"))


def unfinished(kind: str | None = None) -> None:
    store = session.store()
    games = [
        saved for saved in store.games.unfinished() if kind in (None, saved.kind) and not store.rooms.has_game(saved.id)
    ]
    if games:
        st.subheader(t("saved.unfinished"))
    for saved in games[:_LISTED]:
        row(saved)
    if games and session.role() != "student":
        more = len(games) - _LISTED
        st.page_link(
            "pages/games.py", label=t("saved.more" if more > 0 else "saved.all", n=more), icon=":material/list:"
        )
