"""Themes and scenes, and judging a word against one."""

from functools import cache, lru_cache

from engine import resources
from engine.errors import RefusalError, require_choice
from engine.phonics import lexicon, lookup, spelling
from engine.phonics.lexicon import Entry
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.phonics.verdict import Verdict
from engine.texts import Phrase


@cache
def titles(kind: str) -> dict[str, Phrase]:
    """The "themes" or the "scenes", by name."""
    return {name: Phrase(topic["fr"], topic["en"]) for name, topic in resources.toml("topics.toml")[kind].items()}


@cache
def theme_pictures(name: str) -> tuple[str, ...]:
    return tuple(resources.toml("topics.toml")["themes"].get(name, {}).get("pictures", ["2B50"]))


def title(name: str) -> Phrase:
    return titles("themes").get(name) or titles("scenes").get(name) or Phrase(name, name)


@cache
def _listed(name: str) -> tuple[str, ...]:
    return tuple(resources.lines(f"words/{'themes' if name in titles('themes') else 'scenes'}/{name}.txt"))


def _resolve(name: str, own: OwnWords) -> str:
    if isinstance(name, str) and name not in own.themes:
        name = spelling.key(name) if spelling.key(name) in titles("themes") | titles("scenes") else name
    require_choice("theme", name, [*titles("themes"), *titles("scenes"), *own.themes])
    return name


def words(name: str, own: OwnWords = NO_OWN_WORDS) -> tuple[str, ...]:
    name = _resolve(name, own)
    return own.themes[name] if name in own.themes else _listed(name)


def _base_form(entry: Entry) -> tuple[str, bool]:
    return entry.lemma, entry.pos in ("VER", "AUX")


def _singulars(entry: Entry) -> set[str]:
    word = spelling.spaced(spelling.tidy(entry.word))
    return {word, word.removesuffix("s")} if entry.pos == "NOM" and entry.lemma != entry.word else {word}


@lru_cache(maxsize=64)
def _members(listed: tuple[str, ...]) -> tuple[frozenset[str], frozenset[tuple[str, bool]]]:
    """The spellings of a list and their base forms. The noun "bouche" does not bring in the verb "boucher"."""
    bases = set()
    for word in listed:
        readings = lexicon.readings(word)
        meant = [entry for entry in readings if entry.pos != "VER" or entry.lemma == entry.word] or readings
        bases |= {_base_form(entry) for entry in meant}
    return frozenset(spelling.spaced(spelling.tidy(word)) for word in listed), frozenset(bases)


def judge_theme(word: str, theme: str, letter: str, *, own: OwnWords = NO_OWN_WORDS) -> Verdict:
    """Whether the word fits a theme or a scene and starts with the letter. A word outside the list is "unknown"."""
    theme = _resolve(theme, own)
    initial = spelling.key(letter) if isinstance(letter, str) else ""
    if len(initial) != 1 or not initial.isalpha():
        raise RefusalError("bad_letter", letter=letter)
    text, readings = lookup.understand(word, own)
    spellings, bases = _members(words(theme, own))
    fitting = [entry for entry in readings if _base_form(entry) in bases or _singulars(entry) & spellings]
    readings = fitting + readings
    understood = readings[0].word if readings else text
    first = spelling.key(understood)[:1]
    facts: dict[str, object] = {"letter": initial, "first": first, "theme": title(theme)}
    mine = own.words.get(spelling.key(understood))
    if first and first != initial:
        return Verdict("no", understood, "wrong_letter", facts, readings)
    if fitting or spelling.spaced(text) in spellings or (mine and theme in mine.fits):
        return Verdict("yes", understood, "fits_theme", facts, readings)
    return Verdict("unknown", understood, "outside_list" if readings else "unknown_word", facts, readings)
