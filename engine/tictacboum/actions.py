"""Everything that can be done in a game, as it is saved."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.exercises.prompts import Prompt
from engine.exercises.said_instead import Instead, Reduce
from engine.phonics.spelling_lessons import Spelling
from engine.tictacboum.state import Said

Place = Annotated[int, Field(ge=1, le=99)]


@dataclass(frozen=True)
class Light:
    """Starts the round, with the bomb cards shuffled."""

    explosion: Place
    do: Literal["light"] = "light"


@dataclass(frozen=True)
class Reshuffle:
    """Follows an explosion that was undone."""

    explosion: Place
    do: Literal["reshuffle"] = "reshuffle"


@dataclass(frozen=True)
class Burn:
    seconds: Annotated[float, Field(ge=0)]
    do: Literal["burn"] = "burn"


@dataclass(frozen=True)
class Say:
    """`side` names the speaker in a picture round; otherwise the active player speaks."""

    said: Said
    side: int | None = None
    helped: bool = False
    do: Literal["say"] = "say"


@dataclass(frozen=True)
class Show:
    """Saved, so that a later change to the words cannot alter what a child was asked."""

    child: int
    prompt: Prompt
    do: Literal["show"] = "show"


@dataclass(frozen=True)
class Pinpoint:
    """The places of the letters that were misread, and their spellings. With none, the miss is on the whole item."""

    places: tuple[int, ...]
    spellings: tuple[Spelling, ...]
    do: Literal["pinpoint"] = "pinpoint"


@dataclass(frozen=True)
class Correct:
    """The players meant another spelling: it takes the place of the word under debate."""

    said: Said
    do: Literal["correct"] = "correct"


@dataclass(frozen=True)
class Away:
    """The children who are not there from now on. The bomb passes them by."""

    children: tuple[int, ...]
    do: Literal["away"] = "away"


@dataclass(frozen=True)
class Vote:
    """With `learn`, an accepted word joins the class's list."""

    in_favour: Annotated[int, Field(ge=0)]
    against: Annotated[int, Field(ge=0)]
    learn: bool = False
    do: Literal["vote"] = "vote"


@dataclass(frozen=True)
class Ballot:
    """One child's voice, from a tablet."""

    child: int
    accept: bool
    do: Literal["ballot"] = "ballot"


@dataclass(frozen=True)
class Hint:
    """Steps: 1 its picture, 2 its first syllable, 3 the word. In reading aloud: 1 syllables, 2 graphemes."""

    word: str
    step: int
    do: Literal["hint"] = "hint"


@dataclass(frozen=True)
class Signal:
    """`contest` reopens the last word; `stop` ends a round with no card taken; `give_up` hands the card over.

    `reveal` lets a hidden word through to the projector. `pass_on` moves the bomb with no right answer.
    `skip` puts a patient's picture aside, unscored.
    """

    do: Literal["explode", "pause", "resume", "contest", "stop", "give_up", "next", "reveal", "pass_on", "skip"]


Action = Annotated[
    Light
    | Reshuffle
    | Burn
    | Say
    | Reduce
    | Instead
    | Show
    | Pinpoint
    | Correct
    | Away
    | Vote
    | Ballot
    | Hint
    | Signal,
    Field(discriminator="do"),
]
