"""The one-character codes in which pronunciations are kept.

They are Lexique's, plus five marks that record where the rules are tolerant:

    é   said /e/, and /ɛ/ counts too         J   a /j/ that counts for "i" (piano)
    è   said /ɛ/, and /e/ counts too         W   a /w/ that counts for "ou" (oui)
    '   an e that people drop (samedi)

With one character per phoneme, a regular expression compares phonemes and never half of one.
"""

VOWELS = "aiyuoOeEéè29°@§51"
GLIDES = "jJwW8"
CONSONANTS = "pbtdkgfvszSZmnNGlRx"
DROPPED_E = "'"
# Stands between the words of a phrase, so that no cluster is heard across them.
BREAK = "_"

_IPA = {
    "O": "ɔ", "E": "ɛ", "é": "e", "è": "ɛ", "2": "ø", "9": "œ", "°": "ə", "@": "ɑ̃", "§": "ɔ̃", "5": "ɛ̃",
    "1": "œ̃", "J": "j", "W": "w", "8": "ɥ", "S": "ʃ", "Z": "ʒ", "N": "ɲ", "G": "ŋ", "R": "ʁ", "g": "ɡ",
    DROPPED_E: "", BREAK: " ",
}  # fmt: skip
_TO_IPA = str.maketrans(_IPA)
_UNMARKED = str.maketrans("éèJW", "eEjw", DROPPED_E)
_SCHOOL = str.maketrans("O9°1", "o225")


def ipa(sounds: str) -> str:
    return sounds.translate(_TO_IPA)


def unmarked(sounds: str) -> str:
    """Back to Lexique's own code."""
    return sounds.translate(_UNMARKED)


def as_at_school(sounds: str) -> str:
    """One code for each group that children learn as one sound: both o, all eu, in and un."""
    return unmarked(sounds).translate(_SCHOOL)


def for_pairs(sounds: str) -> str:
    """As at school, but for the last vowel: there everyone tells "côte" from "cote"."""
    exact = unmarked(sounds)
    school = as_at_school(sounds)
    last_vowel = max((at for at, code in enumerate(exact) if code in VOWELS), default=0)
    if exact[last_vowel : last_vowel + 1] not in ("O", "9"):
        return school
    return school[:last_vowel] + exact[last_vowel] + school[last_vowel + 1 :]
