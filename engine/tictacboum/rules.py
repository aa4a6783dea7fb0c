"""The rule sheet: a state and an action give the next state."""

import math
from dataclasses import replace
from itertools import takewhile

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import said_instead, spellings
from engine.exercises.prompts import Prompt
from engine.exercises.said_instead import Instead, Reduce
from engine.phonics.own import OwnWord
from engine.tictacboum.actions import (
    Action,
    Away,
    Ballot,
    Burn,
    Correct,
    Hint,
    Light,
    Pinpoint,
    Reshuffle,
    Say,
    Show,
    Signal,
    Vote,
)
from engine.tictacboum.bomb import Bomb
from engine.tictacboum.settings import ADULT
from engine.tictacboum.state import Round, Said, Setup, State, Try

_INSTANT = 1e-6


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


def is_correcting(state: State) -> bool:
    """After a wrong pick the right answer is shown, and the fuse waits until it has been seen."""
    return state.missed and state.prompt is not None and bool(state.prompt.choices)


def misses_in_this_turn(state: State) -> int:
    return len(list(takewhile(lambda past: past.side == state.active and not past.accepted, reversed(state.tries))))


def can_pinpoint(state: State) -> bool:
    """After a misreading, the teacher may say which letters went wrong."""
    return state.missed and state.prompt is not None and bool(state.prompt.spellings) and not state.prompt.choices


def last_miss(state: State) -> Attempt | None:
    """While what a patient said instead can still be noted: until the next answer, or the next round."""
    if state.phase not in ("playing", "over") or not (state.tries and state.marks):
        return None
    last = state.marks[-1]
    return last if (last.skill, last.result) == ("saying", "missed") and last.child != ADULT else None


def explodes_in(setup: Setup, state: State) -> float | None:
    """None while time stands still. With no bomb, time runs only to measure how long answers take."""
    if state.phase != "playing" or state.paused or is_picture_round(setup, state) or is_correcting(state):
        return None
    if state.missed and setup.numbers.waits_after_a_misreading:
        return None
    if not has_bomb(setup, state):
        return math.inf
    return state.bomb.explodes_in(setup.settings.count_seconds, slowness(setup, state), setup.numbers.grace_seconds)


def scores(setup: Setup, state: State) -> list[int]:
    """One point for a phoneme card, minus one for a picture card."""
    losers = [finished.loser for finished in state.rounds]
    picture_winners = [finished.winner for finished in state.rounds]
    return [losers.count(side) - picture_winners.count(side) for side in range(len(setup.sides))]


def ranked(setup: Setup, state: State) -> dict[int, int]:
    """The score of each side that took part. Staying away is no way to win."""
    return {side: score for side, score in enumerate(scores(setup, state)) if side in state.played or not state.played}


def winners(setup: Setup, state: State) -> list[int]:
    """The lowest score wins, and ties share the win."""
    points = ranked(setup, state)
    return [side for side, score in points.items() if score == min(points.values())]


def _without_its_prompt(state: State) -> State:
    return replace(state, prompt=None, asked=None, missed=False, misread=(), hint_step=0)


def _end_round(state: State, result: Round) -> State:
    taker = next((side for side in (result.loser, result.winner) if side is not None), state.starter)
    return replace(
        _without_its_prompt(state), phase="over", paused=False, starter=taker, rounds=(*state.rounds, result)
    )


def _counted(state: State, side: int, change: int) -> tuple[int, ...]:
    return tuple(count + change if other == side else count for other, count in enumerate(state.passes))


def _counts_toward_progress(setup: Setup, state: State, spoken: Try) -> bool:
    """Themes and pictures test a letter, and a repeated word has the sound."""
    return setup.deals[state.round].tests_a_sound and not spoken.repeats


def _is_a_retry(setup: Setup, state: State, child: int) -> bool:
    """Whether this child already has a mark in this turn."""
    this_turn = takewhile(lambda past: past.child == child and not past.accepted, reversed(state.tries))
    return any(_counts_toward_progress(setup, state, past) for past in this_turn)


def _marked(setup: Setup, state: State, spoken: Try, result: str) -> State:
    word = "" if spoken.said.hidden else spoken.said.word
    prompt = state.prompt or Prompt(setup.deals[state.round].target, word)
    at_stake = spoken.said.at_stake if prompt.choices else None
    mark = setup.settings.exercise.attempt(spoken.child, prompt, result, word, at_stake)
    mark = mark._replace(
        skill=setup.skill or mark.skill, seconds=round(spoken.seconds, 2), retry=_is_a_retry(setup, state, spoken.child)
    )
    return replace(state, marks=(*state.marks, mark))


