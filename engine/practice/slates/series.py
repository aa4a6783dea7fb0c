"""A series of items, where the projector stands in it, and what the teacher has marked."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine.activity import Attempt
from engine.errors import RefusalError, require_choice
from engine.exercises import registry, spellings
from engine.exercises.assignment import Assignment
from engine.exercises.figures import Gauges
from engine.exercises.prompts import Prompt
from engine.phonics import spelling_lessons
from engine.phonics.own import OwnWords
from engine.phonics.spelling_lessons import Spelling
from engine.practice import run
from engine.reading.decodable import Knowledge
from engine.texts import Phrase, phrase

Way = Literal["fingers", "slate", "chorus"]
Phase = Literal["ready", "question", "answer", "end"]
# Each item has two screens: its question, then its answer. One screen comes before them all, and one after.
_SCREENS_PER_ITEM = 2


@dataclass(frozen=True)
class Item:
    """`at_stake` holds the spellings that an answer is about. Nobody says which wrong answer a child gave."""

    exercise: Annotated[str, AfterValidator(registry.checked_name)]
    prompt: Prompt
    way: Way
    at_stake: tuple[Spelling, ...] = ()

    @property
    def can_be_marked(self) -> bool:
        return self.way != "chorus"

    def attempt(self, child: int, result: str) -> Attempt:
        """An item dealt to the whole class says nothing of one child's level. A chart's step is its kind, so stays."""
        attempt = registry.named(self.exercise).attempt(child, self.prompt, result, at_stake=self.at_stake)
        return attempt._replace(
            step=attempt.step if self.prompt.figure else "",
            # Right answers go under the same spelling as misses, or its rate would be skewed.
            spelling=spellings.counted_under(self.prompt.spelling, self.at_stake, is_right=False),
            options=attempt.options if self.way == "fingers" else 0,
        )


@dataclass(frozen=True)
class Lesson:
    """What a series is dealt from. `fragile` starts with the spelling that is fragile for the most children."""

    week: Spelling
    knowledge: Knowledge
    fragile: tuple[Spelling, ...] = ()
    # The week's other spellings, which come before `week`.
    earlier_in_the_week: tuple[Spelling, ...] = ()

    @property
    def of_the_week(self) -> tuple[Spelling, ...]:
        return (*self.earlier_in_the_week, self.week)

    def __post_init__(self) -> None:
        for spelling in (*self.of_the_week, *self.fragile, *(self.knowledge.labels or ())):
            require_choice("spelling", spelling, spelling_lessons.lessons())

    @property
    def about(self) -> Phrase:
        return phrase("slates.about", label=self.of_the_week)

    def assignment(self, own: OwnWords) -> Assignment:
        return run.assignment(self.of_the_week, self.knowledge, own)


@dataclass(frozen=True)
class ChartLesson:
    """What a series on charts is dealt from: one game, and the kinds of question to ask."""

    gauges: Gauges
    kinds: tuple[str, ...]

    @property
    def about(self) -> Phrase:
        return phrase("slates.about_charts")

    def assignment(self, own: OwnWords) -> Assignment:
        return Assignment(gauges=self.gauges)


@dataclass(frozen=True)
class Setup:
    """Actions name a child by their seat, which is their place in `children`."""

    lesson: Lesson | ChartLesson
    children: tuple[int, ...]
    items: Annotated[tuple[Item, ...], Field(min_length=1)]
    # A dictation is given on paper, and only marked here.
    is_dictation: bool = False

    @property
    def is_on_charts(self) -> bool:
        return isinstance(self.lesson, ChartLesson)


@dataclass(frozen=True)
class Move:
    """To the next screen, or the one before."""

    by: Literal[1, -1]
    do: Literal["move"] = "move"


@dataclass(frozen=True)
class More:
    items: tuple[Item, ...]
    do: Literal["more"] = "more"


@dataclass(frozen=True)
class Mark:
    """That a child missed an item, or after all did not."""

    item: int
    seat: int
    on: bool = True
    do: Literal["mark"] = "mark"


@dataclass(frozen=True)
class Credit:
    """That the children who are not marked were right."""

    items: tuple[int, ...]
    on: bool = True
    do: Literal["credit"] = "credit"


@dataclass(frozen=True)
class Away:
    """That a child who was counted as present was not there."""

    seat: int
    on: bool = True
    do: Literal["away"] = "away"


@dataclass(frozen=True)
class Undo:
    """Takes back the latest change to the marks."""

    do: Literal["undo"] = "undo"


Action = Annotated[Move | More | Mark | Credit | Away | Undo, Field(discriminator="do")]


@dataclass(frozen=True)
class Marks:
    # Pairs of an item and a seat.
    missed: frozenset[tuple[int, int]] = frozenset()
    credited: frozenset[int] = frozenset()
    away: frozenset[int] = frozenset()

    def result(self, item: int, seat: int) -> str:
        """Empty where nothing is recorded."""
        if seat in self.away:
            return ""
        if item in self.credited:
            return "missed" if (item, seat) in self.missed else "alone"
        return "noted" if (item, seat) in self.missed else ""


@dataclass(frozen=True, eq=False)
class Series:
    setup: Setup
    items: tuple[Item, ...]
    actions: tuple[Action, ...] = ()
    screen: int = 0
    furthest_screen: int = 0
    marks: Marks = field(default_factory=Marks)
    # What each undo would bring back, the latest last.
    earlier_marks: tuple[Marks, ...] = ()

    @classmethod
    def replay(cls, setup: Setup, actions: Iterable[Action] = ()) -> "Series":
        return reduce(cls.do, actions, cls(setup, setup.items))

    @property
    def _last_screen(self) -> int:
        return _SCREENS_PER_ITEM * len(self.items) + 1

    @property
    def phase(self) -> Phase:
        if self.screen == 0:
            return "ready"
        if self.screen == self._last_screen:
            return "end"
        return "question" if self.screen % _SCREENS_PER_ITEM else "answer"

    @property
    def current(self) -> int | None:
        """The place of the item that is on the projector."""
        return None if self.phase in ("ready", "end") else (self.screen - 1) // _SCREENS_PER_ITEM

    @property
    def asked(self) -> int:
        """How many items the class has seen."""
        return min(len(self.items), (self.furthest_screen + 1) // _SCREENS_PER_ITEM)

    @property
    def to_mark(self) -> list[int]:
        return [at for at in range(self.asked) if self.items[at].can_be_marked]

    @property
    def corrected(self) -> list[int]:
        """Those of `to_mark` whose answer was shown. The class may never have answered the last one that it saw."""
        return [at for at in self.to_mark if at < self.furthest_screen // _SCREENS_PER_ITEM]

    @cached_property
    def attempts(self) -> list[Attempt]:
        return [
            self.items[at].attempt(child, result)
            for at in self.to_mark
            for seat, child in enumerate(self.setup.children)
            if (result := self.marks.result(at, seat))
        ]

    def _marks_after(self, action: Mark | Credit | Away) -> Marks:
        marks = self.marks
        change = frozenset.union if action.on else frozenset.difference
        if isinstance(action, Mark | Away) and action.seat not in range(len(self.setup.children)):
            raise RefusalError("no_such_child")
        if isinstance(action, Away):
            return replace(marks, away=change(marks.away, [action.seat]))
        items = action.items if isinstance(action, Credit) else (action.item,)
        if not set(items) <= set(self.to_mark):
            raise RefusalError("not_to_mark")
        if isinstance(action, Credit):
            return replace(marks, credited=change(marks.credited, items))
        return replace(marks, missed=change(marks.missed, [(action.item, action.seat)]))

    def _after(self, action: Action) -> "Series":
        if isinstance(action, Move):
            screen = self.screen + action.by
            if not 0 <= screen <= self._last_screen:
                return self
            return replace(self, screen=screen, furthest_screen=max(screen, self.furthest_screen))
        if isinstance(action, More):
            if self.phase != "end":
                raise RefusalError("stale")
            return replace(self, items=self.items + action.items)
        if isinstance(action, Undo):
            if not self.earlier_marks:
                return self
            return replace(self, marks=self.earlier_marks[-1], earlier_marks=self.earlier_marks[:-1])
        marks = self._marks_after(action)
        if marks == self.marks:
            return self
        return replace(self, marks=marks, earlier_marks=(*self.earlier_marks, self.marks))

    def do(self, action: Action) -> "Series":
        """An action that changes nothing is not kept."""
        after = self._after(action)
        return self if after is self else replace(after, actions=(*self.actions, action))
