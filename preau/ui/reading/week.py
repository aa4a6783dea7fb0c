"""Playing on one spelling, and printing each child's own sheet."""

import datetime
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.errors import RefusalError
from engine.exercises import registry
from engine.phonics.own import OwnWords
from engine.progress import profiles
from engine.reading.decodable import Knowledge
from engine.reading.progression import Progression
from engine.reading.sheets import Sheet
from engine.school import School
from engine.tictacboum import dealing, plans
from engine.tictacboum.saves import KIND
from engine.tictacboum.settings import Settings
from preau.ui import notices, session, widgets
from preau.ui.language import language, say, t


def _is_playable(settings: Settings, own: OwnWords) -> bool:
    try:
        return bool(dealing.deal(replace(settings, rounds=1), random.Random(0), own))
    except RefusalError:
        return False


def present(class_id: int, group: Sequence[int] | None = None) -> None:
    """Among the children of `group`, if the class has two. An absence holds for the day, in every game."""
    store = session.store()
    everyone = store.classes.children(class_id)
    children = {child: name for child, name in everyone.items() if group is None or child in group}
    plan = store.tic_tac_boum.plan_of(class_id)
    here = plan.present(children)
    key = f"week-here-{class_id}-{hash(tuple(children.items()))}-{plan.absent_today}"
    with st.popover(t("week.present", n=len(here)), icon=":material/groups:", key=f"week-present-{class_id}"):
        chosen = widgets.some_of(
            t("setup.present"), list(children), here, children.__getitem__, key=key, persist_state=None
        )
    if chosen != here:
        in_the_other_group = [child for child in plan.present(everyone) if child not in children]
        absent = tuple(child for child in everyone if child not in (*chosen, *in_the_other_group))
        store.tic_tac_boum.plans.put(str(class_id), replace(plan, absent=absent, day=datetime.date.today().isoformat()))
        st.rerun()


def _exercises(class_id: int, before: Settings, method: Progression) -> Settings | None:
    """A button for each. Gives the settings of the one that was pressed."""
    own = session.store().own_words(class_id)
    lacking = []
    chosen = None
    # Those in which the app asks come first, since they keep to the week's work.
    for exercise in sorted(registry.offered_in("week"), key=lambda exercise: exercise.is_open):
        settings = plans.on_the_week(before, exercise, method)
        title = say(exercise.says("title"))
        is_playable = _is_playable(settings, own)
        if not is_playable:
            lacking.append(title)
        if st.button(title, icon=f":material/{exercise.icon}:", disabled=not is_playable, width="stretch"):
            chosen = settings
    if lacking:
        st.caption(t("week.lacking", modes=lacking))
    return chosen


def play(class_id: int, method: Progression, group: Sequence[int] | None = None) -> None:
    """With the children of `group`, if the class has two."""
    store = session.store()
    plan = store.tic_tac_boum.plan_of(class_id)
    left, right = st.columns([11, 10], gap="xsmall", vertical_alignment="center")
    right.caption(t("practising.one_at_a_time"))
    games = left.popover("Tic Tac Boum", icon=":material/record_voice_over:", width="stretch", key="week-games")
    with games, st.container(gap="xsmall"):
        chosen = _exercises(class_id, plan.settings, method)
    if group is not None:
        st.caption(t("order.tablets_for_all", n=len(plan.present(store.classes.children(class_id)))))
    if chosen:
        with notices.refusals():
            if group is None:
                game = store.tic_tac_boum.launch(
                    replace(plan, settings=chosen, sounds="week", word_list="", first=None)
                )
            else:
                game = store.tic_tac_boum.launch_for(class_id, chosen, plan.present(group))
            session.go_to_game(KIND, game)


def knowledge(method: Progression, spelling: str) -> Knowledge:
    return replace(method.knowledge, labels=frozenset((*method.taught, spelling)))


def own_sheets(
    store: School, spelling: str, method: Progression, children: dict[int, str], seed: int = 0
) -> list[Sheet]:
    known = knowledge(method, spelling)
    return [profiles.own_sheet(store, child, name, spelling, known, seed) for child, name in children.items()]


def download(
    label: str,
    spelling: str,
    make: Callable[[], Sequence[Sheet]],
    homework: bool = False,
    coloured: bool = True,
    **settings: Any,
) -> None:
    """`make` runs at the click, outside the session."""
    page_language = language()
    store = session.store()

    def pdf() -> bytes:
        from engine.printing.reading_sheets import reading_sheets

        return reading_sheets(make(), homework, coloured, page_language, store.own_words().pictures, store.media.body)

    widgets.download(label, pdf, f"{t('sheet.title', label=spelling)}.pdf", **settings)
