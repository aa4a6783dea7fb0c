"""One tablet: what it is shown, and what it may do."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.activity import VISITOR, Actor, Command, Viewer, in_rooms
from engine.errors import RefusalError
from engine.live.game import LiveGame
from engine.live.rooms import Chair, Room
from engine.school import School
from engine.school.practising.tablet_view import TabletView
from engine.store.passwords import digest, new_token
from preau import access
from preau.assets import picture_url
from preau.classroom import presence
from preau.classroom.limiter import Limiter
from preau.classroom.screen import Message, Screen

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_guesses = Limiter(each=10, overall=200)


class Tablet(Screen):
    """It gets one token for all rooms before it sits, so that a lost reply or a reload costs no seat."""

    def __init__(self, school: Callable[[], School], address: str = "") -> None:
        super().__init__()
        self._school = school
        self._address = address
        self._code = self._token = self._key = ""
        self._copies: dict[str, str] = {}

    @property
    def school(self) -> School:
        return self._school()

    def greet(self, hello: Message) -> Message:
        code = str(hello.get("code") or "")
        token = str(hello.get("token") or "")
        self._code = ""
        self._token = token if _TOKEN.fullmatch(token) else new_token()
        self._key = digest(self._token)
        practice = self.school.practice
        room = self.school.rooms.find(code)
        if code and not (room and room.chair_of(self._token)):
            attempt = _guesses.attempt(self._address)
            if practice.tablets.is_the_code(code):
                practice.join(self._key)
            elif room is None and not practice.holds(self._key, ""):
                raise RefusalError("wrong_code")
            if room or practice.tablets.is_the_code(code):
                _guesses.forgive(attempt)
        if practice.tablets.get(self._key):
            practice.tablets.admit(self._key)
            practice.hear(self._key)
        self._code = room.code if room else ""
        return {"code": self._code, "token": self._token}

    def _practises(self) -> bool:
        return self.school.practice.holds(self._key, self._code)

    def heard(self) -> None:
        if self._practises():
            self.school.practice.hear(self._key)
            return
        if room := self.school.rooms.find(self._code):
            is_seated = room.chair_of(self._token) is not None
            presence.hear(room.code, self._token if is_seated else None)
            if is_seated:
                self.school.rooms.hear(room.code, self._token)

    def _place(self) -> tuple[Room | None, tuple[Chair, LiveGame[Any]] | None]:
        rooms = self.school.rooms
        room = rooms.find(self._code)
        if room and (chair := room.chair_of(self._token)):
            live = rooms.game(room, chair.group)
            if (seat := live.seats().get(chair.seat)) and not seat.bot:
                return room, (chair, live)
        return room, None

    def games(self) -> list[LiveGame[Any]]:
        _, place = self._place()
        if place is None or self._practises():
            return []
        _, live = place
        return [live]

    def show(self) -> Message:
        school = self.school
        if (sitting := school.practice.sitting) and self._practises():
            view = TabletView(school, school.practice, sitting, Viewer(VISITOR, self.language, picture_url))
            return {"screen": "practice", "module": "practice/pad", "section": "practice", "view": view.of(self._key)}
        room, place = self._place()
        if room is None:
            joined = school.practice.tablets.get(self._key)
            held = [other.code for other in school.rooms.all().values() if other.chair_of(self._token)]
            return {"screen": "code"} | ({"joined": joined.number} if joined else {}) | ({"held": held} if held else {})
        if place is None:
            games = () if room.locked else self.school.rooms.games(room)
            groups = [
                {"group": group, "name": self.group_name(room, group), "seats": self.seats(room, group, live)}
                for group, live in games
            ]
            return {"screen": "seats", "view": {"groups": groups}}
        chair, live = place
        name = next((seat["name"] for seat in self.seats(room, chair.group, live) if seat["seat"] == chair.seat), "")
        board = self.board(live, Actor("seat", chair.seat))
        over = board["standing"]["outcome"] != "playing"
        who = f"{self.group_name(room, chair.group)} · {name}"
        return board | {
            "who": who,
            "paused": room.paused,
            "over": over,
            "replay": over and in_rooms(live.activity).replayed,
        }

    def _hand_over(self, live: LiveGame[Any]) -> Message:
        """A finished game is copied to a guest's database, so that replay never touches the teacher's."""
        game = live.now()
        if not in_rooms(live.activity).replayed or live.activity.summary(game).outcome == "playing":
            raise RefusalError("not_now")
        if live.id not in self._copies:
            guest = access.new_guest_id()
            access.guest_store(guest).games.add(game)
            self._copies[live.id] = guest
        return {"guest": self._copies[live.id]}

    def obey(self, command: Command) -> Message:
        if self._practises():
            self.school.practice.submit(self._key, command)
            return {}
        room, place = self._place()
        if room is None:
            raise RefusalError("room_closed")
        if place is None:
            self.school.rooms.submit(
                room.code, VISITOR, replace(command, facts={**command.facts, "token": self._token})
            )
            return {}
        chair, live = place
        if command.do == "replay":
            return self._hand_over(live)
        if command.do != "sit":
            self.submit(live, Actor("seat", chair.seat), command)
        return {}
