"""The teacher's end of a class's practice: the screen for the projector, or her own."""

from collections.abc import Callable
from typing import Any

from engine.activity import DESK, Command, Viewer
from engine.errors import RefusalError
from engine.live.game import LiveGame
from engine.school import School
from engine.school.practising import desk_views
from preau.assets import picture_url
from preau.classroom.screen import Message, Screen

_SECONDS_BETWEEN_REDRAWS_OF_A_FUSE = 0.25


class PracticeDesk(Screen):
    def __init__(self, school: Callable[[], School]) -> None:
        super().__init__()
        self._school = school
        self._is_for_the_class = True
        self.seconds_between_redraws = 1

    @property
    def school(self) -> School:
        return self._school()

    def greet(self, hello: Message) -> Message:
        self._is_for_the_class = hello["practice"] == "board"
        return {}

    def games(self) -> list[LiveGame[Any]]:
        return []

    def show(self) -> Message:
        school = self.school
        room = school.practice
        sitting = room.sitting
        if sitting is None or not sitting.is_open:
            raise RefusalError("practice_over")
        room.watch()
        self.seconds_between_redraws = _SECONDS_BETWEEN_REDRAWS_OF_A_FUSE if room.bomb.round.phase == "burning" else 1
        view = desk_views.for_the_class if self._is_for_the_class else desk_views.for_the_teacher
        return {
            "screen": "practice",
            "module": "practice/board" if self._is_for_the_class else "practice/monitor",
            "section": "practice",
            "view": view(school, room, sitting, Viewer(DESK, self.language, picture_url)),
            "moment": room.bomb.moment,
            "standing": {"way": sitting.way, "class": sitting.class_id, "code": room.tablets.code()},
        }

    def obey(self, command: Command) -> Message:
        self.school.practice.order(command)
        return {}
