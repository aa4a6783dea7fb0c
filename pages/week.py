import streamlit as st

from preau.ui import pack, sample, session
from preau.ui.language import markdown_safe, t
from preau.ui.practice import settings, starting
from preau.ui.reading import progression, week

with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    st.title(t("nav.week"), width="content")
    class_id = progression.pick_class()
    if class_id:
        st.page_link("pages/fluency.py", label=t("nav.fluency"), icon=":material/timer:")
        st.page_link("pages/progress.py", label=t("needs.title"), icon=":material/trending_up:")
sample.mark(class_id)
method = progression.current(class_id)

with st.container(key="wide-week"):
    left, right = st.columns(2)
with left.container(border=True, key="card-method"):
    progression.spellings(class_id, method)
    progression.options(class_id, method)
with right.container(border=True, key="card-play"):
    if class_id:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(markdown_safe(t("practising.title", label=method.week)))
            week.present(class_id)
        starting.ways(class_id)
        week.play(class_id, method)
    else:
        st.write(t("week.no_class"))
        st.page_link("pages/classes.py", label=t("classes.new"), icon=":material/groups:")
with right.container(border=True, key="card-print"):
    pack.card(class_id, method, session.store().classes.children(class_id))

if class_id:
    private = st.expander(t("week.steps"), icon=":material/visibility_off:", key="week-steps", on_change="rerun")
    if private.open:
        with private:
            settings.show(class_id)
