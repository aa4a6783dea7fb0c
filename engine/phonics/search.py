"""Searching the lexicon. A search gives clear-cut words only, and no rude one unless the user gave it a picture."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.deferred import once, pa, pc
from engine.errors import RefusalError, require_choice
from engine.phonics import alignment, lexicon, marking, pictures, spelling_lessons, syllables, typed_text
from engine.phonics.sounds import POSITIONS, Sound, listener, sound_named

PARTS_OF_SPEECH = {"noun": "NOM", "verb": "VER", "adjective": "ADJ", "adverb": "ADV"}
_BATCH = 8192
_MAX_SYLLABLES = 20
_SEARCHED_COLUMNS = ("word", "sounds", "parts", "lemma", "pos", "level", "key", "said", "shape")


class Word(NamedTuple):
    word: str
    sounds: str
    parts: str
    lemma: str
    pos: str
    level: int

    @property
    def picture(self) -> str:
        return pictures.of(self.word)

    @property
    def syllables(self) -> list[str]:
        """Its letters, by spoken syllable."""
        return syllables.letters(self.word, alignment.unpack(self.parts), written=False)

    def letters(self, sound: str | None, position: str = "anywhere") -> tuple[marking.Letters, ...]:
        pattern = listener(sound_named(sound).strict, position) if sound else None
        return marking.marked(self.word, self.parts, pattern)


@dataclass(frozen=True)
class Query:
    """Every field that is set narrows the search. `among` is a list of words, such as a theme.

    `own_pictures` names the words that the user has a picture for, which suit any level. `own_words` gives their
    sounds, for those that searches do not otherwise show. `lists.with_own_pictures` sets both.
    """

    sound: str | None = None
    position: str = "anywhere"
    level: str = "all"
    spelt: tuple[str, ...] = ()
    syllables: tuple[int, ...] = ()
    shapes: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    parts_of_speech: tuple[str, ...] = ()
    pictured: bool = False
    decodable: tuple[str, ...] | None = None
    initial: str = ""
    among: tuple[str, ...] | None = None
    said_one_way: bool = False
    own_pictures: tuple[str, ...] = ()
    own_words: tuple[Word, ...] = ()


class _Test(NamedTuple):
    column: str
    pattern: str
    wanted: bool = True


def _clearly_heard(sound: Sound, position: str) -> str:
    """Matches the "said" column when each of a word's pronunciations has the sound at that place."""
    any_sounds, some_sounds = "[^ ]*", "[^ ]+"
    # To a beginner the a of "roi" and the in of "loin" are no clear-cut a or in.
    just_before = "[^ w]" if sound.name in ("a", "in") else "[^ ]"
    before = {"start": "", "middle": any_sounds + just_before}.get(position, f"(?:{any_sounds}{just_before})?")
    after = {"end": "", "middle": some_sounds}.get(position, any_sounds)
    pronunciation = before + sound.clear + after
    return f"^{pronunciation}(?: {pronunciation})*$"


def _spelt_as(name: str | None, position: str, spellings: tuple[str, ...]) -> str:
    """With no sound, or a cluster, the letters may run over several whole parts."""
    if stray := [letters for letters in spellings if not isinstance(letters, str) or not typed_text.tidy(letters)]:
        raise RefusalError("not_a_word", value=stray[0])
    tidied = [typed_text.tidy(letters).replace("oe", "œ") for letters in spellings]
    written = list(map(re.escape, tidied))
    sound = sound_named(name) if name else None
    if sound and not sound.is_cluster:
        forms = [rf"(?:{'|'.join(written)}):[^|]*{sound.strict}[^|]*"]
    else:
        said = f"[{sound.strict}]+" if sound else "[^|]*"
        forms = [rf"(?::{said}\|)?".join(map(re.escape, letters)) + f":{said}" for letters in tidied]
    if "ill" in written:
        forms.append(r"i:i\|ll:j")
    silent = r"(?:[^|]+:\|)*"
    heard = r"[^|]+:[^|]+\|"
    before = {"start": rf"^\|{silent}", "middle": heard + silent}.get(position, r"\|")
    after = {"end": f"{silent}$", "middle": silent + heard}.get(position, "")
    return rf"{before}(?:{'|'.join(forms)})\|{after}"


