"""Dealing rounds that a child can answer."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice

from engine.errors import RefusalError
from engine.phonics import search
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.phonics.sets import PhonemeCard
from engine.tictacboum.cards import Challenge, Deal, challenge_deck
from engine.tictacboum.settings import SOUND_KINDS, STANDARD_KINDS, Settings

MIN_ANSWERS = 5


@lru_cache(maxsize=8192)
def _has_answers(query: search.Query) -> bool:
    return len(search.search(query, MIN_ANSWERS)) == MIN_ANSWERS


def playable(challenge: Challenge, card: PhonemeCard, settings: Settings) -> bool:
    deal = Deal.of(challenge, card)
    if deal.tests_a_sound and deal.kind not in card.positions:
        return False
    return _has_answers(deal.query(settings))


def playable_cards(settings: Settings, own: OwnWords = NO_OWN_WORDS) -> list[PhonemeCard]:
    if not settings.exercise.is_open:
        sounds = {target.sound for target in settings.exercise.targets(settings.assignment(own))}
        return [card for card in settings.cards if card.sound in sounds]
    deck = challenge_deck(settings)
    return [card for card in settings.cards if any(playable(challenge, card, settings) for challenge in deck)]


def playable_letters(theme: str, words: tuple[str, ...]) -> list[str]:
    """The letters with which a theme of the teacher's own can be dealt."""
    settings = Settings(own_themes=((theme, words),))
    challenge = Challenge("theme", theme)
    return sorted({Deal.of(challenge, card).letter for card in settings.cards if playable(challenge, card, settings)})


def _why_no_round(settings: Settings) -> RefusalError:
    """Names the first choice whose widening would give a round."""
    if not settings.cards or not settings.kinds:
        return RefusalError("no_kinds" if settings.cards else "no_sounds")
    everywhere = tuple(replace(card, positions=("start", "middle", "end", "anywhere")) for card in settings.cards)
    wider = {
        "spellings": replace(settings, decodable=None),
        "kinds": replace(settings, kinds=(*STANDARD_KINDS, *SOUND_KINDS)),
        "level": replace(settings, level="CM" if settings.level in ("GS", "CP", "CE") else "all"),
        "positions": replace(settings, cards=everywhere, kinds=SOUND_KINDS),
    }
    choice = next((choice for choice, widened in wider.items() if playable_cards(widened)), "sounds")
    return RefusalError(f"widen_{choice}", n=MIN_ANSWERS)


def _endless(cards: list[PhonemeCard], rng: random.Random) -> Iterator[PhonemeCard]:
    while True:
        yield from rng.sample(cards, len(cards))


def _from_the_two_piles(settings: Settings, rng: random.Random) -> tuple[Deal, ...]:
    """Each phoneme card meets the top challenge that makes a playable round. A pile that runs out is reshuffled."""
    cards = playable_cards(settings)
    if not cards:
        raise _why_no_round(settings)
    deck = challenge_deck(settings)
    assignment = settings.assignment(NO_OWN_WORDS)
    pile: list[Challenge] = []
    deals: list[Deal] = []
    for card in islice(_endless(cards, rng), settings.rounds):
        # Four cards have the letter o, so a letter that was asked for gives way to a challenge on the sound.
        letter = Deal.of(deck[0], card).letter
        was_asked = any(past.letter == letter and not past.tests_a_sound for past in deals)
        fitting = [top for top in dict.fromkeys(deck) if playable(top, card, settings)]
        fitting = [top for top in fitting if not (was_asked and top.topic)] or fitting
        while not (challenge := next((top for top in pile if top in fitting), None)):
            pile = rng.sample(deck, len(deck))
        pile.remove(challenge)
        deals.append(replace(Deal.of(challenge, card), spelling=assignment.target(card).spelling))
    return tuple(deals)


def _from_the_exercise(settings: Settings, own: OwnWords, rng: random.Random) -> tuple[Deal, ...]:
    """The exercise's variants take turns, and so do the targets of each variant."""
    exercise = settings.exercise
    assignment = settings.assignment(own)
    targets = exercise.targets(assignment)
    if not targets:
        raise _why_no_round(settings) if exercise.uses_level else exercise.nothing_to_ask(assignment)
    rng.shuffle(targets)
    by_variant = defaultdict(list)
    for target in targets:
        by_variant[target.variant].append(Deal.on(target))
    piles = [cycle(deals) for deals in by_variant.values()]
    return tuple(next(pile) for pile in islice(cycle(piles), settings.rounds))


def deal(settings: Settings, rng: random.Random, own: OwnWords = NO_OWN_WORDS) -> tuple[Deal, ...]:
    if settings.exercise.is_open:
        return _from_the_two_piles(settings, rng)
    return _from_the_exercise(settings, own, rng)
