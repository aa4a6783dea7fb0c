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

_PREPOSITIONS = ("de", "d'", "à", "du", "en", "au")
# A word is this many times likelier to be a noun when one of those follows it.
_WEIGHT_BEFORE_A_PREPOSITION = 4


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


def _phrase_key(phrase: list[Piece]) -> str:
    """What the singular and the plural of a phrase have in common."""
    return " ".join(
        typed_text.key(piece.readings[0].word if piece.readings else piece.text).rstrip("sx") for piece in phrase
    )


@lru_cache(maxsize=64)
def _phrase_keys(listed: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_phrase_key(lookup.split(entry)) for entry in listed if not entry.isalpha())


@cache
def _set_phrases() -> frozenset[str]:
    return _phrase_keys(tuple(resources.lines("words/set_phrases.txt")))


def _first_noun(phrase: list[Piece]) -> list[Entry]:
    """The readings of a phrase's first noun. The "petit" of "petit chat" is none, being more often an adjective."""
    nouns = [[entry for entry in piece.readings if entry.pos in ("NOM", "NAM")] for piece in phrase]
    for piece, as_a_noun in zip(phrase, nouns, strict=True):
        others = [
            entry
            for entry in piece.readings
            if entry not in as_a_noun and (entry.pos != "VER" or entry.lemma == entry.word)
        ]
        following = phrase[phrase.index(piece) + 1 :]
        is_described = bool(following) and following[0].text in _PREPOSITIONS
        could_be_a_verb = any(entry.pos == "VER" for entry in others)
        uses_as_a_noun = sum(entry.frequency for entry in as_a_noun)
        if is_described and not could_be_a_verb:
            uses_as_a_noun *= _WEIGHT_BEFORE_A_PREPOSITION
        if as_a_noun and uses_as_a_noun >= sum(entry.frequency for entry in others):
            return as_a_noun
    return next(filter(None, nouns), [])


def judge_theme(word: str, theme: str, letter: str, *, own: OwnWords = NO_OWN_WORDS) -> Verdict:
    """Whether the word fits a theme or a scene and starts with the letter. A word outside the list is "unknown"."""
    theme = _resolve(theme, own)
    initial = typed_text.key(letter) if isinstance(letter, str) else ""
    if len(initial) != 1 or not initial.isalpha():
        raise RefusalError("bad_letter", letter=letter)
    said = lookup.pieces(word, own, by_case=False)
    text = lookup.written(said)
    readings = lookup.as_one(said)
    spellings, bases = _members(words(theme, own))

    def members(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if _base_form(entry) in bases or _singulars(entry) & spellings]

    fitting = members(readings)
    noun = None
    if not fitting and readings and (len(said) > 1 or " " in readings[0].word):
        split = said if len(said) > 1 else lookup.split(readings[0].word, own)
        is_listed = _phrase_key(split) in _phrase_keys(words(theme, own))
        # A phrase fits by its first noun, unless it has a meaning of its own.
        if not is_listed and _phrase_key(split) not in _set_phrases():
            noun = members(_first_noun(split))
        if is_listed or noun:
            fitting = readings
    readings = fitting + readings
    understood = readings[0].word if readings else text
    first = typed_text.key(understood)[:1]
    facts: dict[str, object] = {"letter": initial, "first": first, "theme": title(theme)}
    own_word = own.words.get(typed_text.key(understood))
    if first and first != initial:
        return Verdict("no", understood, "wrong_letter", facts, readings)
    if fitting or typed_text.spaced(text) in spellings or (own_word and theme in own_word.fits):
        return Verdict("yes", understood, "fits_theme", facts, readings, _carrier=noun)
    return Verdict("unknown", understood, "outside_list" if readings else "unknown_word", facts, readings)
