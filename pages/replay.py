from functools import partial

import streamlit as st

from engine.errors import RefusalError
from engine.files import exports
from engine.notmyturn.formats import saves
from engine.notmyturn.play import story
from engine.notmyturn.rules.state import PLAYERS, colour_name
from preau.ui import heading, notices, session, widgets
from preau.ui.language import language, markdown_safe, say, t
from preau.ui.notmyturn import chart_lesson, game_choice, player, quiz, review

bar = st.container(horizontal=True, vertical_alignment="center")
with bar:
    heading.show("replay")
    game_id = game_choice.pick()
if game_id is None:
    raise RefusalError("no_such_game")

table = game_choice.table(game_id)
game = table.game
with bar:
    with st.popover(t("common.export"), icon=":material/download:"):
        header = [t("chart.turn"), *(say(colour_name(seat)).capitalize() for seat in PLAYERS)]
        rows: exports.Rows = [header, *([turn, *cells] for turn, cells in enumerate(game.cells(language()), 1))]
        sheet = partial(exports.csv_bytes, rows) if language() == "fr" else game.sheet_bytes
        widgets.download(t("replay.sheet"), sheet, "not-my-turn.csv")
        widgets.download(t("replay.save"), partial(saves.dump, table), "not-my-turn.json")
    if session.store().games.find(game_id) and widgets.confirmed_delete(t("saved.delete_warning"), "game"):
        session.store().delete_game(game_id)
        st.query_params.pop("game", None)
        notices.done(t("common.deleted"))

if not game.turn:
    st.info(t("replay.no_turns"))
    st.page_link("pages/not_my_turn.py", label=t("saved.resume"), query_params={"game": game_id})
    st.stop()

with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    tabs = ["turns", "charts", "questions"]
    if game.outcome == "lost":
        tabs.append("hindsight")
    tab = widgets.one_of(
        t("common.section"),
        tabs,
        st.query_params.get("tab", tabs[0]),
        lambda name: t(f"replay.{name}"),
        label_visibility="collapsed",
        persist_state=None,
        **widgets.to_the_address("tab", f"replay-tab-{game_id}"),
    )
    sets_a_lesson = False
    if tab == "questions" and session.role() == "teacher" and session.door() != "student":
        sets_a_lesson = chart_lesson.is_wanted()
    else:
        st.markdown(f"**{markdown_safe(say(story.ending(game)))}**")

if tab == "turns":
    player.show(game, game_id, game_choice.origin(table))
elif tab == "charts":
    review.charts(game)
elif sets_a_lesson:
    chart_lesson.show(game_id)
elif tab == "questions":
    quiz.show(game, game_id)
else:
    review.hindsight(game, game_id)
