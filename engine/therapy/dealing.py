"""The trials of one exercise."""

import random
from dataclasses import replace

from engine.errors import RefusalError
from engine.phonics import naming
from engine.phonics.naming import Item
from engine.phonics.own import OwnWords
from engine.therapy import wording, words
from engine.therapy.visit import Begin, Brief, Card, Exercise, Step, Trial, Visit

TRIALS, MEMORY_PAIRS = 10, 6


def _card(item: Item) -> Card:
    return Card(item.word.word, item.sound, item.position, item.letters)


def brief_now(visit: Visit) -> Brief:
    """With the substitutions noted today."""
    brief = visit.state.brief
    today = ((one.sound, one.detail) for one in visit.state.attempts if one.skill == "saying" and one.detail)
    return replace(brief, substitutes=tuple(dict.fromkeys((*brief.substitutes, *today))))


def _to_name(visit: Visit, step: Step, own: OwnWords) -> list[Item]:
    """What was missed last time, then the simplest of what has not been said today."""
    brief = brief_now(visit)
    said = {one.item: at for at, one in enumerate(visit.state.attempts) if one.step == step}

    def turn(item: Item) -> tuple[int, bool, bool, bool]:
        word = item.word
        is_shunned = naming.difficulty(word, item.sound, words.substitutes(brief, item.sound))[0] > 0
        is_whole = step == "syllable" and len(item.by_syllable) == 1
        return said.get(word.word, -1), word.word not in brief.missed, is_shunned, is_whole or not item.picture

    return naming.distinct(sorted(naming.in_turn(words.piles(brief, own).values()), key=turn))


def _to_say(visit: Visit, step: Step, own: OwnWords, rng: random.Random) -> list[Trial]:
    brief = brief_now(visit)

    def card(item: Item) -> Card:
        if step == "sentence":
            shunned = (*brief.targets.avoid, *words.substitutes(brief, item.sound))
            return replace(_card(item), text=wording.sentence(item, shunned, brief.targets.adult, rng))
        return replace(_card(item), text=wording.syllable(item) if step == "syllable" else ())

    if not (items := _to_name(visit, step, own)):
        raise RefusalError("no_target_words")
    return [Trial((card(item),)) for item in items[:TRIALS]]


def _to_hear(visit: Visit, exercise: Exercise, own: OwnWords, rng: random.Random) -> list[Trial]:
    """Each word, and each side, is the answer half of the time."""
    if not (pairs := words.minimal_pairs(brief_now(visit), own)):
        raise RefusalError("no_pictured_pairs")
    pairs, trials = rng.sample(pairs, len(pairs)), []
    for at in range(TRIALS):
        target, other = map(_card, pairs[at % len(pairs)])
        side, answer = rng.choice((0, 1)), at % 2
        first = answer if exercise == "hear" else rng.choice((0, 1))
        said = (first,) if exercise == "hear" else (first, first ^ answer)
        trials.append(Trial((other, target) if side else (target, other), said, side))
    return rng.sample(trials, len(trials))


def _to_match(visit: Visit, own: OwnWords, rng: random.Random) -> list[Trial]:
    pictured = [_card(item) for item in _to_name(visit, "word", own) if item.picture]
    if len(pictured) < 2:
        raise RefusalError("too_few_pictures")
    cards = rng.sample(pictured[: 2 * MEMORY_PAIRS], min(MEMORY_PAIRS, len(pictured))) * 2
    return [Trial(tuple(rng.sample(cards, len(cards))))]


def begin(visit: Visit, exercise: Exercise, step: Step, own: OwnWords) -> Visit:
    rng = random.Random(f"{visit.setup.seed}/{len(visit.actions)}")
    if exercise == "say":
        trials = _to_say(visit, step, own, rng)
    else:
        trials = _to_match(visit, own, rng) if exercise == "memory" else _to_hear(visit, exercise, own, rng)
    return visit.do(Begin(exercise, step, tuple(trials)))
