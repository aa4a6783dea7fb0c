import streamlit as st

from engine.notmyturn import Game, energy_chart
from engine.notmyturn.play import story
from engine.notmyturn.review import many_games
from engine.store import names
from preau.ui import session, widgets
from preau.ui.language import language, plain, say, t
from preau.ui.notmyturn import game_choice, readings

linked = [game_id for game_id in st.query_params.get("games", "").split(",") if game_id]
remembered = st.session_state.get("compared")
labels = game_choice.labels([*linked, *(remembered or ())])
default = linked or (game_choice.finished()[:2] if remembered is None else remembered)
key = f"compared-{linked}"


def follow() -> None:
    st.session_state["compared"] = st.session_state[key]
    st.query_params["games"] = ",".join(st.session_state[key])


st.title(t("nav.groups"))
if gone := set(linked) - set(labels):
    st.warning(t("groups.gone", n=len(gone)), icon=":material/warning:")
chosen = widgets.several(
    t("groups.games"),
    list(labels),
    default[:8],
    labels.__getitem__,
    max_selections=8,
    key=key,
    persist_state=None,
    on_change=follow,
    wrap=True,
)
if linked:
    st.session_state["compared"] = chosen
if len(chosen) < 2:
    st.info(t("groups.empty"))
    if not chosen:
        st.stop()

games: dict[str, Game] = {}
for number, game_id in enumerate(chosen, 1):
    saved = session.store().games.find(game_id)
    games[names.unused((saved and saved.title) or t("groups.numbered", n=number), games)] = game_choice.table(
        game_id
    ).game

readings.side_by_side(
    "groups", many_games.group_energy(games, language()), many_games.group_spending(games, language())
)
with st.container(horizontal=True, gap="medium"):
    for game_id, (name, game) in zip(chosen, games.items(), strict=True):
        with st.container(border=True, width=420, key=f"card-{game_id}"):
            st.page_link(
                "pages/replay.py",
                label=f"**{plain(name)}**",
                icon=":material/monitoring:",
                query_params={"game": game_id},
            )
            widgets.chart(energy_chart(game, language=language()), t("family.chart"), 270, key=f"energy-{game_id}")
            st.caption(plain(f"{labels[game_id]}. {say(story.ending(game))}"))
