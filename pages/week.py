import streamlit as st

from preau.ui import empty_state, lesson, notices, pack, sample, session
from preau.ui.language import markdown_safe, t
from preau.ui.practice import settings, starting
from preau.ui.reading import groups, order, progression, week

with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    st.title(t("nav.week"), width="content")
    class_id = progression.pick_class()
    group = groups.switch(class_id)
    if class_id:
        st.page_link("pages/progress.py", label=t("needs.title"), icon=":material/trending_up:")
        settings.folded(class_id)
sample.mark(class_id)
notices.show_done()
method = progression.current(class_id, group.is_second)

with st.container(key="wide-week"):
    left, right = st.columns(2)
with left.container(border=True, key="card-method"):
    progression.spellings(class_id, method, has_a_heading=True)
    thin_week = st.container()
    with st.container(horizontal=True, gap="xsmall"):
        order.button(class_id)
        with st.popover(t("order.options"), key="week-options"):
            progression.options(class_id, method)
        if class_id:
            groups.members(class_id)

with right.container(border=True, key="card-lesson", horizontal=True, vertical_alignment="center"):
    st.subheader(markdown_safe(t("week.lesson", label=method.of_the_week)))
    if st.button(t("nav.lesson"), type="primary", icon=":material/co_present:"):
        lesson.start(class_id, method)

if class_id:
    with right.container(border=True, key="card-play", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            title = "practising.title" if group.children is None else "order.group_reads"
            st.subheader(markdown_safe(t(title, label=method.of_the_week, n=group.number)))
            week.present(class_id, group.children)
        starting.ways(class_id, group.children)
        week.play(class_id, method, group.children)
else:
    with right:
        empty_state.needs_a_class(t("week.no_class"))

with right.container(border=True, key="card-print", gap="xsmall"):
    pupils = session.store().classes.children(class_id)
    pack.card(
        class_id, method, pupils if group.children is None else {child: pupils[child] for child in group.children}
    )
with thin_week:
    progression.warn_if_thin(class_id, method)
