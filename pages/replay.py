import streamlit as st

from engine.notmyturn import story
from preau.ui.language import plain, say, t
from preau.ui.notmyturn import game_choice, player

with st.container(horizontal=True, vertical_alignment="center"):
    st.title(t("replay.title"), width="content")
    game_id = game_choice.pick()
game = game_choice.game(game_id)
st.markdown(f"**{plain(say(story.ending(game)))}**")
player.show(game, game_id)
