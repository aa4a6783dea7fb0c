"""A backup: a ZIP of backup.json, games/ID.json and media/CODE."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from engine.errors import RefusalError
from engine.files import documents, source
from engine.files.documents import Document
from engine.store.media import Kind

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 200, 500
_MAX_MEMBER = 20 * source.MEGABYTE
INDEX = "backup.json"
Number = Annotated[int, Field(ge=0, lt=2**53)]
Short = Annotated[str, StringConstraints(max_length=200)]
Time = Annotated[float, Field(ge=86_400, le=2**33)]


@dataclass(frozen=True)
class Child:
    """`aliases` gives the id and the uid of each record that was merged into this one."""

    id: Number
    uid: str
    name: str
    aliases: tuple[tuple[Number, str], ...] = ()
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

    id: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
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

    @property
    def member(self) -> str:
        return f"media/{self.code}.{'jpg' if self.kind == 'picture' else 'wav'}"


Loose = tuple[
    Short,
    Number,
    datetime.date,
    Number,
    Short,
    Short,
    Short,
    str,
    Short,
    Annotated[float, Field(ge=0)],
    Short,
    Number | None,
    str,
]


@dataclass(frozen=True)
class Index:
    """The password and the open rooms are left out: they belong to one machine.

    `loose` holds the attempts of games that are not in the backup: a game's id, a number, a day, then an Attempt.
    """

    classes: tuple[Class, ...]
    games: tuple[Game, ...]
    items: dict[str, dict[str, Any]]
    loose: tuple[Loose, ...] = ()
    media: tuple[Medium, ...] = ()


def _by_shelf(content: Document) -> Document:
    shelves = {"phoneme-sets": "sets", "scenarios": "scenarios", "word-lists": "word_lists", "themes": "themes"}
    items = {shelf: content[field] for shelf, field in (shelves | {"own-words": "learnt"}).items()}
    items["settings"] = {name: content[name] for name in ("progression", "display")}
    items["plans"] = {str(plan["class_id"]): plan} if (plan := content["plan"]) else {}
    ticked = {plan["class_id"]: plan["settings"].get("decodable")} if plan else {}
    before: Document = {"periods": content["progression"] or {}, "doubles": False, "sight_words": []}
    items["progressions"] = {
        str(one["id"]): before | {"ticked": ticked.get(one["id"]) or []} for one in content["classes"]
    }
    return {"classes": content["classes"], "games": content["games"], "items": items}


FORMAT = documents.Format("backup", (_by_shelf,))


def member(game_id: str) -> str:
    return f"games/{game_id}.json"


class Archive:
    """Also reads one that was unpacked, then zipped again with its folder."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"PK"):
            raise RefusalError("wrong_document", kind=FORMAT.name)
        try:
            self._zip = source.open_archive(data, MAX_UNPACKED_MEGABYTES)
        except RefusalError:
            raise
        except Exception as error:
            raise RefusalError("file_damaged") from error
        self._members = {name.replace("\\", "/"): name for name in self._zip.namelist()}
        indexes = [name for name in self._members if name.rpartition("/")[2] == INDEX]
        if len(indexes) != 1:
            raise RefusalError("several_backups") if indexes else RefusalError("wrong_document", kind=FORMAT.name)
        self._folder = indexes[0].removesuffix(INDEX)
        self.index = FORMAT.load(Index, self.read(INDEX))

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(self._members[self._folder + name]) as file:
                data = file.read(_MAX_MEMBER + 1)
        except Exception as error:
            # zipfile and its decompressors raise a dozen unrelated types on a damaged file.
            raise RefusalError("file_damaged") from error
        if len(data) > _MAX_MEMBER:
            raise RefusalError("unpacked_too_big", limit=_MAX_MEMBER // source.MEGABYTE)
        return data
