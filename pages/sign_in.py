import streamlit as st

from preau.ui import components
from preau.ui.language import t

st.title(t("home.title"))
components.show("classroom/sign-in", {}, "sign-in", "sign_in")
