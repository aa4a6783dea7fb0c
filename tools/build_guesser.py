"""Trains content/lexicon/guesser.npz on the lexicon's alignments. Run: python -m tools.build_guesser"""

import zlib
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from engine.phonics import alignment, codes, guessing, lexicon, typed_text
from engine.phonics.alignment import Part

_HIDDEN = (384, 256)
_EPOCHS = 7
_BATCH = 512
_RATE = 3e-3
_WARM_UP_STEPS = 200
_DROPOUT = 0.1
_LETTERS_OF_A_FAMILY = 5
_FAMILIES_PER_HELD_OUT = 16
_SHARE_OF_INFLECTIONS = 1 / 3
# A spelling of a sound that is met less often than this is not learnt.
_FEWEST_USES = 3
_INPUTS = (guessing.BEFORE + 1 + guessing.AFTER) * (len(guessing.LETTERS) + 1)
Array = NDArray[np.float32]


def family(word: str) -> str:
    """Words that start alike are taken to be of one family."""
    return typed_text.key(word)[:_LETTERS_OF_A_FAMILY]


def is_held_out(word: str) -> bool:
    return zlib.crc32(family(word).encode()) % _FAMILIES_PER_HELD_OUT == 0


def _examples(rng: np.random.Generator) -> list[tuple[Part, ...]]:
    """Each spelling's likeliest reading. Inflections would swamp the rest, so two in three are left out."""
    found: dict[str, tuple[Part, ...] | None] = {}
    rows = lexicon.table().to_pylist()
    # An irregular form starts unlike its base form, and goes with it.
    held_out = {row["lemma"] for row in rows if is_held_out(row["word"])}
    for row in rows:
        word = row["word"].lower()
        if word in found or not row["parts"] or not set(word) <= set(guessing.LETTERS) or len(word) <= 1:
            continue
        is_for_training = row["lemma"] not in held_out and not is_held_out(row["lemma"])
        if is_for_training and (row["base"] or rng.random() < _SHARE_OF_INFLECTIONS):
            parts = alignment.unpack(row["parts"])
            found[word] = tuple(
                Part(letters, codes.unmarked(sounds.replace(codes.DROPPED_E, "°"))) for letters, sounds in parts
            )
        else:
            found[word] = None
    return [parts for parts in found.values() if parts]


def _gradients(weights: list[Array], inputs: Array, targets: NDArray[np.intp], rng: np.random.Generator) -> list[Array]:
    """`weights` holds each layer's matrix, then its biases, and the gradients come in the same order."""
    layers = [inputs]
    for at in (0, 2):
        kept = (rng.random((len(inputs), len(weights[at + 1])), dtype=np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)
        layers.append((np.maximum(layers[-1] @ weights[at] + weights[at + 1], 0) * kept).astype(np.float32))
    scores = layers[-1] @ weights[4] + weights[5]
    error = np.exp(scores - scores.max(axis=1, keepdims=True))
    error /= error.sum(axis=1, keepdims=True)
    error[np.arange(len(targets)), targets] -= 1
    gradients: list[Array] = []
    for at in (2, 1, 0):
        gradients[:0] = layers[at].T @ error, error.sum(axis=0)
        if at:
            active_units = layers[at] > 0
            error = (error @ weights[2 * at].T) * active_units / np.float32(1 - _DROPOUT)
    return gradients


def _adam_step(weight: Array, gradient: Array, mean: Array, square: Array, rate: float) -> None:
    """Changes the arrays in place. `mean` and `square` are the running means of the gradient and of its square."""
    # The small term keeps unused weights' means from becoming subnormal numbers, which are slow.
    gradient += 1e-8
    mean += 0.1 * (gradient - mean)
    square += 0.01 * (gradient * gradient - square)
    weight -= rate * mean / (np.sqrt(square) + 1e-3)


def _train(windows: NDArray[np.intp], targets: NDArray[np.intp], labels: int, rng: np.random.Generator) -> list[Array]:
    """Adam, with a rate that falls to nothing."""
    sizes = (_INPUTS, *_HIDDEN, labels)
    weights = []
    for rows, columns, active in zip(sizes, sizes[1:], (windows.shape[1], *_HIDDEN), strict=False):
        weights += [rng.normal(0, active**-0.5, (rows, columns)).astype(np.float32), np.zeros(columns, np.float32)]
    means = [np.zeros_like(array) for array in weights]
    squares = [np.zeros_like(array) for array in weights]
    batches = len(targets) // _BATCH
    for epoch in range(_EPOCHS):
        for at, rows_used in enumerate(rng.permutation(len(targets))[: batches * _BATCH].reshape(batches, _BATCH)):
            step = epoch * batches + at + 1
            inputs = np.zeros((_BATCH, _INPUTS), np.float32)
            inputs[np.arange(_BATCH)[:, None], windows[rows_used]] = 1
            rate = _RATE * min(step / _WARM_UP_STEPS, 1 - step / (_EPOCHS * batches))
            gradients = _gradients(weights, inputs, targets[rows_used], rng)
            for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
                _adam_step(weight, gradient, mean, square, rate)
        print(f"Epoch {epoch + 1} of {_EPOCHS}", flush=True)
    return weights


def main() -> None:
    rng = np.random.default_rng(0)
    examples = _examples(rng)
    counts = Counter(part for parts in examples for part in parts)
    known = {part for part, count in counts.items() if count >= _FEWEST_USES} | {
        Part(letter, "") for letter in guessing.LETTERS
    }
    examples = [parts for parts in examples if known.issuperset(parts)]
    labels = sorted({part.sounds for part in known} | {guessing.GOES_ON})
    windows = np.concatenate([guessing.windows("".join(part.letters for part in parts)) for parts in examples])
    label_of_each_letter = []
    for example in examples:
        for letters, sounds in example:
            label_of_each_letter += [sounds] + [guessing.GOES_ON] * (len(letters) - 1)
    weights = _train(windows, np.array([labels.index(label) for label in label_of_each_letter]), len(labels), rng)
    arrays = {}
    for layer, (matrix, biases) in enumerate(zip(weights[::2], weights[1::2], strict=True)):
        arrays[f"weights{layer}"] = matrix.astype(np.float16)
        arrays[f"biases{layer}"] = biases.astype(np.float16)
    parts = sorted(f"{letters}:{sounds}" for letters, sounds in known)
    np.savez_compressed(guessing.PATH, allow_pickle=False, labels=labels, parts=parts, **arrays)
    print(f"{len(examples)} words, {guessing.PATH.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
