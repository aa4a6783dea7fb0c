"""Picture and words: the picture's name among four close words. No cue short of reading singles it out."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from engine.deferred import rapidfuzz
from engine.errors import RefusalError
from engine.phonics import lists, marking, spelling_lessons
from engine.phonics.own import OwnWords
from engine.phonics.search import Word
from engine.phonics.sounds import sound_named
from engine.reading import library, materials, readable_words, shortcuts
from engine.reading.decodable import Knowledge
from engine.reading.shortcuts import Cue

CHOICES = 4
# Of the words nearest to the answer, those that are looked at, and those that may become decoys.
_LOOKED_AT, _NEAREST, _FOR_EACH_CUE = 200, 9, 2
# In letters of distance. Base forms make better decoys.
_COST_OF_AN_INFLECTION = 0.7
_TRIED = 12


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
    shown = spelling_lessons.letters_of(spelling).split()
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


@lru_cache(maxsize=16)
def _spelt(known: Knowledge) -> list[str]:
    return [word.word for word in readable_words.readable(known)]


@lru_cache(maxsize=2048)
def _neighbours(answer: Word, known: Knowledge, sound: str, spelling: str) -> dict[str, float]:
    """The nearest words, and the nearest that fit each cue, with their distances. Each word comes in one form."""
    edits = rapidfuzz.distance.Levenshtein.distance
    readable = readable_words.readable(known)
    found = rapidfuzz.process.extract(answer.word, _spelt(known), scorer=edits, limit=_LOOKED_AT)
    others = [(far + _COST_OF_AN_INFLECTION * (text != readable[at].lemma), readable[at]) for text, far, at in found]
    by_lemma: dict[str, tuple[str, float]] = {}
    for far, word in sorted(others):
        has_its_picture = bool(word.picture) and word.picture == answer.picture
        sounds_the_same = readable_words.heard(word.sounds) == readable_words.heard(answer.sounds)
        if word.lemma != answer.lemma and not has_its_picture and not sounds_the_same:
            by_lemma.setdefault(word.lemma, (word.word, far))
    fair = list(by_lemma.values())
    near = fair[:_NEAREST]
    for cue in _cues(answer, sound, spelling):
        near += [(word, far) for word, far in fair if cue(word)][:_FOR_EACH_CUE]
    return dict(near)


def draw(
    listed: Sequence[Word], known: Knowledge, sound: str, spelling: str, rng: random.Random, choices: int = CHOICES
) -> Puzzle:
    """On the first of `listed` whose every cue is shared by a decoy, if one of the first few is."""
    tried = []
    for answer in listed[:_TRIED]:
        neighbours = _neighbours(answer, known, sound, spelling)
        if len(neighbours) < choices - 1:
            continue
        cues = _cues(answer, sound, spelling)
        decoys = shortcuts.fair_decoys(answer.word, neighbours, choices - 1, cues, rng)
        tried.append(Puzzle(answer.word, rng.sample([answer.word, *decoys], choices)))
        if all(any(map(cue, decoys)) for cue in cues):
            return tried[-1]
    if not tried:
        raise RefusalError("no_puzzle", sound=spelling or sound)
    return tried[0]


def puzzle(sound: str, taught: Iterable[str] | None = None, seed: int | None = 0) -> Puzzle:
    """The answer has a picture and the sound, and all four words are decodable."""
    known = Knowledge.of(taught)
    rng = random.Random(materials.checked_seed(seed))
    name = sound_named(sound).name
    listed = answers(known, name)
    return draw(rng.sample(listed, len(listed)), known, name, "", rng)
