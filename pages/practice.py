import streamlit as st

from preau.ui.language import t

st.title(t("nav.practice"))
