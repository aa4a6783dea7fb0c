"""What to say of a picture at each step."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache

from engine import resources
from engine.phonics import lists, naming, pictures
from engine.phonics.marking import Letters
from engine.phonics.naming import Item
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.search import Word


def syllable(item: Item) -> tuple[Letters, ...]:
    """The word, with the syllable that has the sound picked out. Alone, the "son" of *maison* would mislead."""
    cut = item.word.syllables
    heard = item.by_syllable
    if len(cut) != len(heard) or not any(heard):
        return item.letters
    return tuple(Letters(text, "sound" if at == heard.index(True) else "silent") for at, text in enumerate(cut))


def _words(text: str) -> list[Word]:
    return lists.read(re.findall(r"\w[\w']*", text), NO_OWN_WORDS)[0]


@cache
def _frames_by_kind() -> dict[str, dict[str, list[str]]]:
    return resources.toml("frames.toml")


def _frames(word: Word) -> dict[str, list[str]]:
    """By whom they suit. There are none where no frame is sure to be correct."""
    frames = _frames_by_kind()
    if pictures.article(word.word):
        return frames["thing"]
    return frames["action"] if word.pos == "VER" and word.word == word.lemma else {}


def _around(frame: str, word: Word) -> tuple[str, str]:
    """What comes before the word, with its article, and after it."""
    article = pictures.article(word.word)
    before, after = frame.replace("'", "’").split("{}")
    before += f"{article} " if article.isalpha() else article.replace("'", "’")
    return before, after.replace(" ", "\u00a0")


def sentence(item: Item, shunned: Sequence[str], adult: bool, rng: random.Random) -> tuple[Letters, ...]:
    """In a frame that has none of the `shunned` sounds, if one has none. Empty if the word has no frame."""
    if not (frames := _frames(item.word)):
        return ()
    offered = [*frames.get("any", ()), *frames.get("adult" if adult else "child", ())]
    frame = min(
        rng.sample(offered, len(offered)),
        key=lambda text: sum(naming.may_have(other, sound) for other in _words(text) for sound in shunned),
    )
    before, after = _around(frame, item.word)
    return Letters(before, "plain"), *item.letters, Letters(after, "plain")


def in_pieces(before: str, word: str) -> list[str]:
    """A sentence as the voice says it. Whole, the sentences would need ten clips for each picture."""
    opening, _, last = before.rstrip().rpartition(" ")
    if last.endswith("’"):
        return [f"{opening}…", last + word]
    if last == "les":
        # It may make a liaison.
        return [f"{opening}…", f"{last} {word}"]
    return [f"{before.rstrip()}…", word]


def every_piece() -> Iterator[str]:
    """Of the sentences around our pictures."""
    for word in lists.read(list(pictures.by_word()), NO_OWN_WORDS)[0]:
        for frames in _frames(word).values():
            for frame in frames:
                yield from in_pieces(_around(frame, word)[0], word.word)