def _tests(query: Query) -> list[_Test]:
    require_choice("position", query.position, POSITIONS)
    tests = []
    if query.sound is not None:
        sound = sound_named(query.sound)
        tests.append(_Test("said", _clearly_heard(sound, query.position)))
    if query.spelt:
        tests.append(_Test("parts", _spelt_as(query.sound, query.position, query.spelt)))
    if query.said_one_way:
        tests.append(_Test("said", " ", wanted=False))
    if query.initial:
        tests.append(_Test("key", f"^{re.escape(query.initial)}"))
    if query.exclude:
        tests.append(_Test("said", "|".join(sound_named(name).lenient for name in query.exclude), wanted=False))
    if query.syllables:
        for count in query.syllables:
            if not isinstance(count, int) or not 1 <= count <= _MAX_SYLLABLES:
                raise RefusalError("bad_number", field="syllables", value=count, low=1, high=_MAX_SYLLABLES)
        counts = "|".join(f"(?:-[CV]+){{{count - 1}}}" for count in query.syllables)
        tests.append(_Test("shape", f"^[CV]+(?:{counts})$"))
    if query.shapes:
        if odd := [shape for shape in query.shapes if not re.fullmatch("C*VC*", shape)]:
            raise RefusalError("bad_shape", shape=odd[0])
        tests.append(_Test("shape", "^(?:(?:{})(?:-|$))+$".format("|".join(query.shapes))))
    if query.parts_of_speech:
        for name in query.parts_of_speech:
            require_choice("part of speech", name, PARTS_OF_SPEECH)
        tests.append(_Test("pos", "|".join(PARTS_OF_SPEECH[name] for name in query.parts_of_speech)))
    if query.decodable is not None:
        tests.append(_Test("parts", spelling_lessons.decodable_pattern(query.decodable)))
    return tests


@once
def at_level(level: str) -> "pa.Table":
    rows = lexicon.shown()
    if level == "all":
        return rows
    return rows.slice(0, pc.sum(pc.less_equal(rows["level"], lexicon.LEVELS.index(level))).as_py())


@lru_cache(maxsize=32)
def _searched(level: str, own_pictures: tuple[str, ...], own_words: tuple[Word, ...]) -> "pa.Table":
    """The words of a level, then the other words that the user has a picture for."""
    levelled = at_level(level).select(_SEARCHED_COLUMNS)
    if not own_pictures:
        return levelled
    every_word = lexicon.shown().select(_SEARCHED_COLUMNS)
    pictured = _named(every_word, own_pictures)
    above_the_level = pictured.filter(pc.greater(pictured["level"], lexicon.LEVELS.index(level)))
    in_the_lexicon = set(pictured["word"].to_pylist())
    others = [
        word._asdict() | {"key": typed_text.key(word.word), "said": word.sounds, "shape": syllables.shape(word.sounds)}
        for word in own_words
        if word.word not in in_the_lexicon
    ]
    return pa.concat_tables([levelled, above_the_level, pa.Table.from_pylist(others, levelled.schema)])


def _named(rows: "pa.Table", words: Iterable[str]) -> "pa.Table":
    return rows.filter(pc.is_in(rows["word"], pa.array(list(words), pa.string())))


@lru_cache(maxsize=128)
def _among(
    level: str, words: tuple[str, ...], own_pictures: tuple[str, ...], own_words: tuple[Word, ...]
) -> "pa.Table":
    spellings = {form for word in words for form in (word, word.lower().replace("oe", "œ"))}
    return _named(_searched(level, own_pictures, own_words), spellings)


def _batches(query: Query) -> "Iterator[pa.RecordBatch]":
    require_choice("level", query.level, lexicon.LEVELS)
    tests = _tests(query)
    if query.among is None:
        rows = _searched(query.level, query.own_pictures, query.own_words)
    else:
        rows = _among(query.level, query.among, query.own_pictures, query.own_words)
    if query.pictured:
        rows = _named(rows, [*pictures.by_word(), *query.own_pictures])
    for batch in rows.to_batches(_BATCH):
        passing = batch
        for column, pattern, wanted in tests:
            matches = pc.match_substring_regex(passing[column], pattern)
            passing = passing.filter(matches if wanted else pc.invert(matches))
        yield passing


def as_words(rows: "pa.Table | pa.RecordBatch") -> list[Word]:
    return list(map(Word._make, zip(*(rows[name].to_pylist() for name in Word._fields), strict=True)))


def search(query: Query, limit: int | None = None) -> list[Word]:
    """Familiar base forms first."""
    found: list[Word] = []
    for batch in _batches(query):
        found += as_words(batch if limit is None else batch.slice(0, limit - len(found)))
        if len(found) == limit:
            break
    return found


@lru_cache(maxsize=4096)
def count(query: Query) -> int:
    return sum(batch.num_rows for batch in _batches(query))


@lru_cache(maxsize=256)
def keyword(sound: Sound) -> Word | None:
    """The word on a sound's card. A cluster gets its most familiar word, with a picture if one has it."""
    queries = [
        Query(sound.name, place, "CM", pictured=pictured)
        for pictured in (True, False)
        for place in ("start", "anywhere")
    ]
    if sound.keyword:
        queries.insert(0, Query(among=(sound.keyword,)))
    return next((word for query in queries for word in search(query, 1)), None)
