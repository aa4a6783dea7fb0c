"""What a backup of format 1 or 2 holds. Those formats never change again."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from engine.files.documents import Document
from engine.store.media import Kind

Number = Annotated[int, Field(ge=0, lt=2**53)]
Short = Annotated[str, StringConstraints(max_length=200)]
Time = Annotated[float, Field(ge=86_400, le=2**33)]
GameId = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
Seconds = Annotated[float, Field(ge=0)]
# An attempt of a game that is not in the backup: the game's id, a number, a day, then the fields of an Attempt.
Loose = tuple[Short, Number, datetime.date, Number, Short, Short, Short, str, Short, Seconds, Short, Number | None, str]


@dataclass(frozen=True)
class Child:
    """`aliases` gives the id and the uid of each record that was merged into this one."""

    id: Number
    uid: str
    name: str
    aliases: tuple[tuple[int, str], ...] = ()
    step: Short = ""
    comment: str = ""
    next_step: str = ""


@dataclass(frozen=True)
class Class:
    id: Number
    uid: str
    name: str
    children: tuple[Child, ...]


@dataclass(frozen=True)
class Game:
    """`days` gives the number of each attempt that is the first of its day; those before date from the start."""

    id: GameId
    kind: Short
    class_id: Number | None
    title: str
    started_at: Time
    saved_at: Time
    days: tuple[tuple[Number, datetime.date], ...] = ()


@dataclass(frozen=True)
class Medium:
    kind: Kind
    word: Short
    code: Short


@dataclass(frozen=True)
class Contents:
    classes: tuple[Class, ...]
    games: tuple[Game, ...]
    items: dict[str, dict[str, Any]]
    loose: tuple[Loose, ...] = ()
    media: tuple[Medium, ...] = ()


def from_format_1(content: Document) -> Document:
    shelves = {"phoneme-sets": "sets", "scenarios": "scenarios", "word-lists": "word_lists", "themes": "themes"}
    items = {shelf: content[field] for shelf, field in (shelves | {"own-words": "learnt"}).items()}
    items["settings"] = {name: content[name] for name in ("progression", "display")}
    items["plans"] = {str(plan["class_id"]): plan} if (plan := content["plan"]) else {}
    ticked = {plan["class_id"]: plan["settings"].get("decodable")} if plan else {}
    before: Document = {"periods": content["progression"] or {}, "doubles": False, "sight_words": []}
    items["progressions"] = {
        str(saved_class["id"]): before | {"ticked": ticked.get(saved_class["id"]) or []}
        for saved_class in content["classes"]
    }
    return {"classes": content["classes"], "games": content["games"], "items": items}


def from_format_2(content: Document) -> Document:
    return {"parts": {}, "earlier": content}
