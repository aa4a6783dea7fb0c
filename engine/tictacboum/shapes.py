"""What the boards are sent."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from engine.phonics.marking import Letters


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


class Named(TypedDict):
    text: str
    picture: str


class Ask(TypedDict):
    """`pieces` is the text to read: for each word or gap, its parts, and whether each is silent."""

    question: str
    spoken: str
    target: str
    pieces: list[list[tuple[str, bool]]]
    help: int
    picture: str
    cue: Named | None
    choices: list[Named]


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
    mode: str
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
