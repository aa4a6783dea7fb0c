"""The words that a child may be given to read: the levelled ones, and the forms of them that early readers meet."""

import re
from functools import lru_cache
from itertools import takewhile

from engine import resources
from engine.deferred import once, pa, pc
from engine.phonics import alignment, codes, graphemes, lexicon, search, syllables
from engine.phonics.graphemes import Grapheme
from engine.phonics.search import Word
from engine.reading import decodable, practising
from engine.reading.decodable import Knowledge

_TOP_LEVEL = lexicon.LEVELS.index("CE")
# Uses in 200 million words.
_LEAST_USES = 100
_EVERYDAY_USES = 1000
_LONGEST = 11
_SHORTEST_RUDE = 3
_SHORTEST_NEARLY_RUDE = 4
_BOOKISH = ("choir", "fier")
# Of verbs, early readers meet the present, the past participle, and the imperfect and future after "il".
# A participle such as "reliée" agrees with a noun, and a lone word has none.
_EARLY_FORM_IN_ER = re.compile("([^é]e|é|[^è].ent|ez|ons|ait|era|^va|^ira)$")
_EARLY_FORM_OF_OTHERS = re.compile("([iutd]|[^e]s|ez|ra|ent)$")
_LATE_FORM = re.compile("(aient|ant|ais|ions)$")
_FUTURE_OR_CONDITIONAL = re.compile("r(ait|ais|ai|as|i?ez|ons|ont)$")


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


def _vowel_left_open(sounds: str) -> set[str]:
    """The sounds, with each vowel in turn replaced by a mark that stands for any."""
    return {f"{sounds[:at]}?{sounds[at + 1 :]}" for at, code in enumerate(sounds) if code in codes.VOWELS}


@once
def _nearly_rude() -> frozenset[str]:
    blocked, roots = _rude()
    long_enough = (sounds for sounds in (*blocked, *roots) if len(sounds) >= _SHORTEST_NEARLY_RUDE)
    return frozenset().union(*map(_vowel_left_open, long_enough))


def sounds_nearly_rude(sounds: str) -> bool:
    """One misread vowel would make it, or its start, a rude word: "salou". Above all, ou is misread as u."""
    said = heard(sounds)
    _, roots = _rude()
    if any(root in said.replace("u", "y") for root in roots if len(root) >= _SHORTEST_RUDE):
        return True
    starts = (said[:end] for end in range(_SHORTEST_NEARLY_RUDE, len(said) + 1))
    return any(_vowel_left_open(start) & _nearly_rude() for start in starts)


@once
def _odd_words() -> frozenset[str]:
    return frozenset(word for line in resources.lines("reading/odd_words.txt") for word in line.split())


def _is_met_early(word: Word) -> bool:
    """Not a tense that is met later, nor a second spelling."""
    if "î" in word.lemma and "î" not in word.word:
        return False
    if word.pos not in ("VER", "AUX"):
        return True
    if word.lemma in _BOOKISH or _LATE_FORM.search(word.word):
        return False
    if word.word.endswith("iez") and not word.lemma.endswith(("ier", "rire")):
        return False
    # The r of "tirez" belongs to its stem.
    stem = word.lemma.removesuffix("er") if word.lemma.endswith("rer") else ""
    if _FUTURE_OR_CONDITIONAL.search(word.word[len(stem) :]):
        return False
    early_form = _EARLY_FORM_IN_ER if word.lemma.endswith("er") else _EARLY_FORM_OF_OTHERS
    return bool(early_form.search(word.word))


def _graphemes(word: Word) -> list[Grapheme]:
    return graphemes.of(alignment.unpack(word.parts))


def _can_stand_alone(word: Word) -> bool:
    if not word.word.isalpha() or len(word.word) > _LONGEST or word.word in _odd_words():
        return False
    return not practising.has_eu_read_as_u(alignment.unpack(word.parts))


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
    readings = readings.filter(pc.invert(readings["literary"]))
    unlevelled = rows.filter(pc.greater(rows["level"], _TOP_LEVEL))
    others = search.as_words(readings.filter(pc.is_in(readings["word"], unlevelled["word"])))
    forms = [
        word._replace(level=levels[word.lemma]) for word in {word.word: word for word in reversed(others)}.values()
    ]
    blocked = _rude()[0]
    forms = [word for word in forms if _is_met_early(word) and heard(word.sounds) not in blocked]
    return tuple(word for word in (*bases, *forms) if _can_stand_alone(word))


@once
def _spellings(doubles: bool) -> tuple[tuple[frozenset[str], frozenset[str]], ...]:
    """For each word, the spellings that it needs and those that it practises."""
    return tuple(
        (
            frozenset().union(*(decodable.finest(grapheme, doubles) for grapheme in word_graphemes)),
            practising.spellings(word_graphemes, doubles),
        )
        for word_graphemes in map(_graphemes, _every_word())
    )


@lru_cache(maxsize=128)
def readable(known: Knowledge, spelling: str | None = None) -> tuple[Word, ...]:
    """The words that need nothing untaught, and practise the spelling if one is given."""
    return tuple(
        word
        for word, (needed, practised) in zip(_every_word(), _spellings(known.doubles), strict=True)
        if (spelling is None or known.finds_practice(spelling, practised)) and known.reads(needed)
    )


@once
def _all_spelt() -> str:
    return "".join(f" {word.word} " for word in _every_word())


@lru_cache(maxsize=8192)
def is_in_a_word(letters: str) -> bool:
    """Whether a child's word holds these letters in a row. A space stands for the start or the end of the word."""
    return letters in _all_spelt()


def looks_french(text: str) -> bool:
    """Any three letters in a row are found in a child's word, and so are the way it starts and the way it ends."""
    spaced = f" {text} "
    # Too few words have a w or a y to tell. They go wherever a v and an i do.
    plainer = re.sub("(?<![aou])y", "i", spaced).replace("w", "v")
    return all(is_in_a_word(spaced[at : at + 3]) or is_in_a_word(plainer[at : at + 3]) for at in range(len(text)))


@once
def written_syllables() -> frozenset[str]:
    """Those of a child's words. The last comes without its silent letters too: "frui" as well as "fruit"."""
    found: set[str] = set()
    for word in _every_word():
        parts = alignment.unpack(word.parts)
        cut = syllables.letters(word.word, parts, written=True)
        silent = sum(len(part.letters) for part in takewhile(lambda part: not part.sounds, reversed(parts)))
        found.update(cut, [cut[-1][: len(cut[-1]) - silent]])
    return frozenset(found)


@once
def sounds_of_words() -> frozenset[str]:
    """Of a child's words, and of any other that is not rare."""
    rows = lexicon.table()
    common = rows.filter(pc.greater_equal(rows["frequency"], _LEAST_USES))["sounds"].to_pylist()
    return frozenset(map(heard, {*common, *(word.sounds for word in _every_word())}))


def is_an_everyday_word(letters: str) -> bool:
    """Such as "fou" and "tu", which are fit to read though a blocked word sounds the same."""
    entries = lexicon.readings(letters)
    return not any(entry.rude for entry in entries) and sum(entry.frequency for entry in entries) >= _EVERYDAY_USES
