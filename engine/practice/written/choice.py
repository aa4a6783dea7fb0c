"""What a therapist chose for a patient's written work. It is kept from one visit to the next."""

from dataclasses import dataclass

from engine.exercises import registry
from engine.exercises.exercise import Exercise
from engine.exercises.written_contrast import USUAL, Contrast
from engine.reading.steps import STEPS, Step
from engine.record_kinds import RecordKind


@dataclass(frozen=True)
class Choice:
    """`level` is the longest kind of item that may be asked. `left_out` names exercises."""

    sides: tuple[str, str] = USUAL[0]
    level: Step = "word"
    left_out: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # It refuses sides that cannot be opposed.
        Contrast(*self.sides)

    @property
    def contrast(self) -> Contrast:
        return Contrast(*self.sides)

    @property
    def exercises(self) -> list[Exercise]:
        return [exercise for exercise in every_exercise() if exercise.name not in self.left_out]


def every_exercise() -> list[Exercise]:
    """Those of a class's practice, from the shortest items to the longest."""
    offered = registry.offered_in("practice")
    return sorted(offered, key=lambda exercise: [STEPS.index(step) for step in exercise.practice_steps])


def step_at(exercise: Exercise, level: Step) -> str | None:
    """Its longest kind of item within that level. It is empty where nothing is read, and None if it has none."""
    if not exercise.practice_steps:
        return ""
    within = [step for step in exercise.practice_steps if STEPS.index(step) <= STEPS.index(level)]
    return within[-1] if within else None


CHOICES = RecordKind("written_choices", Choice, by_child=True, worded=None)
