import streamlit as st

from preau.ui import heading, session, widgets
from preau.ui.workshop import finder, own_media, own_words

with st.container(horizontal=True, vertical_alignment="center", gap="large"):
    heading.show("words")
    tab = widgets.tabs(
        ["words.find", "words.pairs", "words.lists", "words.themes", "words.media", "words.learnt"], "words-tab"
    )

if tab == "words.find":
    finder.words()
elif tab == "words.pairs":
    finder.minimal_pairs()
elif tab == "words.lists":
    own_words.editor(session.store().word_lists, "list")
elif tab == "words.themes":
    own_words.editor(session.store().themes, "theme")
elif tab == "words.media":
    own_media.show()
else:
    own_words.learnt()
