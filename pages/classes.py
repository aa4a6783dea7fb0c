import streamlit as st

from preau.ui import decisions, heading, notices, recovery, sample, session, widgets
from preau.ui.home import teacher
from preau.ui.language import t
from preau.ui.workshop import class_import, records

classes = session.store().classes

with st.container(horizontal=True, vertical_alignment="center", gap="large"):
    heading.show("classes")
    class_id = widgets.pick_class({0: t("classes.new")}, label_visibility="collapsed", width=420)

sample.mark(class_id)
recovery.uncleanable_files()
records.named_after_the_erased()
decisions.show(of_patients=False)
if not class_id:
    st.write(t("classes.start"))
    with notices.refusals():
        class_import.show(None)
    st.stop()

if classes.children(class_id) and not teacher.has_chosen_a_week(class_id):
    teacher.lead_to_the_week(class_id)
with st.container(border=True, key="card-children"):
    records.edit(class_id, classes.all()[class_id])

form = f"import-{class_id}"
key = f"{form}-{widgets.edition(form)}"
started = bool(st.session_state.get(f"{key}-text")) or f"{key}-file" in st.session_state.get("uploads", {})
opened = st.session_state.setdefault(f"{key}-open", False) or started or not classes.children(class_id)
st.session_state[f"{key}-open"] = opened
with st.expander(t("classes.update"), icon=":material/group_add:", expanded=opened), notices.refusals():
    class_import.show(class_id)
