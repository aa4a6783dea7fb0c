"""What the teacher chooses before a game."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from engine.phonics.sets import PhonemeCard, standard_cards
from engine.reading.decodable import Knowledge

Kind = Literal["start", "end", "anywhere", "middle", "theme", "picture"]
# "reading" is the sound hunt of format 1, whose attempts count as finding.
Mode = Literal["oral", "typed", "reading", "aloud", "puzzle", "hunt", "listening", "naming"]
Question = Literal["place", "rhyme", "syllables", "odd"]
SKILLS = {"aloud": "reading", "puzzle": "reading", "hunt": "reading", "listening": "listening", "naming": "saying"}
STANDARD_KINDS: tuple[Kind, ...] = ("start", "end", "anywhere", "theme", "picture")
SOUND_KINDS: tuple[Kind, ...] = ("start", "middle", "end", "anywhere")
# Plays with a patient. No child has this id, so these turns are not recorded.
ADULT = 0
MIN_PLAYERS, MAX_PLAYERS, MAX_ROUNDS = 2, 36, 40


@dataclass(frozen=True)
class Settings:
    """A "shared" bomb keeps one count across players; with "restart", each new Chronos counts again.

    What is given to read keeps to `decodable`, `sight_words` and `doubles`. `word_list` comes first in hints and in the
    hunt. `spellings` take the place of the cards in reading aloud and in puzzles.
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
    spellings: tuple[str, ...] = ()
    sight_words: tuple[str, ...] = ()
    doubles: bool = False
    questions: tuple[Question, ...] = ("place", "rhyme", "syllables", "odd")

    @property
    def is_prompted(self) -> bool:
        """Whether the app puts something before each child."""
        return self.mode not in ("oral", "typed")

    @property
    def is_spoken(self) -> bool:
        """Whether an adult judges what the child says of what is shown."""
        return self.mode in ("aloud", "naming")

    @property
    def is_a_hunt(self) -> bool:
        return self.mode in ("reading", "hunt")

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.decodable, self.sight_words, self.doubles)
