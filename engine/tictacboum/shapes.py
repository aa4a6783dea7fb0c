"""What the boards are sent."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from engine.exercises.said_instead import Scoring
from engine.exercises.showing import Sent
from engine.phonics.marking import Letters
from engine.voice.sources import SentSpeech


class Challenge(TypedDict):
    kind: str
    title: str
    rule: str
    scene: NotRequired[str]
    pictures: NotRequired[list[str]]


class Phoneme(TypedDict):
    name: str
    ipa: str
    spellings: Sequence[str]
    letter: str
    byLetter: bool
    keyword: str
    speech: list[SentSpeech]
    letters: Sequence[Letters]
    picture: str


class Bomb(TypedDict):
    cards: int
    turned: int
    exploded: bool
    burnt: float
    rate: float


class Player(TypedDict):
    side: int
    name: str
    team: str


class Side(TypedDict):
    name: str
    members: list[str]
    score: int | None
    away: bool


class Answer(TypedDict):
    name: str
    letters: Sequence[Letters]
    accepted: bool
    reason: str
    suggestions: Sequence[str]
    hidden: bool
    forTeacher: bool
    mine: bool
    voted: bool
    learnable: bool


class Hint(TypedDict):
    picture: str
    text: str


class Ask(TypedDict):
    """Where the app asks. `shown` is for the panel, once there is a prompt; until then, `target` is shown."""

    instruction: str
    spokenInstruction: list[SentSpeech]
    target: str
    panel: str
    shown: Sent | None
    # After a wrong pick: why the right answer is right. After a misreading: the letters that can be and were marked.
    correction: str
    tappable: list[int]
    misread: Sequence[int]


class Can(TypedDict):
    """What this exercise lets the screen do."""

    type: bool
    judge: bool
    help: bool
    listen: bool


class WallGroup(TypedDict):
    spelling: str
    words: list[tuple[tuple[Letters, ...], bool]]


class Summary(TypedDict):
    exploded: bool
    headline: str
    found: str
    caption: str
    wall: list[WallGroup]


class Step(TypedDict):
    place: str
    points: str
    names: list[str]


class Podium(TypedDict):
    headline: str
    found: str
    rule: str
    steps: list[Step]


class View(TypedDict):
    phase: str
    paused: bool
    can: Can
    # The label of the key that accepts an answer, and what an open round invites the child to do.
    accept: str
    invitation: str
    correcting: bool
    calm: bool
    round: int
    rounds: int
    race: bool
    challenge: Challenge
    phoneme: Phoneme | None
    bomb: Bomb | None
    active: Player
    chronos: Player
    sides: list[Side]
    attempts: int
    tally: str
    goal: str
    last: Answer | None
    debate: Answer | None
    ballots: int
    myBallot: bool | None
    myTurn: bool
    leads: bool
    canContest: bool
    canUndo: bool
    hint: Hint | None
    choices: list[str]
    ask: Ask | None
    summary: Summary | None
    podium: Podium | None
    # In a patient's game.
    scoring: NotRequired[Scoring]
