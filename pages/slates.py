import streamlit as st

from engine.practice.slates.activity import KIND
from preau.ui import components, session, slates

if live := session.current_game(KIND):
    key = f"slates-{live.id}"
    for event in components.events(key):
        if event["do"] == "marks":
            st.switch_page("pages/slates_marks.py", query_params={"game": live.id})
        if event["do"] in ("week", "progress", "replay"):
            slates.go_to_the_class(event["do"], live.class_id)
    components.live(key, {"game": live.id})
else:
    slates.none_yet()
