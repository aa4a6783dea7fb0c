"""How a spelling is shown to a class: its letters in each hand, and the pictured word that recalls it."""

from functools import cache
from typing import NamedTuple

from engine import resources
from engine.deferred import once
from engine.errors import require_choice
from engine.phonics import lists, search, spelling_lessons
from engine.phonics.own import NO_OWN_WORDS
from engine.phonics.search import Query, Word
from engine.reading import library, materials
from engine.reading.decodable import Knowledge


class Forms(NamedTuple):
    """`small` serves for print and for cursive. Only a plain letter that can start a word has a `cursive_capital`."""

    small: str
    capitals: str
    cursive_capital: str


def letter_forms(label: str) -> tuple[Forms, ...]:
    """One for each group of letters: "-s -t -d -x" has four."""
    require_choice("spelling", label, spelling_lessons.lessons())
    is_an_ending = label.startswith("-")

    def forms(letters: str) -> Forms:
        has_a_cursive_capital = len(letters) == 1 and letters.isascii() and not is_an_ending
        return Forms(letters, letters.upper(), letters.upper() if has_a_cursive_capital else "")

    return tuple(map(forms, spelling_lessons.letters_of(label).split()))


@once
def _chosen() -> dict[str, str]:
    return {row["label"]: row["word"] for row in resources.records("key_words.tsv")}


@once
def pictured_words() -> tuple[Word, ...]:
    """The single words that a child names from their picture, the easiest first."""
    found = search.search(Query(level="CE", pictured=True))
    return tuple(sorted((word for word in found if word.word.isalpha()), key=materials.difficulty))


def holds(text: str, label: str) -> bool:
    """Whether it has the spelling, in these very letters and with its sound."""
    is_written = any(forms.small in text for forms in letter_forms(label))
    return is_written and library.fits(text, Knowledge.of(spelling_lessons.lessons()), label)


@cache
def key_word(label: str) -> Word | None:
    """None if no picture's name holds the spelling, as with the -ent of verbs. It need not be decodable."""
    chosen = lists.read([_chosen()[label]], NO_OWN_WORDS)[0] if label in _chosen() else []
    nouns_first = sorted(pictured_words(), key=lambda word: word.pos != "NOM")
    return next((word for word in (*chosen, *nouns_first) if word.picture and holds(word.word, label)), None)
