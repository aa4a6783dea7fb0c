"""A lesson on charts that a teacher has set: its kinds of question, and which game each child is asked about."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.activity import Attempt
from engine.errors import RefusalError
from engine.exercises import chart_lesson, registry
from engine.exercises.figures import Gauges
from engine.practice.asked import Asked
from engine.practice.run import Run


def kinds_allowed(gauges: Gauges, kinds: Sequence[str]) -> list[str]:
    """A short or a quiet game has nothing to ask in some of them."""
    return [kind for kind in kinds if chart_lesson.next_prompt(gauges, [kind], (), "")]


def _attempts(run: Run) -> list[Attempt]:
    return [answered.attempt for answered in run.answers]


@dataclass(frozen=True)
class SetCharts:
    """`games` are by id. A child who is not in `by_child` gets the `usual` one.

    A game names colours, not children. So `by_tablet` gives the game that each tablet played, until a child sits at it.
    """

    kinds: tuple[str, ...]
    games: dict[str, Gauges]
    usual: str
    by_child: dict[int, str] = field(default_factory=dict)
    by_tablet: dict[str, str] = field(default_factory=dict)

    def check(self) -> None:
        if not {self.usual, *self.by_child.values()} <= self.games.keys():
            raise RefusalError("no_such_game")
        if not all(kinds_allowed(gauges, self.kinds) for gauges in self.games.values()):
            raise RefusalError("no_chart_question")

    def asks_the_same_as(self, other: "SetCharts") -> bool:
        return (self.kinds, self.games) == (other.kinds, other.games)

    def game_of(self, child: int) -> str:
        return self.by_child.get(child, self.usual)

    def once_seated(self, child: int, tablet: str) -> "SetCharts":
        """The first child at a tablet is taken for the one who played on it, unless the teacher said otherwise."""
        if tablet not in self.by_tablet:
            return self
        by_tablet = dict(self.by_tablet)
        return replace(self, by_child={child: by_tablet.pop(tablet)} | self.by_child, by_tablet=by_tablet)

    def question(self, run: Run) -> Asked | None:
        """None once the child has been through the lesson. A kind's place in the order is its rung."""
        exercise = registry.first_in("charts")
        drawn = chart_lesson.next_prompt(self.games[self.game_of(run.child)], self.kinds, _attempts(run), str(run.seed))
        return Asked(exercise.name, drawn, 1 + exercise.steps.index(drawn.step)) if drawn else None

    def done_share(self, run: Run) -> float:
        return chart_lesson.done_share(self.kinds, _attempts(run))
