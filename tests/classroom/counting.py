"""A tiny activity that the product has never heard of. Run as a module, this starts Préau with it."""

from dataclasses import dataclass, replace
from types import MappingProxyType

from engine import school
from engine.activity import Activity, Attempt, PlayedInRooms, Seat, Summary, Timed, Verb
from engine.files import documents
from engine.texts import Phrase
from preau import command


@dataclass(frozen=True)
class Count:
    """Children count in turn for `seconds`. An action is a child's id, a time that ran, or a pause going on or off."""

    children: tuple
    seconds: float
    done: tuple = ()

    def of(self, kind):
        return [action for action in self.done if type(action) is kind]

    @property
    def left(self):
        return self.seconds - sum(self.of(float))

    def do(self, action):
        return replace(self, done=(*self.done, action))


class Counting(Activity, Timed, PlayedInRooms):
    format, game_type = documents.Format("counting"), Count
    verbs = MappingProxyType({"count": Verb(("seat",), aim=("counted",))})
    boards = MappingProxyType({"seat": "table", "host": "table"})

    def setup(self, game):
        return game.children, game.seconds

    def actions(self, game):
        return game.done

    def read(self, content):
        return Count(tuple(content["setup"][0]), content["setup"][1], tuple(content["actions"]))

    def summary(self, game):
        return Summary("playing" if game.left > 0 else "finished", len(game.of(int)), 0, Phrase("Compter", "Count"))

    def seats(self, game):
        return [Seat(child, child) for child in game.children]

    def attempts(self, game):
        return [Attempt(child, "finding", "un", "start", "", "alone", 0) for child in game.of(int)]

    def renumbered(self, game, child):
        done = tuple(child(action) if type(action) is int else action for action in game.done)
        return Count(tuple(map(child, game.children)), game.seconds, done)

    def moment(self, game, actor):
        return {"counted": len(game.of(int))}

    def obey(self, game, actor, command, surroundings):
        return game.do(actor.seat)

    def view(self, game, viewer, surroundings):
        return {"names": [surroundings.names[child] for child in game.of(int)], "left": game.left}

    def overview(self, game, viewer, surroundings):
        places = {child: {"mark": "", "score": 0, "gauge": None, "orders": []} for child in game.children}
        return {"status": str(len(game.of(int))), "left": None, "note": "", "places": places, "orders": []}

    def due_in(self, game):
        return None if self.is_paused(game) or game.left <= 0 else game.left

    def after(self, game, seconds):
        return game.do(float(seconds))

    def is_paused(self, game):
        return len(game.of(str)) % 2 == 1

    def paused(self, game, paused):
        return game if paused == self.is_paused(game) else game.do("pause")


if __name__ == "__main__":
    school.ACTIVITIES.append(Counting())
    command.main()
