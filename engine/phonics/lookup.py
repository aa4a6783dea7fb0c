"""Which word someone meant by what they typed."""

from engine.errors import RefusalError
from engine.phonics import lexicon, spelling
from engine.phonics.lexicon import Entry
from engine.phonics.own import NO_OWN_WORDS, OwnWords

MAX_LETTERS = 80
# Below this share of a spelling's uses, a verb is not what a child means: "avions" is no form of "avoir".
_LIKELY_SHARE = 0.05


def _lacks_only_accents(typed: str, word: str) -> bool:
    """An accent may be missing or be the wrong one, but a letter that has none may not gain one."""
    return all(a == b or a.isascii() or not b.isascii() for a, b in zip(typed, word, strict=False))


def _matches(text: str, own: OwnWords) -> list[Entry]:
    letters = spelling.welded(text)
    key = spelling.unaccented(letters)
    found = lexicon.entries(key)
    if (mine := own.words.get(key)) and mine.sounds:
        found = [mine.entry, *(entry for entry in found if entry.word != mine.word)]
    if exact := [entry for entry in found if entry.word == text or spelling.tidy(entry.word) == text]:
        return exact
    if " " in text or "'" in text:
        # Spaces may stand for hyphens, but "l'arme" is not "larme".
        shape = spelling.unaccented(spelling.spaced(text))
        found = [e for e in found if spelling.unaccented(spelling.spaced(spelling.tidy(e.word))) == shape]
    spelt = [(spelling.welded(spelling.tidy(entry.word)), entry) for entry in found]
    same = [entry for word, entry in spelt if word == letters]
    return same or [entry for word, entry in spelt if _lacks_only_accents(letters, word)]


def understand(typed: str, own: OwnWords = NO_OWN_WORDS) -> tuple[str, list[Entry]]:
    """The tidied word, and its readings from the likeliest down. An unknown word has none."""
    if not isinstance(typed, str):
        raise RefusalError("not_a_word", value=typed)
    if len(typed) > MAX_LETTERS:
        return typed[:MAX_LETTERS], []
    text = spelling.tidy(typed)
    if found := _matches(text, own):
        return text, found
    bare = spelling.without_article(text)
    return bare, _matches(bare, own) if bare != text else []


def family(readings: list[Entry]) -> tuple[str, ...]:
    """The base forms that these readings are inflections of."""
    floor = _LIKELY_SHARE * sum(entry.frequency for entry in readings)
    bases = {entry.lemma for entry in readings if entry.pos == "NOM" or entry.frequency >= floor}
    # Lexique gives some plurals another base form than their singular (hirondelles).
    bases |= {entry.word.removesuffix("s") for entry in readings if entry.pos == "NOM" and entry.lemma != entry.word}
    return tuple(sorted(set(map(spelling.tidy, bases))))


def holds_a_rude_word(typed: str) -> bool:
    """For a phrase that the lexicon lacks. A word with an innocent reading is not rude."""
    words = (understand(word)[1] for word in spelling.spaced(spelling.tidy(typed)).split())
    return any(readings and all(entry.rude for entry in readings) for readings in words)
