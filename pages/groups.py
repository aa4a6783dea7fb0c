import streamlit as st

from engine.notmyturn import Game, energy_chart
from engine.notmyturn.play import story
from engine.notmyturn.review import many_games
from engine.notmyturn.review.charts import narrow
from engine.store import names
from preau.ui import session, widgets
from preau.ui.language import language, markdown_safe, say, t
from preau.ui.notmyturn import analysis_charts, game_choice

FEWEST_COMPARED = 2
MOST_COMPARED = 8
linked = [game_id for game_id in st.query_params.get("games", "").split(",") if game_id]
remembered = st.session_state.get("compared")
labels = game_choice.labels([*linked, *(remembered or ())])
default = linked or (game_choice.finished()[:FEWEST_COMPARED] if remembered is None else remembered)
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
    default[:MOST_COMPARED],
    labels.__getitem__,
    max_selections=MOST_COMPARED,
    key=key,
    persist_state=None,
    on_change=follow,
    wrap=True,
)
if linked:
    st.session_state["compared"] = chosen
if len(chosen) < FEWEST_COMPARED:
    st.info(t("groups.empty"))
    if not chosen:
        st.stop()


def rename(game_id: str, key: str) -> None:
    session.store().games.rename(game_id, st.session_state[key])


def card(game_id: str, name: str, game: Game) -> None:
    with st.container(border=True, width=420, key=f"card-{game_id}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            link = f"**{markdown_safe(name)}**"
            st.page_link("pages/replay.py", label=link, icon=":material/monitoring:", query_params={"game": game_id})
            if saved := session.store().games.find(game_id):
                key = f"title-{game_id}-{saved.title}"
                with (
                    st.popover(t("saved.name"), icon=":material/edit:", key=f"naming-{game_id}"),
                    st.form(key, border=False),
                ):
                    st.text_input(t("saved.title"), saved.title, names.MAX_LENGTH, f"{key}-typed")
                    st.form_submit_button(t("common.save"), on_click=rename, args=[game_id, f"{key}-typed"])
        widgets.chart(narrow(energy_chart(game, language=language())), t("family.chart"), 270, key=f"energy-{game_id}")
        st.caption(markdown_safe(f"{labels[game_id]}. {say(story.ending(game))}"))


games = {game_id: game_choice.table(game_id).game for game_id in chosen}
titles: dict[str, str] = {}
for number, game_id in enumerate(chosen, 1):
    saved = session.store().games.find(game_id)
    title = saved.title if saved and saved.title else t("groups.numbered", n=number)
    titles[game_id] = names.unused(title, titles.values())

batches = many_games.comparable(games)
if len(batches) > 1:
    st.info(t("groups.apart"))
for index, batch in enumerate(batches):
    named = {titles[game_id]: games[game_id] for game_id in batch}
    if len(batches) > 1:
        first = games[batch[0]]
        heading = say(first.scenario.name)
        if first.move_and_work:
            heading += f" · {t('family.move_and_work')}"
        st.header(markdown_safe(heading))
    if len(batch) > 1:
        pair = many_games.group_energy(named, language()), many_games.group_spending(named, language())
        analysis_charts.side_by_side(f"groups-{index}" if index else "groups", *pair)
    with st.container(horizontal=True, gap="medium"):
        for game_id in batch:
            card(game_id, titles[game_id], games[game_id])
