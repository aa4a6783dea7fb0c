"""Guessed sounds for a word that the lexicon lacks.

A small network, which tools/build_guesser.py trains on the lexicon's alignments, looks at the letters around each
letter and says what starts there. The best path through known spellings then gives the parts.
"""

import heapq
import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from engine import resources
from engine.deferred import np, once
from engine.phonics import alignment, tolerances, typed_text
from engine.phonics.alignment import Part
from engine.phonics.lexicon import Entry

if TYPE_CHECKING:
    from numpy.typing import NDArray

PATH = resources.CONTENT / "lexicon" / "guesser.npz"
LETTERS = "abcdefghijklmnopqrstuvwxyzàâçéèêëîïôùûüœ"
# Letters seen to each side. What follows says most in French.
BEFORE = 6
AFTER = 8
# The label of a letter that only goes on with the spelling before it.
GOES_ON = "+"
_FRENCH = re.compile(f"[{LETTERS}äöÿæ]+")
_AS_TRAINED = str.maketrans("äöÿæ", "aoïé")
# A reading that scores this much less than the best is not offered.
_SCORE_MARGIN = 4.5
_LAYERS = 3
_LONGEST_SPELLING = 4


class Model(NamedTuple):
    """`spellings` gives, for some letters, each thing that they can say and its label."""

    layers: "list[tuple[NDArray[np.float32], NDArray[np.float32]]]"
    spellings: dict[str, list[tuple[str, int]]]
    goes_on: int


def windows(word: str) -> "NDArray[np.intp]":
    """For each letter, the rows of the first layer that its neighbours pick."""
    padded = np.array([0] * BEFORE + [LETTERS.index(letter) + 1 for letter in word] + [0] * AFTER)
    places = np.arange(BEFORE + 1 + AFTER)
    rows: NDArray[np.intp] = padded[np.arange(len(word))[:, None] + places] + places * (len(LETTERS) + 1)
    return rows


@once
def _model() -> Model:
    with np.load(PATH) as saved:
        layers = [
            (saved[f"weights{n}"].astype(np.float32), saved[f"biases{n}"].astype(np.float32)) for n in range(_LAYERS)
        ]
        labels = saved["labels"].tolist()
        known = saved["parts"].tolist()
    spellings: dict[str, list[tuple[str, int]]] = {}
    for letters, _, sounds in (part.partition(":") for part in known):
        spellings.setdefault(letters, []).append((sounds, labels.index(sounds)))
    return Model(layers, spellings, labels.index(GOES_ON))


def _paths(word: str, most: int) -> list[tuple[float, tuple[Part, ...]]]:
    model = _model()
    (first_weights, bias), *later_layers = model.layers
    scores = first_weights[windows(word)].sum(axis=1) + bias
    for weights, bias in later_layers:
        scores = np.maximum(scores, 0) @ weights + bias
    # Every path takes one label at each letter, so the scores need not be made into probabilities.
    scores_by_letter = scores.tolist()
    best: list[list[tuple[float, tuple[Part, ...]]]] = [[(0, ())], *([] for _ in word)]
    for end in range(1, len(word) + 1):
        steps = []
        for start in range(max(0, end - _LONGEST_SPELLING), end):
            if options := model.spellings.get(letters := word[start:end]):
                going_on_score = sum(row[model.goes_on] for row in scores_by_letter[start + 1 : end])
                steps += [
                    (score + going_on_score + scores_by_letter[start][label], path, letters, sounds)
                    for sounds, label in options
                    for score, path in best[start]
                ]
        best[end] = [
            (score, (*path, Part(letters, sounds))) for score, path, letters, sounds in heapq.nlargest(most, steps)
        ]
    return best[-1]


@lru_cache(maxsize=4096)
def readings(word: str, most: int = 1) -> tuple[Entry, ...]:
    """Guesses for one tidy word, the likeliest first. There are none unless it is in French letters."""
    if not _FRENCH.fullmatch(word):
        return ()
    paths = _paths(word.translate(_AS_TRAINED), most)
    found = {}
    for score, path in paths:
        letters = iter(word)
        parts = tolerances.mark(tuple(Part("".join(next(letters) for _ in part.letters), part.sounds) for part in path))
        sounds = "".join(part.sounds for part in parts)
        if score > paths[0][0] - _SCORE_MARGIN and sounds not in found:
            found[sounds] = Entry(
                word, sounds, alignment.pack(parts), typed_text.key(word).removesuffix("s"), "", 0, False
            )
    return tuple(found.values())
