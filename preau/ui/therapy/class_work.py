"""What a patient did on the classroom pages, while patients were a class."""

import streamlit as st

from engine.progress import queries
from engine.school.clinic import Clinic
from engine.therapy.activity import KIND
from preau.ui import notices, saved_games, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.progress import child_view, figures
from preau.ui.progress.scope import Scope, downloads

# Visits have these skills to themselves, and the table above shows them.
_IN_VISITS = ("saying",)


def show(clinic: Clinic, child: int, name: str) -> None:
    store = session.store()
    games = clinic.class_games(child)
    readings = queries.fluency(store.database, [child], None)
    notes = store.classes.notes(child)
    skills = [skill for skill in queries.skills(store.database, [child], None) if skill not in _IN_VISITS]
    if not (games or readings or notes.comment or notes.next_step or {"reading", "finding"} & set(skills)):
        return
    scope = Scope(store.classes.class_of(child), name, {child: name}, child, "all")
    with st.expander(t("patient.class_work"), icon=":material/school:"):
        for skill in skills:
            st.markdown(f"**{t(f'skill.{skill}')}**")
            child_view.by_sound(queries.measure(store.database, [child], None, skill), skill)
        figures.fluency(scope, readings)
        for field in ("comment", "next_step"):
            if text := getattr(notes, field):
                st.markdown(f"**{t(f'progress.{field}')}** · {markdown_safe(' '.join(text.split()))}")
        for saved in games:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(markdown_safe(saved_games.label(saved)), width="stretch")
                if st.button(t("saved.reopen"), key=f"resume-{saved.id}", icon=":material/play_arrow:"):
                    session.go_to_game(KIND, saved.id)
                if widgets.confirmed_delete(t("saved.delete_warning"), saved.id):
                    store.delete_game(saved.id)
                    notices.done(t("common.deleted"))
        with st.container(horizontal=True):
            downloads(scope, guard=clinic.everyone)
