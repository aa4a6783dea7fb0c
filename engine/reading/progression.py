"""The spellings that a class has been taught, and their order."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from pydantic import Field

from engine.errors import require_choice
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading.decodable import Knowledge
from engine.record_kinds import BY_KEY, Erased, RecordKind

USUAL_SIGHT_WORDS = ("un", "une", "est", "et", "les", "des")
PERIODS = range(1, 6)
MAX_GOAL = 300
# Where a class is taken to be, until the teacher says.
_DEFAULT_PERIOD = 2


def taught(until: str | None = None) -> list[str]:
    """Labels of spellings.tsv, in the default order, `until` included. With none, all of them."""
    labels = list(spelling_lessons.lessons())
    if until is None:
        return labels
    require_choice("spelling", until, labels)
    return labels[: labels.index(until) + 1]


@dataclass(frozen=True)
class Progression:
    """`periods` holds the teacher's order, where she has changed it. `here` is the spelling of the week.

    `goal` is in words a minute. `ticked` is what format 1 kept instead of a marker; `settled` turns it into one.
    """

    periods: dict[str, Annotated[int, Field(ge=1, le=5)]] = field(default_factory=dict)
    here: str = ""
    sight_words: tuple[str, ...] = USUAL_SIGHT_WORDS
    doubles: bool = True
    goal: Annotated[int, Field(ge=1, le=MAX_GOAL)] = 50
    ticked: tuple[str, ...] = ()
    # Whether syllables are cut pom·me rather than po·mme.
    splits_doubles: bool = False
    # In the sentences of its sheets and games. Each of the teacher's texts has its own switch.
    marks_liaisons: bool = True

    @property
    def by_period(self) -> dict[str, int]:
        """Every spelling, in order."""
        usual = {label: lesson.period for label, lesson in spelling_lessons.lessons().items()}
        chosen = {label: period for label, period in self.periods.items() if label in usual}
        # Within a period, the spellings that the teacher placed come first, in her order.
        periods = chosen | {label: period for label, period in usual.items() if label not in chosen}
        return dict(sorted(periods.items(), key=lambda lesson: lesson[1]))

    @property
    def week(self) -> Spelling:
        """The spelling of the week. By default it is the second period's last, silent endings aside."""
        order = self.by_period
        if self.here in order:
            return Spelling(self.here)
        early = [label for label in order if order[label] <= max(_DEFAULT_PERIOD, min(order.values()))]
        heard = [label for label in early if not label.startswith("-")]
        return Spelling((heard or early)[-1])

    @property
    def of_the_week(self) -> tuple[Spelling, ...]:
        """Every spelling of the week, in order. The last is `week`."""
        return (self.week,)

    @property
    def taught(self) -> tuple[str, ...]:
        order = tuple(self.by_period)
        return order[: order.index(self.week) + 1]

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.taught, self.sight_words, self.doubles, self.splits_doubles, self.marks_liaisons)

    def at(self, label: str) -> Self:
        require_choice("spelling", label, self.by_period)
        return replace(self, here=label)

    def moved(self, label: str, before: str, period: int) -> Self:
        """With `label` just before another, or else last in that period."""
        require_choice("spelling", label, self.by_period)
        rest = [pair for pair in self.by_period.items() if pair[0] != label]
        at = next((at for at, (other, _) in enumerate(rest) if other == before), None)
        if at is None:
            rest.append((label, period))
        else:
            _, its_period = rest[at]
            rest.insert(at, (label, its_period))
        return replace(self, periods=dict(sorted(rest, key=lambda lesson: lesson[1])), here=self.week)

    def settled(self) -> Self:
        order = self.by_period
        done = {label: period for label, period in order.items() if label in self.ticked}
        if not done:
            return self
        later = {label: max(period, *done.values()) for label, period in order.items() if label not in done}
        return replace(self, periods=done | later, here=list(done)[-1], ticked=())


def _forgetting(progression: Progression, erased: Erased) -> Progression:
    return replace(
        progression, sight_words=tuple(word for word in progression.sight_words if erased.blank(word) == word)
    )


PROGRESSIONS = RecordKind("progressions", Progression, by_class=True, forgetting=_forgetting, layout=BY_KEY)
