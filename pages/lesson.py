import streamlit as st

from engine.errors import RefusalError
from engine.lesson import projected
from preau.assets import picture_url
from preau.ui import components, lesson, notices, session, slates
from preau.ui.language import t

try:
    place = lesson.place()
except RefusalError as refusal:
    st.title(t("nav.lesson"))
    notices.show(refusal)
    st.page_link("pages/week.py", label=t("nav.week"), icon=":material/flag:")
    st.stop()

for event in components.events("lesson"):
    if event["do"] == "week":
        slates.go_to_the_class("week", place.class_id)
    st.query_params["spelling"] = event["label"]
    st.rerun()

own = session.store().own_words(place.class_id)
view = projected.view(place.method, place.spelling, place.week, own, picture_url)
components.interactive("lesson/board", view, "lesson", "lesson_board")
