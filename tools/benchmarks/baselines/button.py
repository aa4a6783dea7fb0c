import streamlit as st

st.session_state["presses"] = st.session_state.get("presses", 0) + st.button("press")
st.title(str(st.session_state["presses"]))
