"""What a child is asked next."""

from collections.abc import Collection, Sequence

from engine.activity import Attempt
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.exercise import Exercise
from engine.learning import reviews
from engine.learning.learner import Snapshot
from engine.phonics import naming

# An item is stale while it is among this many of the game's last, or of the child's own.
_STALE = 8


def _least_used_first(questions: Sequence[Question], asked: Sequence[Attempt]) -> list[Question]:
    """In their order, but those that came up go last, and the latest last of all."""
    last_use = {attempt.item: place for place, attempt in enumerate(asked)}
    return sorted(questions, key=lambda question: last_use.get(question.item, -1))


def _owed(exercise: Exercise, snapshot: Snapshot, own: Sequence[Attempt]) -> list[Question]:
    """This game's misses first. Older ones take every other turn at most, so that the round's work goes on."""
    from_this_game = [exercise.asking_again(miss) for miss in reviews.still_to_return(own)]
    questions = [question for question in from_this_game if question]
    just_had_an_old_one = bool(own) and any(question.item == own[-1].item for question in snapshot.owed)
    if not just_had_an_old_one:
        tried = {attempt.item for attempt in own}
        questions += [question for question in snapshot.owed if question.item not in tried]
    return questions


def _steps_in_order(exercise: Exercise, step: str) -> tuple[list[str], list[str]]:
    """The child's own step and then the easier ones; and the harder ones."""
    steps = list(exercise.steps or [""])
    place = steps.index(step) if step in steps else 0
    return steps[place::-1], steps[place + 1 :]


def for_a_turn(
    exercise: Exercise, target: Target, assignment: Assignment, snapshot: Snapshot, asked: Sequence[Attempt]
) -> list[Question]:
    """For one child in a game, the best first. `asked` holds the first answers of all the players, in order."""
    own = [attempt for attempt in asked if attempt.child == snapshot.child]
    for question in _owed(exercise, snapshot, own):
        if reviews.has_waited(question.item, asked) and exercise.can_ask(question, assignment):
            return [question]

    within_reach, harder = _steps_in_order(exercise, snapshot.standing.after(own).step)
    # Where a step has nothing fresh, an easier one stands in. A harder one comes only to avoid asking twice running.
    searches = [
        (within_reach, [*asked[-_STALE:], *own[-_STALE:]]),
        (within_reach, [*asked[-reviews.OTHERS_BETWEEN :], *own[-1:]]),
        (within_reach + harder, [*asked[-1:], *own[-1:]]),
        (within_reach + harder, []),
    ]
    for steps, too_recent in searches:
        stale = {attempt.item for attempt in too_recent}
        for step in steps:
            items = exercise.items(target, assignment, step)
            if fresh := [Question(item, target, step) for item in items if item not in stale]:
                return _least_used_first(fresh, asked)
    raise exercise.nothing_to_ask(assignment)


def for_a_series(
    exercise: Exercise, step: str, assignment: Assignment, owed_before: Collection[str], today: Sequence[Attempt]
) -> list[Question]:
    """For a child who works alone, the best first: what is owed, then each target in turn.

    `owed_before` holds the items that were due before `today`'s answers. Only the assignment's items are asked.
    """
    piles = [
        [Question(item, target, step) for item in exercise.items(target, assignment, step)]
        for target in exercise.targets(assignment)
    ]
    by_item: dict[str, Question] = {}
    for question in naming.in_turn(piles):
        by_item.setdefault(question.item, question)
    if not by_item:
        raise exercise.nothing_to_ask(assignment)

    answers = [attempt for attempt in today if attempt.skill == exercise.skill]
    owed = set(owed_before) - {attempt.item for attempt in answers}
    owed |= {miss.item for miss in reviews.still_to_return(answers) if reviews.has_waited(miss.item, today)}
    at_this_step = [attempt for attempt in answers if not exercise.steps or attempt.step == step]
    questions = _least_used_first(list(by_item.values()), at_this_step)
    questions.sort(key=lambda question: question.item not in owed)

    # A miss from the very end of the last series takes its place after the right number of others.
    for miss in reviews.still_to_return(answers):
        if miss.item in by_item and miss.item not in owed:
            questions.remove(by_item[miss.item])
            questions.insert(reviews.OTHERS_BETWEEN, by_item[miss.item])
    return questions
