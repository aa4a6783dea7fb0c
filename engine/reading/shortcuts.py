"""Ways to pick an answer without reading it. Choices are fair when none of them does better than chance."""

import random
import statistics
from collections.abc import Callable, Collection, Sequence

from engine.deferred import rapidfuzz

# Something that can be seen in a word without reading it, such as its first letter.
Cue = Callable[[str], bool]
_SETS_TRIED = 50
# What counts against a set of decoys, in letters of distance from the answer.
_COST_OF_A_TELLING_CUE = 20
_COST_OF_A_WRONG_RANK = 7


def _distances_to_the_others(choices: Sequence[str]) -> list[list[float]]:
    """Of each choice, by two measures: the letters that they do not share, and the edits between them."""
    measures = (rapidfuzz.distance.Indel.normalized_distance, rapidfuzz.distance.Levenshtein.distance)
    return [[round(sum(far(choice, other) for other in choices), 6) for choice in choices] for far in measures]


def _gain(choices: Sequence[str], answer: str, scores: Sequence[float]) -> float:
    """Over chance, for a child who picks any of the choices that score highest."""
    best = [choice for choice, score in zip(choices, scores, strict=True) if score == max(scores)]
    return (answer in best) / len(best) - 1 / len(choices)


def gains(choices: Sequence[str], answer: str, letters_of_the_week: Collection[str]) -> tuple[float, ...]:
    """Of picking the longest, the shortest, the week's letters, the most and the least like the others."""
    lengths = [len(choice) for choice in choices]
    distances = _distances_to_the_others(choices)
    shortcuts: list[Sequence[float]] = [
        lengths,
        [-length for length in lengths],
        [any(letters in choice for letters in letters_of_the_week) for choice in choices],
        *([-distance for distance in by_one_measure] for by_one_measure in distances),
        distances[0],
    ]
    return tuple(_gain(choices, answer, scores) for scores in shortcuts)


def _rank_of_the_first(distances: Sequence[float]) -> float:
    first, *others = distances
    return sum(other < first for other in others) + others.count(first) / 2


def fair_decoys(
    answer: str, distances: dict[str, float], count: int, cues: Sequence[Cue], rng: random.Random
) -> list[str]:
    """Among the words of `distances`, near ones that share the answer's cues.

    Words that are all near the answer would make it the one most like the others, so its rank in that is drawn first.
    """
    wanted_rank = rng.randrange(count + 1)
    shared = {word: {at for at, cue in enumerate(cues) if cue(word)} for word in distances}

    def cost(decoys: list[str]) -> float:
        telling = len(cues) - len(set().union(*(shared[word] for word in decoys)))
        rank = statistics.fmean(map(_rank_of_the_first, _distances_to_the_others([answer, *decoys])))
        far = sum(distances[word] for word in decoys)
        return far + _COST_OF_A_TELLING_CUE * telling + _COST_OF_A_WRONG_RANK * abs(rank - wanted_rank)

    words = list(distances)
    return min((rng.sample(words, min(count, len(words))) for _ in range(_SETS_TRIED)), key=cost)
