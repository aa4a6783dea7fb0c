"""The spellings that a few words name, as a teacher writes them: "[o] o, au et eau", "s = z", "Le son CH"."""

import re
from functools import cache
from typing import Any, NamedTuple

from engine import resources
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import NO_SPELLING, Spelling

_SOUND = re.compile(r"\[\s*([^\[\]]{1,6}?)\s*\]")
_SOUND_IN_SLASHES = re.compile(r"(?<![\w/])/([^\s/]{1,4})/(?![\w/])")
# "s = z", "c (s)", "g qui fait j": only these letters have a lesson for a second sound.
_SECOND_SOUND = re.compile(
    r"\b(?:s(?={0}z\b)|[ct](?={0}s\b)|g(?={0}j\b)|e(?={0}è\b)){0}(\w)(?:\s*\))?".format(
        r"(?:\s*[=(→]\s*| qui fait | prononcé )"
    ),
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;:|/+*&()=•·→«»\"“”…]|\.(?!\w)|\s[-–—]+\s")
_WORD = re.compile(r"\[[^\[\]]*\]|[^\s\[\]]+")
_DATE = r"\d+(?:/\d+){1,2}"
# As in "Bb", which shows one letter in both cases.
_BOTH_CASES = re.compile(r"\b(\w)(\w)\b")
_ASIDE = re.compile(
    rf"(?:\bdu )?{_DATE}(?: au {_DATE})?|"
    r"\b(?:mots?[- ]outils?|révisions?|réviser|rappels?)\b[^+]*|\bcomme\b[^,;/+()]*|\b(?:pp?\.|pages?)\s*\d[\d\s,à-]*",
    re.IGNORECASE,
)


class Named(NamedTuple):
    spellings: list[Spelling]
    # As they were written.
    not_understood: list[str]


@cache
def _content() -> dict[str, Any]:
    return resources.toml("spelling_names.toml")


@cache
def _labels_by_name() -> dict[str, Spelling]:
    others = {name: Spelling(label) for label, names in _content()["names"].items() for name in names}
    return others | {label: Spelling(label) for label in spelling_lessons.lessons()}


def _label(name: str) -> Spelling:
    labels = _labels_by_name()
    return labels.get(name) or labels.get(name.strip("-"), NO_SPELLING)


def _in_one_notation(text: str) -> str:
    """With every sound between brackets."""
    text = _BOTH_CASES.sub(lambda pair: pair[2] if pair[1] != pair[2] == pair[1].lower() else pair[0], text)
    text = _SECOND_SOUND.sub(lambda found: f"{found[0][0]} [{found[1]}]", text)
    return _SOUND.sub(r"[\1]", _SOUND_IN_SLASHES.sub(r"[\1]", text))


def uses_the_phonetic_alphabet(text: str) -> bool:
    """If so [u] is the sound of *loup*, and otherwise that of *lune*."""
    sounds = set(_SOUND.findall(_in_one_notation(text).lower()))
    return "y" in sounds or any(sound in _content()["phonetic"] and not _label(sound) for sound in sounds)


def _sound(word: str, is_phonetic: bool) -> str:
    """Its name in sounds.tsv."""
    written = word.strip("[]")
    return str(_content()["phonetic"].get(written, written)) if is_phonetic else written


def _said_as(word: str, sound: str) -> Spelling:
    """The s that is said [z] has a lesson of its own."""
    return _labels_by_name().get(f"{word} [{sound}]") or _label(word)


def _words(piece: str) -> list[str]:
    """A name of several words, such as "lettres muettes", is one."""
    words: list[str] = []
    for word in _WORD.findall(piece.lower()):
        is_a_run = "-" in word.strip("-") and all(map(_label, word.strip("-").split("-")))
        words += word.strip("-").split("-") if is_a_run else [word]
        for size in (3, 2):
            name = " ".join(words[-size:])
            if name in _labels_by_name() and "[" not in name:
                words[-size:] = [name]
    meant = [word for word in words if word not in _content()["lead_ins"].split() and any(map(str.isalnum, word))]
    is_a_conjunction = [word == "et" and at < len(meant) - 1 for at, word in enumerate(meant)]
    return [word for word, skipped in zip(meant, is_a_conjunction, strict=True) if not skipped]


def _known_words(text: str) -> tuple[list[str], list[str]]:
    """The sounds and the names of spellings, then the rest."""
    known: list[str] = []
    rest = [aside.strip(" ,;") for aside in _ASIDE.findall(text)]
    for piece in _SEPARATOR.split(_ASIDE.sub(",", text)):
        words = _words(piece)
        taken = [word for word in words if word.startswith("[") or _label(word)]
        if len(taken) < len(words):
            taken = [word for word in taken if word not in _content()["also_words"].split()]
            rest.append(" ".join(word for word in piece.split() if word.lower() not in taken))
        known += taken
    return known, rest


def read(text: str, is_phonetic: bool = False) -> Named:
    """A sound goes with the letters after it if the text starts with one, and otherwise with those before it."""
    words, rest = _known_words(_in_one_notation(text))
    sounds_come_first = bool(words) and words[0].startswith("[")
    spellings = []
    sound = ""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        sound_follows = following.startswith("[")
        if not word.startswith("["):
            if not sounds_come_first:
                sound = _sound(following, is_phonetic) if sound_follows else ""
            spellings.append(_said_as(word, sound))
        elif sounds_come_first:
            sound = _sound(word, is_phonetic)
            if following and not sound_follows:
                continue
            # With no letters, it stands for its usual spelling.
            if usual := _label(sound):
                spellings.append(usual)
            else:
                rest.append(word)
    return Named(list(dict.fromkeys(spellings)), rest)
