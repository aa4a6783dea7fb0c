"""All that a week's pack holds. The same week, with the same swaps, always gives the same pack."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from engine.exercises import spellings
from engine.lesson import marking
from engine.pack import dictation, written
from engine.pack.dictation import Dictation
from engine.pack.written import Written
from engine.phonics.marking import Letters
from engine.phonics.own import NO_OWN_WORDS, OwnWords
from engine.reading import days, key_words, library, materials, picture_work, sheets
from engine.reading.decodable import Knowledge
from engine.reading.library import Text
from engine.reading.progression import Progression
from engine.reading.sheets import Sheet
from engine.reading.steps import STEPS, Step

_SEED = 0
_EXAMPLES, _FEWEST_EXAMPLES = 4, 3
# Of each kind, to copy in cursive.
_TO_COPY: dict[Step, int] = {"syllable": 4, "word": 4, "sentence": 1}
_LOOKED_AT = 20
# What fits on one line of the widest ruling.
_LONGEST_TO_COPY = 42
_AT_HOME = {"drill": 8, "syllable": 6, "word": 4, "sentence": 2}


class Poster(NamedTuple):
    """Words are written with the spelling picked out. `examples` that cannot be read yet have no letters."""

    spelling: str
    key_word: tuple[Letters, ...]
    examples: dict[str, tuple[Letters, ...]]


class Cursive(NamedTuple):
    """`models` come after the letters themselves: syllables, then words, then a sentence."""

    spelling: str
    models: tuple[tuple[str, ...], ...]


class Pack(NamedTuple):
    """It has a poster, a written sheet and a page of cursive for each spelling, and the rest for each day."""

    spellings: tuple[str, ...]
    posters: tuple[Poster, ...]
    # For each day, its three difficulties.
    reading: tuple[tuple[Sheet, ...], ...]
    written: tuple[Written, ...]
    cursive: tuple[Cursive, ...]
    dictations: tuple[Dictation, ...]
    homework: tuple[Sheet, ...]
    # One that holds a spelling of the week, if the class can read any.
    text: Text | None = None


def _picked_out(word: str, spelling: str) -> tuple[Letters, ...]:
    return spellings.marked(word, [place for span in marking.of_the_spelling(word, spelling) for place in span.places])


def _poster(spelling: str, known: Knowledge, swapped: Sequence[str]) -> Poster:
    found = key_words.key_word(spelling)
    key_word = found.word if found else ""

    def others(words: Sequence[str]) -> list[str]:
        fitting = (word for word in words if word != key_word and key_words.holds(word, spelling))
        return list(islice(fitting, _LOOKED_AT))

    readable = others(picture_work.readable_nouns(known, spelling))
    can_be_read = len(readable) >= _FEWEST_EXAMPLES
    heard = dict.fromkeys((*picture_work.with_the_sound(spelling, "start"), *picture_work.with_the_sound(spelling)))
    pool = readable if can_be_read else others(list(heard))
    if not (pool or key_word):
        # Nothing pictures the -ent of verbs.
        pool = others(materials.of("word", spelling, known, _LOOKED_AT, _SEED))
        can_be_read = True
    (examples,) = days.deal([pool], _EXAMPLES, swapped)
    written_under = {word: _picked_out(word, spelling) if can_be_read else () for word in examples}
    return Poster(spelling, _picked_out(key_word, spelling) if key_word else (), written_under)


def _cursive(spelling: str, known: Knowledge, swapped: Sequence[str]) -> Cursive:
    earlier = {forms.small for forms in key_words.letter_forms(spelling)}
    models = []
    for kind, count in _TO_COPY.items():
        found = materials.easiest(kind, spelling, known, _LOOKED_AT, _SEED)
        pool = [item for item in found if item not in earlier and len(item) <= _LONGEST_TO_COPY]
        models += days.deal([sorted(pool, key=len) if kind == "word" else pool], count, swapped)
        earlier.update(found)
    return Cursive(spelling, tuple(models))


def _homework(easy: Sheet, middle: Sheet) -> Sheet:
    """A little of what was read in class that day, so that nothing is new at home."""
    read = middle.sections | easy.sections
    sections = {kind: read[kind][:count] for kind, count in _AT_HOME.items() if kind in read}
    return easy._replace(sections=sections, to_spot=None if sections else easy.to_spot)


def _text(method: Progression) -> Text | None:
    return next(
        (
            text
            for spelling in reversed(method.of_the_week)
            for text in library.readable_texts(method.knowledge)
            if library.fits(text.body, method.knowledge, spelling)
        ),
        None,
    )


def make(method: Progression, own: OwnWords = NO_OWN_WORDS, swapped: Sequence[str] = ()) -> Pack:
    week = days.of_the_week(method)
    introduced = [(spelling, day.known) for day in week for spelling in day.new]
    reading = tuple(zip(*(sheets.for_days(week, step, _SEED, swapped) for step in STEPS), strict=True))
    return Pack(
        method.of_the_week,
        tuple(_poster(spelling, known, swapped) for spelling, known in introduced),
        reading,
        tuple(
            written.written(spelling, days.met_by(day, week), day.known, own, swapped)
            for day in week
            for spelling in day.new
        ),
        tuple(_cursive(spelling, known, swapped) for spelling, known in introduced),
        dictation.dictations(week, swapped),
        tuple(_homework(easy, middle) for easy, middle, _ in reading),
        _text(method),
    )