def _lost(setup: Setup, state: State, exploded: bool) -> State:
    """A child who says nothing for a whole count, or until the teacher gives them the card, has "no answer"."""
    counts = setup.numbers.silent_counts
    has_tried = misses_in_this_turn(state) > 0
    if counts is not None and not has_tried and setup.deals[state.round].tests_a_sound:
        whole = counts * setup.settings.count_seconds * slowness(setup, state)
        if not exploded or state.bomb.held + 1e-3 >= whole:
            child = speaker(setup, state, state.active)
            state = _marked(setup, state, Try(state.active, child, Said("no"), state.bomb.held, False), "no answer")
    return _end_round(state, Round(state.tries, loser=state.active, exploded=exploded))


def _recorded(setup: Setup, state: State, spoken: Try) -> State:
    deal = setup.deals[state.round]
    is_a_first_answer = not state.missed or setup.numbers.counts_every_try
    if is_a_first_answer and _counts_toward_progress(setup, state, spoken):
        state = _marked(setup, state, spoken, spoken.result)
    if spoken.learnt:
        fits = f"{deal.sound}/{deal.kind}" if deal.tests_a_sound else deal.topic
        state = replace(state, learnt=(*state.learnt, OwnWord(spoken.said.word, fits=(fits,))))
    return replace(state, phase="playing", debated=None, ballots=(), tries=(*state.tries, spoken))


def _after_a_miss(setup: Setup, state: State) -> State:
    """The prompt stays if it has help to give, or a right answer to show. Otherwise another is drawn."""
    help_steps = setup.settings.exercise.help_steps
    if state.prompt is None:
        return state
    if help_steps or state.prompt.choices:
        return replace(state, missed=True, hint_step=min(help_steps, state.hint_step + 1))
    return _without_its_prompt(state)


def _pinpointed(state: State, prompt: Prompt, action: Pinpoint) -> State:
    at_stake = action.spellings if action.places else prompt.spellings
    spelling = spellings.counted_under(prompt.spelling, at_stake, is_right=False)
    miss = state.marks[-1]._replace(at_stake=at_stake, spelling=spelling)
    return replace(state, marks=(*state.marks[:-1], miss), misread=action.places)


def _passed_on(setup: Setup, state: State) -> State:
    bomb = state.bomb.passed(restart=setup.settings.bomb == "restart")
    return replace(_without_its_prompt(state), active=left_neighbour(setup, state, state.active), bomb=bomb)


def _settle(setup: Setup, state: State, spoken: Try) -> State:
    """A word that stands passes the bomb, or wins the picture. A refused word leaves the same player active."""
    state = _recorded(setup, state, spoken)
    if not spoken.accepted:
        return _after_a_miss(setup, state)
    state = replace(_without_its_prompt(state), passes=_counted(state, spoken.side, 1))
    if is_picture_round(setup, state):
        return _end_round(state, Round(state.tries, winner=spoken.side))
    return _passed_on(setup, state)


def _say(setup: Setup, state: State, action: Say) -> State:
    side = action.side if is_picture_round(setup, state) else state.active
    if side is None or side not in range(len(setup.sides)):
        raise RefusalError("who_spoke")
    if action.side not in (None, side):
        raise RefusalError("not_your_turn")
    helped = action.helped or state.hint_step > 0
    spoken = Try(side, speaker(setup, state, side), action.said, state.bomb.held, helped, prompt=state.prompt)
    return _judged(setup, state, spoken)


def _reduced(setup: Setup, state: State, action: Reduce) -> State:
    state = _say(setup, state, Say(Said("no")))
    return replace(state, marks=(*state.marks[:-1], said_instead.reduced(state.marks[-1], action.reduction)))


def _repeated(setup: Setup, state: State, said: Said) -> str:
    # Where the app offers the words, so a child is never blamed for one that comes round again.
    if not setup.settings.exercise.is_open or said.status == "no" or not said.family:
        return ""
    accepted = (past.said for past in state.tries if past.accepted)
    return next((past.word for past in accepted if set(past.family) & set(said.family)), "")


def _judged(setup: Setup, state: State, spoken: Try) -> State:
    status = spoken.said.status
    repeats = _repeated(setup, state, spoken.said)
    if status == "unknown" and not repeats:
        return replace(state, phase="debate", debated=spoken, ballots=())
    return _settle(setup, state, replace(spoken, accepted=status == "yes" and not repeats, repeats=repeats))


def can_contest(state: State) -> bool:
    won_a_picture = state.phase == "over" and state.rounds[-1].winner is not None
    return bool(state.tries) and (state.phase == "playing" or won_a_picture)


