"""The sound hunt: a few written words, of which one has the sound at the right place."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.phonics import judge, marking, search
from engine.phonics.search import Word
from engine.phonics.sounds import sound_named
from engine.tictacboum.cards import Deal
from engine.tictacboum.settings import Settings

CHOICES = 4
_MISLEADING = _ELSEWHERE = 2
_FAMILIAR = 1500
_LONGEST = 9


@lru_cache(maxsize=256)
def _without_the_sound(query: search.Query) -> tuple[Word, ...]:
    short = (word for word in search.search(query, _FAMILIAR) if word.word.isalpha() and len(word.word) <= _LONGEST)
    return tuple(word for word in short if judge(word.word, query.exclude[0]).status == "no")


def decoys(deal: Deal, settings: Settings) -> tuple[Word, ...]:
    """Words in which even the tolerant judge does not hear the sound."""
    query = replace(deal.query(settings), sound=None, position="anywhere", exclude=(deal.sound,), said_one_way=True)
    return _without_the_sound(query)


@lru_cache(maxsize=64)
def _misleading(deal: Deal, settings: Settings) -> list[Word]:
    """Decoys whose letters suggest the sound: first those that show its very name, and at the place asked for."""
    sound = sound_named(deal.sound)
    place = {"start": "^(?:{})", "end": "(?:{}).?$"}.get(deal.kind, "{}")
    patterns = [form.format(letters) for letters in (sound.name, sound.misleading) for form in (place, "{}")]
    found: list[Word] = []
    for pattern in patterns:
        if len(found) < 12:
            found += [word for word in decoys(deal, settings) if re.search(pattern, word.word)][:30]
    return list(dict.fromkeys(found))


@lru_cache(maxsize=64)
def _elsewhere(deal: Deal, settings: Settings) -> list[Word]:
    """Decoys that have the sound, but not there, even to the tolerant judge."""
    query = replace(deal.query(settings), position="anywhere", said_one_way=True)
    short = (word for word in search.search(query, 400) if word.word.isalpha() and len(word.word) <= _LONGEST)
    return [word for word in short if judge(word.word, deal.sound, deal.kind).status == "no"][:80]


def choices(deal: Deal, settings: Settings, good: Sequence[Word], rng: random.Random) -> tuple[str, list[str]]:
    """The right word, and all four."""
    answer = rng.choice(([word for word in good if len(word.word) <= _LONGEST] or good)[:40])
    letters = marking.spelling_of_sound(answer.letters(deal.sound, deal.kind))
    elsewhere = _elsewhere(deal, settings)
    spelt_alike = [word for word in elsewhere if letters in word.word]
    wrong: list[Word] = []
    for pool, up_to in (
        (spelt_alike, _ELSEWHERE),
        (_misleading(deal, settings), CHOICES - 1 if elsewhere else _MISLEADING),
        (elsewhere, CHOICES - 1),
        (decoys(deal, settings)[:300], CHOICES - 1),
    ):
        fresh = [word for word in pool if word not in wrong]
        wrong += rng.sample(fresh, min(len(fresh), up_to - len(wrong)))
    return answer.word, [word.word for word in rng.sample([answer, *wrong], CHOICES)]
