"""The solver's answers. Each is worked out once, whoever asks, and away from the live tables."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from engine.notmyturn import Game, Solution, solve
from engine.notmyturn.thinking import hindsight
from preau import worker
from preau.ui.language import t

T = TypeVar("T")
_SOLVING_SECONDS = 3
_POLLING_SECONDS = 0.4
_ANSWERS_KEPT = 64
_lock = threading.Lock()
_asked: dict[Hashable, "Future[Any]"] = {}


def _answer(question: Hashable, work: Callable[[], T]) -> T:
    with _lock:
        future = _asked.get(question)
        if future is None or (future.done() and future.exception()):
            future = _asked[question] = worker.submit(work)
        for old in [old for old, job in _asked.items() if job.done()][:-_ANSWERS_KEPT]:
            del _asked[old]
    place = st.empty()
    # Streamlit can only cut a run short when it draws, so a click made meanwhile does not wait for the answer.
    while not wait([future], _POLLING_SECONDS).done:
        place.caption(t("replay.thinking" if future.running() else "replay.queued"))
    place.empty()
    result: T = future.result()
    return result


def solution(game: Game, aim: str = "win") -> Solution:
    return _answer((game, aim), partial(solve, game, aim, seconds=_SOLVING_SECONDS))


def last_chance(game: Game) -> hindsight.LastChance | None:
    return _answer(game, partial(hindsight.last_chance, game))


def verdict(solved: Solution) -> None:
    if solved.game:
        st.success(t("scenario.won", turn=solved.game.turn), icon=":material/check_circle:")
    elif solved.status == "impossible":
        st.error(t("scenario.impossible"), icon=":material/block:")
    else:
        st.warning(t("scenario.not_found"), icon=":material/help:")
