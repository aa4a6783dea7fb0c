"""What the boards are sent."""

from collections.abc import Sequence
from typing import TypedDict


class Prices(TypedDict):
    """What each pays with one to four at work. `crew` is how many they are today."""

    costs: Sequence[int]
    crew: int


class Card(TypedDict):
    slot: int
    text: str
    quip: str
    picture: str
    room: str
    kind: str
    prices: Prices
    deadline: str
    announced: bool


class Action(TypedDict):
    choice: tuple[int, int, bool]
    room: int
    type: str
    label: str
    detail: str
    prices: Prices | None
    energy: int
    landing: int
    fatal: bool
    chosen: bool


class Offer(TypedDict):
    kind: str
    name: str
    effect: str
    targets: list[int]


class Gauge(TypedDict):
    colour: str
    name: str
    energy: int


class Seat(Gauge):
    landing: int
    walk: list[tuple[float, float]]
    job: Prices | None
    cubes: int
    bonuses: list[str]
    played: list[str]
    cards: int
    new: int
    hand: list[Card] | None
    decided: bool
    ready: bool
    reason: str
    bot: bool
    plan: str
    actions: list[Action]
    offers: list[Offer]


class Hint(TypedDict):
    seat: int
    text: str


class Lesson(TypedDict):
    title: str
    text: str
    do: str


class View(TypedDict):
    lesson: Lesson | None
    rules: list[str]
    stars: list[tuple[bool, str]]
    nextTry: str
    outcome: str
    ending: str
    turn: int
    turns: int
    clock: str
    phase: str
    paused: bool
    seconds: int
    left: float
    cap: int
    done: list[str]
    tasks: int
    news: list[str]
    house: str
    seats: list[Seat]
    mine: list[int]
    canUndo: bool
    tablet: bool
    peeking: int | None
    hint: Hint | None


class ReplaySeat(Gauge):
    did: list[str]
    walk: list[tuple[float, float]]


class Replay(TypedDict):
    house: str
    seats: list[ReplaySeat]
    cap: int
