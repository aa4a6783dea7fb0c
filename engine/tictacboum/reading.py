"""Reading mode: a few written words, of which one has the sound."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.phonics import judge, search
from engine.phonics.search import Word
from engine.phonics.sounds import sound_named
from engine.tictacboum.cards import Deal
from engine.tictacboum.settings import Settings

CHOICES = 4
_MISLEADING = 2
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


def choices(deal: Deal, settings: Settings, good: Sequence[Word], rng: random.Random) -> list[str]:
    misleading = _misleading(deal, settings)
    wrong = rng.sample(misleading, min(_MISLEADING, len(misleading)))
    plain = [word for word in decoys(deal, settings)[:300] if word not in wrong]
    short = [word for word in good if len(word.word) <= _LONGEST] or good
    words = [rng.choice(short[:40]), *wrong, *rng.sample(plain, CHOICES - 1 - len(wrong))]
    return [word.word for word in rng.sample(words, len(words))]
