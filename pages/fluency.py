import streamlit as st

from preau.ui import heading, sample, session
from preau.ui.language import t
from preau.ui.reading import fluency, progression, training

store = session.store()
with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    heading.show("fluency")
    class_id = progression.pick_class()
    method = store.progression(class_id)
    children = store.classes.children(class_id)
    material = fluency.material(method, children)
    if material.words:
        fluency.download(material)

sample.mark(class_id)
if not class_id or not children:
    st.info(t("fluency.no_class"))
    st.page_link("pages/classes.py", label=t("classes.new"), icon=":material/groups:")
elif not material.words:
    st.info(t("fluency.nothing"))
    st.page_link("pages/week.py", label=t("nav.week"), icon=":material/flag:")
else:
    fluency.timed(children, material, method)
    with st.expander(t("fluency.paper"), icon=":material/edit_note:"):
        fluency.from_paper(class_id, children, material)
    if material.kind == "text":
        training.gains(children)
    with st.expander(t("fluency.kept"), icon=":material/tune:"):
        fluency.goal_and_latest_scores(class_id, children, method)
