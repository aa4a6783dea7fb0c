"""Dealing rounds that a child can answer."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from engine.errors import RefusalError
from engine.phonics import search
from engine.phonics.sets import PhonemeCard
from engine.tictacboum import hunt, practice
from engine.tictacboum.cards import Challenge, Deal, challenge_deck
from engine.tictacboum.settings import SOUND_KINDS, STANDARD_KINDS, Settings

MIN_ANSWERS = 5


@lru_cache(maxsize=8192)
def _has_answers(query: search.Query) -> bool:
    return len(search.search(query, MIN_ANSWERS)) == MIN_ANSWERS


def playable(challenge: Challenge, card: PhonemeCard, settings: Settings) -> bool:
    deal = Deal.of(challenge, card)
    if (
        deal.tests_a_sound
        and deal.kind not in card.positions
        and not (settings.mode == "hunt" and "anywhere" in card.positions)
    ):
        return False
    enough = _has_answers(deal.query(settings))
    return enough and (not settings.is_a_hunt or len(hunt.decoys(deal, settings)) >= hunt.CHOICES - 1)


def playable_cards(settings: Settings) -> list[PhonemeCard]:
    if settings.mode in practice.MODES:
        dealt = {one.sound for one in practice.possible(settings)}
        return [card for card in settings.cards if card.sound in dealt]
    deck = challenge_deck(settings)
    return [card for card in settings.cards if any(playable(challenge, card, settings) for challenge in deck)]


def playable_letters(theme: str, words: tuple[str, ...]) -> list[str]:
    """The letters with which a theme of the teacher's own can be dealt."""
    settings, challenge = Settings(own_themes=((theme, words),)), Challenge("theme", theme)
    return sorted({Deal.of(challenge, card).letter for card in settings.cards if playable(challenge, card, settings)})


def _choice_to_widen(settings: Settings) -> str:
    everywhere = tuple(replace(card, positions=("start", "middle", "end", "anywhere")) for card in settings.cards)
    wider = {
        "spellings": replace(settings, decodable=None),
        "kinds": replace(settings, kinds=(*STANDARD_KINDS, *SOUND_KINDS)),
        "level": replace(settings, level="CM" if settings.level in ("GS", "CP", "CE") else "all"),
        "positions": replace(settings, cards=everywhere, kinds=SOUND_KINDS),
    }
    return next((choice for choice, widened in wider.items() if playable_cards(widened)), "sounds")


def _endless(cards: list[PhonemeCard], rng: random.Random) -> Iterator[PhonemeCard]:
    while True:
        yield from rng.sample(cards, len(cards))


def deal(settings: Settings, rng: random.Random) -> tuple[Deal, ...]:
    """Each phoneme card meets the top challenge that makes a playable round. A pile that runs out is reshuffled."""
    if settings.mode in practice.MODES:
        return practice.deal(settings, rng)
    if not settings.cards or not settings.kinds:
        raise RefusalError("no_sounds" if not settings.cards else "no_kinds")
    cards = playable_cards(settings)
    if not cards:
        raise RefusalError(f"widen_{_choice_to_widen(settings)}", n=MIN_ANSWERS)
    deck = challenge_deck(settings)
    pile: list[Challenge] = []
    deals: list[Deal] = []
    for _, card in zip(range(settings.rounds), _endless(cards, rng), strict=False):
        # Four cards have the letter o, so a letter that was asked for gives way to a challenge on the sound.
        asked = any(not past.tests_a_sound and past.letter == Deal.of(deck[0], card).letter for past in deals)
        fitting = [top for top in dict.fromkeys(deck) if playable(top, card, settings)]
        fitting = [top for top in fitting if not (asked and top.topic)] or fitting
        while not (challenge := next((top for top in pile if top in fitting), None)):
            pile = rng.sample(deck, len(deck))
        pile.remove(challenge)
        deals.append(Deal.of(challenge, card))
    return tuple(deals)
