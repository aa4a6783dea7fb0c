"""The rule sheet: a state and an action give the next state."""

import math
from dataclasses import replace

from engine import activity
from engine.errors import RefusalError
from engine.phonics.own import OwnWord
from engine.tictacboum.actions import (
    Action,
    Away,
    Ballot,
    Burn,
    Correct,
    Hint,
    Light,
    Reshuffle,
    Say,
    Show,
    Signal,
    Vote,
)
from engine.tictacboum.bomb import Bomb
from engine.tictacboum.settings import SKILLS
from engine.tictacboum.state import Attempt, Prompt, Round, Said, Setup, State

_INSTANT = 1e-6
LAST_READING_HELP = 2


def opening(setup: Setup) -> State:
    return State(setup.starter, setup.starter, passes=(0,) * len(setup.sides))


def is_picture_round(setup: Setup, state: State) -> bool:
    return setup.deals[state.round].kind == "picture"


def has_bomb(setup: Setup, state: State) -> bool:
    return setup.settings.bomb != "none" and not is_picture_round(setup, state)


def _here(setup: Setup, state: State, side: int) -> list[int]:
    return [child for child in setup.sides[side] if child not in state.away]


def _first_here(setup: Setup, state: State, side: int) -> int:
    """That side, or else the next one clockwise that is there."""
    count = len(setup.sides)
    return next(
        (other % count for other in range(side, side + count) if _here(setup, state, other % count)), side % count
    )


def left_neighbour(setup: Setup, state: State, side: int) -> int:
    return _first_here(setup, state, side + 1)


def speaker(setup: Setup, state: State, side: int) -> int:
    """The members of a team take turns."""
    members = _here(setup, state, side) or setup.sides[side]
    return members[state.passes[side] % len(members)]


def slowness(setup: Setup, state: State) -> float:
    return setup.numbers.extra_time if speaker(setup, state, state.active) in setup.settings.extra_time else 1


def explodes_in(setup: Setup, state: State) -> float | None:
    """None while time stands still. With no bomb, time runs only to measure how long answers take."""
    if state.phase != "playing" or state.paused or is_picture_round(setup, state):
        return None
    if not has_bomb(setup, state):
        return math.inf
    return state.bomb.explodes_in(setup.settings.count_seconds, slowness(setup, state), setup.numbers.grace_seconds)


def scores(setup: Setup, state: State) -> list[int]:
    """One point for a phoneme card, minus one for a picture card."""
    return [sum((r.loser == side) - (r.winner == side) for r in state.rounds) for side in range(len(setup.sides))]


def ranked(setup: Setup, state: State) -> dict[int, int]:
    """The score of each side that took part. Staying away is no way to win."""
    return {side: score for side, score in enumerate(scores(setup, state)) if side in state.played or not state.played}


def winners(setup: Setup, state: State) -> list[int]:
    """The lowest score wins, and ties share the win."""
    points = ranked(setup, state)
    return [side for side, score in points.items() if score == min(points.values())]


def _end_round(state: State, result: Round) -> State:
    taker = next((side for side in (result.loser, result.winner) if side is not None), state.starter)
    return replace(
        state, phase="over", paused=False, starter=taker, hint_step=0, prompt=None, rounds=(*state.rounds, result)
    )


def _counted(state: State, side: int, change: int) -> tuple[int, ...]:
    return tuple(count + change * (other == side) for other, count in enumerate(state.passes))


def _counts_toward_progress(setup: Setup, state: State, attempt: Attempt) -> bool:
    """Themes and pictures test a letter, and a repeated word has the sound."""
    return setup.deals[state.round].tests_a_sound and not attempt.repeats


def _marked(setup: Setup, state: State, child: int, word: str, result: str, seconds: float) -> State:
    deal, prompt = setup.deals[state.round], state.prompt or Prompt(child, word)
    skill, position = (
        SKILLS.get(setup.settings.mode, "finding"),
        deal.kind if deal.sound or deal.spelling else deal.question,
    )
    mark = activity.Attempt(
        child, skill, deal.spelling or deal.sound, position, prompt.item, result, round(seconds, 2), prompt.step
    )
    return replace(state, marks=(*state.marks, mark))


