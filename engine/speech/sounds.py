"""A word as a row of sounds, each in IPA, and what kind of sound each is."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal

from engine.errors import RefusalError
from engine.phonics import codes, lists
from engine.phonics.own import NO_OWN_WORDS

Position = Literal["start", "middle", "end", "cluster"]
POSITIONS: tuple[Position, ...] = ("start", "middle", "end", "cluster")
# The letter of the IPA, which is not the keyboard's.
G = codes.ipa("g")
SCHWA = "ə"
STOPS = ("p", "b", "t", "d", "k", G)
FRICATIVES = ("f", "v", "s", "z", "ʃ", "ʒ")
OBSTRUENTS = (*STOPS, *FRICATIVES)
LIQUIDS = ("l", "ʁ")
GLIDES = ("j", "w", "ɥ")
CONSONANTS = (*OBSTRUENTS, "m", "n", "ɲ", *LIQUIDS, *GLIDES, "ŋ")
VOWELS = ("a", "i", "y", "u", "o", "ɔ", "e", "ɛ", "ø", "œ", SCHWA, "ɑ̃", "ɔ̃", "ɛ̃", "œ̃")
# Each voiced consonant, and the one that differs from it by its voice alone.
VOICELESS = {"b": "p", "d": "t", G: "k", "v": "f", "z": "s", "ʒ": "ʃ"}
DISTORTIONS = ("interdental", "lateral", "other")
_DISTORTED = "~"
_LABELS = {
    G: "g", "ʃ": "ch", "ʒ": "j", "ɲ": "gn", "ʁ": "r", "j": "ill", "ɥ": "ui", "ŋ": "ng",
    "y": "u", "u": "ou", "ɔ": "o ouvert", "e": "é", "ɛ": "è", "ø": "eu", "œ": "eu ouvert", SCHWA: "e",
    "ɑ̃": "an", "ɔ̃": "on", "ɛ̃": "in", "œ̃": "un",
}  # fmt: skip
# Adults differ on these, so saying one for the other is no error.
_VARIANTS = {"ɔ": "o", "ɛ": "e", "œ": "ø", SCHWA: "ø", "œ̃": "ɛ̃"}
_VOWEL_OF_A_GLIDE = {"j": "i", "w": "u", "ɥ": "y"}


def from_codes(sounds: str) -> tuple[str, ...]:
    return tuple(codes.ipa(code) for code in sounds if code not in (codes.DROPPED_E, codes.BREAK))


def meant(word: str) -> tuple[str, ...]:
    """The sounds of a known word, in the reading that the word finder gives it."""
    if not isinstance(word, str):
        raise RefusalError("not_a_word", value=word)
    return _meant(word)


@lru_cache(maxsize=1024)
def _meant(word: str) -> tuple[str, ...]:
    known, _ = lists.read([word], NO_OWN_WORDS)
    if not known:
        raise RefusalError("speech_unknown_word", word=word)
    return from_codes(known[0].sounds)


def distorted(ipa: str, kind: str) -> str:
    return f"{ipa}{_DISTORTED}{kind}"


def undistorted(sound: str) -> str:
    return sound.partition(_DISTORTED)[0]


def distortion_of(sound: str) -> str:
    """One of `DISTORTIONS`, or nothing."""
    return sound.partition(_DISTORTED)[2]


def is_consonant(sound: str) -> bool:
    """Glides count as consonants."""
    return undistorted(sound) not in ("", *VOWELS)


def label(ipa: str) -> str:
    """The sound's name in `phonics`."""
    return _LABELS.get(ipa, ipa)


def is_right(target: str, heard: str) -> bool:
    """Adults too say *lion* in two syllables, so a glide may be said as its vowel."""
    return _VARIANTS.get(target, target) == _VARIANTS.get(heard, heard) or _VOWEL_OF_A_GLIDE.get(target) == heard


def scored_length(sounds: Sequence[str]) -> int:
    """How many of a word's sounds count. A last r or l after a consonant does not, since adults drop it too."""
    ends_weakly = len(sounds) > 1 and sounds[-1] in LIQUIDS and is_consonant(sounds[-2])
    return len(sounds) - 1 if ends_weakly else len(sounds)


def clusters(sounds: Sequence[str]) -> list[list[int]]:
    """The places of each run of two or more consonants that count."""
    runs = groupby(range(scored_length(sounds)), key=lambda place: is_consonant(sounds[place]))
    of_consonants = [list(places) for are_consonants, places in runs if are_consonants]
    return [places for places in of_consonants if len(places) > 1]


def opens_a_cluster_with_r_or_l(sounds: Sequence[str], place: int) -> bool:
    return place + 1 < len(sounds) and sounds[place] in OBSTRUENTS and sounds[place + 1] in LIQUIDS


def positions(sounds: Sequence[str]) -> tuple[Position, ...]:
    """A consonant in a cluster is set apart: it often fails there alone."""
    in_a_cluster = {place for places in clusters(sounds) for place in places}

    def position(place: int) -> Position:
        if place in in_a_cluster:
            return "cluster"
        if place == 0:
            return "start"
        return "end" if place >= scored_length(sounds) - 1 else "middle"

    return tuple(map(position, range(len(sounds))))
