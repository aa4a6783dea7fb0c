"""Questions on pictures, with nothing to read."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.phonics import alignment, codes, judge, search, syllables
from engine.phonics.search import Query, Word

_CHOICES, _ENOUGH = 3, 3
_LAST_VOWEL = re.compile(f"[{codes.VOWELS}][^{codes.VOWELS}]*$")


class Question(NamedTuple):
    """`cue` is the word to rhyme with, or the number of syllables."""

    answer: str
    words: list[str]
    cue: str = ""


@lru_cache(maxsize=256)
def _pictured(sound: str | None = None, position: str = "anywhere") -> tuple[Word, ...]:
    found = search.search(Query(sound, position, "CP", pictured=True, said_one_way=True))
    return tuple({word.picture: word for word in reversed(found) if word.word.isalpha()}.values())


@lru_cache(maxsize=256)
def _lacking(sound: str, position: str) -> tuple[Word, ...]:
    """Even to the tolerant judge."""
    return tuple(word for word in _pictured() if judge(word.word, sound, position).status == "no")


def can_ask(question: str, sound: str, position: str) -> bool:
    return question in ("rhyme", "syllables") or len(_pictured(sound, position)) >= _ENOUGH


def _rhyme(word: Word) -> str:
    found = _LAST_VOWEL.search(codes.for_pairs(word.sounds))
    return found[0] if found else ""


def _vowel(word: Word) -> str:
    return codes.as_at_school(_rhyme(word)).replace("E", "e")[:1]


def _count(word: Word) -> int:
    """0 where children could rightly clap it in two ways: with a silent e, or a glide."""
    spoken = len(syllables.spoken(word.sounds))
    written = syllables.letters(word.word, alignment.unpack(word.parts), written=True)
    return spoken if spoken == len(written) and not re.search("[JW8]|ij", word.sounds) else 0


def _fresh(words: Sequence[Word], used: Sequence[str]) -> list[Word]:
    return [word for word in words if word.word not in used] or list(words)


def ask(question: str, sound: str, position: str, used: Sequence[str], rng: random.Random) -> Question:
    """`used` holds the answers to avoid."""
    cue = ""
    if question == "rhyme":
        families = defaultdict(list)
        for word in _pictured():
            families[_rhyme(word)].append(word)
        answer = rng.choice(_fresh([word for family in families.values() if len(family) > 2 for word in family], used))
        cue = rng.choice([word for word in families[_rhyme(answer)] if word is not answer]).word
        others = rng.sample([word for word in _pictured() if _vowel(word) != _vowel(answer)], _CHOICES - 1)
    elif question == "syllables":
        wanted, *rest = rng.sample((1, 2, 3), _CHOICES)
        answer = rng.choice(_fresh([word for word in _pictured() if _count(word) == wanted], used))
        others, cue = (
            [rng.choice([word for word in _pictured() if _count(word) == count]) for count in rest],
            str(wanted),
        )
    elif question == "odd":
        answer = rng.choice(_fresh(_lacking(sound, "anywhere"), used))
        others = rng.sample(_pictured(sound, "anywhere"), _CHOICES)
    else:
        answer = rng.choice(_fresh(_pictured(sound, position), used))
        elsewhere = [word for word in _lacking(sound, position) if word in _pictured(sound)]
        others = rng.sample(elsewhere, min(1, len(elsewhere)))
        others += rng.sample(_lacking(sound, "anywhere"), _CHOICES - 1 - len(others))
    words = [word.word for word in (answer, *others)]
    return Question(answer.word, rng.sample(words, len(words)), cue)
