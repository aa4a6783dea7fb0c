"""Minimal pairs: two words that differ by one sound."""

import re
from functools import lru_cache
from itertools import product

from engine.deferred import once, pa, pc
from engine.errors import RefusalError, require_choice
from engine.phonics import codes, lexicon, pictures, search
from engine.phonics.search import Word
from engine.phonics.sounds import POSITIONS, Sound, listener, sound_named


@once
def _base_forms() -> "pa.Table":
    """With one pronunciation each, so that a pair holds however its words are said."""
    rows = lexicon.shown()
    return rows.filter(pc.and_(rows["base"], pc.invert(pc.match_substring(rows["said"], " "))))


@lru_cache(maxsize=4)
def _familiarity(own: tuple[str, ...]) -> list[int]:
    """The level of each word, plus 10 if it has no picture."""
    rows = _base_forms()
    pictured = pc.is_in(rows["word"], pa.array([*pictures.for_pairs(), *own]))
    return list(pc.add(pc.multiply(pc.invert(pictured).cast(pa.int8()), 10), rows["level"]).to_pylist())


@lru_cache(maxsize=4)
def _index(fine: bool, own: tuple[str, ...]) -> dict[str, int]:
    """The row of the pictured or most familiar word for each pronunciation. `fine` tells the two o, or eu, apart."""
    rows, familiarity = _base_forms(), _familiarity(own)
    said = list(map(codes.unmarked, rows["sounds"].to_pylist())) if fine else rows["plain"].to_pylist()
    last_first = range(rows.num_rows - 1, -1, -1)
    return {said[row]: row for row in last_first} | {said[row]: row for row in last_first if familiarity[row] < 10}


def _spoken_forms(sound: Sound, fine: bool) -> set[str]:
    forms = {""}
    for choice in re.findall(r"\[.+?\]|.", sound.strict):
        forms = {form + code for form in forms for code in choice.strip("[]")}
    return set(map(codes.unmarked if fine else codes.as_at_school, forms))


def find_pairs(
    first: str, second: str, position: str, level: str, own: tuple[str, ...] = ()
) -> list[tuple[Word, Word]]:
    """Pictured pairs first, then the most familiar. `own` names the words that the user has a picture for."""
    require_choice("position", position, POSITIONS)
    require_choice("level", level, lexicon.LEVELS)
    one, other = sound_named(first), sound_named(second)
    fine = not _spoken_forms(one, False).isdisjoint(_spoken_forms(other, False))
    olds, news = (_spoken_forms(sound, fine) | (_spoken_forms(sound, True) & {"O", "9"}) for sound in (one, other))
    if not olds.isdisjoint(news):
        raise RefusalError("same_sounds", first=one.name, second=other.name)
    index, familiarity, top = _index(fine, own), _familiarity(own), lexicon.LEVELS.index(level)
    found = set()
    for old, new in product(olds, news):
        # The a of "oie" is no clear-cut a, and Lexique tells open from closed o only in a last syllable.
        ear = listener(f"(?<!w){old}" + (f"(?![^ ]*[{codes.VOWELS}])" if fine else ""), position)
        likely = [said for said in index if old in said and (said.replace(old, new) in index or said.count(old) > 1)]
        for said in likely:
            for match in ear.finditer(said):
                if (row := index.get(said[: match.start()] + new + said[match.end() :])) is not None:
                    found.add((index[said], row))
    ranked = sorted(
        (pair for pair in found if max(familiarity[row] % 10 for row in pair) <= top),
        key=lambda pair: (
            any(familiarity[row] >= 10 for row in pair),
            max(familiarity[row] % 10 for row in pair),
            sum(pair),
            pair,
        ),
    )
    words = search.as_words(_base_forms().take(pa.array([row for pair in ranked for row in pair], pa.int32())))
    return [
        (a, b)
        for a, b in zip(words[::2], words[1::2], strict=True)
        if re.search(one.strict, a.sounds) and re.search(other.strict, b.sounds) and not _sound_alike(a, b, fine)
    ]


def _sound_alike(a: Word, b: Word, fine: bool) -> bool:
    """Whether the pair rests on an é or è that people say either way, or on two forms of one word."""
    heard = [codes.unmarked(word.sounds.replace("é", "?").replace("è", "?")) for word in (a, b)]
    if not fine:
        heard = [codes.as_at_school(sounds) for sounds in heard]
    differences = [{x, y} for x, y in zip(*heard, strict=False) if x != y]
    either_way = len(heard[0]) == len(heard[1]) and all(pair in ({"?", "e"}, {"?", "E"}) for pair in differences)
    return either_way or a.lemma == b.lemma
