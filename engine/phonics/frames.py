"""Searches as DataFrames, for notebooks."""

from collections.abc import Iterable

from engine.deferred import pd
from engine.errors import RefusalError
from engine.phonics import codes, lexicon, marking, pairs, pictures, search, syllables, topics

# The types are stated, since pandas cannot infer them when a search finds nothing.
_WORD_COLUMNS = {
    "word": "str",
    "ipa": "str",
    "syllables": "int64",
    "shape": "str",
    "spelling": "str",
    "level": "str",
    "picture": "str",
}
_PAIR_COLUMNS = {"first": "str", "second": "str", "first_ipa": "str", "second_ipa": "str", "pictured": "bool"}


def _frame(rows: list[tuple[object, ...]], column_types: dict[str, str]) -> "pd.DataFrame":
    return pd.DataFrame(rows, columns=list(column_types)).astype(column_types)


def _check_limit(limit: int | None) -> None:
    if limit is not None and (not hasattr(limit, "__index__") or limit < 0):
        raise RefusalError("bad_limit", value=limit)


def _as_tuple(value: str | Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _word_row(word: search.Word, sound: str | None, position: str) -> tuple[object, ...]:
    return (
        word.word,
        codes.ipa(word.sounds),
        len(syllables.spoken(word.sounds)),
        syllables.shape(word.sounds),
        marking.spelling_of_sound(word.letters(sound, position)),
        lexicon.LEVELS[word.level],
        word.picture,
    )


def _pair_row(first: search.Word, second: search.Word) -> tuple[object, ...]:
    is_pictured = all(pictures.in_a_pair(word.word) for word in (first, second))
    return first.word, second.word, codes.ipa(first.sounds), codes.ipa(second.sounds), is_pictured


def find_words(
    sound: str | None = None,
    position: str = "anywhere",
    level: str = "all",
    limit: int | None = 100,
    *,
    spelling: str | Iterable[str] = (),
    syllable_count: int | Iterable[int] = (),
    shape: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    part_of_speech: str | Iterable[str] = (),
    theme: str | None = None,
    pictured: bool = False,
    decodable: Iterable[str] | None = None,
) -> "pd.DataFrame":
    """Words that clearly have a sound, familiar base forms first. docs/api.md explains each filter."""
    _check_limit(limit)
    query = search.Query(
        sound=sound,
        position=position,
        level=level,
        spelt=_as_tuple(spelling),
        syllables=tuple(syllable_count) if isinstance(syllable_count, Iterable) else (syllable_count,),
        shapes=_as_tuple(shape),
        exclude=_as_tuple(exclude),
        parts_of_speech=_as_tuple(part_of_speech),
        pictured=pictured,
        decodable=None if decodable is None else _as_tuple(decodable),
        among=None if theme is None else topics.words(theme),
    )
    rows = [_word_row(word, sound, position) for word in search.search(query, limit)]
    return _frame(rows, _WORD_COLUMNS)


def minimal_pairs(
    first: str, second: str, position: str = "anywhere", level: str = "all", limit: int | None = None
) -> "pd.DataFrame":
    """Pairs of words that differ by these two sounds alone, pictured pairs first."""
    _check_limit(limit)
    rows = [_pair_row(*pair) for pair in pairs.find_pairs(first, second, position, level)[:limit]]
    return _frame(rows, _PAIR_COLUMNS)
