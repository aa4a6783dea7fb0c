"""What effort earns: one picture for each run, whatever its answers were. Also the animal beside a child's name."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from engine import resources
from engine.learning.practice_settings import PracticeSettings

# A run earns its picture with this many answers, right or wrong, that were not rushed.
LEAST_ANSWERS = 8


class Page(NamedTuple):
    """`words` name its pictures. The first `earned` of them are the child's."""

    sky: str
    ground: str
    words: list[str]
    earned: int


@cache
def _content() -> dict[str, Any]:
    return resources.toml("pictures/album.toml")


def pages(earned: int) -> list[Page]:
    """Those that the child has begun, or else the first. After the last page, the album starts again."""
    listed = _content()["pages"]
    begun: list[Page] = []
    while earned > 0 or not begun:
        page = listed[len(begun) % len(listed)]
        begun.append(Page(page["sky"], page["ground"], page["words"], min(earned, len(page["words"]))))
        earned -= len(page["words"])
    return begun


def animals() -> list[str]:
    return list(_content()["animals"])


def with_animals(settings: PracticeSettings, children: Iterable[int]) -> PracticeSettings:
    """Each child who has none gets the one that is least used in the class."""
    children = list(children)
    for child in children:
        if settings.of(child).animal not in animals():
            uses = Counter(settings.of(other).animal for other in children)
            settings = settings.changed_for(child, animal=min(animals(), key=uses.__getitem__))
    return settings
