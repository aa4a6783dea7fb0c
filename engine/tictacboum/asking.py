"""What the app puts before each child in turn, and what comes of their answer."""

import random
from dataclasses import replace

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import spellings
from engine.exercises.assignment import Assignment
from engine.learning import choosing, history
from engine.learning.learner import LOOKED_BACK, Snapshot
from engine.phonics.own import OwnWords
from engine.tictacboum import rules
from engine.tictacboum.actions import Pinpoint, Say, Show, Signal
from engine.tictacboum.game import Game
from engine.tictacboum.state import Said

# After this many wrong picks the bomb moves on, so that no child is kept failing in front of the class.
_MOST_MISSES_IN_A_TURN = 2


def _first_answers(game: Game) -> list[Attempt]:
    marks = game.state.marks[-LOOKED_BACK:]
    earlier = (None, *marks)
    return [mark for mark, before in zip(marks, earlier, strict=False) if history.is_a_first_answer(mark, before)]


def _without_the_skipped(game: Game, own: OwnWords) -> Assignment:
    """They stay away for the round. If that leaves too few words, only the last of them does."""
    assignment = game.assignment(own)
    skipped = game.state.skipped
    if not skipped:
        return assignment
    words = tuple(word for word in assignment.words if word not in skipped)
    if len(words) < game.settings.exercise.least_items:
        words = tuple(word for word in assignment.words if word != skipped[-1])
    return replace(assignment, words=words)


def with_the_next_prompt(game: Game, own: OwnWords) -> Game:
    setup, state = game.setup, game.state
    exercise = game.settings.exercise
    assignment = _without_the_skipped(game, own)
    child = rules.speaker(setup, state, state.active)
    snapshot = next((snapshot for snapshot in setup.learners if snapshot.child == child), Snapshot(child))
    questions = choosing.for_a_turn(exercise, game.deal.target, assignment, snapshot, _first_answers(game))
    rng = random.Random(f"{setup.seed}/{state.round}/{len(state.tries)}/{child}")
    (prompt,) = exercise.prompts(questions, assignment, rng, count=1)
    return game.do(Show(child, prompt))


def asked(game: Game, own: OwnWords) -> Game:
    """The same game, unless the active child has nothing before them yet."""
    state = game.state
    if game.settings.exercise.is_open or state.phase != "playing" or state.prompt:
        return game
    return with_the_next_prompt(game, own)


def after_the_correction(game: Game, own: OwnWords) -> Game:
    if rules.misses_in_this_turn(game.state) >= _MOST_MISSES_IN_A_TURN:
        game = game.do(Signal("pass_on"))
    return with_the_next_prompt(game, own)


def picked(game: Game, choice: str, side: int | None, own: OwnWords) -> Game:
    """While the right answer is being shown, touching it goes on, and is no attempt."""
    prompt = game.state.prompt
    if prompt is None or choice not in prompt.choices:
        raise RefusalError("not_now")
    if rules.is_correcting(game.state):
        if side not in (None, game.state.active):
            raise RefusalError("not_your_turn")
        return after_the_correction(game, own) if choice == prompt.answer else game
    outcome = game.settings.exercise.outcome(prompt, choice, game.assignment(own))
    said = Said("yes" if outcome.is_right else "no", choice, outcome.reason, outcome.letters, at_stake=outcome.at_stake)
    return game.do(Say(said, side))


def graphemes_to_tap(game: Game) -> tuple[spellings.Span, ...]:
    """Those of the item that was just misread, if one was."""
    prompt = game.state.prompt
    if prompt is None or not rules.can_pinpoint(game.state):
        return ()
    return spellings.spans(prompt.item, game.settings.knowledge)


def tapped(game: Game, place: int) -> Game:
    """The teacher marks the grapheme that holds this letter as misread, or takes her mark back."""
    graphemes = graphemes_to_tap(game)
    touched = [grapheme for grapheme in graphemes if place in grapheme.places]
    if not touched:
        raise RefusalError("not_now")
    places = set(game.state.misread).symmetric_difference(touched[0].places)
    misread = [grapheme for grapheme in graphemes if grapheme.start in places]
    return game.do(Pinpoint(tuple(sorted(places)), spellings.of(misread)))
