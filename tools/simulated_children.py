"""Children who answer a run of practice by a rule. They see only what `engine.practice` makes public."""

import random
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from engine import practice, reading
from engine.exercises import registry
from engine.practice import fuse
from engine.practice.asked import Asked
from engine.reading.progression import USUAL_SIGHT_WORDS

Child = Callable[[Asked, random.Random], str]
USUAL_SUCCESS, USUAL_SECONDS = 0.95, 4
_LETTERS_OF_A_SHORT_WORD = 4


class Played(NamedTuple):
    prompt: Asked
    answer: str
    # The run after that answer.
    run: practice.Run

    @property
    def is_right(self) -> bool:
        return self.answer == self.prompt.answer


def is_built(prompt: Asked) -> bool:
    return registry.named(prompt.exercise).answered_by == "building"


def guess(prompt: Asked, rng: random.Random) -> str:
    if not is_built(prompt):
        return rng.choice(prompt.choices)
    exercise = registry.named(prompt.exercise)
    tiles = rng.sample(prompt.choices, len(prompt.choices))
    while len(exercise.spelt(tiles)) > len(prompt.answer):
        tiles.pop()
    return exercise.spelt(tiles)


def _slip(prompt: Asked, rng: random.Random) -> str:
    """A wrong choice; or with tiles, one wrong tile or two that change places."""
    if not is_built(prompt):
        return rng.choice([choice for choice in prompt.choices if choice != prompt.answer])
    used = [tile for tile in prompt.choices if tile in prompt.answer]
    others = [tile for tile in prompt.choices if tile not in prompt.answer]
    if others:
        return prompt.answer.replace(rng.choice(used), rng.choice(others), 1)
    while (answer := guess(prompt, rng)) == prompt.answer:
        continue
    return answer


def reader(success: float = USUAL_SUCCESS) -> Child:
    return lambda prompt, rng: prompt.answer if rng.random() < success else _slip(prompt, rng)


def guessing_when(is_too_hard: Callable[[Asked], bool]) -> Child:
    return lambda prompt, rng: guess(prompt, rng) if is_too_hard(prompt) else reader()(prompt, rng)


def lacking(spelling: str) -> Child:
    return guessing_when(lambda prompt: spelling in prompt.spellings)


def _has_one_vowel(item: str) -> bool:
    return len(re.findall("[aeiouyéèêàâîôûœ]+", item)) <= 1


def of_syllables() -> Child:
    def is_too_hard(prompt: Asked) -> bool:
        return bool(prompt.spellings) and not (_has_one_vowel(prompt.item) and prompt.drawn.step == "syllable")

    return guessing_when(is_too_hard)


def of_short_words() -> Child:
    return guessing_when(lambda prompt: bool(prompt.spellings) and len(prompt.item) > _LETTERS_OF_A_SHORT_WORD)


def confusing(spelling: str, taken_for: str, how_often: float = 0.6) -> Child:
    """Where the choices or the tiles allow it."""

    def answer(prompt: Asked, rng: random.Random) -> str:
        places = (
            [found.start() for found in re.finditer(spelling, prompt.answer)] if spelling in prompt.spellings else []
        )
        confused = [prompt.answer[:at] + taken_for + prompt.answer[at + len(spelling) :] for at in places]
        has_the_tile = is_built(prompt) and taken_for in prompt.choices
        offered = [text for text in confused if has_the_tile or text in prompt.choices]
        return rng.choice(offered) if offered and rng.random() < how_often else reader()(prompt, rng)

    return answer


def _best(score: Callable[[str, Asked], float]) -> Child:
    def answer(prompt: Asked, rng: random.Random) -> str:
        return max(prompt.choices, key=lambda choice: (score(choice, prompt), rng.random()))

    return answer


def shortcuts(week: str) -> dict[str, Child]:
    """Ways of picking without reading."""

    def distance(choice: str, prompt: Asked) -> float:
        return sum(Levenshtein.distance(choice, other) for other in prompt.choices)

    return {
        "first": lambda prompt, _: prompt.choices[0],
        "last": lambda prompt, _: prompt.choices[-1],
        "longest": _best(lambda choice, _: len(choice)),
        "shortest": _best(lambda choice, _: -len(choice)),
        "the week's letters": _best(lambda choice, _: week in choice),
        "most like the others": _best(lambda choice, prompt: -distance(choice, prompt)),
    }


def play(
    child: Child, week: str, count: int, seed: int = 0, taught: list[str] | None = None, seconds: float = USUAL_SECONDS
) -> Iterator[Played]:
    run = practice.start(week, taught or reading.taught(week), USUAL_SIGHT_WORDS, seed)
    rng = random.Random(seed)
    for _ in range(count):
        prompt = run.prompt
        answer = child(prompt, rng)
        run = run.answer(answer, seconds)
        yield Played(prompt, answer, run)


def against_the_bomb(children: int, success: float, seconds: float, seed: int) -> fuse.Round:
    """A round at its end. Each child answers about every so many seconds."""
    rng = random.Random(seed)
    bomb = fuse.lit(children, calm=False)
    due = [seconds * rng.uniform(0.5, 1.5) for _ in range(children)]
    while bomb.phase == "burning":
        bomb = bomb.after(0.5)
        for child in range(children):
            if due[child] <= bomb.seconds:
                bomb = bomb.answered(rng.random() < success, children)
                due[child] += seconds * rng.uniform(0.5, 1.5)
    return bomb
