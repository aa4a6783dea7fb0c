import plotly.graph_objects as go
import streamlit as st

st.session_state["presses"] = presses = st.session_state.get("presses", 0) + st.button("press")
figure = go.Figure([go.Scatter(y=[(turn * line + presses) % 11 for turn in range(17)]) for line in range(1, 5)])
st.plotly_chart(figure.add_vrect(presses % 16, presses % 16 + 1), key="chart")
