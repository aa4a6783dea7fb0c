"""Minimal pairs: two words that differ by one sound."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.deferred import pa, pc
from engine.errors import RefusalError, require_choice
from engine.phonics import codes, lexicon, pictures, search
from engine.phonics.search import Word
from engine.phonics.sounds import POSITIONS, Sound, listener, sound_named

_OPEN_VOWELS = {"O", "9"}
_DROPPABLE_END = re.compile("(?<=[pbtdkgfv])[Rl]$")


class _Candidates(NamedTuple):
    """The words that pairs are made of. The lists have an item for each of the table's rows."""

    table: "pa.Table"
    levels: list[int]
    is_pictured: list[bool]
    is_own: list[bool]


@lru_cache(maxsize=4)
def _candidates(own: tuple[str, ...]) -> _Candidates:
    """Base forms, and the words that the user has a picture for, which suit any level.

    Each has a single pronunciation, so that a pair holds however its words are said.
    """
    own_words = pa.array(own, pa.string())
    rows = lexicon.shown()
    is_wanted = pc.or_(rows["base"], pc.is_in(rows["word"], own_words))
    is_said_one_way = pc.invert(pc.match_substring(rows["said"], " "))
    rows = rows.filter(pc.and_(is_wanted, is_said_one_way))
    is_own = pc.is_in(rows["word"], own_words)
    is_pictured = pc.is_in(rows["word"], pa.array([*pictures.for_pairs(), *own]))
    levels = pc.if_else(is_own, 0, rows["level"])
    return _Candidates(rows, levels.to_pylist(), is_pictured.to_pylist(), is_own.to_pylist())


@lru_cache(maxsize=4)
def _rows_by_pronunciation(fine: bool, own: tuple[str, ...]) -> dict[str, int]:
    """Of words that sound alike, the user's own is kept, or else a pictured one, or else the most familiar.

    `fine` tells the two o, or the two eu, apart.
    """
    table, _, is_pictured, is_own = _candidates(own)
    said = list(map(codes.unmarked, table["sounds"].to_pylist())) if fine else table["plain"].to_pylist()
    rarest_first = range(table.num_rows - 1, -1, -1)
    rows = {said[row]: row for row in rarest_first}
    rows |= {said[row]: row for row in rarest_first if is_pictured[row]}
    rows |= {said[row]: row for row in rarest_first if is_own[row]}
    return rows


@lru_cache(maxsize=4)
def _pictured_rows(fine: bool, own: tuple[str, ...]) -> dict[str, int]:
    is_pictured = _candidates(own).is_pictured
    return {said: row for said, row in _rows_by_pronunciation(fine, own).items() if is_pictured[row]}


def one_sound_apart(first: Sound, second: Sound) -> bool:
    """A cluster must lose or change just one consonant: tr goes with t and with kr, but not with bl."""
    if not first.is_cluster and not second.is_cluster:
        return True
    if first.name in second.reductions or second.name in first.reductions:
        return True
    if len(first.consonants) != len(second.consonants):
        return False
    return sum(ours != theirs for ours, theirs in zip(first.consonants, second.consonants, strict=True)) == 1


def _spoken_forms(sound: Sound, fine: bool) -> set[str]:
    forms = {""}
    for choice in re.findall(r"\[.+?\]|.", sound.strict):
        forms = {form + code for form in forms for code in choice.strip("[]")}
    return set(map(codes.unmarked if fine else codes.as_at_school, forms))


def _swaps(rows: dict[str, int], old: str, new: str, position: str, fine: bool) -> Iterator[tuple[int, int]]:
    """The rows of each two words of which the first becomes the second when `new` is said for `old`."""
    # The a of "oie" is no clear-cut a.
    pattern = f"(?<!w){old}"
    if fine:
        # Lexique tells open from closed o only in a last syllable.
        pattern += f"(?![^ ]*[{codes.VOWELS}])"
    old_sound = listener(pattern, position)
    likely = [said for said in rows if old in said and (said.replace(old, new) in rows or said.count(old) > 1)]
    for said in likely:
        for match in old_sound.finditer(said):
            swapped = said[: match.start()] + new + said[match.end() :]
            if swapped in rows:
                yield rows[said], rows[swapped]


def find_pairs(
    first: str, second: str, position: str, level: str, own: tuple[str, ...] = (), only_pictured: bool = False
) -> list[tuple[Word, Word]]:
    """Pictured pairs first, then the most familiar. `own` names the words that the user has a picture for."""
    require_choice("position", position, POSITIONS)
    require_choice("level", level, lexicon.LEVELS)
    first_sound = sound_named(first)
    second_sound = sound_named(second)
    # Two sounds that school teaches as one, such as the two o, need the finer codes.
    fine = not _spoken_forms(first_sound, fine=False).isdisjoint(_spoken_forms(second_sound, fine=False))
    first_forms, second_forms = (
        _spoken_forms(sound, fine) | (_spoken_forms(sound, fine=True) & _OPEN_VOWELS)
        for sound in (first_sound, second_sound)
    )
    if not first_forms.isdisjoint(second_forms):
        raise RefusalError("same_sounds", first=first_sound.name, second=second_sound.name)
    if not one_sound_apart(first_sound, second_sound):
        return []
    candidates = _candidates(own)
    rows = _pictured_rows(fine, own) if only_pictured else _rows_by_pronunciation(fine, own)
    found = {pair for old, new in product(first_forms, second_forms) for pair in _swaps(rows, old, new, position, fine)}

    def level_of(pair: tuple[int, int]) -> int:
        return max(candidates.levels[row] for row in pair)

    def rank(pair: tuple[int, int]) -> tuple[bool, int, int, tuple[int, int]]:
        lacks_a_picture = not all(candidates.is_pictured[row] for row in pair)
        # The rows go from the most familiar word to the rarest.
        return lacks_a_picture, level_of(pair), sum(pair), pair

    ranked = sorted((pair for pair in found if level_of(pair) <= lexicon.LEVELS.index(level)), key=rank)
    if not ranked:
        return []
    words = search.as_words(candidates.table.take(pa.array([row for pair in ranked for row in pair], pa.int32())))
    return [
        (word, partner)
        for word, partner in zip(words[::2], words[1::2], strict=True)
        if re.search(first_sound.strict, word.sounds)
        and re.search(second_sound.strict, partner.sounds)
        and not _sound_alike(word, partner, fine)
        and not _differ_by_a_droppable_end(word, partner)
    ]


def _differ_by_a_droppable_end(first: Word, second: Word) -> bool:
    """Adults too drop a last r or l after a consonant, and then *coudre* is said like *coude*."""
    shorter, longer = sorted((codes.as_at_school(word.sounds) for word in (first, second)), key=len)
    return len(shorter) < len(longer) and _DROPPABLE_END.sub("", longer) == shorter


def _sound_alike(first: Word, second: Word, fine: bool) -> bool:
    """Whether the pair rests on an é or è that people say either way, or on two forms of one word."""
    heard = [codes.unmarked(word.sounds.replace("é", "?").replace("è", "?")) for word in (first, second)]
    if not fine:
        heard = [codes.as_at_school(sounds) for sounds in heard]
    differences = [
        {first_code, second_code} for first_code, second_code in zip(*heard, strict=False) if first_code != second_code
    ]
    either_way = len(heard[0]) == len(heard[1]) and all(pair in ({"?", "e"}, {"?", "E"}) for pair in differences)
    return either_way or first.lemma == second.lemma
