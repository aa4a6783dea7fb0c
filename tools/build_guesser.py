"""Trains content/lexicon/guesser.npz on the lexicon's alignments. Run: python -m tools.build_guesser"""

import zlib
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from engine.phonics import alignment, codes, guessing, lexicon, typed_text
from engine.phonics.alignment import Part

_HIDDEN, _EPOCHS, _BATCH, _RATE, _DROPOUT = (384, 256), 7, 512, 3e-3, 0.1
_INPUTS = (guessing.BEFORE + 1 + guessing.AFTER) * (len(guessing.LETTERS) + 1)
Array = NDArray[np.float32]


def family(word: str) -> str:
    """Words that start alike are taken to be of one family."""
    return typed_text.key(word)[:5]


def is_held_out(word: str) -> bool:
    return zlib.crc32(family(word).encode()) % 16 == 0


def _examples(rng: np.random.Generator) -> list[tuple[Part, ...]]:
    """Each spelling's likeliest reading. Inflections would swamp the rest, so two in three are left out."""
    found: dict[str, tuple[Part, ...] | None] = {}
    rows = lexicon.table().to_pylist()
    # An irregular form starts unlike its base form, and goes with it.
    held_out = {row["lemma"] for row in rows if is_held_out(row["word"])}
    for row in rows:
        word = row["word"].lower()
        if word in found or not row["parts"] or not set(word) <= set(guessing.LETTERS) or len(word) < 2:
            continue
        wanted = (
            row["lemma"] not in held_out and not is_held_out(row["lemma"]) and (row["base"] or rng.random() < 1 / 3)
        )
        parts = alignment.unpack(row["parts"])
        found[word] = (
            tuple(Part(a, codes.unmarked(b.replace(codes.DROPPED_E, "°"))) for a, b in parts) if wanted else None
        )
    return [parts for parts in found.values() if parts]


def _gradients(weights: list[Array], inputs: Array, targets: NDArray[np.intp], rng: np.random.Generator) -> list[Array]:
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
            error = (error @ weights[2 * at].T) * (layers[at] > 0) / np.float32(1 - _DROPOUT)
    return gradients


def _train(windows: NDArray[np.intp], targets: NDArray[np.intp], labels: int, rng: np.random.Generator) -> list[Array]:
    """Adam, with a rate that falls to nothing."""
    sizes, weights = (_INPUTS, *_HIDDEN, labels), []
    for rows, columns, active in zip(sizes, sizes[1:], (windows.shape[1], *_HIDDEN), strict=False):
        weights += [rng.normal(0, active**-0.5, (rows, columns)).astype(np.float32), np.zeros(columns, np.float32)]
    means, squares = [np.zeros_like(one) for one in weights], [np.zeros_like(one) for one in weights]
    batches = len(targets) // _BATCH
    for epoch in range(_EPOCHS):
        for at, rows_used in enumerate(rng.permutation(len(targets))[: batches * _BATCH].reshape(batches, _BATCH)):
            step = epoch * batches + at + 1
            inputs = np.zeros((_BATCH, _INPUTS), np.float32)
            inputs[np.arange(_BATCH)[:, None], windows[rows_used]] = 1
            rate = _RATE * min(step / 200, 1 - step / (_EPOCHS * batches))
            gradients = _gradients(weights, inputs, targets[rows_used], rng)
            for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
                # The small term keeps unused weights' means from becoming subnormal numbers, which are slow.
                gradient += 1e-8
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                weight -= rate * mean / (np.sqrt(square) + 1e-3)
        print(f"Epoch {epoch + 1} of {_EPOCHS}", flush=True)
    return weights


def main() -> None:
    rng = np.random.default_rng(0)
    examples = _examples(rng)
    counts = Counter(part for parts in examples for part in parts)
    known = {part for part, count in counts.items() if count > 2} | {Part(letter, "") for letter in guessing.LETTERS}
    examples = [parts for parts in examples if known.issuperset(parts)]
    labels = sorted({part.sounds for part in known} | {guessing.GOES_ON})
    windows = np.concatenate([guessing.windows("".join(part.letters for part in parts)) for parts in examples])
    said = (
        one for parts in examples for letters, sounds in parts for one in (sounds, *guessing.GOES_ON * len(letters[1:]))
    )
    weights = _train(windows, np.array([labels.index(one) for one in said]), len(labels), rng)
    arrays = {f"{('weights', 'biases')[at % 2]}{at // 2}": one.astype(np.float16) for at, one in enumerate(weights)}
    parts = sorted(f"{letters}:{sounds}" for letters, sounds in known)
    np.savez_compressed(guessing.PATH, allow_pickle=False, labels=labels, parts=parts, **arrays)
    print(f"{len(examples)} words, {guessing.PATH.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
