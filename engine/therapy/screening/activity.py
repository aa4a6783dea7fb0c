"""A screening as an activity. It makes no attempts: it describes a child's speech, and is no practice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from engine.activity import Activity, Actor, Command, Moment, Seat, Summary, Surroundings, Verb, Viewer
from engine.files import documents
from engine.files.documents import Document
from engine.record_kinds import Renumber
from engine.texts import phrase
from engine.therapy.screening import scoring, view
from engine.therapy.screening.sheet import Action, Go, Hold, Repeat, Setup, Sheet, Skip

KIND = "screening"


@dataclass(frozen=True)
class _Save:
    setup: Setup
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class _Facts:
    place: int = 0
    digit: int = 0
    heard: str = ""
    typed: str = ""


_COMMANDS: dict[str, Callable[[Sheet, _Facts], Sheet]] = {
    "accept": lambda sheet, _: scoring.accept(sheet),
    "touch": lambda sheet, facts: scoring.touch(sheet, facts.place),
    "pick": lambda sheet, facts: scoring.pick(sheet, facts.heard),
    "digit": lambda sheet, facts: scoring.press_digit(sheet, facts.digit),
    "reduce": lambda sheet, _: scoring.reduce_clusters(sheet),
    "type": lambda sheet, facts: scoring.type_in(sheet, facts.typed),
    "clear": lambda sheet, _: scoring.clear_errors(sheet),
    "hold": lambda sheet, _: sheet.do(Hold()),
    "repeat": lambda sheet, _: sheet.do(Repeat()),
    "skip": lambda sheet, _: sheet.do(Skip()),
    "back": lambda sheet, _: scoring.back(sheet),
    "go": lambda sheet, facts: sheet.do(Go(facts.place)),
}


class Screening(Activity[Sheet]):
    format = documents.Format(KIND)
    game_type = Sheet
    # A paper form is typed in faster than the screen follows, and every key must count.
    verbs = MappingProxyType(dict.fromkeys(_COMMANDS, Verb(("host",), ("done",), follows=("done",))))
    boards = MappingProxyType({"host": "therapy/screening"})
    texts = "screening_board"
    personal = True

    def read(self, content: Document) -> Sheet:
        save = documents.validate(_Save, content)
        return Sheet.replay(save.setup, save.actions)

    def summary(self, game: Sheet) -> Summary:
        outcome = "finished" if game.is_finished else "playing"
        return Summary(outcome, game.noted, len(game.setup.words), phrase("saved.screening"))

    def seats(self, game: Sheet) -> Sequence[Seat]:
        return [Seat(game.setup.child, game.setup.child)]

    def moment(self, game: Sheet, actor: Actor) -> Moment:
        return {"done": len(game.actions)}

    def obey(self, game: Sheet, actor: Actor, command: Command, surroundings: Surroundings) -> Sheet:
        return _COMMANDS[command.do](game, documents.validate(_Facts, command.facts))

    def view(self, game: Sheet, viewer: Viewer, surroundings: Surroundings) -> view.View:
        return view.view(game, viewer, surroundings)

    def renumbered(self, game: Sheet, child: Renumber) -> Sheet:
        return replace(game, setup=replace(game.setup, child=child(game.setup.child)))
