import streamlit as st

from engine.progress import charts, queries
from preau.ui import sample, session, widgets
from preau.ui.language import language, t
from preau.ui.progress import child_view, class_view, figures
from preau.ui.progress.scope import PERIODS, Scope, downloads

store = session.store()
classes = store.classes.all()

if not classes:
    st.title(t("nav.progress"))
    st.info(t("progress.no_class"))
    st.page_link("pages/classes.py", label=t("classes.new"), icon=":material/groups:")
    sample.offer()
    st.stop()

with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    st.title(t("nav.progress"), width="content")
    class_id = widgets.pick_class(label_visibility="collapsed", width=200)
    everyone = store.classes.children(class_id)
    if (clicked := class_view.clicked_child()) in everyone:
        st.session_state[f"progress-{class_id}"] = clicked
    labels = {0: t("progress.everyone")} | everyone
    child = widgets.pick(
        t("progress.child"),
        list(labels),
        0,
        labels.__getitem__,
        key=f"progress-{class_id}",
        label_visibility="collapsed",
        width=200,
    )
    period = widgets.one_of(
        t("progress.period"),
        list(PERIODS),
        "year",
        lambda p: t(f"progress.{p}"),
        key="progress-period",
        label_visibility="collapsed",
    )

sample.mark(class_id)
children = {child: everyone[child]} if child else everyone
scope = Scope(class_id, everyone.get(child, classes[class_id]), children, child or None, period)
skills = queries.skills(store.database, list(children), scope.since)
readings = queries.fluency(store.database, list(children), scope.since)
if not skills and not readings:
    st.info(t("progress.empty"))
    st.page_link("pages/week.py", label=t("progress.play"), icon=":material/bomb:")
    sample.offer()
    st.stop()

suggestion = child_view.suggested_step(scope, child) if child else ""
with st.container(horizontal=True, vertical_alignment="center"):
    skill = ""
    if skills:
        skill = widgets.one_of(
            t("progress.skill"),
            skills,
            "",
            lambda one: t(f"skill.{one}"),
            key=f"skill-{skills}",
            label_visibility="collapsed",
        )
    measured = queries.measure(store.database, list(children), scope.since, skill)
    st.space("stretch")
    downloads(scope, suggestion)
if skill:
    st.markdown(charts.summary(measured.overall, language()))

if child:
    child_view.notes(scope, child, suggestion)
if skill and not child:
    class_view.show(scope, skill)
elif skill and not (skill == "finding" and len(measured.by_place) > 1):
    child_view.by_sound(measured, skill)
figures.fluency(scope, readings)
if skill == "finding":
    class_view.next_sounds(measured)
figures.over_time(measured, skill)
st.caption(t("progress.method"))
