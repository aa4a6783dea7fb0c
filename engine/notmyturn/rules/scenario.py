"""A scenario: every number, room and card of a game."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from engine import resources
from engine.errors import RefusalError
from engine.files import documents, source, tables
from engine.texts import Phrase, phrase

Colour = Literal["yellow", "blue", "red", "green"]
BonusKind = Literal["boost", "discount", "shortcut"]
KindName = Literal["simple", "complex", "urgent"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
BONUS_KINDS: tuple[BonusKind, ...] = get_args(BonusKind)
MAX_TURNS = 40
FORMAT = documents.Format("scenario")
BUILT_IN = ("booklet", "short", "hard")
_MAX_TEXT = 120
_MINUTES_IN_A_DAY = 24 * 60


def _short(words: Phrase) -> Phrase:
    if max(len(words.fr), len(words.en)) > _MAX_TEXT:
        raise RefusalError("too_long", limit=_MAX_TEXT)
    return words


Words = Annotated[Phrase, AfterValidator(_short)]
Points = Annotated[int, Field(ge=0, le=30)]
RoomId = Annotated[int, Field(ge=1, le=99)]
Picture = Annotated[str, StringConstraints(pattern=r"^[0-9A-F-]*$", max_length=60)]
Span = Annotated[int, Field(ge=1, le=8)]
Offset = Annotated[int, Field(ge=0, le=8)]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)


class Room(_Model):
    id: RoomId
    name: Words
    box: tuple[Offset, Offset, Span, Span]
    picture: Picture = ""


class Kind(_Model):
    turns: int = Field(ge=1, le=9)
    costs: tuple[Points, Points, Points, Points]


class Kinds(_Model):
    simple: Kind
    complex: Kind
    urgent: Kind


class Chore(_Model):
    """`id` is its name on an English score sheet, and `name` on a French one."""

    id: str = Field(pattern=r"^[a-z][a-z0-9-]*$", max_length=30)
    name: str = Field(min_length=1, max_length=30)
    text: Words
    kind: KindName
    room: RoomId
    picture: Picture = ""


class Task(Chore):
    turn: int = Field(ge=1, le=MAX_TURNS)
    holder: Colour
    consequence: Chore | None = None

    @model_validator(mode="after")
    def _urgent_tasks_alone_expire(self) -> Self:
        is_urgent = self.kind == "urgent"
        has_consequence = self.consequence is not None
        if is_urgent != has_consequence:
            raise RefusalError("needs_consequence")
        if self.consequence and self.consequence.kind == "urgent":
            raise RefusalError("urgent_consequence")
        return self


class Bonuses(_Model):
    boost: Points
    discount: Points
    shortcut: Points
    copies: int = Field(ge=0, le=4)
    cubes: int = Field(ge=1, le=9)
    order: Annotated[tuple[BonusKind, ...], Field(max_length=12)] | None = None

    @model_validator(mode="after")
    def _order_fits_the_box(self) -> Self:
        for kind in BONUS_KINDS:
            if self.order and self.order.count(kind) > self.copies:
                raise RefusalError("too_many_copies", bonus=phrase(f"bonus.{kind}"), copies=self.copies)
        return self


def _refuse(field: str, code: str, **facts: object) -> RefusalError:
    return RefusalError("bad_field", field=field, reason=phrase(f"refusal.{code}", **facts))


def _require_distinct(field: str, values: Iterable[object]) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise _refuse(field, "listed_twice", value=value)
        seen.add(value)


class Scenario(_Model):
    name: Words
    energy: int = Field(ge=1, le=30)
    rest: Points
    turns: int = Field(ge=1, le=MAX_TURNS)
    first_minute: int = Field(ge=0, le=_MINUTES_IN_A_DAY - 1)
    minutes_per_turn: int = Field(ge=1, le=60)
    patience: int = Field(ge=1, le=9)
    starts: tuple[RoomId, RoomId, RoomId, RoomId]
    rooms: tuple[Room, ...] = Field(min_length=1, max_length=16)
    doors: tuple[tuple[RoomId, RoomId], ...] = Field(max_length=120)
    kinds: Kinds
    bonuses: Bonuses
    tasks: tuple[Task, ...] = Field(min_length=1, max_length=24)

    @property
    def chores(self) -> list[Chore]:
        """The tasks and their consequences."""
        return [chore for task in self.tasks for chore in (task, task.consequence) if chore]

    def _neighbours(self, room: int) -> list[int]:
        return [second if first == room else first for first, second in self.doors if room in (first, second)]

    def distances_from(self, room: int) -> dict[int, int]:
        """How many rooms are entered on the shortest way to each room that can be reached."""
        distances = {room: 0}
        queue = [room]
        for here in queue:
            for there in self._neighbours(here):
                if there not in distances:
                    distances[there] = distances[here] + 1
                    queue.append(there)
        return distances

    def clock(self, turn: int) -> Phrase:
        hour, minute = divmod((self.first_minute + (turn - 1) * self.minutes_per_turn) % _MINUTES_IN_A_DAY, 60)
        return Phrase(f"{hour}h{minute:02}", f"{hour}:{minute:02}")

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        rooms = [room.id for room in self.rooms]
        _require_distinct("rooms", rooms)
        names = ({tables.folded(chore.id), tables.folded(chore.name) or chore.name} for chore in self.chores)
        _require_distinct("tasks", (name for both in names for name in both))
        named = [("starts", room) for room in self.starts]
        named += [(f"doors.{number}", room) for number, door in enumerate(self.doors, 1) for room in door]
        for number, task in enumerate(self.tasks, 1):
            named.append((f"tasks.{number}.room", task.room))
            if task.consequence:
                named.append((f"tasks.{number}.consequence.room", task.consequence.room))
            if task.turn > self.turns:
                raise _refuse(f"tasks.{number}.turn", "dealt_too_late", turn=task.turn, turns=self.turns)
        for field, room in named:
            if room not in rooms:
                raise _refuse(field, "no_such_room", room=room)
        if loops := [first for first, second in self.doors if first == second]:
            raise _refuse("doors", "door_to_itself", room=loops[0])
        reached = max((self.distances_from(room) for room in rooms), key=len)
        if cut_off := set(rooms) - set(reached):
            raise _refuse("doors", "room_cut_off", room=min(cut_off))
        return self


@cache
def built_in(name: str = "booklet") -> Scenario:
    """The other scenarios state only what differs from the booklet's."""
    return documents.validate(
        Scenario, resources.toml("scenarios/booklet.toml") | resources.toml(f"scenarios/{name}.toml")
    )


def dump(scenario: Scenario) -> bytes:
    return FORMAT.dump(scenario, indent=2)


def load_scenario(path: source.Source) -> Scenario:
    """A scenario exported from the page. A bad one is refused with the field and the reason."""
    return FORMAT.load(Scenario, source.read_bytes(path, megabytes=1))
