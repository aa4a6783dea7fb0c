"""Written work as an activity. It is one patient's, at the therapist's own computer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Annotated

from pydantic import Field

from engine.activity import Activity, Actor, Attempt, Command, Moment, Seat, Summary, Surroundings, Verb, Viewer
from engine.errors import RefusalError
from engine.exercises.assignment import Assignment
from engine.files import documents
from engine.files.documents import Document
from engine.phonics import pictures
from engine.practice import album, question_view
from engine.practice.written import judging
from engine.practice.written.choice import CHOICES
from engine.practice.written.series import Action, Next, Series, Setup
from engine.record_kinds import Renumber
from engine.texts import phrase

KIND = "written-work"
_NOW = Verb(("host",), ("answers", "corrected"))


@dataclass(frozen=True)
class _Save:
    setup: Setup
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class _Facts:
    picked: tuple[int, ...] = ()
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0
    # Of a sheet: the places of the items that were missed.
    missed: tuple[int, ...] = ()


def _marked(series: Series, missed: Sequence[int]) -> Series:
    """These marks take the place of any earlier ones."""
    answers = [judging.on_paper(item, at not in missed) for at, item in enumerate(series.setup.items)]
    return Series.replay(series.setup, answers)


class WrittenWork(Activity[Series]):
    format = documents.Format(KIND)
    game_type = Series
    verbs = MappingProxyType({"answer": _NOW, "next": _NOW, "mark": Verb(("host",))})
    boards = MappingProxyType({"host": "practice/written"})
    texts = "practice"
    record_kinds = (CHOICES,)
    personal = True

    def read(self, content: Document) -> Series:
        save = documents.validate(_Save, content)
        return Series.replay(save.setup, save.actions)

    def summary(self, game: Series) -> Summary:
        """The patient's record names the work by `about`."""
        setup = game.setup
        about = phrase(
            "written.on_paper" if setup.is_on_paper else "written.on_screen", contrast=str(setup.choice.contrast)
        )
        if setup.is_on_paper:
            return Summary("printed", len(game.answers), len(setup.items), about)
        return Summary("playing" if game.item else "finished", len(game.answers), len(setup.items), about)

    def seats(self, game: Series) -> Sequence[Seat]:
        return [Seat(game.setup.child, game.setup.child)]

    def moment(self, game: Series, actor: Actor) -> Moment:
        return {"run": str(game.setup.seed), "answers": len(game.answers), "corrected": game.correction is not None}

    def obey(self, game: Series, actor: Actor, command: Command, surroundings: Surroundings) -> Series:
        facts = documents.validate(_Facts, command.facts)
        if (command.do == "mark") != game.setup.is_on_paper:
            raise RefusalError("not_allowed")
        if command.do == "mark":
            return _marked(game, facts.missed)
        if game.item is None:
            raise RefusalError("stale")
        return game.do(Next() if command.do == "next" else judging.on_screen(game.item, facts.picked, facts.seconds))

    def view(self, game: Series, viewer: Viewer, surroundings: Surroundings) -> Mapping[str, object]:
        setup, item = game.setup, game.item
        animals = album.animals()
        animal = viewer.picture_url(pictures.of(animals[setup.child % len(animals)]))
        common = {
            "who": {"name": surroundings.names.get(setup.child, ""), "animal": animal},
            "moment": self.moment(game, viewer.actor),
            "isForAnAdult": setup.is_for_an_adult,
            "contrast": str(setup.choice.contrast),
            "answers": len(game.answers),
            "items": len(setup.items),
        }
        if item is None or setup.is_on_paper:
            return common | {"step": "end", "right": sum(answer.is_right for answer in game.answers)}
        assignment = Assignment(own=surroundings.own)
        outcome = item.exercise.outcome(item.prompt, game.correction.given, assignment) if game.correction else None
        question = question_view.view(item.exercise, item.prompt, assignment, outcome, viewer)
        return common | question | {"mustSlowDown": False, "along": len(game.answers) / len(setup.items)}

    def attempts(self, game: Series) -> Sequence[Attempt]:
        return game.attempts

    def renumbered(self, game: Series, child: Renumber) -> Series:
        return replace(game, setup=replace(game.setup, child=child(game.setup.child)))
