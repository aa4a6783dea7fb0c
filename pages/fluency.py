import streamlit as st

from preau.ui import empty_state, heading, sample, session
from preau.ui.language import t
from preau.ui.reading import fluency, progression, training, week_summary

store = session.store()
with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    heading.show("fluency")
    class_id = progression.pick_class()
    method = progression.current(class_id)
    children = store.classes.children(class_id)
    material = fluency.material(method, children)
    if material.words:
        fluency.download(material)

sample.mark(class_id)
if not class_id or not children:
    empty_state.needs_a_class(t("fluency.no_class"))
elif not material.words:
    empty_state.needs_the_week(t("fluency.nothing"))
else:
    fluency.timed(children, material, method)
    week_summary.taught(class_id, method)
    with st.expander(t("fluency.paper"), icon=":material/edit_note:"):
        fluency.from_paper(class_id, children, material)
    if material.kind == "text":
        training.gains(children)
    with st.expander(t("fluency.kept"), icon=":material/tune:"):
        fluency.goal_and_latest_scores(class_id, children, method)
