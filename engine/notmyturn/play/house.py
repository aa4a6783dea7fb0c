"""The house as a drawing, with its pawns and tasks."""

import base64
from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from engine import resources
from engine.deferred import jinja2
from engine.notmyturn.play.palette import INKS, SHAPES, TINTS
from engine.notmyturn.rules.board import Board
from engine.notmyturn.rules.scenario import Room
from engine.notmyturn.rules.state import PLAYERS, State, colour_name
from engine.texts import text

_CELL_WIDTH = 220
_CELL_HEIGHT = 122
_DOOR_WIDTH = 46


def inline_picture(code: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(resources.picture_path(code).read_bytes()).decode()


@cache
def _template() -> "jinja2.Template":
    markup = (resources.CONTENT / "pictures" / "house.svg.jinja").read_text(encoding="utf-8")
    return jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(markup)


@cache
def _decor() -> dict[str, Any]:
    return resources.toml("pictures/decor.toml")


def frame(room: Room) -> tuple[int, int, int, int]:
    """Left, top, right, bottom."""
    x, y, width, height = room.box
    return x * _CELL_WIDTH, y * _CELL_HEIGHT, (x + width) * _CELL_WIDTH, (y + height) * _CELL_HEIGHT


def _centre(room: Room) -> tuple[float, float]:
    left, top, right, bottom = frame(room)
    return (left + right) / 2, (top + bottom) / 2


def door(room: Room, other: Room) -> tuple[tuple[float, float, float, float], bool]:
    """A gap in the wall that two rooms share, or else a passage between their centres; and whether it is a gap."""
    room_left, room_top, room_right, room_bottom = frame(room)
    other_left, other_top, other_right, other_bottom = frame(other)
    left = max(room_left, other_left)
    top = max(room_top, other_top)
    right = min(room_right, other_right)
    bottom = min(room_bottom, other_bottom)
    x, y = (left + right) / 2, (top + bottom) / 2
    if top == bottom and left < right:
        return (x - _DOOR_WIDTH / 2, y, x + _DOOR_WIDTH / 2, y), True
    if left == right and top < bottom:
        return (x, y - _DOOR_WIDTH / 2, x, y + _DOOR_WIDTH / 2), True
    return (*_centre(room), *_centre(other)), False


def walk(board: Board, origin: int, goal: int) -> list[tuple[float, float]]:
    """The middle of each door on a shortest way."""
    rooms = {room.id: room for room in board.scenario.rooms}
    points = []
    while origin != goal:
        near = (room for room, steps in board.distance[origin].items() if steps == 1)
        step = min(near, key=lambda room: board.distance[room][goal])
        (x1, y1, x2, y2), _ = door(rooms[origin], rooms[step])
        points.append(((x1 + x2) / 2, (y1 + y2) / 2))
        origin = step
    return points


def draw(
    board: Board,
    state: State,
    language: str,
    picture_url: Callable[[str], str],
    face_up: Collection[str] | None = None,
) -> str:
    """When `face_up` is given, any other waiting task shows only its room and kind."""
    jobs = {job.task: job for job in state.jobs}

    def url(code: str) -> str:
        return picture_url(code) if code and resources.has_picture(code) else ""

    def token(task: str) -> dict[str, Any]:
        card = board.cards[task]
        known = task in jobs or face_up is None or task in face_up
        kind = text(f"kind.{card.kind}", language)
        turns_left = jobs[task].ends - state.turn if task in jobs else card.turns
        return {
            "picture": url(card.picture) if known else "",
            "title": f"{card.text.in_language(language)} ({kind})" if known else kind,
            "label": text("house.left", language, n=turns_left),
            "countdown": card.expires - 1 - state.turn if card.expires and task not in jobs else 0,
            "started": task in jobs,
            "ink": INKS[card.holder],
        }

    visible = [*jobs, *state.waiting]
    by_id = {room.id: room for room in board.scenario.rooms}
    rooms = [
        {
            "id": room.id,
            "name": room.name.in_language(language),
            "frame": frame(room),
            "furniture": list(filter(None, map(url, [room.picture, *_decor().get(room.picture, {}).get("with", ())]))),
            "floor": _decor().get(room.picture, {}).get("floor", "boards"),
            "tasks": [token(task) for task in visible if board.cards[task].room == room.id],
            "pawns": [
                {
                    "player": player,
                    "name": colour_name(player).in_language(language),
                    "tint": TINTS[player],
                    "shape": SHAPES[player],
                }
                for player in PLAYERS
                if state.rooms[player] == room.id
            ],
        }
        for room in by_id.values()
    ]
    return _template().render(
        title=text("house.title", language),
        width=max(frame(room)[2] for room in by_id.values()),
        height=max(frame(room)[3] for room in by_id.values()),
        rooms=rooms,
        doors=[door(by_id[first], by_id[second]) for first, second in board.scenario.doors],
    )
