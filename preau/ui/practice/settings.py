"""What a teacher seldom changes: one child's work, a turn made under the wrong name, and the known tablets."""

import datetime

import streamlit as st

from engine.exercises import registry
from engine.practice import album
from engine.reading.steps import STEPS
from engine.store import runs
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, say, t

_DAYS_OF_RUNS = 14


def _step(child: int) -> None:
    store = session.store()
    chosen = store.classes.notes(child).step
    followed = store.learner(child, "reading").standing_by_results.step
    labels = {"": t("week.follows", step=t(f"step.{followed}"))} | {
        step: t(f"step.{step}").capitalize() for step in STEPS
    }
    key = f"step-{child}-{chosen}"
    step = widgets.pick(t("practising.step"), list(labels), chosen, labels.__getitem__, key=key, persist_state=None)
    if step != chosen:
        store.classes.note(child, step=step)
        store.practice.catch_up()
        st.rerun()


def for_one_child(class_id: int) -> None:
    """Not for the projector."""
    store = session.store()
    children = store.classes.children(class_id)
    settings = store.practice.settings(class_id)
    st.caption(t("practising.for_each_help"))
    if not children:
        return
    first, second, third = st.columns(3)
    with first:
        child = widgets.pick(t("practising.child"), list(children), 0, children.__getitem__, key=f"whose-{class_id}")
    with second:
        _step(child)
    own = settings.of(child)
    key = f"{child}-{hash(own)}"
    with third:
        animal = widgets.pick(
            t("practising.animal"), album.animals(), own.animal, str, key=f"animal-{key}", persist_state=None
        )
    titles = {exercise.name: say(exercise.says("title")) for exercise in registry.offered_in("practice")}
    left, right = st.columns(2)
    with left:
        spellings = widgets.several(
            t("practising.spellings"),
            list(dict.fromkeys((*reversed(store.progression(class_id).for_children([child]).taught), *own.spellings))),
            own.spellings,
            str,
            key=f"spellings-{key}",
            persist_state=None,
            placeholder=t("practising.of_the_week"),
        )
    with right:
        exercises = widgets.several(
            t("practising.exercises"),
            list(titles),
            own.exercises,
            titles.__getitem__,
            key=f"exercises-{key}",
            persist_state=None,
            placeholder=t("practising.all_exercises"),
        )
    changed = settings.changed_for(child, animal=animal, spellings=tuple(spellings), exercises=tuple(exercises))
    if changed != settings:
        store.practice.keep_settings(class_id, changed)
        st.rerun()
    set_apart = [
        name
        for other, name in children.items()
        if settings.of(other).spellings or settings.of(other).exercises or store.classes.notes(other).step
    ]
    if set_apart:
        st.caption(markdown_safe(t("practising.set_apart", names=set_apart)))


def _wrong_name(class_id: int) -> None:
    store = session.store()
    children = store.classes.children(class_id)
    lately = runs.since(store.database, class_id, datetime.datetime.now() - datetime.timedelta(days=_DAYS_OF_RUNS))
    if not lately:
        st.caption(t("practising.no_runs", n=_DAYS_OF_RUNS))
        return
    by_id = {run.id: run for run in lately}

    def worded(run_id: str) -> str:
        run = by_id[run_id]
        return t("practising.run", name=children[run.child], day=f"{run.began:%d/%m}", time=f"{run.began:%H:%M}")

    run_id = widgets.pick(t("practising.which_run"), list(by_id), "", worded, key=f"run-{class_id}")
    others = [child for child in children if child != by_id[run_id].child]
    if not others:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        child = widgets.pick(t("practising.whose"), others, 0, children.__getitem__, key=f"owner-{class_id}")
        is_given = st.button(t("practising.give"), key=f"give-{run_id}")
    if is_given:
        with notices.refusals():
            store.practice.give(run_id, child)
            notices.done(t("practising.given", name=children[child]))


def _tablets() -> None:
    practice = session.store().practice
    tablets = practice.tablets.all()
    st.caption(t("practising.tablets_help" if tablets else "practising.no_tablets"))
    for key, tablet in sorted(tablets.items(), key=lambda joined: joined[1].number):
        day = f"{datetime.date.fromisoformat(tablet.last_day):%d/%m}"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(t("practising.tablet", n=tablet.number, day=day))
            st.button(t("practising.forget"), key=f"forget-{key}", on_click=practice.forget, args=[key])


def show(class_id: int, is_reading: bool = True) -> None:
    if is_reading:
        with st.container(border=True, key="card-child"):
            st.subheader(t("practising.for_each"))
            for_one_child(class_id)
    left, right = st.columns(2)
    with left.container(border=True, key="card-wrong-name"):
        st.subheader(t("practising.wrong_name"))
        _wrong_name(class_id)
    with right.container(border=True, key="card-tablets"):
        st.subheader(t("practising.tablets"))
        _tablets()


def folded(class_id: int) -> None:
    """The children's steps reach the page only once this is opened."""
    private = st.popover(t("week.steps"), icon=":material/visibility_off:", key="week-steps", on_change="rerun")
    if private.open:
        with private, st.container(width=680):
            show(class_id)
