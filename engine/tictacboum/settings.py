"""What the teacher chooses before a game."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine.exercises import registry
from engine.exercises.assignment import Assignment
from engine.exercises.exercise import Exercise
from engine.phonics.own import OwnWords
from engine.phonics.sets import PhonemeCard, standard_cards
from engine.phonics.spelling_lessons import Spelling
from engine.reading.decodable import Knowledge

Kind = Literal["start", "end", "anywhere", "middle", "theme", "picture"]
STANDARD_KINDS: tuple[Kind, ...] = ("start", "end", "anywhere", "theme", "picture")
SOUND_KINDS: tuple[Kind, ...] = ("start", "middle", "end", "anywhere")
# Plays with a patient. No child has this id, so these turns are not recorded.
ADULT = 0
MIN_PLAYERS, MAX_PLAYERS = 2, 36
MAX_ROUNDS = 40


@dataclass(frozen=True)
class Settings:
    """A "shared" bomb keeps one count across players; with "restart", each new Chronos counts again.

    What is given to read keeps to `decodable`, `sight_words` and `doubles`. `word_list` comes first in hints and
    among items. `spellings` are those to work on, if some were chosen.
    """

    cards: tuple[PhonemeCard, ...] = field(default_factory=standard_cards)
    kinds: tuple[Kind, ...] = STANDARD_KINDS
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 7
    level: Annotated[str, Field(pattern="^(GS|CP|CE|CM|all)$")] = "CP"
    # The name of its exercise.
    mode: Annotated[str, AfterValidator(registry.checked_name)] = registry.first_in("projector").name
    bomb: Literal["shared", "restart", "none"] = "shared"
    count_seconds: Annotated[int, Field(ge=3, le=60)] = 10
    calm: bool = False
    cooperative: bool = False
    extra_time: tuple[int, ...] = ()
    decodable: tuple[str, ...] | None = None
    word_list: tuple[str, ...] = ()
    own_themes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    spellings: tuple[Spelling, ...] = ()
    sight_words: tuple[str, ...] = ()
    doubles: bool = False
    # Which of its exercise's variants are asked.
    questions: tuple[str, ...] = tuple(variant for exercise in registry.EXERCISES for variant in exercise.variants)
    # Whether the help cuts pom·me rather than po·mme.
    splits_doubles: bool = False
    marks_liaisons: bool = True

    @property
    def exercise(self) -> Exercise:
        return registry.named(self.mode)

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.decodable, self.sight_words, self.doubles, self.splits_doubles, self.marks_liaisons)

    def assignment(self, own: OwnWords) -> Assignment:
        variants = tuple(variant for variant in self.questions if variant in self.exercise.variants)
        return Assignment(
            self.cards, self.spellings, self.kinds, variants, self.knowledge, self.level, self.word_list, own
        )
