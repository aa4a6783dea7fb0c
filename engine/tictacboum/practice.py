"""Dealing the rounds of reading aloud, of picture and words, and of listening."""

import random
from collections.abc import Iterator
from itertools import cycle, islice

from engine.errors import RefusalError
from engine.phonics import spelling_lessons
from engine.reading import listening, materials, puzzles
from engine.reading.steps import STEPS
from engine.tictacboum.cards import Deal
from engine.tictacboum.settings import Kind, Settings

MODES = ("aloud", "puzzle", "listening", "naming")
_LEAST_PICTURES = 3
_PLACES: tuple[Kind, ...] = ("start", "end", "middle")


def _on_spellings(settings: Settings) -> Iterator[Deal]:
    lessons, known, sounds = spelling_lessons.lessons(), settings.knowledge, {card.sound for card in settings.cards}
    taught = [label for label in lessons if known.labels is None or label in known.labels]
    for label in settings.spellings or [label for label in taught if lessons[label].sound in sounds]:
        if settings.mode == "puzzle":
            enough = len(puzzles.answers(known, spelling=label)) >= _LEAST_PICTURES
        else:
            enough = any(materials.of(step, label, known, 1, 0) for step in STEPS)
        if enough:
            yield Deal("anywhere", "", lessons[label].sound, "", False, spelling=label)


def _by_ear(settings: Settings) -> Iterator[Deal]:
    for question in settings.questions:
        if question in ("rhyme", "syllables"):
            yield Deal("anywhere", "", "", "", False, question=question)
            continue
        for card in settings.cards:
            allowed = [place for place in _PLACES if place in card.positions or "anywhere" in card.positions]
            places: list[Kind] = (
                [place for place in allowed if place in settings.kinds] if question == "place" else ["anywhere"]
            )
            yield from (
                Deal(place, "", card.sound, "", False, question=question)
                for place in places
                if listening.can_ask(question, card.sound, place)
            )


def possible(settings: Settings) -> list[Deal]:
    if settings.mode == "listening":
        return list(_by_ear(settings))
    if settings.mode == "aloud" or settings.spellings:
        return list(_on_spellings(settings))
    pictured = (
        card for card in settings.cards if len(puzzles.answers(settings.knowledge, card.sound)) >= _LEAST_PICTURES
    )
    return [Deal("anywhere", "", card.sound, "", False) for card in pictured]


def deal(settings: Settings, rng: random.Random) -> tuple[Deal, ...]:
    """The kinds of question take turns, and so do the rounds of each kind."""
    deals = possible(settings)
    if not deals and settings.mode == "listening":
        raise RefusalError("no_questions")
    if not deals:
        named = settings.spellings or [card.sound for card in settings.cards]
        raise RefusalError("no_material", sounds=named) if named else RefusalError("no_sounds")
    rng.shuffle(deals)
    questions = dict.fromkeys(one.question for one in deals)
    piles = [cycle([one for one in deals if one.question == question]) for question in questions]
    return tuple(next(pile) for pile in islice(cycle(piles), settings.rounds))
