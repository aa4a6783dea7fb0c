"""The words that a child may be given to read: the levelled ones, and the forms of them that early readers meet."""

import re
from functools import lru_cache

from engine import resources
from engine.deferred import once, pa, pc
from engine.phonics import alignment, codes, graphemes, lexicon, search
from engine.phonics.search import Word
from engine.reading import decodable
from engine.reading.decodable import Knowledge

_TOP_LEVEL = lexicon.LEVELS.index("CE")
# Uses in 200 million words.
_LEAST_USES = 100
_LONGEST = 11
_SHORTEST_RUDE = 3
_BOOKISH = ("choir", "fier")
# In "j'ai eu", the letters of one grapheme are two, and a child who applies the lesson reads it wrong.
_EU_READ_AS_U = "|e:|u:y|"


def heard(sounds: str) -> str:
    return codes.as_at_school(sounds).replace("E", "e")


@once
def _rude() -> tuple[frozenset[str], tuple[str, ...]]:
    rows = lexicon.table()
    blocked = rows.filter(rows["rude"])["sounds"].to_pylist()
    return frozenset(map(heard, blocked)), tuple(resources.lines("reading/rude_sounds.txt"))


def sounds_rude(sounds: str) -> bool:
    """For something made up: it is, or holds, the sounds of a rude word."""
    said = heard(sounds)
    blocked, roots = _rude()
    inside = (said[start:end] for start in range(len(said)) for end in range(start + _SHORTEST_RUDE, len(said) + 1))
    return said in blocked or any(root in said for root in roots) or any(part in blocked for part in inside)


def _is_met_early(word: Word) -> bool:
    """Not the past historic, the subjunctive or the conditional, nor a second spelling."""
    if "î" in word.lemma and "î" not in word.word:
        return False
    if word.pos not in ("VER", "AUX"):
        return True
    if word.lemma in _BOOKISH or re.fullmatch("(sou)?ries?", word.word):
        return False
    if re.search("aient$|ant$|r(ait|ais|ai|as|ez|ons|ont)$", word.word) and not word.lemma.endswith("rer"):
        return False
    if word.lemma.endswith("er"):
        early_form = "(e|ée?s?|[^è].ent|ez|[^i]ons|ait|era|^va|^ira)$"
        late_form = "(ass|èr)e(nt)?$|aient$|rer(ait|ez|ons)$"
    else:
        early_form = "([iu]e?|[tds]|ez|ra|[^r]ent)$"
        late_form = "[îû]|[iu]sse|ions$|^fu|[iu]rent$|[^aeo]u[ts]$|[tv]in[ts]$"
    return bool(re.search(early_form, word.word)) and not re.search(late_form, word.word)


@once
def _every_word() -> tuple[Word, ...]:
    """Base forms first. A form has the level of its base."""
    rows = lexicon.shown()
    rows = rows.filter(pc.invert(pc.match_substring(rows["said"], " ")))
    bases = search.as_words(rows.filter(pc.less_equal(rows["level"], _TOP_LEVEL)))
    levels = {word.lemma: word.level for word in reversed(search.search(search.Query(level="CE")))}
    # A search shows one reading of each spelling, and that of "roule" is a rare noun.
    readings = lexicon.table()
    readings = readings.filter(
        pc.and_(
            pc.is_in(readings["lemma"], pa.array(list(levels))), pc.greater_equal(readings["frequency"], _LEAST_USES)
        )
    )
    unlevelled = rows.filter(pc.greater(rows["level"], _TOP_LEVEL))
    others = search.as_words(readings.filter(pc.is_in(readings["word"], unlevelled["word"])))
    forms = [
        word._replace(level=levels[word.lemma]) for word in {word.word: word for word in reversed(others)}.values()
    ]
    blocked = _rude()[0]
    forms = [word for word in forms if _is_met_early(word) and heard(word.sounds) not in blocked]
    every_word = (word for word in (*bases, *forms) if _EU_READ_AS_U not in word.parts)
    return tuple(word for word in every_word if word.word.isalpha() and len(word.word) <= _LONGEST)


@once
def _needs(doubles: bool) -> tuple[frozenset[str], ...]:
    by_word = (graphemes.of(alignment.unpack(word.parts)) for word in _every_word())
    return tuple(
        frozenset().union(*(decodable.needs(grapheme, doubles) for grapheme in word_graphemes))
        for word_graphemes in by_word
    )


@lru_cache(maxsize=128)
def readable(known: Knowledge, spelling: str | None = None) -> tuple[Word, ...]:
    """The words that need nothing untaught, and hold the spelling if one is given."""
    rows = zip(_every_word(), _needs(known.doubles), _needs(False), strict=True)
    return tuple(
        word
        for word, needs, holds in rows
        if (known.labels is None or needs <= known.labels)
        and (spelling is None or spelling in holds or spelling in needs)
    )


@once
def sounds_of_words() -> frozenset[str]:
    return frozenset(heard(word.sounds) for word in _every_word())
