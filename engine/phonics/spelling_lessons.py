"""Which words a beginner can read with the spellings taught so far."""

from collections.abc import Iterable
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


class Lesson(NamedTuple):
    """One spelling of the CP progression."""

    period: int
    sound: SoundName
    parts: str
    # What an item must hold to practise it, where that is narrower than `parts`.
    practice: str = ""


@cache
def lessons() -> dict[str, Lesson]:
    rows = resources.records("spellings.tsv")
    return {
        row["label"]: Lesson(int(row["period"]), SoundName(row["sound"]), row["parts"], row["practice"]) for row in rows
    }


def letters_of(label: str) -> str:
    """As a child sees them: the s of "s [z]", and the er of "-er"."""
    return label.partition(" [")[0].replace("-", "")


def taught_by(period: int) -> tuple[str, ...]:
    return tuple(label for label, lesson in lessons().items() if lesson.period <= period)


def decodable_pattern(labels: Iterable[str]) -> str:
    """Matches the packed alignment of a word that needs no other spelling."""
    known = ["-:"]
    for label in labels:
        require_choice("spelling", label, lessons())
        known.append(lessons()[label].parts)
    plural = r"|e:\|s:\|$" if lessons()[SILENT_ENDS].parts in known else ""
    return rf"^\|(?:(?:{'|'.join(known)})\||e:\|$|e:\|-:\|{plural})+$"


def first_for(sound: SoundName) -> Spelling:
    """The first spelling that is taught for a sound, if there is one."""
    return next((Spelling(label) for label, lesson in lessons().items() if lesson.sound == sound), NO_SPELLING)
