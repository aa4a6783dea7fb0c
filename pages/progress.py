import streamlit as st

from engine.progress import charts, queries
from preau.ui import sample, session, widgets
from preau.ui.language import language, t
from preau.ui.progress import child_view, class_view, figures
from preau.ui.progress.scope import PERIODS, Scope, downloads

# No child has this id.
_WHOLE_CLASS = 0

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
    clicked = class_view.clicked_child()
    if clicked in everyone:
        st.session_state[f"progress-{class_id}"] = clicked
    labels = {_WHOLE_CLASS: t("progress.everyone")} | everyone
    child = widgets.pick(
        t("progress.child"),
        list(labels),
        _WHOLE_CLASS,
        labels.__getitem__,
        key=f"progress-{class_id}",
        label_visibility="collapsed",
        width=200,
    )
    period = widgets.one_of(
        t("progress.period"),
        list(PERIODS),
        "year",
        lambda period: t(f"progress.{period}"),
        key="progress-period",
        label_visibility="collapsed",
    )

sample.mark(class_id)
if child == _WHOLE_CLASS:
    scope = Scope(class_id, classes[class_id], everyone, None, period)
else:
    scope = Scope(class_id, everyone[child], {child: everyone[child]}, child, period)
measured = queries.figures(store.database, scope.children, scope.since)
if not measured.skills and not measured.readings:
    st.info(t("progress.empty"))
    st.page_link("pages/week.py", label=t("progress.play"), icon=":material/bomb:")
    sample.offer()
    st.stop()

suggestion = child_view.suggested_step(scope, scope.child) if scope.child else ""
progress = None
with st.container(horizontal=True, vertical_alignment="center"):
    if skills := list(measured.skills):
        skill = widgets.one_of(
            t("progress.skill"),
            skills,
            skills[0],
            lambda skill: t(f"skill.{skill}"),
            key=f"skill-{skills}",
            label_visibility="collapsed",
        )
        progress = measured.skills[skill]
    st.space("stretch")
    downloads(scope, suggestion)
if progress:
    st.markdown(charts.summary(progress.overall, language()))

if scope.child:
    child_view.notes(scope, scope.child, suggestion)
    if progress and not figures.has_a_heat_map(progress):
        child_view.by_sound(progress, progress.skill)
elif progress:
    class_view.show(scope, progress)
figures.fluency(scope, measured.readings)
if progress:
    if progress.skill == "finding":
        class_view.next_sounds(progress)
    figures.over_time(progress)
st.caption(t("progress.method"))
