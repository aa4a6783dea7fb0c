import streamlit as st

from engine.files.tables import folded
from preau.ui import saved_games, session, widgets
from preau.ui.language import t

GAMES_PER_PAGE = 15
store = session.store()

if not (all_games := store.games.of_classes()):
    st.title(t("nav.games"))
    widgets.nothing_yet(t("nothing_yet.games"), "home", t("nothing_yet.play"), "play_arrow")
    st.stop()

with st.container(horizontal=True, vertical_alignment="center"):
    st.title(t("nav.games"), width="content")
    typed = widgets.text(
        t("saved.search"),
        "",
        "games-search",
        placeholder=t("saved.search_hint"),
        icon=":material/search:",
        label_visibility="collapsed",
        width=300,
    )
    wanted = folded(typed).split()
    kind = widgets.one_of(
        t("rooms.game"),
        ["", *store.games.public],
        "",
        lambda name: t(f"saved.{name or 'any'}"),
        key="games-kind",
        label_visibility="collapsed",
    )
    only_unfinished = widgets.toggle(t("saved.unfinished"), False, "games-unfinished")

classes = store.classes.all()
games = [
    saved for saved in all_games if kind in ("", saved.kind) and (saved.outcome == "playing" or not only_unfinished)
]
if wanted:
    texts = (folded(f"{t(f'saved.{saved.kind}')} {saved_games.label(saved, classes)}") for saved in games)
    games = [saved for saved, text in zip(games, texts, strict=True) if all(word in text for word in wanted)]

st.caption(t("saved.count", n=len(games)))
key = f"games-shown-{wanted}-{kind}-{only_unfinished}"
shown = st.session_state.get(key, GAMES_PER_PAGE)
for saved in games[:shown]:
    saved_games.row(saved, nameable=True)
if shown < len(games):
    st.button(t("words.more"), on_click=st.session_state.update, args=[{key: shown + GAMES_PER_PAGE}])
