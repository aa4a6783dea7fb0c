from dataclasses import replace

import streamlit as st

from engine.notmyturn import new_game
from engine.notmyturn.formats.saves import KIND
from engine.notmyturn.play import story
from engine.notmyturn.play.table import Table
from engine.notmyturn.review.charts import page_energy_chart
from engine.notmyturn.rules.scenario import built_in
from engine.notmyturn.thinking import bots
from preau.ui import components, heading, saved_games, session, widgets
from preau.ui.language import language, markdown_safe, say, t
from preau.ui.notmyturn import game_choice, setup

if live := session.current_game(KIND):
    table = live.now()
    game = table.game
    origin = game_choice.origin(table)
    with st.container(key="wide-table"):
        left, right = st.columns([9, 4])
    with left:
        components.live(f"board-{live.id}", {"game": live.id}, {"outcome": game.outcome, "step": game.turn})
    with right:
        widgets.chart(page_energy_chart(game, language(), compare=origin), t("family.chart"), height=330, key="energy")
        if origin:
            st.caption(t("family.what_if"))
        if events := story.turn_events(game, game.turn):
            lines = (
                markdown_safe(say(story.event_sentence(game.board, event)))
                for event in sorted(events, key=lambda event: event.player)
            )
            st.caption("  \n".join([f"**{t('family.last_turn', n=game.turn)}**", *lines]))
        with st.container(horizontal=True):
            if game.outcome != "playing" and st.button(
                t("family.review"),
                type="secondary" if table.options.guided else "primary",
                icon=":material/monitoring:",
            ):
                st.switch_page("pages/replay.py", query_params={"game": live.id})
            if game.outcome != "playing" and st.button(t("family.exercises"), icon=":material/edit_square:"):
                st.switch_page("pages/replay.py", query_params={"game": live.id, "tab": "questions"})
            if (
                game.outcome != "playing"
                and table.options.guided
                and st.button(t("family.with_partners"), type="primary")
            ):
                options = replace(table.options, guided=False)
                session.start_game(bots.follow(Table.seat(new_game(scenario=built_in("short")), options)))
            st.button(t("common.new_game"), on_click=session.leave_game, args=[KIND])
else:
    setup.form()
    heading.further(KIND, "rooms", "scenarios", "lab", "paper")
    saved_games.unfinished(KIND)
