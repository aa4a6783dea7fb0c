import streamlit as st

from engine.store import plans
from engine.tictacboum.game import KIND
from engine.tictacboum.results import sounds_chart
from preau.ui import playing, saved_games, session, widgets
from preau.ui.language import language, t
from preau.ui.tictacboum import board, setup

if live := session.current_game(KIND):
    game = playing.look(live)
    board.projector(live.id, game.outcome)
    if game.outcome == "finished":
        left, right = st.columns([4, 1], vertical_alignment="center")
        with left:
            widgets.chart(sounds_chart(game, language()), t("round.chart"), height=210)
        plan = plans.last_plan(session.store())
        if plan and right.button(t("round.play_again"), type="primary", icon=":material/replay:", width="stretch"):
            session.go_to_game(KIND, plans.launch(session.store(), plan))
        right.button(t("common.new_game"), on_click=session.leave_game, args=[KIND], width="stretch")
else:
    setup.form()
    saved_games.unfinished(KIND)