def _lost(setup: Setup, state: State, exploded: bool) -> State:
    """A child who says nothing for a whole count, or until the teacher gives them the card, has "no answer"."""
    counts, spoke = setup.numbers.silent_counts, bool(state.attempts) and not state.attempts[-1].accepted
    if counts is not None and not spoke and setup.deals[state.round].tests_a_sound:
        whole = counts * setup.settings.count_seconds * slowness(setup, state)
        if not exploded or state.bomb.held + 1e-3 >= whole:
            state = _marked(setup, state, speaker(setup, state, state.active), "", "no answer", state.bomb.held)
    return _end_round(state, Round(state.attempts, loser=state.active, exploded=exploded))


def _recorded(setup: Setup, state: State, attempt: Attempt) -> State:
    deal, said = setup.deals[state.round], attempt.said
    if _counts_toward_progress(setup, state, attempt):
        result = "missed" if not attempt.accepted else "helped" if attempt.helped else "alone"
        state = _marked(setup, state, attempt.child, "" if said.hidden else said.word, result, attempt.seconds)
    if attempt.learnt:
        fits = f"{deal.sound}/{deal.kind}" if deal.tests_a_sound else deal.topic
        state = replace(state, learnt=(*state.learnt, OwnWord(said.word, fits=(fits,))))
    return replace(state, phase="playing", debated=None, ballots=(), attempts=(*state.attempts, attempt))


def _settle(setup: Setup, state: State, attempt: Attempt) -> State:
    """A word that stands passes the bomb, or wins the picture. A refused word leaves the same player active."""
    state = _recorded(setup, state, attempt)
    if not attempt.accepted and setup.settings.mode == "aloud":
        return replace(state, hint_step=min(LAST_READING_HELP, state.hint_step + 1))
    if not attempt.accepted:
        # New words are drawn, so that trying each in turn is no way through.
        return replace(state, prompt=None)
    state = replace(state, passes=_counted(state, attempt.side, 1), hint_step=0, prompt=None)
    if is_picture_round(setup, state):
        return _end_round(state, Round(state.attempts, winner=attempt.side))
    bomb = state.bomb.passed(restart=setup.settings.bomb == "restart")
    return replace(state, active=left_neighbour(setup, state, attempt.side), bomb=bomb)


def _say(setup: Setup, state: State, action: Say) -> State:
    side = action.side if is_picture_round(setup, state) else state.active
    if side is None or side not in range(len(setup.sides)):
        raise RefusalError("who_spoke")
    if action.side not in (None, side):
        raise RefusalError("not_your_turn")
    helped = action.helped or state.hint_step > 0
    attempt = Attempt(side, speaker(setup, state, side), action.said, state.bomb.held, helped, prompt=state.prompt)
    return _judged(setup, state, attempt)


def _repeated(setup: Setup, state: State, said: Said) -> str:
    # Where the app offers the words, so a child is never blamed for one that comes round again.
    if setup.settings.is_prompted or said.status == "no" or not said.family:
        return ""
    unlike = set(said.family).isdisjoint
    return next((past.said.word for past in state.attempts if past.accepted and not unlike(past.said.family)), "")


def _judged(setup: Setup, state: State, attempt: Attempt) -> State:
    status, repeats = attempt.said.status, _repeated(setup, state, attempt.said)
    if status == "unknown" and not repeats:
        return replace(state, phase="debate", debated=attempt, ballots=())
    return _settle(setup, state, replace(attempt, accepted=status == "yes" and not repeats, repeats=repeats))


def can_contest(state: State) -> bool:
    won_a_picture = state.phase == "over" and state.rounds[-1].winner is not None
    return bool(state.attempts) and (state.phase == "playing" or won_a_picture)


