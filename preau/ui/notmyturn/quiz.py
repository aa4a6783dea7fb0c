"""Questions on one game's charts. An answer reaches the browser only once its question is settled."""

import secrets
from typing import Any

import streamlit as st

from engine.notmyturn import Game
from engine.notmyturn.review.chart_questions import series
from engine.notmyturn.review.chart_questions.model import LEVELS
from engine.notmyturn.review.chart_questions.series import Series
from engine.notmyturn.rules.state import PLAYERS, colour_name
from preau.ui import components, widgets
from preau.ui.language import language, say, t


def _view(work: Series) -> dict[str, Any]:
    view: dict[str, Any] = {
        "at": work.at,
        "marks": work.marks,
        "names": [say(colour_name(player)).capitalize() for player in PLAYERS],
    }
    if work.at == len(work.exercises):
        return view | {"exercise": None}
    question = work.exercises[work.at]
    tried = work.given.get(work.at, [])
    settled = work.is_settled(work.at)
    is_right_at_once = work.is_right(work.at) and len(tried) == 1
    feedback = ""
    if tried:
        feedback = say(question.solution if settled else question.help)
    shown = {
        "form": question.form,
        "kind": question.kind,
        "question": say(question.question),
        "story": list(map(say, question.story)),
        "options": list(map(say, question.options)),
        "table": question.table,
        "charts": question.charts,
        "tried": tried,
        "look": question.look if tried and not is_right_at_once else [],
        "feedback": feedback,
        "answer": min(question.answers) if settled else None,
    }
    return view | {"exercise": shown}


def show(game: Game, game_id: str) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        level = widgets.one_of(t("exercises.level"), LEVELS, "CE2", str, key="quiz-level", label_visibility="collapsed")
        afresh = st.button(t("exercises.redraw"), icon=":material/casino:")
    held: dict[object, tuple[str, Series]] = st.session_state.setdefault("series", {})
    subject = (game_id, game.turns, level)
    if subject in held:
        name, work = held[subject]
        for event in components.events(f"quiz-{name}"):
            if event["do"] == "answer":
                work.answer(event["at"], tuple(event["answer"]))
            elif event["do"] == "next":
                work.move_on(event["at"])
            elif event["do"] == "again":
                afresh = True
    if afresh or subject not in held:
        held[subject] = secrets.token_hex(4), Series(series.draw(game, level, secrets.randbits(48)))
    name, work = held[subject]
    page_language = language()

    def pdf() -> bytes:
        from engine.printing.chart_sheet import chart_sheet

        return chart_sheet(game, work.exercises, level, page_language)

    with bar:
        widgets.download(t("exercises.print"), pdf, f"{t('exercises.title', level=level)}.pdf")
        if len(work.exercises) < len(series.FORMS):
            st.caption(t("exercises.fewer", n=len(work.exercises), of=len(series.FORMS)))
    components.interactive("notmyturn/quiz", _view(work), f"quiz-{name}", "quiz")
