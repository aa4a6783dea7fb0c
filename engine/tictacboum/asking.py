"""What the app puts before each child in turn, and what it says of their pick."""

import random
from dataclasses import replace

from engine.errors import RefusalError
from engine.phonics.marking import Letters
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.reading import listening, materials, puzzles, steps
from engine.reading.steps import STEPS, Try
from engine.texts import phrase
from engine.tictacboum import answers, hunt, rules
from engine.tictacboum.actions import Show
from engine.tictacboum.game import Game
from engine.tictacboum.state import Prompt, Reader, Said

_STOCK, _LOOKED_BACK = 60, 400
# A missed item waits for this many other attempts.
_LATER = 3


def _tries(game: Game, child: int, spelling: str | None = None) -> list[Try]:
    marks = game.state.marks[-_LOOKED_BACK:]
    return [
        Try(one.step, one.item, one.result) for one in marks if one.child == child and spelling in (None, one.sound)
    ]


def _to_review(game: Game, reader: Reader) -> Try | None:
    target, marks = game.deal.spelling or game.deal.sound, game.state.marks
    earlier = [Try(step, item, "missed") for spelling, step, item in reader.reviews if spelling == target]
    tries = _tries(game, reader.child, target)
    seen, lately = {one.item for one in tries}, {one.item for one in marks[-_LATER:]}
    owed = [one for one in earlier if one.item not in seen] + steps.to_review(tries)
    return next((one for one in owed if one.item not in lately), None)


def _least_used(items: list[str], used: list[str]) -> list[str]:
    """In their order, but those that came up go last, the latest last of all."""
    last_use = {item: at for at, item in enumerate(used)}
    return sorted(items, key=lambda item: last_use.get(item, -1))


def _to_read(game: Game, reader: Reader, used: list[str]) -> Prompt:
    if owed := _to_review(game, reader):
        return Prompt(reader.child, owed.item, step=owed.step)
    at = STEPS.index(reader.standing.after(_tries(game, reader.child)).step)
    # Where a step has nothing yet, an easier one stands in.
    for step in (*STEPS[at::-1], *STEPS[at + 1 :]):
        if items := materials.of(step, game.deal.spelling, game.settings.knowledge, _STOCK, game.setup.seed):
            return Prompt(reader.child, _least_used(list(items), used)[0], step=step)
    raise RefusalError("no_material", sounds=[game.deal.spelling])


def _prompt(game: Game, child: int, own: OwnWords) -> Prompt:
    deal, settings, state = game.deal, game.settings, game.state
    rng = random.Random(f"{game.setup.seed}/{state.round}/{len(state.attempts)}/{child}")
    used = [mark.item for mark in state.marks[-_LOOKED_BACK:]]
    reader = next((one for one in game.setup.readers if one.child == child), Reader(child))
    if settings.mode == "aloud":
        return _to_read(game, reader, used)
    if settings.mode == "naming":
        return Prompt(child, _least_used(list(deal.words), used)[0], step="word")
    if settings.mode == "listening":
        question = listening.ask(deal.question, deal.sound, deal.kind, used[-30:], rng)
        return Prompt(child, question.answer, tuple(question.words), cue=question.cue)
    if settings.mode == "puzzle":
        pictured = {word.word: word for word in puzzles.answers(settings.knowledge, deal.sound, deal.spelling)}
        order = _least_used(rng.sample(list(pictured), len(pictured)), used)
        if (owed := _to_review(game, replace(reader, reviews=()))) and owed.item in pictured:
            order.insert(0, owed.item)
        drawn = puzzles.draw([pictured[word] for word in order], settings.knowledge, deal.sound, deal.spelling, rng)
        return Prompt(child, drawn.answer, tuple(drawn.words))
    mine, others = answers.listed(deal, settings, own), answers.familiar(deal, settings)
    shown = [*used[-30:], *(word.word for word in [answers.example(deal, settings)] if word)]
    good = (
        answers.unsaid(mine, (), shown) or answers.unsaid(others, (), shown) or answers.unsaid(others, (), shown[-2:])
    )
    answer, words = hunt.choices(deal, settings, good or others, rng)
    return Prompt(child, answer, tuple(words))


def asked(game: Game, own: OwnWords = NO_OWN_WORDS) -> Game:
    """The same game, unless the active child has nothing before them yet."""
    state = game.state
    if not game.settings.is_prompted or state.phase != "playing" or state.prompt:
        return game
    return game.do(Show(_prompt(game, rules.speaker(game.setup, state, state.active), own)))


def picked(game: Game, word: str, own: OwnWords) -> Said:
    prompt, deal = game.state.prompt, game.deal
    if prompt is None or word not in prompt.choices:
        raise RefusalError("not_now")
    is_right = word == prompt.item
    if game.settings.is_a_hunt or deal.question in ("place", "odd"):
        verdict = deal.judge(word, own)
        reason, letters = verdict.phrase, verdict.letters
    else:
        key = f"pick.{deal.question or 'puzzle'}_{'yes' if is_right else 'no'}"
        reason, letters = phrase(key, answer=prompt.item, cue=prompt.cue), (Letters(word, "plain"),)
    return Said("yes" if is_right else "no", word, reason, letters)
