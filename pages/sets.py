import streamlit as st

from preau.ui.language import t
from preau.ui.workshop import progression, set_editor

st.title(t("nav.sets"))
set_editor.show()
with st.expander(t("sets.progression"), icon=":material/calendar_month:"):
    progression.show()
