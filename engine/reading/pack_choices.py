"""What a teacher chose for her class's weekly pack."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field

from engine.record_kinds import BY_KEY, Erased, RecordKind

# In the order in which they are offered.
PARTS = ("poster", "reading", "text", "written", "cursive", "dictation", "homework")
# The distance between two lines of Seyès ruling, in millimetres. Beginners start on the widest.
RULINGS = (3.0, 2.5, 2.0)


@dataclass(frozen=True)
class PackChoices:
    """`swapped` holds the items that she dislikes, the latest last. They come back in no week."""

    left_out: tuple[str, ...] = ()
    ruling: Annotated[float, Field(ge=min(RULINGS), le=max(RULINGS))] = RULINGS[0]
    coloured: bool = True
    swapped: tuple[str, ...] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(part for part in PARTS if part not in self.left_out)

    def swapping(self, item: str) -> Self:
        return self if item in self.swapped else replace(self, swapped=(*self.swapped, item))

    def bringing_back(self, item: str) -> Self:
        return replace(self, swapped=tuple(other for other in self.swapped if other != item))


def _forgetting(choices: PackChoices, erased: Erased) -> PackChoices:
    return replace(choices, swapped=tuple(item for item in choices.swapped if erased.blank(item) == item))


PACK_CHOICES = RecordKind("packs", PackChoices, by_class=True, forgetting=_forgetting, layout=BY_KEY)
