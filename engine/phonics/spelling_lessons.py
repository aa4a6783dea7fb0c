"""Which words a beginner can read with the spellings taught so far."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple, NewType

from engine import resources
from engine.errors import require_choice
from engine.phonics.sounds import SoundName

# A label of spellings.tsv, such as "qu" or "s [z]".
Spelling = NewType("Spelling", str)
NO_SPELLING = Spelling("")
SILENT_ENDS = "-s -t -d -x"
DOUBLES = "ll mm ss tt"
# In a list of what was taught, "not am" keeps "an" from covering "am".
_NOT_YET = "not "


class Lesson(NamedTuple):
    """One spelling of the CP progression."""

    period: int
    sound: SoundName
    parts: str
    # What an item must hold to practise it, where that is narrower than `parts`.
    practice: str = ""
    # The spelling that it comes with, unless a class teaches it apart.
    within: str = ""


@cache
def lessons() -> dict[str, Lesson]:
    """Every spelling, with those that only some classes teach apart."""
    return {
        row["label"]: Lesson(int(row["period"]), SoundName(row["sound"]), row["parts"], row["practice"], row["within"])
        for row in resources.records("spellings.tsv")
    }


@cache
def usual() -> dict[str, Lesson]:
    """Those that every class teaches, in the default order."""
    return {label: lesson for label, lesson in lessons().items() if not lesson.within}


@cache
def finer() -> dict[str, Spelling]:
    """Those that a class can teach apart, each with the spelling that otherwise covers it."""
    return {label: Spelling(lesson.within) for label, lesson in lessons().items() if lesson.within}


def counted_under(label: str, apart: Collection[str]) -> Spelling:
    """The spelling that teaches this one, in a class that teaches those others apart."""
    return Spelling(label if label in apart else finer().get(label, label))


def covered(taught: Collection[str], apart: Collection[str]) -> frozenset[str]:
    """The taught spellings, and the finer ones that come with them."""
    return frozenset(taught) | {label for label in finer() if counted_under(label, apart) in taught}


def listed(taught: Collection[str], apart: Iterable[str]) -> tuple[str, ...]:
    """One list, for a search or a saved game, that also names what is taught apart and is still to come."""
    return (*taught, *(_NOT_YET + label for label in sorted(apart) if label not in taught))


def taught_and_to_come(entries: Iterable[str]) -> tuple[list[str], list[str]]:
    """The reverse of `listed`."""
    taught, to_come = [], []
    for entry in entries:
        if isinstance(entry, str) and entry.startswith(_NOT_YET) and entry.removeprefix(_NOT_YET) in finer():
            to_come.append(entry.removeprefix(_NOT_YET))
        else:
            require_choice("spelling", entry, lessons())
            taught.append(entry)
    return taught, to_come


def letters_of(label: str) -> str:
    """As a child sees them: the s of "s [z]", and the er of "-er"."""
    return label.partition(" [")[0].replace("-", "")


def taught_by(period: int) -> tuple[str, ...]:
    return tuple(label for label, lesson in usual().items() if lesson.period <= period)


def decodable_pattern(labels: Iterable[str]) -> str:
    """Matches the packed alignment of a word that needs no other spelling."""
    readable = covered(*taught_and_to_come(labels))
    known = ["-:", *(lesson.parts for label, lesson in lessons().items() if label in readable)]
    plural = r"|e:\|s:\|$" if lessons()[SILENT_ENDS].parts in known else ""
    return rf"^\|(?:(?:{'|'.join(known)})\||e:\|$|e:\|-:\|{plural})+$"


def first_for(sound: SoundName) -> Spelling:
    """The first spelling that is taught for a sound, if there is one."""
    return next((Spelling(label) for label, lesson in usual().items() if lesson.sound == sound), NO_SPELLING)
