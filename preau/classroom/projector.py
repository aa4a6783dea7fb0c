"""A game on one shared screen, or on the teacher's own if it has a board for her desk."""

from collections.abc import Callable
from typing import Any

from engine.activity import DESK, HOST, Command
from engine.errors import RefusalError
from engine.live.game import LiveGame
from engine.school import School
from preau.classroom.screen import Message, Screen


class Projector(Screen):
    def __init__(self, school: Callable[[], School]) -> None:
        super().__init__()
        self._school = school
        self._game_id = ""
        self._key = ""
        self._actor = HOST

    @property
    def school(self) -> School:
        return self._school()

    def greet(self, hello: Message) -> Message:
        self._game_id = str(hello.get("game"))
        self._key = str(hello.get("key"))
        self._actor = DESK if hello.get("role") == "desk" else HOST
        return {}

    def games(self) -> list[LiveGame[Any]]:
        live = self.school.live.open(self._game_id)
        if live.is_private and not self.school.unlocks(self._key):
            raise RefusalError("locked")
        if self._actor == DESK and DESK.role not in live.activity.boards:
            raise RefusalError("not_allowed")
        return [live]

    def show(self) -> Message:
        return self.board(self.games()[0], self._actor)

    def obey(self, command: Command) -> Message:
        self.submit(self.games()[0], self._actor, command)
        return {}
