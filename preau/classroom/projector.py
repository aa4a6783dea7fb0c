"""A game on one shared screen."""

from collections.abc import Callable
from typing import Any

from engine.activity import HOST, Command
from engine.live.game import LiveGame
from engine.school import School
from preau.classroom.screen import Message, Screen


class Projector(Screen):
    def __init__(self, school: Callable[[], School]) -> None:
        super().__init__()
        self._school, self._game_id = school, ""

    @property
    def school(self) -> School:
        return self._school()

    def greet(self, hello: Message) -> Message:
        self._game_id = str(hello.get("game"))
        return {}

    def games(self) -> list[LiveGame[Any]]:
        return [self.school.live.open(self._game_id)]

    def show(self) -> Message:
        return self.board(self.games()[0], HOST)

    def obey(self, command: Command) -> Message:
        self.submit(self.games()[0], HOST, command)
        return {}