def _contest(setup: Setup, state: State) -> State:
    """The last word goes to the vote, and the bomb goes back to whoever said it."""
    *earlier, last = state.attempts
    if state.phase == "over":
        state = replace(state, rounds=state.rounds[:-1], starter=state.active)
    elif last.accepted:
        state = replace(state, active=last.side, bomb=replace(state.bomb, held=0))
    passes = _counted(state, last.side, -last.accepted)
    marks = state.marks[:-1] if _counts_toward_progress(setup, state, last) else state.marks
    learnt = state.learnt[:-1] if last.learnt else state.learnt
    return replace(
        state, phase="debate", attempts=tuple(earlier), debated=last, passes=passes, marks=marks, learnt=learnt
    )


def _next_round(setup: Setup, state: State) -> State:
    if state.round + 1 == len(setup.deals):
        return replace(state, phase="finished")
    kept = {name: getattr(state, name) for name in ("rounds", "away", "played", "marks", "learnt")}
    return State(state.starter, state.starter, state.passes, state.round + 1, **kept)


def _among_those_here(setup: Setup, state: State) -> State:
    if state.phase == "ready":
        return replace(state, active=_first_here(setup, state, state.starter))
    if state.phase != "playing":
        return state
    if (active := _first_here(setup, state, state.active)) != state.active:
        state = replace(state, active=active, hint_step=0, bomb=state.bomb.passed(setup.settings.bomb == "restart"))
    if state.prompt and state.prompt.child != speaker(setup, state, state.active):
        state = replace(state, prompt=None, hint_step=0)
    return state


def apply(setup: Setup, state: State, action: Action) -> State:
    state = _among_those_here(setup, _apply(setup, state, action))
    if state.phase in ("playing", "debate") and isinstance(action, Light | Away):
        here = (side for side in range(len(setup.sides)) if _here(setup, state, side))
        state = replace(state, played=state.played.union(here))
    return state


def _apply(setup: Setup, state: State, action: Action) -> State:
    due = explodes_in(setup, state)
    match state.phase, action:
        case "ready", Light(explosion):
            return replace(state, phase="playing", bomb=Bomb(explosion))
        case (("playing" | "debate"), Reshuffle(explosion)):
            return replace(state, bomb=Bomb(explosion), paused=True)
        case "playing", Burn(seconds) if due is not None and seconds <= due + _INSTANT:
            return replace(state, bomb=state.bomb.burn(seconds, setup.settings.count_seconds, slowness(setup, state)))
        case "playing", Signal("explode") if due is not None and due < _INSTANT:
            return _lost(setup, state, exploded=True)
        case (("playing" | "debate"), Signal(("pause" | "resume") as signal)):
            return replace(state, paused=signal == "pause")
        case "playing", Say() if not state.paused:
            return _say(setup, state, action)
        case "playing", Show(prompt):
            return replace(state, prompt=prompt)
        case (("ready" | "playing"), Hint(word, step)):
            return replace(state, hinted=(*state.hinted, word), hint_step=step)
        case _, Signal("contest") if can_contest(state):
            return _contest(setup, state)
        case "debate", Ballot(child, accept) if state.debated and child != state.debated.child:
            return replace(state, ballots=tuple((dict(state.ballots) | {child: accept}).items()))
        case "debate", Signal("reveal") if state.debated:
            return replace(state, debated=replace(state.debated, said=replace(state.debated.said, hidden=False)))
        case "debate", Vote(in_favour, against, learn) if state.debated:
            accepted = in_favour >= against
            return _settle(
                setup, state, replace(state.debated, accepted=accepted, voted=True, learnt=learn and accepted)
            )
        case "debate", Correct(said) if meant := state.debated:
            return _judged(setup, state, Attempt(meant.side, meant.child, said, meant.seconds, meant.helped))
        case _, Away(children) if state.phase != "finished":
            return replace(state, away=children)
        case "playing", Signal("stop") if not has_bomb(setup, state):
            return _end_round(state, Round(state.attempts))
        case "playing", Signal("give_up") if setup.settings.bomb == "none" and not is_picture_round(setup, state):
            return _lost(setup, state, exploded=False)
        case "over", Signal("next"):
            return _next_round(setup, state)
    raise RefusalError("paused" if state.paused else "not_now")
