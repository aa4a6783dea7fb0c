import sys

from engine.progress import queries
from engine.school import school
from engine.store.exchange import backups
from engine.store.exchange.restoring import restore
from tests.classroom.counting import Count, Counting
from tools.harness import Server
from tools.tablet_client import TabletClient


def test_a_new_activity_is_played_from_a_tablet_paused_saved_and_backed_up(tmp_path, monkeypatch):
    monkeypatch.setattr(school, "ACTIVITIES", [*school.ACTIVITIES, Counting()])
    here = school.School(tmp_path / "data" / "preau.sqlite3")
    room = here.rooms.open([("", Count((1, 2), 600))], here.classes.create("CP", ["Léa", "Noé"]))
    command = [sys.executable, "-m", "tests.classroom.counting", "--no-browser", "--port", "{port}"]
    server = Server(tmp_path / "data", command)
    try:
        desk = TabletClient(server, path="board", room=room.code)
        lea, noe = (TabletClient(server, room.code).sit(0, child) for child in (1, 2))
        desk.ask(do="resume")
        assert noe.play("count")["view"]["names"] == ["Noé"]
        assert lea.ask(do="count", aim={"counted": 0})["refused"] == "stale"
        assert desk.ask(do="pause")["view"]["groups"][0]["status"] == "1"
        refusal = lea.play("count")
        assert refusal["refused"] == "room_paused"

        server.kill()
        server.start()
        lea = TabletClient(server, room.code, lea.token)
        assert lea.screen["view"] == refusal["view"]
        TabletClient(server, path="board", room=room.code).ask(do="resume")
        assert lea.play("count")["view"]["names"] == ["Noé", "Léa"]
    finally:
        server.kill()

    there = school.School(tmp_path / "other" / "preau.sqlite3")
    there.classes.create("CE1", ["Tom"])
    restore(there, backups.back_up(here).data)
    assert len(there.games.all()) == 1
    assert there.games.load(room.games[0]).game.of(int) == [3, 2]
    assert list(queries.by_child(there.database, [1, 2, 3], None)) == [2, 3]
