"""Whether an answer is right, and whether a miss is the confusion that is being worked on."""

from collections.abc import Sequence

from engine.errors import RefusalError
from engine.exercises import written_contrast
from engine.exercises.assignment import Assignment
from engine.practice.written.series import Answer, Item


def _has_the_other_side(item: Item, tiles: Sequence[str], given: str) -> bool:
    """Of what was built: it uses the spare tile, or has the two letters in the other order."""
    if spare := set(item.prompt.choices) - set(item.exercise.right_tiles(item.prompt.item, Assignment())):
        return not spare.isdisjoint(tiles)
    opposed = written_contrast.opposed(item.prompt.item, item.contrast, item.prompt.step)
    return opposed is not None and given == opposed.wrong


def on_screen(item: Item, picked: Sequence[int], seconds: float) -> Answer:
    """`picked` are places among the choices: one, or those of the tiles in order."""
    exercise, choices = item.exercise, item.prompt.choices
    is_built = exercise.answered_by == "building"
    expected = len(exercise.right_tiles(item.prompt.item, Assignment())) if is_built else 1
    if not len(picked) == len(set(picked)) == expected or not set(picked) <= set(range(len(choices))):
        raise RefusalError("not_allowed")
    taken = [choices[place] for place in picked]
    given = exercise.spelt(taken)
    is_right = given == item.prompt.answer
    is_a_confusion = not is_right and (not is_built or _has_the_other_side(item, taken, given))
    return Answer(is_right, is_a_confusion, given, round(seconds, 1))


def on_paper(item: Item, is_right: bool) -> Answer:
    """Every wrong choice holds the other side, but what was written out may be wrong in any way."""
    return Answer(is_right, not is_right and item.exercise.answered_by == "picking")
