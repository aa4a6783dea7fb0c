"""One child, and what goes into their parents' report."""

from typing import NamedTuple

import streamlit as st

from engine.exercises.exercise import SPELLING_SKILLS
from engine.learning.mastery import Mastery
from engine.progress import charts, profiles, queries
from engine.progress.measures import OTHER, Progress
from engine.progress.needs import Profile
from engine.store.classes import MAX_NOTE
from preau.ui import session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.progress.scope import Scope

_MOST_MISSED_WORDS = 30
_LABEL_TITLES = {"understanding": "questions.kind"}


class Child(NamedTuple):
    """`by_skill` has reading and writing. `suggestion` is the next step, unless the teacher writes one."""

    id: int
    by_skill: dict[str, Profile]
    missed_words: list[str]
    suggestion: str


def look_up(scope: Scope, child: int) -> Child:
    store = session.store()
    by_skill = profiles.in_spelling_skills(store, child)
    missed = profiles.words_to_read_again(store, child, scope.since, by_skill["reading"])
    week = store.progression(scope.class_id).for_children([child]).week
    return Child(child, by_skill, missed, profiles.next_step(by_skill, bool(missed), week, language()))


def _line(title: str, words: str) -> str:
    return f"**{title}** · {markdown_safe(words)}"


def needs(scope: Scope, child: Child) -> None:
    lines = []
    for skill, profile in child.by_skill.items():
        if words := profile.worded(language()):
            lines.append(_line(t(f"skill.{skill}"), words))
    if child.missed_words:
        lines.append(_line(t("progress.missed_words"), " · ".join(child.missed_words[:_MOST_MISSED_WORDS])))
    effort = queries.effort(session.store().database, child.id, scope.since)
    if effort.days:
        lines.append(_line(t("progress.practice"), charts.effort_worded(effort, language())))
    if lines:
        st.markdown("  \n".join(lines))


def notes(child: int, suggestion: str) -> None:
    """Each is saved as it is typed."""
    store = session.store()

    def keep(field: str, key: str) -> None:
        store.classes.note(child, **{field: st.session_state[key]})

    saved = store.classes.notes(child)._asdict()
    placeholders = {"comment": "", "next_step": suggestion}
    for column, field in zip(st.columns(2), placeholders, strict=True):
        key = f"{field}-{child}"
        column.text_area(
            t(f"progress.{field}"),
            saved[field],
            height=80,
            max_chars=MAX_NOTE,
            key=key,
            on_change=keep,
            args=[field, key],
            placeholder=placeholders[field],
        )
    st.caption(t("progress.notes_help"))


def by_sound(progress: Progress, skill: str, profile: Profile | None = None) -> None:
    """A row for each sound, or for each spelling in the skills that are counted by spelling."""
    label_title = t("progress.spelling" if skill in SPELLING_SKILLS else _LABEL_TITLES.get(skill, "progress.sound"))
    rows = [[label_title, t("progress.result")]]
    if profile:
        rows[0].append(t("needs.state"))
    for label, tally in progress.by_label.items():
        rows.append([charts.sound_name(label, skill, language()), charts.cell_label(tally, language())])
        if profile:
            state = profile.learner.mastery.get(label, Mastery()).state
            rows[-1].append("" if label == OTHER else t(f"needs.{state}"))
    widgets.table(rows, f"by-sound-{skill}")
