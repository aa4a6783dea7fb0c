"""What every game or exercise offers. The store, the rooms and the server know an activity by this alone."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, NotRequired, Protocol, TypedDict, TypeVar, cast

from engine.errors import RefusalError
from engine.files.documents import Document, Format
from engine.phonics.own import OwnWord, OwnWords
from engine.phonics.sounds import SoundName
from engine.phonics.spelling_lessons import NO_SPELLING, Spelling
from engine.record_kinds import Erased, RecordKind, Renumber
from engine.texts import Phrase

G = TypeVar("G")
# The host is the shared screen, the desk a room's dashboard, and a visitor a tablet that has no seat yet.
Role = Literal["host", "desk", "seat", "visitor", "bot", "clock", "room"]
# Where a game stands, in facts that its players may know. A screen sends them back with each command, as its aim.
Moment = Mapping[str, str | int | bool]


class Actor(NamedTuple):
    """The server says who acts, from a token or a cookie: never the message."""

    role: Role
    seat: int | None = None


HOST = Actor("host")
DESK = Actor("desk")
VISITOR = Actor("visitor")
BOT = Actor("bot")
CLOCK = Actor("clock")
ROOM = Actor("room")


@dataclass(frozen=True)
class Command:
    """`id` is the same each time that it is sent. `after` names one whose result its screen had not yet shown."""

    do: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    aim: Moment = field(default_factory=dict)
    id: str = ""
    after: str = ""


class Verb(NamedTuple):
    """What the gate needs to know of one kind of command.

    `aim` names the facts of the moment that must be as the screen showed them. Those in `follows` may have been
    changed by the command before, so that quick key presses all count. A verb with `lasts` is a question: it changes
    nothing, and its answer stays on the screen that asked until one of those facts changes.
    """

    who: tuple[Role, ...]
    aim: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    lasts: tuple[str, ...] = ()
    too_late: str = "stale"


class Summary(NamedTuple):
    """`outcome` is "playing" until the end. `about` tells it from other games, and `record` is a total to beat."""

    outcome: str
    step: int
    steps: int
    about: Phrase
    record: int | None = None


class Seat(NamedTuple):
    """It belongs to a `child` of the class, or else has a `name` of its own."""

    number: int
    child: int | None = None
    name: Phrase | None = None
    colour: str = ""
    bot: bool = False


class Attempt(NamedTuple):
    """One answer of one child. `result` is "alone", "helped", "missed" or "no answer".

    Two more results are in no rate. A "rushed" answer came too fast to have been read, and is no evidence. A "noted"
    one is a miss that the teacher marked without crediting the children who were right.
    """

    child: int
    skill: str
    sound: SoundName
    position: str
    item: str
    result: str
    seconds: float
    # The kind of thing that was read or said: a syllable, a word, a sentence.
    step: str = ""
    # Of a fluency reading: words read correctly in a minute.
    score: int | None = None
    # The words missed in a fluency reading; the sound that a patient said or heard instead; or, in a child's own
    # practice, the letters that were taken and those that were right, as in "b/d".
    detail: str = ""
    exercise: str = ""
    # The spelling that the item was chosen for, in an exercise that works on spellings.
    lesson: Spelling = NO_SPELLING
    # The spelling that it is counted under. For a miss on other letters, that is not the lesson's.
    spelling: Spelling = NO_SPELLING
    # What the child picked or typed.
    answer: str = ""
    # The spellings that it is evidence about.
    at_stake: tuple[Spelling, ...] = ()
    # How many choices there were to pick from.
    options: int = 0
    # Whether it follows a miss of the same child, in the same turn.
    retry: bool = False
    # In a child's own practice: every spelling of the item, and its rung on the ladder, which starts at 1.
    held: tuple[Spelling, ...] = ()
    rung: int = 0


@dataclass(frozen=True)
class Viewer:
    """`answers` holds what this screen asked and may still see, by verb."""

    actor: Actor
    language: str
    picture_url: Callable[[str], str]
    answers: Mapping[str, Any] = field(default_factory=dict)


class Surroundings(Protocol):
    """What a game needs that is not in its save."""

    @property
    def names(self) -> Mapping[int, str]: ...
    @property
    def own(self) -> OwnWords: ...
    @property
    def record(self) -> int: ...
    @property
    def seated(self) -> frozenset[int]: ...
    @property
    def asleep(self) -> frozenset[int]:
        """Those of `seated` whose tablets have been silent for so long that nobody waits for them. Never all."""

    @property
    def rng(self) -> random.Random: ...


class Place(TypedDict):
    """One seat on the dashboard. `gauge` is a level and its top; `orders` are verbs of the desk."""

    mark: str
    score: int
    gauge: tuple[int, int] | None
    orders: list[str]


class Tap(TypedDict):
    """Some letters that the teacher can mark on the dashboard, with the verb "pinpoint" and their place."""

    text: str
    at: int
    on: bool


class Overview(TypedDict):
    """One group on the dashboard, which goes on the projector. `left` is a countdown that the players see too."""

    status: str
    left: int | None
    note: str
    places: dict[int, Place]
    orders: list[str]
    taps: NotRequired[list[Tap]]


class _Played(Protocol):
    """What a game holds, unless its activity overrides `setup` and `actions`."""

    setup: object
    actions: Sequence[object]


class Activity(ABC, Generic[G]):
    """A game of type G is immutable: its set-up plus the list of what was done.

    `boards` names the module of preau/ui/web that draws a role's view, and `texts` the section that it reads.
    An activity that needs more also subclasses `Timed`, `PlayedInRooms`, `WithBots` or `TeachesWords`.
    """

    format: Format
    game_type: type[G]
    verbs: Mapping[str, Verb]
    boards: Mapping[Role, str]
    texts: str = ""
    record_kinds: tuple[RecordKind[Any], ...] = ()
    # A personal game is one patient's, and is erased with them.
    personal: bool = False

    @property
    def kind(self) -> str:
        return self.format.kind

    def setup(self, game: G) -> object:
        """What never changes, with every number that the rules use."""
        return cast(_Played, game).setup

    def actions(self, game: G) -> Sequence[object]:
        """What was done. Only the end of this list is ever written again."""
        return cast(_Played, game).actions

    @abstractmethod
    def read(self, content: Document) -> G:
        """From its "setup" and "actions", in today's version."""

    @abstractmethod
    def summary(self, game: G) -> Summary: ...

    @abstractmethod
    def seats(self, game: G) -> Sequence[Seat]: ...

    @abstractmethod
    def moment(self, game: G, actor: Actor) -> Moment: ...

    @abstractmethod
    def obey(self, game: G, actor: Actor, command: Command, surroundings: Surroundings) -> G:
        """For a command that has passed the gate. The rules may still refuse it."""

    @abstractmethod
    def view(self, game: G, viewer: Viewer, surroundings: Surroundings) -> Mapping[str, object]: ...

    def attempts(self, game: G) -> Sequence[Attempt]:
        """Asked for at each press, so it must not go through the whole game."""
        return ()

    def renumbered(self, game: G, child: Renumber) -> G:
        return game

    def forget(self, content: Document, erased: Erased) -> Document:
        """Its save with those names gone from whatever users typed. It must replay to the same result.

        The save may be of any released version, and keeps that version, so that an older Préau can still read it.
        """
        return content


