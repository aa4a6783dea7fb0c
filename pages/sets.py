import streamlit as st

from preau.ui.language import t
from preau.ui.workshop import set_editor

st.title(t("nav.sets"))
set_editor.show()
