"""The kinds of thing that users save beside their games: lists, sets, a class's settings, a patient's record."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from engine.texts import Phrase, phrase

T = TypeVar("T")
# Gives the id that a child has in another database.
Renumber = Callable[[int], int]
# What can be changed apart from the rest, by its name, as plain JSON. A blank field is left out.
Fields = dict[str, Any]


class Erased(Protocol):
    """The names of children who are being erased."""

    def is_name(self, word: str) -> bool: ...
    def blank(self, text: str) -> str: ...


@dataclass(frozen=True)
class Layout:
    """How a value, as plain JSON without its defaults, is cut into the fields that a restore merges one by one."""

    split: Callable[[Any], Fields]
    join: Callable[[Fields], Any]


WHOLE = Layout(lambda content: {"content": content}, lambda fields: fields["content"])
BY_KEY = Layout(dict, lambda fields: dict(sorted(fields.items())))


def worded(field: str, value: Any) -> Phrase | str:
    """A field's value, as a user reads it."""
    if isinstance(value, bool):
        return phrase("restore.yes" if value else "restore.no")
    if isinstance(value, list | dict):
        return ", ".join(map(str, value))
    return str(value)


@dataclass(frozen=True)
class RecordKind(Generic[T]):
    """One kind. It is filed under a class, a child, a word or a name that the user chose."""

    shelf: str
    model: type[T]
    by_class: bool = False
    by_child: bool = False
    by_word: bool = False
    renamed: Callable[[T, str], T] = lambda value, _: value
    # For a value that holds ids. It is given the class's id, and the children's, in another database.
    renumbered: Callable[[T, int, Renumber], T] | None = None
    forgetting: Callable[[T, Erased], T] = lambda value, _: value
    # Gives one value for a child who had two records.
    joined: Callable[[T, T], T] = lambda ours, _: ours
    layout: Layout = WHOLE
    # None where a value that loses a conflict is not worth keeping, such as the last settings of a game.
    worded: Callable[[str, Any], Phrase | str] | None = worded

    @property
    def is_named(self) -> bool:
        return not (self.by_class or self.by_child or self.by_word)
