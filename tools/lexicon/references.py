"""Two other sources of pronunciations, and "Judging a sound" applied to them.

The rules are written again here, over spellings and bare phonemes and with no alignment, so that the
judge is not measured against itself.
"""

import re
import sqlite3
import subprocess
import zlib
from collections import Counter, defaultdict
from contextlib import closing

from engine.phonics import codes, typed_text
from engine.phonics.sounds import card_names
from tools import downloads
from tools.lexicon import sources

PLACES = ("start", "end", "anywhere")
Answers = set[tuple[str, str]]

_FROM_IPA = {codes.ipa(code): code for code in "aiyuoOeE29°@§51jw8" + codes.CONSONANTS}
_FROM_IPA |= {"r": "R", "g": "g", "ɑ": "a"}
_CARDS = {
    "u": "y8", "ou": "u", "o": "oO", "é": "e", "è": "E", "eu": "29", "an": "@", "on": "§", "in": "51",
    "ch": "S", "j": "Z", "r": "R", "gn": "N", "ill": "j",
}  # fmt: skip
_GROUPS = {"oi": "wa", "tr": "tR", "bl": "bl"}
_VOWEL = re.compile("[aiyuoOeE29°@§51]")


def _from_ipa(ipa: str) -> str:
    return "".join(_FROM_IPA.get(phoneme, "") for phoneme in re.findall(".\u0303?", re.sub(r"\(.*?\)", "", ipa)))


def gruut() -> dict[str, list[str]]:
    """The dictionary of gruut-lang-fr (MIT), which comes from Wiktionary."""
    path = next(downloads.from_pypi("gruut-lang-fr==2.0.2").rglob("lexicon.db"))
    said = defaultdict(list)
    with closing(sqlite3.connect(path)) as database:
        for word, phonemes in database.execute("SELECT word, phonemes FROM word_phonemes"):
            said[word.replace("œ", "oe")].append(_from_ipa(phonemes))
    return dict(said)


def espeak(words: list[str]) -> dict[str, list[str]]:
    text = "".join(f"{word}\n" for word in words)
    run = subprocess.run(["espeak-ng", "-q", "--ipa", "-v", "fr"], input=text, capture_output=True, encoding="utf-8")
    return {word: [_from_ipa(line)] for word, line in zip(words, run.stdout.splitlines(), strict=True)}


def common_words(count: int | None = 20_000) -> list[str]:
    """The most frequent forms of Lexique that are single words of two letters or more."""
    frequency: Counter[str] = Counter()
    for reading in sources.lexique():
        frequency[reading.word] += round(reading.frequency * sources.MILLIONS_OF_WORDS)
    return [word for word, _ in frequency.most_common(count) if word.isalpha() and len(word) > 1]


def held_out(word: str) -> bool:
    """A quarter of the words, never compared with gruut when making corrections. Inflections stay together."""
    return zlib.crc32(typed_text.key(word)[:4].encode()) % 4 == 0


def _counts_for(word: str, said: str, at: int) -> str:
    """The codes that one phoneme counts as."""
    code = said[at]
    before = said[:at]
    after = said[at + 1 :]
    if code in "eE":
        if not _VOWEL.search(after):
            return "eE" if not after and re.search("(ai|ais|a[iî]t|aient|ets?)$", word) else code
        written = re.findall("é|ai|aî|ay|ei|[èêë]|e(?=[^aeiouyéènm][^aeiouyéèhlr]|x|ll|rr|nn|mm)", word)
        nth = len(re.findall("[eE]", before))
        return code if written[nth : nth + 1] == ["é"] else "eE"
    if code == "j" and _VOWEL.match(after) and not _VOWEL.match(before[-1:]):
        return "ji"
    if code == "w" and (not re.match("[a5]", after) or re.search("ou[aiâ]", word)):
        return "wu"
    return "2" if code == "°" else code


def _without_dropped_e(said: str) -> str:
    def kept(match: re.Match[str]) -> str:
        before = said[: match.start()]
        after = said[match.end() :]
        follows_two_consonants = bool(re.search(f"[{codes.CONSONANTS}]{{2}}$", before))
        return "°" if (follows_two_consonants and _VOWEL.search(after)) or not _VOWEL.search(before) else ""

    return re.sub("°", kept, said)


def answers(word: str, pronunciations: list[str]) -> Answers:
    """The cards and places for which the word is a good answer."""
    good = set()
    for said in map(_without_dropped_e, pronunciations):
        counts = [_counts_for(word, said, at) for at in range(len(said))]
        for card in card_names():
            if group := _GROUPS.get(card):
                spans = [match.span() for match in re.finditer(group, said)]
            else:
                wanted = set(_CARDS.get(card, card))
                spans = [(at, at + 1) for at, heard in enumerate(counts) if wanted.intersection(heard)]
            for start, end in spans:
                good.add((card, "anywhere"))
                if start == 0:
                    good.add((card, "start"))
                if end == len(said):
                    good.add((card, "end"))
    return good
