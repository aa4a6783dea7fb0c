"""Reads what a child said, typed in IPA or in plain French letters."""

import re
import unicodedata

from engine.errors import RefusalError
from engine.phonics import guessing, lexicon, typed_text
from engine.speech import sounds
from engine.speech.alignment import Sounds, align
from engine.speech.sounds import G, distorted

MAX_SIGNS = 60
DISTORTION_SIGN = "*"
_GUESSES = 3
_NASAL = "\u0303"
_DENTAL = "\u032a"
# Brackets, stress, length, syllable breaks and ties say nothing that is scored.
_IGNORED = re.compile(r"[\s/\[\].ˈˌː:'’‿\u0361\u035c-]")
_ONE_SOUND = re.compile(rf"(.{_NASAL}?)([{_DENTAL}{DISTORTION_SIGN}]?)")
_OTHER_SIGNS = {
    "g": G, "r": "ʁ", "R": "ʁ", "ʀ": "ʁ", "χ": "ʁ", "ɑ": "a", "ε": "ɛ", "ǝ": "ə",
    f"a{_NASAL}": "ɑ̃", f"o{_NASAL}": "ɔ̃", f"e{_NASAL}": "ɛ̃", f"ε{_NASAL}": "ɛ̃",
    "θ": distorted("s", "interdental"), "ð": distorted("z", "interdental"),
    "ɬ": distorted("s", "lateral"), "ɮ": distorted("z", "lateral"),
}  # fmt: skip
_DISTORTION_BY_SIGN = {_DENTAL: "interdental", DISTORTION_SIGN: "other"}
_KNOWN = {*sounds.CONSONANTS, *sounds.VOWELS, *_OTHER_SIGNS.values(), "x"}


def _checked(typed: str, word: str) -> str:
    if not isinstance(typed, str):
        raise RefusalError("not_a_word", value=typed)
    if len(typed) > MAX_SIGNS:
        raise RefusalError("speech_too_long", word=word, most=MAX_SIGNS)
    return typed


def _with_gn_joined(said: Sounds, word: str) -> Sounds:
    """Most adults say gn as n and a glide, so that is no error."""
    if "ɲ" not in sounds.meant(word):
        return said
    return tuple(re.sub(r"\bn j\b(?!~)", "ɲ", " ".join(said)).split())


def from_ipa(typed: str, word: str) -> Sounds:
    said = []
    signs = _IGNORED.sub("", unicodedata.normalize("NFD", _checked(typed, word)))
    for sign, mark in _ONE_SOUND.findall(signs):
        sound = _OTHER_SIGNS.get(sign, sign)
        if sound not in _KNOWN:
            raise RefusalError("speech_unknown_sign", word=word, typed=typed, sign=sign)
        said.append(distorted(sounds.undistorted(sound), _DISTORTION_BY_SIGN[mark]) if mark else sound)
    return _with_gn_joined(tuple(said), word)


def _from_french(typed: str, word: str) -> list[Sounds]:
    letters = typed_text.welded(typed_text.tidy(typed))
    if letters == typed_text.welded(typed_text.tidy(word)):
        return [sounds.meant(word)]
    entries = [*lexicon.readings(letters), *guessing.readings(letters, _GUESSES)]
    return [_with_gn_joined(sounds.from_codes(entry.sounds), word) for entry in entries if entry.sounds]


def read(typed: str, word: str) -> Sounds:
    """Between slashes or brackets, it is IPA. Letters that can be read either way get the reading nearest the word."""
    is_marked_as_ipa = _checked(typed, word).strip().startswith(("/", "["))
    readings = [] if is_marked_as_ipa else _from_french(typed, word)
    try:
        readings.append(from_ipa(typed, word))
    except RefusalError:
        if not readings:
            raise
    if not any(readings):
        raise RefusalError("speech_nothing_typed")
    return min(filter(None, readings), key=lambda said: align(sounds.meant(word), said).cost)


def written(said: Sounds) -> str:
    """In IPA, with a star after a distorted sound."""
    return "".join(sounds.undistorted(sound) + DISTORTION_SIGN * bool(sounds.distortion_of(sound)) for sound in said)
