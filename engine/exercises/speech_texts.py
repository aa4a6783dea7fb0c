"""What to say of a picture at each step."""

import random
import re
from collections.abc import Sequence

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


def sentence(item: Item, shunned: Sequence[str], adult: bool, rng: random.Random) -> tuple[Letters, ...]:
    """In a frame that has none of the `shunned` sounds, if one has none. Empty where no frame is sure to be correct."""
    word = item.word
    article = pictures.article(word.word)
    is_an_infinitive = word.pos == "VER" and word.word == word.lemma
    if not (article or is_an_infinitive):
        return ()
    frames = resources.toml("frames.toml")["thing" if article else "action"]
    offered = [*frames.get("any", ()), *frames.get("adult" if adult else "child", ())]
    frame = min(
        rng.sample(offered, len(offered)),
        key=lambda text: sum(naming.may_have(other, sound) for other in _words(text) for sound in shunned),
    )
    before, after = frame.replace("'", "’").split("{}")
    before += f"{article} " if article.isalpha() else article.replace("'", "’")
    return Letters(before, "plain"), *item.letters, Letters(after.replace(" ", "\u00a0"), "plain")
