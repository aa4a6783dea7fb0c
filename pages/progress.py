import streamlit as st

from engine.exercises.exercise import SPELLING_SKILLS
from engine.progress import chart_kinds, charts, queries
from engine.progress.measures import Overview, Progress
from preau.ui import heading, sample, session, widgets
from preau.ui.language import language, t
from preau.ui.progress import chart_view, child_view, class_view, figures, grid, skill_choice
from preau.ui.progress.scope import PERIODS, Scope, downloads

# No child has this id.
_WHOLE_CLASS = 0

store = session.store()
classes = store.classes.all()

if not classes:
    heading.show("progress")
    st.info(t("progress.no_class"))
    st.page_link("pages/classes.py", label=t("classes.new"), icon=":material/groups:")
    sample.offer()
    st.stop()

with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    heading.show("progress")
    class_id = widgets.pick_class(label_visibility="collapsed", width=200)
    everyone = store.classes.children(class_id)
    clicked = grid.clicked_child()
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
children = list(scope.children)
skills = queries.skills(store.database, children, scope.since)
readings = queries.fluency(store.database, children, scope.since)
if not skills and not readings:
    st.info(t("progress.empty"))
    st.page_link("pages/week.py", label=t("progress.play"), icon=":material/bomb:")
    sample.offer()
    st.stop()

pupil = child_view.look_up(scope, scope.child) if scope.child else None
skill = None
with st.container(horizontal=True, vertical_alignment="center"):
    if skills:
        skill = skill_choice.pick(skills)
    summary = st.container(width="stretch")
    downloads(scope, pupil.suggestion if pupil else "")

if skill == "understanding":
    st.caption(t("questions.kinds_help"))

progress: Overview | Progress | None = None
if pupil:
    progress = queries.measure(store.database, children, scope.since, skill) if skill else None
    child_view.needs(scope, pupil)
    child_view.notes(pupil.id, pupil.suggestion)
    if skill == chart_kinds.SKILL:
        chart_view.of_a_child(queries.on_charts(store.database, children, scope.first_day), pupil.id)
    elif progress and not figures.has_a_heat_map(progress):
        child_view.by_sound(progress, progress.skill, pupil.by_skill.get(progress.skill))
elif skill == chart_kinds.SKILL:
    on_charts = queries.on_charts(store.database, children, scope.first_day)
    chart_view.of_the_class(on_charts, scope.children, chart_kinds.kinds())
    progress = queries.overview(store.database, children, scope.since, skill)
elif skill:
    progress = class_view.show(scope, skill, skills)
if progress:
    summary.markdown(charts.summary(progress.overall, language()))

if progress and not pupil and skill in SPELLING_SKILLS:
    figures.under_the_grid(scope, readings, progress)
else:
    figures.fluency(scope, readings)
    if isinstance(progress, Progress) and skill == "finding":
        class_view.next_sounds(progress)
    if progress:
        figures.over_time(progress)
st.caption(t("progress.method"))
