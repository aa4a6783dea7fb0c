"""The finished games of Not My Turn of the sample class's groups."""

from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.thinking.simulation import simulate
from engine.school import made_up
from engine.school.school import School
from engine.texts import text

# How the four children of each group play. They differ, so that there is something to talk about.
# A replay and a lesson open on the last, in which all four play.
_GROUPS = {
    "group-1": ("cooperative", "cooperative", "cooperative", "cooperative"),
    "group-2": ("selfish", "idle", "selfish", "idle"),
    "group-3": ("cooperative", "selfish", "cooperative", "cooperative"),
    "group-4": ("selfish", "selfish", "selfish", "selfish"),
}
# Games that a real class has played since yesterday morning stay the latest.
DAYS_AGO = 1
# Near enough to be taken for the tables of one room.
_SECONDS_BETWEEN_GROUPS = 0.1


def add(school: School, class_id: int, language: str) -> None:
    for n, (name, players) in enumerate(_GROUPS.items(), 1):
        table = Table.seat(simulate(players, seed=1), Options(seconds=0))
        title = text("sample_class.group", language, n=n)
        made_up.add_game(school, name, table, class_id, DAYS_AGO, title, n * _SECONDS_BETWEEN_GROUPS)


def saved(school: School) -> list[str]:
    return [game_id for game_id in map(made_up.id_of_game, _GROUPS) if school.games.find(game_id)]
