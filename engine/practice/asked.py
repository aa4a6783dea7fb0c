"""One question of a run, before and after its answer."""

from dataclasses import dataclass

from engine.activity import Attempt
from engine.exercises import registry
from engine.exercises.prompts import Prompt
from engine.phonics.spelling_lessons import Spelling


@dataclass(frozen=True)
class Asked:
    """A prompt, with the name of the exercise that made it and its rung on the ladder."""

    exercise: str
    drawn: Prompt
    rung: int
    # Whether it is the second try at an item that was missed earlier in the run.
    is_a_return: bool = False

    @property
    def skill(self) -> str:
        return registry.named(self.exercise).skill

    @property
    def choices(self) -> tuple[str, ...]:
        """What can be picked, or the tiles to build from."""
        return self.drawn.choices

    @property
    def answer(self) -> str:
        return self.drawn.answer

    @property
    def item(self) -> str:
        """The syllable, word or sentence at stake."""
        return self.drawn.item

    @property
    def spellings(self) -> tuple[Spelling, ...]:
        """Those that the item holds. An item that is only heard holds none."""
        return self.drawn.spellings


@dataclass(frozen=True)
class Answered:
    attempt: Attempt
    is_right: bool
    is_a_return: bool = False
    # What each shortcut would have gained on its choices. See engine/reading/shortcuts.py.
    gains: tuple[float, ...] = ()
