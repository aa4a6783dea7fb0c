"""What the projector, the dashboard and a tablet have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from engine import texts
from engine.activity import Actor, Command, Moment, Viewer, in_rooms
from engine.live.game import LiveGame
from engine.live.rooms import Room
from engine.school import School
from preau.assets import picture_url

Message = dict[str, Any]


@dataclass(frozen=True)
class _Answer:
    content: object
    moment: Moment


class Screen(ABC):
    """One end of a websocket. Its rights are looked up at each use, so that it loses them at once."""

    def __init__(self) -> None:
        self.language = "fr"
        # For a screen that time alone changes, though it shows no game.
        self.seconds_between_redraws: float = 0
        self._answers: dict[tuple[str, Actor, str], _Answer] = {}

    @property
    @abstractmethod
    def school(self) -> School: ...

    @abstractmethod
    def greet(self, hello: Message) -> Message:
        """Takes in what it wants to see."""

    @abstractmethod
    def games(self) -> Iterable[LiveGame[Any]]:
        """Those that it shows, whose clocks run for as long as it is there."""

    @abstractmethod
    def show(self) -> Message: ...

    @abstractmethod
    def obey(self, command: Command) -> Message:
        """Gives what to tell it besides its screen. The action is saved by then."""

    def heard(self) -> None:  # noqa: B027
        """Called each second while it is awake."""

    def submit(self, live: LiveGame[Any], actor: Actor, command: Command) -> None:
        answer = live.submit(actor, command)
        if live.verbs[command.do].lasts:
            self._answers[live.id, actor, command.do] = _Answer(answer, live.moment(live.now(), actor))

    def viewer(self, live: LiveGame[Any], actor: Actor, moment: Moment) -> Viewer:
        """With the answers that still hold."""
        answers = {}
        for key, answer in list(self._answers.items()):
            game_id, asker, verb = key
            if game_id != live.id or asker != actor:
                continue
            if any(answer.moment[fact] != moment[fact] for fact in live.verbs[verb].lasts):
                del self._answers[key]
            else:
                answers[verb] = answer.content
        return Viewer(actor, self.language, picture_url, answers)

    def board(self, live: LiveGame[Any], actor: Actor) -> Message:
        activity = live.activity
        game = live.now()
        moment = live.moment(game, actor)
        summary = activity.summary(game)
        return {
            "screen": activity.kind,
            "module": activity.boards[actor.role],
            "section": activity.texts,
            "view": activity.view(game, self.viewer(live, actor, moment), live.surroundings()),
            "moment": moment,
            "standing": {"outcome": summary.outcome, "step": summary.step},
        }

    def group_name(self, room: Room, group: int) -> str:
        return texts.text(in_rooms(self.school.games.activity(room.kind)).group_name, self.language, n=group + 1)

    def seats(self, room: Room, group: int, live: LiveGame[Any]) -> list[Message]:
        """Who sits where, which anyone with the room's code may know."""
        names = live.surroundings().names
        seated = room.seated(group)
        return [
            {
                "seat": seat.number,
                "name": seat.name.in_language(self.language) if seat.name else names.get(seat.child or 0, ""),
                "colour": seat.colour,
                "taken": seat.number in seated and not seat.bot,
                "bot": seat.bot,
            }
            for seat in live.seats().values()
        ]
