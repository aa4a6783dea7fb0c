"""A screening's results, as the profile and the report need them."""

import datetime
from dataclasses import dataclass
from functools import cached_property

from engine.speech.analysis import Profile, analyse
from engine.speech.said import Said


@dataclass(frozen=True)
class Done:
    """`months_old` is the child's age on that `day`. Of its `words`, `noted` were either said or skipped."""

    id: str
    day: datetime.date
    said: dict[str, Said]
    repeated: set[str]
    months_old: int | None
    noted: int
    words: int

    @property
    def is_finished(self) -> bool:
        return self.noted == self.words

    @cached_property
    def profile(self) -> Profile:
        return analyse(self.said, self.months_old)