class Timed(ABC, Generic[G]):
    """For a game with a clock. Time is passed in, never read."""

    # Whether its view changes as time runs, in a way that its board cannot work out.
    shows_time: bool = False

    @abstractmethod
    def due_in(self, game: G) -> float | None:
        """Seconds until something happens by itself, or None while no clock runs."""

    @abstractmethod
    def after(self, game: G, seconds: float) -> G: ...

    @abstractmethod
    def is_paused(self, game: G) -> bool: ...

    @abstractmethod
    def paused(self, game: G, paused: bool) -> G:
        """Gives the same game if there is nothing to stop, or to start again."""


class PlayedInRooms(ABC, Generic[G]):
    """For a game that groups play on tablets, under the teacher's dashboard."""

    # The text that names a group.
    group_name: str = "rooms.group"
    # The dashboard's verbs for all groups at once.
    room_orders: tuple[str, ...] = ()
    # Whether the host's view may go on the projector.
    projected: bool = False
    # Whether a child may take a finished game away to replay it.
    replayed: bool = False

    @abstractmethod
    def overview(self, game: G, viewer: Viewer, surroundings: Surroundings) -> Overview: ...

    def answer(self, game: G, actor: Actor, question: Command) -> object:
        """To a verb that only asks, such as a look at a hidden word. Its view finds this in `Viewer.answers`."""
        return question.facts

    def without(self, game: G, absent: frozenset[int], surroundings: Surroundings) -> G:
        """The game with nobody awake in these seats, and somebody in the others."""
        return game


class WithBots(ABC, Generic[G]):
    @abstractmethod
    def bots_turn(self, before: G, after: G) -> Command | None:
        """What the bots do about a change."""


class TeachesWords(ABC, Generic[G]):
    @abstractmethod
    def learnt(self, game: G) -> Sequence[OwnWord]:
        """The words that this game added to its class's list."""


def in_rooms(activity: Activity[G]) -> PlayedInRooms[G]:
    """Refuses an activity that is not played in rooms."""
    if not isinstance(activity, PlayedInRooms):
        raise RefusalError("not_allowed")
    return activity
