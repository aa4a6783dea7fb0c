"""One child, and what goes into their parents' report."""

import streamlit as st

from engine.exercises.exercise import SPELLING_SKILLS
from engine.progress import charts, queries
from engine.progress.measures import Progress
from engine.store.classes import MAX_NOTE
from preau.ui import session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.progress.scope import Scope

_MOST_MISSED_WORDS = 30


def suggested_step(scope: Scope, child: int) -> str:
    store = session.store()
    if weak := store.learner(child, "reading").fragile:
        return t("progress.step_weak", labels=weak)
    if queries.missed_items(store.database, child, scope.since):
        return t("progress.step_missed")
    return t("progress.step_on", label=store.progression(scope.class_id).week)


def notes(scope: Scope, child: int, suggestion: str) -> None:
    """Each is saved as it is typed."""
    store = session.store()
    if missed := queries.missed_items(store.database, child, scope.since):
        st.markdown(f"**{t('progress.missed_words')}** · {markdown_safe(' · '.join(missed[:_MOST_MISSED_WORDS]))}")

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


def by_sound(progress: Progress, skill: str) -> None:
    """A row for each sound, or for each spelling in the skills that are counted by spelling."""
    label_title = t("progress.spelling") if skill in SPELLING_SKILLS else t("progress.sound")
    rows = [[label_title, t("progress.result")]]
    for label, tally in progress.by_label.items():
        rows.append([charts.sound_name(label, skill, language()), charts.cell_label(tally, language())])
    widgets.table(rows, f"by-sound-{skill}")
