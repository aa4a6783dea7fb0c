"""A game's set-up, and where it stands."""

from dataclasses import dataclass, field
from typing import Literal

from engine import activity
from engine.errors import RefusalError
from engine.exercises.prompts import Prompt
from engine.learning.learner import Snapshot
from engine.phonics.marking import Letters
from engine.phonics.own import OwnWord
from engine.phonics.spelling_lessons import Spelling
from engine.phonics.verdict import Status
from engine.texts import Phrase
from engine.tictacboum.bomb import Bomb, Numbers, todays_numbers
from engine.tictacboum.cards import Deal
from engine.tictacboum.settings import Settings


@dataclass(frozen=True)
class Setup:
    """A side is one child or a team, by the children's ids. Sides sit clockwise."""

    settings: Settings
    sides: tuple[tuple[int, ...], ...]
    starter: int
    deals: tuple[Deal, ...]
    seed: int
    numbers: Numbers = field(default_factory=todays_numbers)
    learners: tuple[Snapshot, ...] = ()
    # What its attempts count toward, where an earlier release counted them otherwise than its exercise does.
    skill: str = ""
    # In a patient's game: each a target, and a sound that may well be said instead.
    expected_instead: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if not (self.deals and all(self.sides) and self.starter in range(len(self.sides))):
            raise RefusalError("file_damaged")


@dataclass(frozen=True)
class Said:
    """A word and the verdict that it got then. A spoken word has only the teacher's `status`.

    `hidden` keeps it off the projector. One that is `rude` too is for the teacher alone to settle.
    For a pick, `reason` and `letters` are about the right answer.
    """

    status: Status
    word: str = ""
    reason: Phrase | None = None
    letters: tuple[Letters, ...] = ()
    family: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    hidden: bool = False
    rude: bool = False
    at_stake: tuple[Spelling, ...] = ()


@dataclass(frozen=True)
class Try:
    """One word said, typed or picked. `repeats` is the earlier word of the round that this one is a form of."""

    side: int
    child: int
    said: Said
    seconds: float
    helped: bool
    accepted: bool = False
    repeats: str = ""
    voted: bool = False
    learnt: bool = False
    prompt: Prompt | None = None

    @property
    def result(self) -> str:
        if not self.accepted:
            return "missed"
        return "helped" if self.helped else "alone"


@dataclass(frozen=True)
class Round:
    """A finished round. `loser` took the phoneme card; `winner` took the picture card."""

    tries: tuple[Try, ...]
    loser: int | None = None
    winner: int | None = None
    exploded: bool = False

    @property
    def words(self) -> int:
        return sum(spoken.accepted for spoken in self.tries)


@dataclass(frozen=True)
class State:
    """`passes` counts each side's good words, which also says whose turn it is within a team.

    `played` holds the sides that were there in some round, and `marks` the attempts that count toward progress.
    """

    active: int
    starter: int
    passes: tuple[int, ...]
    round: int = 0
    phase: Literal["ready", "playing", "debate", "over", "finished"] = "ready"
    paused: bool = False
    bomb: Bomb = field(default_factory=Bomb)
    tries: tuple[Try, ...] = ()
    debated: Try | None = None
    ballots: tuple[tuple[int, bool], ...] = ()
    hinted: tuple[str, ...] = ()
    hint_step: int = 0
    rounds: tuple[Round, ...] = ()
    away: tuple[int, ...] = ()
    played: frozenset[int] = frozenset()
    marks: tuple[activity.Attempt, ...] = ()
    learnt: tuple[OwnWord, ...] = ()
    prompt: Prompt | None = None
    # The child whom the prompt is for, whether they have missed it, and the letters that the teacher says they misread.
    asked: int | None = None
    missed: bool = False
    misread: tuple[int, ...] = ()
    # The items that were put aside in this round.
    skipped: tuple[str, ...] = ()
