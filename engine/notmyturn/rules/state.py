"""What lies on the table between two turns, and what the players choose during one."""

from typing import NamedTuple

from engine.notmyturn.rules.scenario import COLOURS
from engine.texts import Phrase, phrase

# Players are numbered in the order of COLOURS.
PLAYERS = range(len(COLOURS))
# A score sheet does not say how the pile was shuffled, so its bonuses may be played as any kind.
ANY_BONUS = "any"


def colour_name(player: int) -> Phrase:
    return phrase(f"colour.{COLOURS[player]}")


class Bonus(NamedTuple):
    kind: str
    target: int


class Choice(NamedTuple):
    """One player's turn. With nothing set, they carry on with their task, or wait."""

    room: int = 0
    task: str = ""
    rest: bool = False
    bonuses: tuple[Bonus, ...] = ()

    @property
    def kind(self) -> str:
        """One of "work", "move", "rest" and "wait". Moving and working in one turn is "work"."""
        if self.task:
            return "work"
        if self.room:
            return "move"
        return "rest" if self.rest else "wait"

    def is_same_action(self, other: "Choice") -> bool:
        """Bonuses aside."""
        return (self.room, self.task, self.rest) == (other.room, other.task, other.rest)


WAIT = Choice()
REST = Choice(rest=True)
Turn = tuple[Choice, ...]


class Job(NamedTuple):
    """A task in progress. It is paid at the end of turn `ends`; `discounts` has one amount for each player."""

    task: str
    ends: int
    crew: tuple[int, ...]
    discounts: tuple[int, ...] = (0, 0, 0, 0)


class State(NamedTuple):
    """After `turn` turns, with the next turn's cards dealt. `waiting` holds the dealt tasks that nobody started."""

    turn: int
    energy: tuple[int, ...]
    rooms: tuple[int, ...]
    waiting: tuple[str, ...]
    jobs: tuple[Job, ...]
    done: tuple[str, ...]
    cubes: tuple[int, ...]
    bonuses: tuple[tuple[str, ...], ...]
    pile: tuple[str, ...]
    discarded: tuple[str, ...]
    outcome: str

    def job_of(self, player: int) -> Job | None:
        for job in self.jobs:
            if player in job.crew:
                return job
        return None

    @property
    def exhausted(self) -> list[int]:
        return [player for player in PLAYERS if self.energy[player] == 0]


class Event(NamedTuple):
    """Something that happened to a player on a turn; `energy` is what it gave or cost, even past an empty gauge.

    `kind` is "deal", "expiry", "move", "work", "pay", "rest", "wait", "earn", or the kind of a bonus played on them.
    `what` is a task's id, a room's number or a bonus's kind.
    """

    turn: int
    player: int
    kind: str
    what: str = ""
    energy: int = 0
