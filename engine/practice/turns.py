"""A class at its tablets, and each child's turn. Both are stored, so that a restart loses nothing."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.activity import Moment
from engine.practice import haste
from engine.practice.asked import Answered, Asked
from engine.practice.set_charts import SetCharts
from engine.store.runs import RUN

# Each child in turn, all together against the bomb, or each through a lesson on charts.
Way = Literal["turns", "bomb", "charts"]
# A child is stuck after this many misses among their latest answers, or this long with no answer.
_MISSES, _AMONG, _SILENT_SECONDS = 4, 6, 45


@dataclass(frozen=True)
class Sitting:
    """It holds for one day. `rooms_before` are the rooms that were open when it began, and no longer hold tablets."""

    class_id: int
    way: Way
    day: str
    is_open: bool = True
    rooms_before: tuple[str, ...] = ()
    had_a_turn: tuple[int, ...] = ()
    # The title of the text that the teacher set for every child, if any.
    text: str = ""
    # The lesson, when the way is "charts".
    charts: SetCharts | None = None

    @property
    def is_in_turns(self) -> bool:
        return self.way != "bomb"


def new_run_id() -> str:
    """Ids sort as the runs began."""
    return f"{RUN}{time.time_ns() // 1_000_000:011x}-{secrets.token_hex(3)}"


@dataclass(frozen=True)
class Turn:
    """`tablet` is empty for a turn that was put aside. `given` is the answer to `asked`, while it is corrected."""

    child: int
    run_id: str
    tablet: str
    # The pictures of the child's album before this turn.
    album: int
    asked: Asked | None = None
    given: str | None = None
    answers: int = 0
    seconds: float = 0
    is_over: bool = False

    @property
    def is_under_way(self) -> bool:
        """Neither put aside nor over."""
        return bool(self.tablet) and not self.is_over

    @property
    def moment(self) -> Moment:
        return {"run": self.run_id, "answers": self.answers, "corrected": self.given is not None}


def state_at_work(answers: Sequence[Answered], silent_seconds: float) -> Literal["tapping", "stuck", "working"]:
    if haste.is_tapping(answers):
        return "tapping"
    misses = sum(answered.attempt.result == "missed" for answered in answers[-_AMONG:])
    return "stuck" if misses >= _MISSES or silent_seconds >= _SILENT_SECONDS else "working"
