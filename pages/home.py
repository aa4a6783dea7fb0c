from html import escape

import streamlit as st

from engine.tictacboum.saves import KIND
from preau.ui import notices, recovery, saved_games, session
from preau.ui.language import t

st.title(t("home.title"))
st.write(t("home.tagline"))
recovery.lost_data()
recovery.damaged_records()

for column, name in zip(st.columns(2), ("tic_tac_boum", "not_my_turn"), strict=True):
    with column.container(border=True, key=f"card-{name}", height="stretch"):
        description = escape(t(f"home.{name}_picture"))
        st.html(f'<img class="game-picture" src="preau/pictures/scenes/{name}.svg" alt="{description}">')
        st.subheader(t(f"nav.{name}"))
        st.write(t(f"home.{name}"))
        with st.container(horizontal=True):
            if st.button(t("home.play"), type="primary", icon=":material/play_arrow:", key=f"play-{name}"):
                session.leave_game(name.replace("_", "-"))
                st.switch_page(f"pages/{name}.py")
            if name == "not_my_turn":
                if st.button(t("home.replay"), icon=":material/monitoring:"):
                    st.switch_page("pages/replay.py")
            elif (plan := session.store().last_plan()) and st.button(t("home.again"), icon=":material/replay:"):
                with notices.refusals():
                    session.go_to_game(KIND, session.store().launch(plan))

saved_games.unfinished()
st.caption(t("home.unofficial"))
