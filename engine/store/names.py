"""Names that users give to children, classes and the things that they save."""

from collections.abc import Iterable

from engine.errors import RefusalError
from engine.files.tables import tidy_cell

MAX_LENGTH = 60
# How much of a name that is too long its refusal quotes.
_QUOTED_LENGTH = 20
_ROOM_FOR_A_NUMBER = len(" (999)")


def checked(name: str) -> str:
    name = tidy_cell(name)
    if not name:
        raise RefusalError("empty_name")
    if len(name) > MAX_LENGTH:
        raise RefusalError("name_too_long", name=name[:_QUOTED_LENGTH], limit=MAX_LENGTH)
    return name


def distinct(names: Iterable[str]) -> list[str]:
    """Names that differ only by case are the same name."""
    found: dict[str, str] = {}
    for name in map(checked, names):
        if name.casefold() in found:
            raise RefusalError("duplicate_name", name=name)
        found[name.casefold()] = name
    return list(found.values())


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else "name (2)", "name (3)"..."""
    taken = set(taken)
    candidates = (
        f"{name[: MAX_LENGTH - _ROOM_FOR_A_NUMBER]} ({number})" if number > 1 else name
        for number in range(1, len(taken) + 2)
    )
    return next(candidate for candidate in candidates if candidate not in taken)
