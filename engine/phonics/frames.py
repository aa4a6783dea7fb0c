"""Searches as DataFrames, for notebooks."""

from collections.abc import Iterable

from engine.deferred import pd
from engine.errors import RefusalError
from engine.phonics import codes, lexicon, marking, pairs, pictures, search, syllables, topics


def _frame(rows: list[tuple[object, ...]], columns: str) -> "pd.DataFrame":
    return pd.DataFrame(rows, columns=columns.split())


def _check_limit(limit: int | None) -> None:
    if limit is not None and (not hasattr(limit, "__index__") or limit < 0):
        raise RefusalError("bad_limit", value=limit)


def _several(value: str | Iterable[str]) -> tuple[str, ...]:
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
        spelt=_several(spelling),
        syllables=tuple(syllable_count) if isinstance(syllable_count, Iterable) else (syllable_count,),
        shapes=_several(shape),
        exclude=_several(exclude),
        parts_of_speech=_several(part_of_speech),
        pictured=pictured,
        decodable=None if decodable is None else _several(decodable),
        among=None if theme is None else topics.words(theme),
    )
    rows = [_word_row(word, sound, position) for word in search.search(query, limit)]
    return _frame(rows, "word ipa syllables shape spelling level picture")


def minimal_pairs(
    first: str, second: str, position: str = "anywhere", level: str = "all", limit: int | None = None
) -> "pd.DataFrame":
    """Pairs of words that differ by these two sounds alone, pictured pairs first."""
    _check_limit(limit)
    rows: list[tuple[object, ...]] = [
        (a.word, b.word, codes.ipa(a.sounds), codes.ipa(b.sounds), all(pictures.in_a_pair(w.word) for w in (a, b)))
        for a, b in pairs.find_pairs(first, second, position, level)[:limit]
    ]
    return _frame(rows, "first second first_ipa second_ipa pictured")
