"""What a teacher has chosen for her class's own practice."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from engine.record_kinds import Fields, Layout, RecordKind, Renumber

MOST_MINUTES = 30


@dataclass(frozen=True)
class ForAChild:
    """With no spellings, the child works on the week's; with no exercises, on all of them."""

    animal: str = ""
    spellings: tuple[str, ...] = ()
    exercises: tuple[str, ...] = ()


@dataclass(frozen=True)
class PracticeSettings:
    # Of one child's turn.
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)] = 10
    # Whether the class plays together with no bomb.
    calm: bool = False
    # The most right answers that the class has given in a round that it won.
    record: int = 0
    children: dict[int, ForAChild] = field(default_factory=dict)

    def of(self, child: int) -> ForAChild:
        return self.children.get(child, ForAChild())

    def changed_for(self, child: int, **changes: Any) -> "PracticeSettings":
        return replace(self, children=self.children | {child: replace(self.of(child), **changes)})


def _renumbered(settings: PracticeSettings, _: int, renumber: Renumber) -> PracticeSettings:
    """A child who is gone is given 0, and is left out."""
    return replace(settings, children={new: own for old, own in settings.children.items() if (new := renumber(old))})


def _split(content: dict[str, Any]) -> Fields:
    """Each choice for each child is merged apart."""
    fields = dict(content)
    children = fields.pop("children", {})
    return fields | {f"{name}/{child}": value for child, own in children.items() for name, value in own.items()}


def _join(fields: Fields) -> dict[str, Any]:
    children: dict[str, Fields] = defaultdict(dict)
    of_the_class = {}
    for key, value in sorted(fields.items()):
        name, _, child = key.partition("/")
        if child:
            children[child][name] = value
        else:
            of_the_class[name] = value
    return of_the_class | {"children": dict(children)}


PRACTICE_SETTINGS = RecordKind(
    "practice", PracticeSettings, by_class=True, renumbered=_renumbered, layout=Layout(_split, _join), worded=None
)
