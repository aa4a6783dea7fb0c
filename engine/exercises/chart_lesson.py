"""A lesson on one game's charts: which question comes next, and what a child's answers show."""

import random
from collections.abc import Collection, Sequence
from typing import Literal

from engine.activity import Attempt
from engine.exercises import registry
from engine.exercises.assignment import Assignment, Question, Target
from engine.exercises.chart_forms import FORMS
from engine.exercises.figures import Cell, Gauges
from engine.exercises.prompts import Prompt

RIGHT_TO_GO_ON = 2
MOST_OF_A_KIND = 4
# So many questions are drawn to find one that is telling.
_DRAWS = 12
_TRIES_FOR_A_SHEET = 150


def _counted(attempts: Sequence[Attempt]) -> list[bool]:
    """Whether each was right. One that was rushed, or only noted, shows nothing."""
    return [attempt.result == "alone" for attempt in attempts if attempt.result in ("alone", "missed")]


def can_do(attempts: Sequence[Attempt]) -> Literal["yes", "not yet", "unseen"]:
    """Of one kind, the oldest first: two of the last four were right, the last among them; or none was missed."""
    latest = _counted(attempts)[-MOST_OF_A_KIND:]
    if not latest:
        return "unseen"
    return "yes" if latest[-1] and (all(latest) or sum(latest) >= RIGHT_TO_GO_ON) else "not yet"


def _is_done(of_a_kind: Sequence[Attempt]) -> bool:
    return sum(_counted(of_a_kind)) >= RIGHT_TO_GO_ON or len(of_a_kind) >= MOST_OF_A_KIND


def _of_kind(kind: str, answered: Sequence[Attempt]) -> list[Attempt]:
    return [attempt for attempt in answered if attempt.step == kind]


def done_share(kinds: Sequence[str], answered: Sequence[Attempt]) -> float:
    def share(of_a_kind: list[Attempt]) -> float:
        return 1 if _is_done(of_a_kind) else sum(_counted(of_a_kind)) / RIGHT_TO_GO_ON

    return sum(share(_of_kind(kind, answered)) for kind in kinds) / len(kinds) if kinds else 1


def _look(prompt: Prompt) -> tuple[Cell, ...]:
    return prompt.figure.look if prompt.figure else ()


def _is_telling(gauges: Gauges, prompt: Prompt) -> bool:
    """A full gauge teaches little. Nor does a gap that is the same a turn earlier, or a story that repeats itself."""
    cells = _look(prompt)
    if prompt.step == "story":
        return len(set(prompt.answer.split())) == len(cells)
    if prompt.step == "compare":
        now, before = ([gauges.at(Cell(player, turn - back)) for player, turn in cells] for back in (0, 1))
        return now[0] - now[1] != before[0] - before[1]
    return any(gauges.at(cell) < gauges.top for cell in cells)


def _draw(gauges: Gauges, kind: str, form: str, rng: random.Random, asked: Collection[str] = ()) -> Prompt | None:
    """An item of `asked` comes again only if the game has no other."""
    exercise = registry.first_in("charts")
    assignment, target = Assignment(gauges=gauges), Target(variant=form)
    items = exercise.items(target, assignment, kind)
    items = [item for item in items if item not in asked] or items
    questions = [Question(item, target, kind) for item in rng.sample(items, min(_DRAWS, len(items)))]
    prompt = None
    for question in questions:
        prompt = exercise.prompt(question, assignment, rng)
        if prompt and _is_telling(gauges, prompt):
            break
    return prompt


def next_prompt(gauges: Gauges, kinds: Sequence[str], answered: Sequence[Attempt], seed: str) -> Prompt | None:
    """None once the lesson is over. Only a right answer changes the form, so a miss brings a similar question."""
    rng = random.Random(f"{seed}/{len(answered)}")
    for kind in (kind for kind in FORMS if kind in kinds):
        so_far = _of_kind(kind, answered)
        if _is_done(so_far):
            continue
        forms = list(FORMS[kind])
        due = forms[sum(_counted(so_far)) % len(forms)]
        for form in (due, *forms):
            if prompt := _draw(gauges, kind, form, rng, {attempt.item for attempt in answered}):
                return prompt
    return None


def _gives_away(prompt: Prompt, other: Prompt) -> bool:
    """A story is no value, so no other figure can show it."""
    return (
        other.step != "story" and prompt.figure is not None and not prompt.figure.values.keys().isdisjoint(_look(other))
    )


def _one_try(gauges: Gauges, kinds: Sequence[str], rng: random.Random, apart: bool) -> list[Prompt]:
    chosen: list[Prompt] = []
    for kind in (kind for kind in FORMS if kind in kinds):
        for _ in range(_DRAWS):
            prompt = _draw(gauges, kind, rng.choice(list(FORMS[kind])), rng)
            if prompt is None:
                continue
            if not (apart and any(_gives_away(prompt, other) or _gives_away(other, prompt) for other in chosen)):
                chosen.append(prompt)
                break
    return chosen


def one_of_each(gauges: Gauges, kinds: Sequence[str], rng: random.Random, apart: bool = False) -> list[Prompt]:
    """A kind that the game does not allow is left out. With `apart`, no figure shows what another question asks."""
    allowed = _one_try(gauges, kinds, rng, apart=False)
    if not apart:
        return allowed
    best: list[Prompt] = []
    for _ in range(_TRIES_FOR_A_SHEET):
        best = max(best, _one_try(gauges, kinds, rng, apart), key=len)
        if len(best) >= len(allowed):
            break
    return best