def _contest(setup: Setup, state: State) -> State:
    """The last word goes to the vote, and the bomb goes back to whoever said it."""
    *earlier, last = state.tries
    if state.phase == "over":
        state = replace(state, rounds=state.rounds[:-1], starter=state.active)
    elif last.accepted:
        state = replace(state, active=last.side, bomb=replace(state.bomb, held=0))
    passes = _counted(state, last.side, -1 if last.accepted else 0)
    marks = state.marks[:-1] if _counts_toward_progress(setup, state, last) else state.marks
    learnt = state.learnt[:-1] if last.learnt else state.learnt
    return replace(state, phase="debate", tries=tuple(earlier), debated=last, passes=passes, marks=marks, learnt=learnt)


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
    if state.prompt and state.asked != speaker(setup, state, state.active):
        state = _without_its_prompt(state)
    return state


def apply(setup: Setup, state: State, action: Action) -> State:
    state = _among_those_here(setup, _apply(setup, state, action))
    if state.phase in ("playing", "debate") and isinstance(action, Light | Away):
        here = (side for side in range(len(setup.sides)) if _here(setup, state, side))
        state = replace(state, played=state.played.union(here))
    return state


def _refusal(state: State) -> RefusalError:
    return RefusalError("paused" if state.paused else "not_now")


def _in_a_debate(setup: Setup, state: State, debated: Try, action: Action) -> State:
    match action:
        case Ballot(child, accept) if child != debated.child:
            return replace(state, ballots=tuple((dict(state.ballots) | {child: accept}).items()))
        case Signal("reveal"):
            return replace(state, debated=replace(debated, said=replace(debated.said, hidden=False)))
        case Vote(in_favour, against, learn):
            accepted = in_favour >= against
            return _settle(setup, state, replace(debated, accepted=accepted, voted=True, learnt=learn and accepted))
        case Correct(said):
            return _judged(setup, state, Try(debated.side, debated.child, said, debated.seconds, debated.helped))
    raise _refusal(state)


def _while_playing(setup: Setup, state: State, action: Action) -> State:
    due = explodes_in(setup, state)
    match action:
        case Burn(seconds) if due is not None and seconds <= due + _INSTANT:
            return replace(state, bomb=state.bomb.burn(seconds, setup.settings.count_seconds, slowness(setup, state)))
        case Signal("explode") if due is not None and due < _INSTANT:
            return _lost(setup, state, exploded=True)
        case Say() if not (state.paused or is_correcting(state)):
            return _say(setup, state, action)
        case Reduce() if state.prompt and setup.settings.exercise.skill == "saying" and not state.paused:
            return _reduced(setup, state, action)
        case Signal("skip") if state.prompt and not state.paused:
            return replace(_without_its_prompt(state), skipped=(*state.skipped, state.prompt.item))
        case Show(child, prompt):
            return replace(_without_its_prompt(state), prompt=prompt, asked=child)
        case Signal("pass_on") if is_correcting(state):
            return _passed_on(setup, state)
        case Pinpoint() if state.prompt and can_pinpoint(state):
            return _pinpointed(state, state.prompt, action)
        case Signal("stop") if not has_bomb(setup, state):
            return _end_round(state, Round(state.tries))
        case Signal("give_up") if setup.settings.bomb == "none" and not is_picture_round(setup, state):
            return _lost(setup, state, exploded=False)
    raise _refusal(state)


def _apply(setup: Setup, state: State, action: Action) -> State:
    match state.phase, action:
        case "ready", Light(explosion):
            return replace(state, phase="playing", bomb=Bomb(explosion))
        case (("playing" | "debate"), Reshuffle(explosion)):
            return replace(state, bomb=Bomb(explosion), paused=True)
        case (("playing" | "debate"), Signal(("pause" | "resume") as signal)):
            return replace(state, paused=signal == "pause")
        case (("ready" | "playing"), Hint(word, step)):
            return replace(state, hinted=(*state.hinted, word), hint_step=step)
        case _, Instead(sound) if (miss := last_miss(state)) and sound != miss.sound:
            return replace(state, marks=(*state.marks[:-1], said_instead.noted(miss, sound)))
        case _, Signal("contest") if can_contest(state):
            return _contest(setup, state)
        case _, Away(children) if state.phase != "finished":
            return replace(state, away=children)
        case "playing", _:
            return _while_playing(setup, state, action)
        case "debate", _ if state.debated:
            return _in_a_debate(setup, state, state.debated, action)
        case "over", Signal("next"):
            return _next_round(setup, state)
    raise _refusal(state)
