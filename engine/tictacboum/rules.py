"""The rule sheet: a state and an action give the next state."""

import math
from dataclasses import replace

from engine.errors import RefusalError
from engine.tictacboum.actions import Action, Ballot, Burn, Hint, Light, Reshuffle, Say, Signal, Vote
from engine.tictacboum.bomb import EXTRA_TIME, Bomb
from engine.tictacboum.state import Attempt, Round, Setup, State

_INSTANT = 1e-6


def opening(setup: Setup) -> State:
    return State(setup.starter, setup.starter, passes=(0,) * len(setup.sides))


def is_picture_round(setup: Setup, state: State) -> bool:
    return setup.deals[state.round].kind == "picture"


def has_bomb(setup: Setup, state: State) -> bool:
    return setup.settings.bomb != "none" and not is_picture_round(setup, state)


def left_neighbour(setup: Setup, side: int) -> int:
    return (side + 1) % len(setup.sides)


def speaker(setup: Setup, state: State, side: int) -> int:
    """The members of a team take turns."""
    return setup.sides[side][state.passes[side] % len(setup.sides[side])]


def slowness(setup: Setup, state: State) -> int:
    return EXTRA_TIME if speaker(setup, state, state.active) in setup.settings.extra_time else 1


def explodes_in(setup: Setup, state: State) -> float | None:
    """None while time stands still. With no bomb, time runs only to measure how long answers take."""
    if state.phase != "playing" or state.paused or is_picture_round(setup, state):
        return None
    if not has_bomb(setup, state):
        return math.inf
    return state.bomb.explodes_in(setup.settings.count_seconds, slowness(setup, state))


def scores(setup: Setup, state: State) -> list[int]:
    """One point for a phoneme card, minus one for a picture card."""
    return [sum((r.loser == side) - (r.winner == side) for r in state.rounds) for side in range(len(setup.sides))]


def winners(setup: Setup, state: State) -> list[int]:
    """The lowest score wins, and ties share the win."""
    points = scores(setup, state)
    return [side for side, score in enumerate(points) if score == min(points)]


def _end_round(state: State, result: Round) -> State:
    taker = next((side for side in (result.loser, result.winner) if side is not None), state.starter)
    return replace(state, phase="over", paused=False, starter=taker, hint_step=0, rounds=(*state.rounds, result))


def _counted(state: State, side: int, change: int) -> tuple[int, ...]:
    return tuple(count + change * (other == side) for other, count in enumerate(state.passes))


def _settle(setup: Setup, state: State, attempt: Attempt) -> State:
    """A word that stands passes the bomb, or wins the picture. A refused word leaves the same player active."""
    state = replace(state, phase="playing", debated=None, ballots=(), attempts=(*state.attempts, attempt))
    if not attempt.accepted:
        return state
    state = replace(state, passes=_counted(state, attempt.side, 1), hint_step=0)
    if is_picture_round(setup, state):
        return _end_round(state, Round(state.attempts, winner=attempt.side))
    bomb = state.bomb.passed(restart=setup.settings.bomb == "restart")
    return replace(state, active=left_neighbour(setup, attempt.side), bomb=bomb)


def _say(setup: Setup, state: State, action: Say) -> State:
    side = action.side if is_picture_round(setup, state) else state.active
    if side is None or side not in range(len(setup.sides)):
        raise RefusalError("who_spoke")
    if action.side not in (None, side):
        raise RefusalError("not_your_turn")
    said = action.said
    earlier = (past.said for past in state.attempts if past.accepted and set(past.said.family) & set(said.family))
    # In reading mode the app offers the words, so a child is never blamed for one that comes round again.
    repeats = "" if setup.settings.mode == "reading" or said.status == "no" else next((s.word for s in earlier), "")
    helped = action.helped or state.hint_step > 0
    attempt = Attempt(side, speaker(setup, state, side), said, state.bomb.held, helped, repeats=repeats)
    if said.status == "unknown" and not repeats:
        return replace(state, phase="debate", debated=attempt)
    return _settle(setup, state, replace(attempt, accepted=said.status == "yes" and not repeats))


def can_contest(state: State) -> bool:
    won_a_picture = state.phase == "over" and state.rounds[-1].winner is not None
    return bool(state.attempts) and (state.phase == "playing" or won_a_picture)


def _contest(state: State) -> State:
    """The last word goes to the vote, and the bomb goes back to whoever said it."""
    *earlier, last = state.attempts
    if state.phase == "over":
        state = replace(state, rounds=state.rounds[:-1], starter=state.active)
    elif last.accepted:
        state = replace(state, active=last.side, bomb=replace(state.bomb, held=0))
    passes = _counted(state, last.side, -last.accepted)
    return replace(state, phase="debate", attempts=tuple(earlier), debated=last, passes=passes)


def _next_round(setup: Setup, state: State) -> State:
    if state.round + 1 == len(setup.deals):
        return replace(state, phase="finished")
    return State(state.starter, state.starter, state.passes, state.round + 1, rounds=state.rounds)


def apply(setup: Setup, state: State, action: Action) -> State:
    due = explodes_in(setup, state)
    match state.phase, action:
        case "ready", Light(explosion):
            return replace(state, phase="playing", bomb=Bomb(explosion))
        case (("playing" | "debate"), Reshuffle(explosion)):
            return replace(state, bomb=Bomb(explosion), paused=True)
        case "playing", Burn(seconds) if due is not None and seconds <= due + _INSTANT:
            return replace(state, bomb=state.bomb.burn(seconds, setup.settings.count_seconds, slowness(setup, state)))
        case "playing", Signal("explode") if due is not None and due < _INSTANT:
            return _end_round(state, Round(state.attempts, loser=state.active, exploded=True))
        case (("playing" | "debate"), Signal(("pause" | "resume") as signal)):
            return replace(state, paused=signal == "pause")
        case "playing", Say() if not state.paused:
            return _say(setup, state, action)
        case (("ready" | "playing"), Hint(word, step)):
            return replace(state, hinted=(*state.hinted, word), hint_step=step)
        case _, Signal("contest") if can_contest(state):
            return _contest(state)
        case "debate", Ballot(child, accept) if state.debated and child != state.debated.child:
            return replace(state, ballots=tuple((dict(state.ballots) | {child: accept}).items()))
        case "debate", Signal("reveal") if state.debated:
            return replace(state, debated=replace(state.debated, said=replace(state.debated.said, hidden=False)))
        case "debate", Vote(in_favour, against) if state.debated:
            return _settle(setup, state, replace(state.debated, accepted=in_favour >= against, voted=True))
        case "playing", Signal("stop") if not has_bomb(setup, state):
            return _end_round(state, Round(state.attempts))
        case "playing", Signal("give_up") if setup.settings.bomb == "none" and not is_picture_round(setup, state):
            return _end_round(state, Round(state.attempts, loser=state.active))
        case "over", Signal("next"):
            return _next_round(setup, state)
    raise RefusalError("paused" if state.paused else "not_now")
