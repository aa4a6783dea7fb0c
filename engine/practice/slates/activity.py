"""A series as an activity. The host is the projector, and the desk is the screen on which the teacher marks."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from engine.activity import Activity, Actor, Attempt, Command, Moment, Seat, Summary, Surroundings, Verb, Viewer
from engine.errors import RefusalError
from engine.exercises import prompts
from engine.files import documents
from engine.files.documents import Document
from engine.practice.slates import dealing, marking, on_charts, projected
from engine.practice.slates.series import Action, Away, ChartLesson, Credit, Mark, More, Move, Series, Setup, Undo
from engine.record_kinds import Erased, Renumber

KIND = "slates"
_MOST_ITEMS = 8 * dealing.LENGTH


@dataclass(frozen=True)
class _Save:
    setup: Setup
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class _Facts:
    item: int = -1
    seat: int = -1
    on: bool = True


def _more(series: Series, surroundings: Surroundings) -> More:
    if len(series.items) >= _MOST_ITEMS:
        raise RefusalError("long_series")
    lesson = series.setup.lesson
    if isinstance(lesson, ChartLesson):
        return More(on_charts.deal(lesson, surroundings.rng, series.items))
    return More(dealing.deal(lesson, surroundings.own, surroundings.rng, series.items))


class Slates(Activity[Series]):
    format = documents.Format(KIND)
    game_type = Series
    # A mark names its item and its child, so it holds wherever the projector has gone since.
    verbs = MappingProxyType(
        {
            **dict.fromkeys(("forward", "back"), Verb(("host",), ("screen",), follows=("screen",))),
            "more": Verb(("host",), ("screen", "items")),
            **dict.fromkeys(("mark", "credit", "credit_all", "away", "undo"), Verb(("desk",))),
        }
    )
    boards = MappingProxyType({"host": "slates/board", "desk": "slates/marks"})
    texts = "slates_board"

    def read(self, content: Document) -> Series:
        save = documents.validate(_Save, content)
        return Series.replay(save.setup, save.actions)

    def summary(self, game: Series) -> Summary:
        """The teacher stops where she likes, so a series is never among the games to finish."""
        return Summary("asked", game.asked, len(game.items), game.setup.lesson.about)

    def seats(self, game: Series) -> Sequence[Seat]:
        return [Seat(seat, child) for seat, child in enumerate(game.setup.children)]

    def moment(self, game: Series, actor: Actor) -> Moment:
        return {"screen": game.screen, "items": len(game.items)}

    def obey(self, game: Series, actor: Actor, command: Command, surroundings: Surroundings) -> Series:
        if command.do == "more":
            return game.do(_more(game, surroundings))
        facts = documents.validate(_Facts, command.facts)
        actions: dict[str, Action] = {
            "forward": Move(1),
            "back": Move(-1),
            "mark": Mark(facts.item, facts.seat, facts.on),
            "credit": Credit((facts.item,), facts.on),
            "credit_all": Credit(tuple(game.corrected)),
            "away": Away(facts.seat, facts.on),
            "undo": Undo(),
        }
        return game.do(actions[command.do])

    def view(self, game: Series, viewer: Viewer, surroundings: Surroundings) -> Mapping[str, object]:
        if viewer.actor.role == "desk":
            return marking.view(game, viewer, surroundings)
        return projected.view(game, viewer, surroundings.own)

    def attempts(self, game: Series) -> Sequence[Attempt]:
        return game.attempts

    def renumbered(self, game: Series, child: Renumber) -> Series:
        return replace(game, setup=replace(game.setup, children=tuple(map(child, game.setup.children))))

    def forget(self, content: Document, erased: Erased) -> Document:
        """A name may be among the class's sight words, or be the word of one of the teacher's pictures."""
        content = copy.deepcopy(content)
        if knowledge := content["setup"]["lesson"].get("knowledge"):
            knowledge["sight_words"] = [word for word in knowledge["sight_words"] if erased.blank(word) == word]
        for part in (content["setup"], *content["actions"]):
            if part.get("do") in (None, "more"):
                for item in part["items"]:
                    prompts.forget(item["prompt"], erased)
        return content
