"""Questions on one game's charts, for a visitor with no class. The tab keeps the picks, and we correct them."""

from typing import Any

import streamlit as st

from engine.activity import VISITOR, Attempt, Viewer
from engine.exercises import chart_lesson, registry, showing
from engine.exercises.assignment import Assignment
from engine.exercises.prompts import Outcome, Prompt
from engine.notmyturn import Game
from engine.notmyturn.review import chart_series, gauges
from engine.notmyturn.review.chart_series import KINDS, Work
from preau.assets import picture_url
from preau.ui import components
from preau.ui.language import language, say


def _question(prompt: Prompt, outcome: Outcome | None) -> dict[str, Any]:
    exercise, assignment = registry.first_in("charts"), Assignment()
    if outcome:
        shown = exercise.corrected(prompt, assignment, outcome)
    else:
        shown = exercise.shown(prompt, assignment, showing.Stage())
    sent = showing.as_sent(shown, exercise.panel, Viewer(VISITOR, language(), picture_url))
    return {
        "kind": KINDS.index(prompt.step),
        "text": say(exercise.instruction(prompt.target, prompt, assignment)),
        "shown": sent,
        "isRight": outcome.is_right if outcome else None,
    }


def _results(kind: str, answered: list[Attempt]) -> dict[str, Any]:
    attempts = [attempt for attempt in answered if attempt.step == kind]
    return {
        "kind": KINDS.index(kind),
        "marks": [attempt.result == "alone" for attempt in attempts],
        "canDo": chart_lesson.can_do(attempts),
    }


def _series(game: Game, given: object) -> dict[str, Any] | None:
    """None if what the tab kept is not work on this game."""
    try:
        work = Work.model_validate(given)
        answered, prompt, outcome = chart_series.standing(gauges.of(game), work)
    except ValueError:
        return None
    return {
        "question": _question(prompt, outcome) if prompt else None,
        "along": chart_lesson.done_share(work.kinds, answered) if prompt else 1,
        "results": [_results(kind, answered) for kind in work.kinds],
    }


def show(game: Game, game_id: str) -> None:
    key = f"quiz-{game_id}-{game.turn}"
    latest: dict[str, object] = st.session_state.setdefault("quiz-work", {})
    for event in components.events(key):
        latest[key] = event.get("work")
    view = {
        "key": key,
        "kinds": [say(registry.first_in("charts").title_in_results(kind)) for kind in KINDS],
        "work": latest.get(key),
        "series": _series(game, latest.get(key)),
    }
    components.interactive("notmyturn/quiz", view, key, "quiz")
