"""The word that a picture's file is named after."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from engine import resources
from engine.phonics import lexicon, lists, pictures, typed_text
from engine.phonics.own import OwnWords

_NUMBER_IN_FRONT = re.compile(r"^\d+[ .-]+")
_COPY_IN_FRONT = re.compile(r"^(copie (\(\d+\) )?de|copy of) ")
_COPY_BEHIND = re.compile(r"([ -]+(copie|copy))?[ -]*\(?\d*\)?$")
# No system names a file with more, and the patterns above are slow on a very long name.
_MAX_LETTERS = 255
# A word that is this many times rarer than another with the same letters raises no doubt.
_FAR_RARER = 20
# A plural that is used this many times more than its singular, as "vacances" is, may be the word itself.
_MOSTLY_PLURAL = 10


def _stem(name: str) -> str:
    return " ".join(unquote(PurePosixPath(name).stem[:_MAX_LETTERS]).replace("_", " ").split()).lower()


def is_a_default(name: str) -> bool:
    """Whether a device or a program chose it, as with "image1" or "Capture d'écran 2026-03-02 à 10.15.00"."""
    defaults, stem = resources.toml("picture_names.toml"), _stem(name)
    words = {typed_text.key(word) for word in re.findall(r"[^\W\d]+", stem)}
    telling = set(defaults["always"])
    if re.search(r"\d\)?$", stem):
        telling.update(defaults["when_numbered"])
    return bool(words & telling) and words <= {*telling, *defaults["when_numbered"], *defaults["beside"]}


def _uses(word: str) -> int:
    return sum(entry.frequency for entry in lexicon.readings(word))


def _base_forms(entry: lexicon.Entry) -> list[str]:
    """A picture of cubes is that of "cube". A conjugated verb gives none."""
    if entry.word == entry.lemma:
        return [entry.word]
    if entry.pos != "NOM":
        return []
    if not entry.word.endswith(("s", "x")) or pictures.of(entry.word):
        return [entry.word]
    # The lemma of a feminine plural may be the masculine.
    is_regular = any(reading.lemma == entry.lemma for reading in lexicon.readings(entry.word[:-1]))
    singular = entry.word[:-1] if is_regular else entry.lemma
    if _uses(entry.word) > _MOSTLY_PLURAL * _uses(singular) and not pictures.of(singular):
        return [entry.word, singular]
    return [singular]


def _is_a_rival(entry: lexicon.Entry, word: str) -> bool:
    """Whether a picture named `word` could as well be that of this entry, with its accents left out."""
    is_a_variant = not entry.word.islower() or entry.word.isascii()
    is_common = entry.frequency * _FAR_RARER >= _uses(word)
    return not is_a_variant and (bool(pictures.of(entry.word)) or (entry.pos == "NOM" and is_common))


def words_named(name: str, own: OwnWords) -> list[str]:
    """The likeliest first. A bank numbers its files, and may have no accents: 0231_Peche (2).png."""
    typed = _COPY_BEHIND.sub("", _COPY_IN_FRONT.sub("", _NUMBER_IN_FRONT.sub("", _stem(name))))
    key = typed_text.key(typed)
    if not key or is_a_default(name):
        return []
    known = [word.word for word in lists.read([typed], own)[0]]
    if not known or key in own.words:
        return known
    entries = lexicon.entries(key)
    if not typed.isascii():
        # Whoever typed an accent meant it.
        entries = [entry for entry in entries if entry.word in known]
    elif typed in known:
        entries = [entry for entry in entries if entry.word == typed or _is_a_rival(entry, typed)]
    entries.sort(key=lambda entry: (not pictures.of(entry.word), entry.pos != "NOM", -entry.frequency))
    words = [word for entry in entries for word in _base_forms(entry)]
    if not any(_base_forms(entry) for entry in entries if entry.word in known):
        words += known
    return list(dict.fromkeys(words))
