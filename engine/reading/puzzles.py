"""Picture and words: the picture's name among four close words. No cue short of reading singles it out."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import combinations

from engine.deferred import rapidfuzz
from engine.errors import RefusalError
from engine.phonics import lists, marking
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.phonics.sounds import sound_named
from engine.reading import library, materials, readable_words
from engine.reading.decodable import Knowledge

CHOICES = 4
_NEAREST, _FOR_EACH_CUE, _TRIED = 6, 2, 12
_MOST_LETTERS_APART = 3
Cue = Callable[[str], bool]


@dataclass(frozen=True)
class Puzzle:
    """`words` holds the answer and three others, shuffled."""

    answer: str
    words: list[str]

    def _repr_html_(self) -> str:
        return f'<p style="font-size:2em">{" · ".join(map(escape, self.words))}</p>'


@lru_cache(maxsize=128)
def _has_decoys(known: Knowledge) -> bool:
    return len({readable_words.heard(word.sounds) for word in readable_words.readable(known)}) >= 2 * CHOICES


@lru_cache(maxsize=128)
def answers(known: Knowledge, sound: str = "", spelling: str = "") -> tuple[Word, ...]:
    """The pictured words that have the sound, or else the spelling."""
    if not _has_decoys(known):
        return ()
    pictured = [word for word in readable_words.readable(known, spelling or None) if word.picture]
    return tuple(pictured if spelling else lists.with_sound(pictured, sound, "anywhere"))


def own_answers(known: Knowledge, sound: str, spelling: str, own: OwnWords) -> list[Word]:
    """The same, among the words that the user gave a picture, whatever their level."""
    if not own.pictures or not _has_decoys(known):
        return []
    pictured, _ = lists.read(tuple(own.pictures), own)
    readable = [word for word in pictured if word.word.isalpha() and library.fits(word.word, known, spelling or None)]
    return readable if spelling else lists.with_sound(readable, sound, "anywhere")


def _cues(answer: Word, sound: str, spelling: str) -> list[Cue]:
    """What a child who does not read could go by."""
    text = answer.word
    shown = spelling.replace("-", "").partition(" [")[0].split()
    if sound:
        named = sound_named(sound)
        shown += [named.name, *named.spellings, marking.spelling_of_sound(answer.letters(sound))]

    def holds(letters: str) -> Cue:
        return lambda word: letters in word

    return [
        lambda word: word[0] == text[0],
        lambda word: word[-1] == text[-1],
        lambda word: len(word) == len(text),
        *(holds(letters) for letters in dict.fromkeys(shown) if letters and letters in text),
    ]


def _decoys(answer: Word, known: Knowledge, cues: list[Cue], rng: random.Random) -> tuple[list[str], bool]:
    """Three words, and whether each cue fits at least one of them."""
    edits = rapidfuzz.distance.Levenshtein.distance

    def distance(word: Word) -> float:
        """Base forms are preferred, and chance varies the draw."""
        inflected = 0.7 if word.word != word.lemma else 0
        return float(edits(word.word, answer.word) + inflected + 1.2 * rng.random())

    def could_be_right(word: Word) -> bool:
        has_its_picture = bool(word.picture) and word.picture == answer.picture
        return has_its_picture or readable_words.heard(word.sounds) == readable_words.heard(answer.sounds)

    others = [
        (distance(word), word)
        for word in readable_words.readable(known)
        if abs(len(word.word) - len(answer.word)) <= _MOST_LETTERS_APART and word.lemma != answer.lemma
    ]
    others.sort(key=lambda pair: pair[0])
    fair = [(far, word) for far, word in others[:1500] if not could_be_right(word)]
    near = fair[:_NEAREST]
    for cue in cues:
        near += [pair for pair in fair if cue(pair[1].word)][:_FOR_EACH_CUE]
    fits = {pair: [cue(pair[1].word) for cue in cues] for pair in near}

    def shared(three: Sequence[tuple[float, Word]]) -> list[int]:
        return [sum(column) for column in zip(*(fits[pair] for pair in three), strict=True)]

    def worth(three: Sequence[tuple[float, Word]]) -> float:
        alike = len(three) - len({word.lemma for _, word in three})
        return sum((0, 20, 22, 22)[count] for count in shared(three)) - sum(far for far, _ in three) - 6 * alike

    best = max(combinations(fits, CHOICES - 1), key=worth, default=())
    return [word.word for _, word in best], bool(best) and all(shared(best))


def _shuffled(answer: str, decoys: list[str], rng: random.Random) -> Puzzle:
    return Puzzle(answer, rng.sample([answer, *decoys], CHOICES))


def draw(listed: Sequence[Word], known: Knowledge, sound: str, spelling: str, rng: random.Random) -> Puzzle:
    """On the first of `listed` whose every cue is shared, if one of the first few is."""
    tried = []
    for answer in listed[:_TRIED]:
        decoys, is_fair = _decoys(answer, known, _cues(answer, sound, spelling), rng)
        if is_fair:
            return _shuffled(answer.word, decoys, rng)
        if decoys:
            tried.append((answer.word, decoys))
    if not tried:
        raise RefusalError("no_puzzle", sound=spelling or sound)
    return _shuffled(*tried[0], rng)


def puzzle(sound: str, taught: Iterable[str] | None = None, seed: int | None = 0) -> Puzzle:
    """The answer has a picture and the sound, and all four words are decodable."""
    known = Knowledge.of(taught)
    rng = random.Random(materials.checked_seed(seed))
    name = sound_named(sound).name
    listed = answers(known, name)
    return draw(rng.sample(listed, len(listed)), known, name, "", rng)
