"""The spellings that a class has been taught, and their order."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from engine.errors import RefusalError, require_choice
from engine.phonics import spelling_lessons
from engine.phonics.spelling_lessons import Spelling
from engine.reading.decodable import Knowledge
from engine.record_kinds import BY_KEY, Erased, RecordKind, Renumber, worded
from engine.texts import Phrase, phrase

USUAL_SIGHT_WORDS = ("un", "une", "est", "et", "les", "des")
PERIODS = range(1, 6)
MAX_GOAL = 300
# Two or three is the pace, but a method may give a week to all the vowels, or to an, am, en and em.
MOST_IN_A_WEEK = 6
PACES = (1, 2, 3)
# Where a class is taken to be, until the teacher says.
_DEFAULT_PERIOD = 2


def taught(until: str | None = None) -> list[str]:
    """Labels of spellings.tsv, in the default order, `until` included. With none, all of them."""
    labels = list(spelling_lessons.usual())
    if until is None:
        return labels
    require_choice("spelling", until, labels)
    return labels[: labels.index(until) + 1]


class Week(NamedTuple):
    period: int
    spellings: tuple[Spelling, ...]


def _index_of(label: str, weeks: Sequence[Week]) -> int:
    return next(at for at, week in enumerate(weeks) if label in week.spellings)


def _checked(week: Week) -> Week:
    if len(week.spellings) > MOST_IN_A_WEEK:
        raise RefusalError("full_week", limit=MOST_IN_A_WEEK)
    return week


@dataclass(frozen=True)
class Progression:
    """`periods` holds the teacher's order, where she has changed it. `here` is a spelling of this week.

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
    # The spellings that are taught in the same week as the one before them.
    joined: tuple[str, ...] = ()
    # The children who follow the same order at a place of their own, and that place.
    second_group: tuple[int, ...] = ()
    second_here: str = ""

    @property
    def by_period(self) -> dict[str, int]:
        """Every spelling, in order."""
        usual = {label: lesson.period for label, lesson in spelling_lessons.usual().items()}
        chosen = {label: period for label, period in self.periods.items() if label in spelling_lessons.lessons()}
        # Within a period, the spellings that the teacher placed come first, in her order.
        periods = chosen | {label: period for label, period in usual.items() if label not in chosen}
        return dict(sorted(periods.items(), key=lambda lesson: lesson[1]))

    @property
    def apart(self) -> frozenset[str]:
        """The finer spellings, such as "am", that have a place of their own in the order."""
        return frozenset(spelling_lessons.finer().keys() & self.periods)

    @property
    def weeks(self) -> list[Week]:
        """The whole year. A week lies in one period."""
        weeks: list[Week] = []
        for label, period in self.by_period.items():
            has_room = weeks and weeks[-1].period == period and len(weeks[-1].spellings) < MOST_IN_A_WEEK
            earlier = weeks.pop().spellings if has_room and label in self.joined else ()
            weeks.append(Week(period, (*earlier, Spelling(label))))
        return weeks

    @property
    def _marker(self) -> str:
        """By default it is the second period's last spelling, silent endings aside."""
        order = self.by_period
        if (here := spelling_lessons.counted_under(self.here, self.apart)) in order:
            return here
        early = [label for label in order if order[label] <= max(_DEFAULT_PERIOD, min(order.values()))]
        heard = [label for label in early if not label.startswith("-")]
        return (heard or early)[-1]

    @property
    def week_index(self) -> int:
        """The place of this week in `weeks`."""
        return _index_of(self._marker, self.weeks)

    @property
    def of_the_week(self) -> tuple[Spelling, ...]:
        """Every spelling of the week, in order. The last is `week`."""
        weeks = self.weeks
        return weeks[_index_of(self._marker, weeks)].spellings

    @property
    def week(self) -> Spelling:
        """The latest spelling that is taught."""
        return self.of_the_week[-1]

    @property
    def taught(self) -> tuple[str, ...]:
        order = tuple(self.by_period)
        return order[: order.index(self.week) + 1]

    @property
    def decodable(self) -> tuple[str, ...]:
        """What is taught, as a search or a saved game takes it."""
        return spelling_lessons.listed(self.taught, self.apart)

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.decodable, self.sight_words, self.doubles, self.splits_doubles, self.marks_liaisons)

    @property
    def of_the_second_group(self) -> Self:
        """To read from, not to keep: its `here` is the second group's."""
        return replace(self, here=self.second_here or self.here)

    def for_children(self, children: Collection[int]) -> Self:
        """At the second group's place if they are all in it."""
        return self.of_the_second_group if children and set(children) <= set(self.second_group) else self

    def with_second_group(self, children: Iterable[int]) -> Self:
        """A new group starts where the class is."""
        members = tuple(sorted(set(children)))
        return replace(self, second_group=members, second_here=(self.second_here or self.week) if members else "")

    def with_the_second_group_at(self, label: str) -> Self:
        require_choice("spelling", label, self.by_period)
        return replace(self, second_here=label)

    def at(self, label: str) -> Self:
        """A finer spelling that has no place yet is given the week after the one that covered it."""
        require_choice("spelling", label, spelling_lessons.lessons())
        if label in self.by_period:
            return replace(self, here=label)
        weeks = self.weeks
        covering = _index_of(spelling_lessons.finer()[label], weeks)
        weeks.insert(covering + 1, Week(weeks[covering].period, (Spelling(label),)))
        return replace(self.with_weeks(weeks), here=label)

    def with_weeks(self, weeks: Iterable[Week]) -> Self:
        """The marker stays on its spelling."""
        in_order = sorted(weeks, key=lambda week: week.period)
        periods: dict[str, int] = {label: week.period for week in in_order for label in week.spellings}
        joined = tuple(label for week in in_order for label in week.spellings[1:])
        return replace(self, periods=periods, joined=joined, here=self.here or self._marker)

    def following(self, weeks: Sequence[Week]) -> Self:
        """With a whole new order. A class that has never said where it is starts at the first week."""
        return replace(self, here=self.here or weeks[0].spellings[0]).with_weeks(weeks)

    def _weeks_without(self, label: str) -> list[Week]:
        require_choice("spelling", label, spelling_lessons.lessons())
        return [Week(period, tuple(other for other in labels if other != label)) for period, labels in self.weeks]

    def moved(self, label: str, before: str, period: int) -> Self:
        """With `label` just before another, or else last in that period. In the middle of a week, it joins it."""
        weeks = self._weeks_without(label)
        moving = (Spelling(label),)
        if before == label or before not in self.by_period:
            return self.with_weeks([*weeks, Week(period, moving)])
        at = _index_of(before, weeks)
        period, others = weeks[at]
        if place := others.index(Spelling(before)):
            weeks[at] = _checked(Week(period, others[:place] + moving + others[place:]))
        else:
            weeks.insert(at, Week(period, moving))
        return self.with_weeks(weeks)

    def joined_to(self, label: str, other: str) -> Self:
        """With `label` last in the week of another."""
        require_choice("spelling", other, self.by_period)
        at = _index_of(other, self.weeks)
        weeks = self._weeks_without(label)
        weeks[at] = _checked(Week(weeks[at].period, (*weeks[at].spellings, Spelling(label))))
        marker_stays = replace(self, here=self.of_the_week[0]) if label == self._marker else self
        return marker_stays.with_weeks(weeks)

    def split_at(self, label: str) -> Self:
        """With a new week that starts at `label`. If this week is cut in two, the class is in the first half."""
        marker = self.of_the_week[0] if label in self.of_the_week else self.here
        return replace(self, joined=tuple(other for other in self.joined if other != label), here=marker)

    def no_longer_apart(self, label: str) -> Self:
        require_choice("spelling", label, spelling_lessons.finer())
        return self.with_weeks(self._weeks_without(label))

    def at_a_pace_of(self, count: int) -> Self:
        """With that many spellings in each week to come, this one included. Earlier weeks stay as they were."""
        weeks = self.weeks[: self.week_index]
        for period, to_come in groupby(self.weeks[self.week_index :], key=lambda week: week.period):
            labels = tuple(label for week in to_come for label in week.spellings)
            weeks += [Week(period, labels[at : at + count]) for at in range(0, len(labels), count)]
        return replace(self.with_weeks(weeks), here=self.of_the_week[0])

    def in_the_usual_order(self) -> Self:
        return replace(self, periods={}, joined=())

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


def _renumbered(progression: Progression, _: int, renumber: Renumber) -> Progression:
    """A child who is gone is given 0, and is left out."""
    return replace(progression, second_group=tuple(sorted(set(map(renumber, progression.second_group)) - {0})))


def _worded(name: str, value: Any) -> Phrase | str:
    return phrase("order.children", n=len(value)) if name == "second_group" else worded(name, value)


PROGRESSIONS = RecordKind(
    "progressions",
    Progression,
    by_class=True,
    renumbered=_renumbered,
    forgetting=_forgetting,
    layout=BY_KEY,
    worded=_worded,
)
