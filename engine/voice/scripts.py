"""A script is what the voice says, in IPA. Texts that sound alike have one script, and so share one clip."""

import re
from functools import cache, lru_cache

from engine import resources
from engine.phonics import codes, lists, pictures, typed_text
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.reading import analysis
from engine.reading.analysis import Placed

# After a consonant that is said by itself.
HELD = "ː"
# Between syllables that are said one by one.
THEN = " | "
# The marks that change how a sentence is said, the strongest first. A text that ends in "…" leads into another.
_PAUSES = {"?": "?", "!": "!", "…": ",", ".": ".", ":": ",", ";": ",", ",": ","}
_DIGIT = re.compile(r"\d")


@cache
def of_sounds() -> dict[str, str]:
    """By the sound's name."""
    return {row["name"]: row["script"] for row in resources.records("voice/sounds.tsv")}


def _pause(between: str) -> str:
    return next((pause for mark, pause in _PAUSES.items() if mark in between), "")


def _of_a_sentence(text: str, words: list[Placed]) -> str:
    script = ""
    ends = [*(placed.start for placed in words[1:]), len(text)]
    for placed, end in zip(words, ends, strict=True):
        script += codes.ipa(placed.word.sounds + placed.liaison)
        if placed.linking_t:
            script += "t"
        if not placed.word.is_elided:
            script += _pause(text[placed.start + len(placed.word.text) : end]) + " "
    script = script.strip()
    return script if script[-1] in _PAUSES else f"{script}."


@lru_cache(maxsize=4096)
def _of_ours(text: str) -> str:
    return _worked_out(text, NO_OWN_WORDS)


def of(text: str, own: OwnWords = NO_OWN_WORDS) -> str:
    """For a sound's name, a syllable, a word or a sentence. It is empty unless all of the text can be said."""
    letters = typed_text.key(text)
    is_about_the_user_s_words = text in own.pictures or any(key in letters for key in own.words)
    return _worked_out(text, own) if is_about_the_user_s_words else _of_ours(text)


def _worked_out(text: str, own: OwnWords) -> str:
    text = text.strip()
    if text in of_sounds():
        return of_sounds()[text]
    if pictures.in_a_pair(text, own.pictures) and (known := lists.read([text], own)[0]):
        # The picture of a screw is /vis/, though "vis" is more often a verb.
        return codes.ipa(known[0].sounds).replace(" ", "")
    words = analysis.place_words(text, own)
    if not words or _DIGIT.search(text) or not all(placed.word.sounds for placed in words):
        return ""
    if len(words) == 1 and not text.endswith("…"):
        return codes.ipa(words[0].word.sounds).replace(" ", "")
    return _of_a_sentence(text, words)
