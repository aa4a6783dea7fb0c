"""What the teacher sees of a room, and what she can do to it."""

from collections.abc import Callable
from typing import Any

from engine.activity import DESK, Command, in_rooms
from engine.errors import RefusalError
from engine.files import documents
from engine.live import rooms
from engine.live.game import LiveGame
from engine.live.rooms import Chair, Room
from engine.school import School
from engine.texts import text
from preau.classroom import presence
from preau.classroom.screen import Message, Screen


class Desk(Screen):
    def __init__(self, school: Callable[[], School]) -> None:
        super().__init__()
        self._school = school
        self._code = ""

    @property
    def school(self) -> School:
        return self._school()

    def greet(self, hello: Message) -> Message:
        self._code = str(hello.get("room"))
        return {}

    def games(self) -> list[LiveGame[Any]]:
        school = self.school
        return [live for _, live in school.rooms.games(school.rooms.require(self._code))]

    def _group(self, room: Room, group: int, live: LiveGame[Any] | None) -> Message:
        name = self.group_name(room, group)
        if live is None:
            return {"name": name, "status": text("rooms.damaged", self.language), "seats": [], "orders": []}
        game = live.now()
        moment = live.moment(game, DESK)
        shown: Message = dict(
            in_rooms(live.activity).overview(game, self.viewer(live, DESK, moment), live.surroundings())
        )
        places = shown.pop("places")
        asleep = {chair.seat for key, chair in room.holders.items() if chair.group == group and presence.is_asleep(key)}
        seats = [
            seat
            | places[seat["seat"]]
            | {"moment": room.moment(Chair(group, seat["seat"])), "asleep": seat["seat"] in asleep}
            for seat in self.seats(room, group, live)
        ]
        return shown | {"name": name, "seats": seats, "moment": moment, "game": live.id}

    def show(self) -> Message:
        """It goes on the projector, so it holds no hand."""
        school = self.school
        room = school.rooms.require(self._code)
        activity = in_rooms(school.games.activity(room.kind))
        games = dict(school.rooms.games(room))
        view = {
            "locked": room.locked,
            "reached": presence.was_reached(room.code),
            "paused": room.paused,
            "orders": activity.room_orders,
            "projected": activity.projected,
            "groups": [self._group(room, group, games.get(group)) for group in range(len(room.games))],
        }
        return {"screen": "desk", "module": "classroom/dashboard", "section": "dashboard", "view": view}

    def obey(self, command: Command) -> Message:
        school = self.school
        room = school.rooms.require(self._code)
        if command.do in rooms.VERBS:
            school.rooms.submit(room.code, DESK, command)
            return {}
        if "group" in command.facts:
            self.submit(school.rooms.game(room, documents.validate(int, command.facts["group"])), DESK, command)
        elif command.do in in_rooms(school.games.activity(room.kind)).room_orders:
            for _, live in school.rooms.games(room):
                self.submit(live, DESK, command)
        else:
            raise RefusalError("not_allowed")
        school.rooms.release_chairs(room.code)
        return {}
