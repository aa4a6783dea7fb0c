import streamlit as st

from engine.store import attempts
from preau.ui import session, widgets
from preau.ui.language import t
from preau.ui.workshop import progress_view

store = session.store()
classes = store.classes.all()

st.title(t("nav.progress"))
if not classes:
    st.info(t("progress.no_class"))
    st.page_link("pages/classes.py", label=t("classes.new"), icon=":material/groups:")
    st.stop()

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    class_id = widgets.pick_class()
    everyone = store.classes.children(class_id)
    child = widgets.pick(
        t("progress.child"),
        [0, *everyone],
        0,
        lambda c: everyone.get(c) or t("progress.everyone"),
        key=f"progress-{class_id}",
    )
    period = widgets.one_of(
        t("progress.period"), list(progress_view.PERIODS), "year", lambda p: t(f"progress.{p}"), key="progress-period"
    )

children = {child: everyone[child]} if child else everyone
measured = attempts.measure(store.database, list(children), progress_view.since(period))
overall = measured.overall
if not overall.attempts:
    st.info(t("progress.empty"))
    st.page_link("pages/tic_tac_boum.py", label=t("progress.play"), icon=":material/bomb:")
    st.stop()

with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown(t("progress.summary", n=overall.attempts, **overall._asdict()), width="stretch")
    progress_view.downloads(measured, children, everyone.get(child, classes[class_id]), period)
progress_view.next_sounds(measured)
progress_view.charts(measured)
if not child:
    progress_view.class_table(children, period)
st.caption(t("progress.method"))
