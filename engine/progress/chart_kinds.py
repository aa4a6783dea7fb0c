"""Who can do which kind of question on charts, and what to teach next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.activity import Attempt
from engine.exercises import chart_lesson, registry
from engine.texts import text

SKILL = "charts"
Standing = Literal["yes", "not yet", "unseen"]


def kinds() -> tuple[str, ...]:
    return registry.first_in("charts").steps


def kind_name(kind: str, language: str) -> str:
    return registry.first_in("charts").title_in_results(kind).in_language(language)


def standing_name(standing: Standing, language: str) -> str:
    return text(f"chart_class.{standing.replace(' ', '_')}", language)


@dataclass(frozen=True)
class ChartKinds:
    """`attempts` are by child and kind, the oldest first."""

    attempts: Mapping[tuple[int, str], Sequence[Attempt]] = field(default_factory=dict)

    def standing(self, child: int, kind: str) -> Standing:
        return chart_lesson.can_do(self.attempts.get((child, kind), ()))

    def counts(self, child: int, kind: str) -> str:
        """Those that were right out of those that count, as in "2/3". Empty if none counts."""
        results = [attempt.result for attempt in self.attempts.get((child, kind), ())]
        right, missed = results.count("alone"), results.count("missed")
        return f"{right}/{right + missed}" if right + missed else ""

    def who(self, standing: Standing, kind: str, names: Mapping[int, str]) -> list[str]:
        return [name for child, name in names.items() if self.standing(child, kind) == standing]

    def next_step(self, names: Mapping[int, str], language: str) -> str:
        """The kind that most children cannot do yet, the earliest if there is a tie; or else the next new one."""
        hardest = max(kinds(), key=lambda kind: len(self.who("not yet", kind, names)))
        if behind := self.who("not yet", hardest, names):
            return text("chart_class.teach_again", language, kind=kind_name(hardest, language), names=behind)
        seen = [kind for kind in kinds() if self.who("yes", kind, names)]
        if not seen:
            return text("chart_class.no_answer_yet", language)
        later = kinds()[kinds().index(seen[-1]) + 1 :]
        if not later:
            return text("chart_class.nothing_to_teach_again", language)
        return text("chart_class.teach_next", language, kind=kind_name(later[0], language))
