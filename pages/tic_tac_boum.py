import streamlit as st

from engine.tictacboum.results import sounds_chart
from engine.tictacboum.saves import KIND
from preau.ui import components, heading, saved_games, session, widgets
from preau.ui.language import language, t
from preau.ui.tictacboum import setup

if live := session.current_game(KIND):
    game, key = live.now(), f"board-{live.id}"
    if any(event["do"] == "quit" for event in components.events(key)):
        session.leave_game(KIND)
        st.rerun()
    components.live(key, {"game": live.id}, {"outcome": game.outcome})
    if game.outcome == "finished":
        left, right = st.columns([5, 2], vertical_alignment="center")
        with left:
            widgets.chart(sounds_chart(game, language()), t("round.chart"), height=210)
        if live.class_id and right.button(
            t("round.play_again"), type="primary", icon=":material/replay:", width="stretch"
        ):
            session.go_to_game(KIND, session.store().tic_tac_boum.play_again(live.id))
        right.button(t("common.new_game"), on_click=session.leave_game, args=[KIND], width="stretch")
else:
    setup.form()
    heading.further(KIND, "rooms", "sets", "words", "printing")
    saved_games.unfinished(KIND)
