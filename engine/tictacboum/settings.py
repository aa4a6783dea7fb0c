"""What the teacher chooses before a game."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from engine.phonics.sets import PhonemeCard, standard_cards

Kind = Literal["start", "end", "anywhere", "middle", "theme", "picture"]
Mode = Literal["oral", "typed", "reading"]
STANDARD_KINDS: tuple[Kind, ...] = ("start", "end", "anywhere", "theme", "picture")
SOUND_KINDS: tuple[Kind, ...] = ("start", "middle", "end", "anywhere")
MIN_PLAYERS, MAX_PLAYERS, MAX_ROUNDS = 2, 36, 40


@dataclass(frozen=True)
class Settings:
    """A "shared" bomb keeps one count across players; with "restart", each new Chronos counts again.

    `decodable` limits reading mode to these spellings. `word_list` comes first in hints and in reading mode.
    """

    cards: tuple[PhonemeCard, ...] = field(default_factory=standard_cards)
    kinds: tuple[Kind, ...] = STANDARD_KINDS
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 7
    level: Annotated[str, Field(pattern="^(GS|CP|CE|CM|all)$")] = "CP"
    mode: Mode = "oral"
    bomb: Literal["shared", "restart", "none"] = "shared"
    count_seconds: Annotated[int, Field(ge=3, le=60)] = 10
    calm: bool = False
    cooperative: bool = False
    extra_time: tuple[int, ...] = ()
    decodable: tuple[str, ...] | None = None
    word_list: tuple[str, ...] = ()
    own_themes: tuple[tuple[str, tuple[str, ...]], ...] = ()
