"""Themes and scenes, and judging a word against one."""

from functools import cache, lru_cache

from engine import resources
from engine.errors import RefusalError, require_choice
from engine.phonics import lexicon, lookup, typed_text
from engine.phonics.lexicon import Entry
from engine.phonics.lookup import Piece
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
        name = typed_text.key(name) if typed_text.key(name) in titles("themes") | titles("scenes") else name
    require_choice("theme", name, [*titles("themes"), *titles("scenes"), *own.themes])
    return name


def words(name: str, own: OwnWords = NO_OWN_WORDS) -> tuple[str, ...]:
    name = _resolve(name, own)
    return own.themes[name] if name in own.themes else _listed(name)


def _base_form(entry: Entry) -> tuple[str, bool]:
    return entry.lemma, entry.pos in ("VER", "AUX")


def _singulars(entry: Entry) -> set[str]:
    word = typed_text.spaced(typed_text.tidy(entry.word))
    return {word, word.removesuffix("s")} if entry.pos == "NOM" and entry.lemma != entry.word else {word}


@lru_cache(maxsize=64)
def _members(listed: tuple[str, ...]) -> tuple[frozenset[str], frozenset[tuple[str, bool]]]:
    """The spellings of a list and their base forms. The noun "bouche" does not bring in the verb "boucher"."""
    bases = set()
    for word in listed:
        readings = lexicon.readings(word)
        meant = [entry for entry in readings if entry.pos != "VER" or entry.lemma == entry.word] or readings
        bases |= {_base_form(entry) for entry in meant}
    return frozenset(typed_text.spaced(typed_text.tidy(word)) for word in listed), frozenset(bases)


def _shape(phrase: list[Piece]) -> str:
    """The same in the singular and the plural."""
    return " ".join(
        typed_text.key(piece.readings[0].word if piece.readings else piece.text).rstrip("sx") for piece in phrase
    )


@lru_cache(maxsize=64)
def _shapes(listed: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_shape(lookup.split(entry)) for entry in listed if not entry.isalpha())


@cache
def _set_phrases() -> frozenset[str]:
    return _shapes(tuple(resources.lines("words/set_phrases.txt")))


def _first_noun(phrase: list[Piece]) -> list[Entry]:
    """The "petit" of "petit chat" is a noun too, but less often than an adjective."""
    nouns = [[entry for entry in piece.readings if entry.pos in ("NOM", "NAM")] for piece in phrase]
    for piece, own in zip(phrase, nouns, strict=True):
        others = [
            entry for entry in piece.readings if entry not in own and (entry.pos != "VER" or entry.lemma == entry.word)
        ]
        following = phrase[phrase.index(piece) + 1 :][:1]
        is_described = any(one.text in ("de", "d'", "à", "du", "en", "au") for one in following)
        share = 4 if is_described and not any(entry.pos == "VER" for entry in others) else 1
        if own and share * sum(entry.frequency for entry in own) >= sum(entry.frequency for entry in others):
            return own
    return next(filter(None, nouns), [])


def judge_theme(word: str, theme: str, letter: str, *, own: OwnWords = NO_OWN_WORDS) -> Verdict:
    """Whether the word fits a theme or a scene and starts with the letter. A word outside the list is "unknown"."""
    theme = _resolve(theme, own)
    initial = typed_text.key(letter) if isinstance(letter, str) else ""
    if len(initial) != 1 or not initial.isalpha():
        raise RefusalError("bad_letter", letter=letter)
    said = lookup.pieces(word, own, by_case=False)
    text, readings = lookup.written(said), lookup.as_one(said)
    spellings, bases = _members(words(theme, own))

    def members(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if _base_form(entry) in bases or _singulars(entry) & spellings]

    fitting, noun = members(readings), None
    if not fitting and readings and (len(said) > 1 or " " in readings[0].word):
        split = said if len(said) > 1 else lookup.split(readings[0].word, own)
        if _shape(split) in _shapes(words(theme, own)) or (
            _shape(split) not in _set_phrases() and (noun := members(_first_noun(split)))
        ):
            fitting = readings
    readings = fitting + readings
    understood = readings[0].word if readings else text
    first = typed_text.key(understood)[:1]
    facts: dict[str, object] = {"letter": initial, "first": first, "theme": title(theme)}
    mine = own.words.get(typed_text.key(understood))
    if first and first != initial:
        return Verdict("no", understood, "wrong_letter", facts, readings)
    if fitting or typed_text.spaced(text) in spellings or (mine and theme in mine.fits):
        return Verdict("yes", understood, "fits_theme", facts, readings, _carrier=noun)
    return Verdict("unknown", understood, "outside_list" if readings else "unknown_word", facts, readings)
