"""Spellings as people type them."""

import re
import unicodedata

_TYPED = str.maketrans(
    {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "_": " "}
    | dict.fromkeys("’‘ʼ´`′", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
)
_PUNCTUATION = re.compile(r"[^\w' -]")
_JOINTS = re.compile(r"[ '-]+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(typed: str, lower: bool = True) -> str:
    """Lower case, composed accents, plain apostrophes, no stray spaces or punctuation."""
    text = typed.lower() if lower else typed
    if text.isascii() and text.isalpha():
        return text
    text = unicodedata.normalize("NFKC", text.translate(_TYPED))
    return " ".join(_PUNCTUATION.sub(" ", text).split()).strip(" '-")


def spaced(text: str) -> str:
    """A tidy spelling with one space for each hyphen or apostrophe."""
    return _JOINTS.sub(" ", text)


def welded(text: str) -> str:
    return text if text.isalpha() else _JOINTS.sub("", text)


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def key(typed: str) -> str:
    """Letters alone: what all the ways to type one word have in common."""
    return unaccented(welded(tidy(typed)))
