"""One child, and what goes into their parents' report."""

import streamlit as st

from engine.progress import charts, needs, queries
from engine.progress.measures import Progress
from engine.store.classes import MAX_NOTE
from preau.ui import session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.progress.scope import Scope

_LISTED = 30


def suggested_step(scope: Scope, child: int) -> str:
    store = session.store()
    cells = queries.grid(store.database, [child], scope.since, "reading")
    if weak := [group.sound for group in needs.groups(cells)]:
        return t("progress.step_weak", labels=weak)
    if queries.missed_items(store.database, child, scope.since):
        return t("progress.step_missed")
    return t("progress.step_on", label=store.progression(scope.class_id).week)


def notes(scope: Scope, child: int, suggestion: str) -> None:
    """Each is saved as it is typed."""
    store = session.store()
    if missed := queries.missed_items(store.database, child, scope.since):
        st.markdown(f"**{t('progress.missed_words')}** · {markdown_safe(' · '.join(missed[:_LISTED]))}")

    def keep(field: str, key: str) -> None:
        store.classes.note(child, **{field: st.session_state[key]})

    saved = store.classes.notes(child)._asdict()
    for column, (field, hint) in zip(st.columns(2), (("comment", ""), ("next_step", suggestion)), strict=True):
        key = f"{field}-{child}"
        column.text_area(
            t(f"progress.{field}"), saved[field], 80, MAX_NOTE, key, on_change=keep, args=[field, key], placeholder=hint
        )
    st.caption(t("progress.notes_help"))


def by_sound(measured: Progress, skill: str) -> None:
    rows = [
        [charts.sound_name(sound, skill, language()), charts.cell_label(tally, language())]
        for sound, tally in measured.by_sound.items()
    ]
    widgets.table(
        [[t("progress.spelling" if skill == "reading" else "progress.sound"), t("progress.result")], *rows],
        f"by-sound-{skill}",
    )
