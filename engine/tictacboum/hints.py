"""Hints, and the words that could have been said."""

import random

from engine.errors import RefusalError
from engine.phonics import pictures
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.tictacboum import answers
from engine.tictacboum.actions import Hint
from engine.tictacboum.game import Game

LAST_HINT = 3


def _rng(game: Game) -> random.Random:
    """The same until the turn passes, so that a refresh shows the same words."""
    return random.Random(f"{game.setup.seed}/{game.state.round}/{sum(game.state.passes)}")


def spare_words(game: Game, own: OwnWords, hinted: tuple[str, ...] = ()) -> tuple[list[Word], list[Word]]:
    """Answers that nobody gave yet: those of the teacher's list, and the others."""
    mine = answers.listed(game.deal, game.settings, own)
    others = answers.familiar(game.deal, game.settings)
    return answers.unsaid(mine, game.state.tries, hinted), answers.unsaid(others, game.state.tries, hinted)


def next_hint(game: Game, own: OwnWords) -> Hint:
    """A picture, then the first syllable, then the word; after that, another word."""
    state = game.state
    exercise = game.settings.exercise
    if not exercise.is_open:
        if not (exercise.help_steps and state.prompt):
            raise RefusalError("not_now")
        return Hint("", min(exercise.help_steps, state.hint_step + 1))
    if 0 < state.hint_step < LAST_HINT:
        return Hint(state.hinted[-1], state.hint_step + 1)
    mine, others = spare_words(game, own, state.hinted)
    word = answers.pick_hint(mine, others or answers.familiar(game.deal, game.settings), _rng(game))
    return Hint(word.word, 1 if pictures.of(word.word, own.pictures) else 2)
