import json
import secrets

import pytest

from engine import notmyturn
from engine.notmyturn.play.table import Options, Table
from engine.school import School
from engine.store.folder import FILE_NAME
from preau.classroom.conversation import Conversation
from preau.classroom.desk import Desk
from preau.classroom.practice_desk import PracticeDesk
from preau.classroom.projector import Projector
from preau.classroom.tablet import Tablet
from tests.tictacboum.playing import game
from tools.tablet_client import TabletClient, class_server


def tables(count=2, **options):
    return [(f"Table {n}", Table.seat(notmyturn.new_game(seed=n), Options(**options))) for n in range(count)]


class Served:
    """Rooms are opened before the server starts, since it reads them once."""

    def __init__(self, data):
        self.data, self.store, self.server, self.clients = data, School(data / FILE_NAME), None, []

    def tablet(self, code="", token="", **settings):
        self.server = self.server or class_server(self.data)
        self.clients.append(TabletClient(self.server, code, token, **settings))
        return self.clients[-1]


@pytest.fixture
def school(tmp_path):
    school = Served(tmp_path / "data")
    yield school
    for client in school.clients:
        client.socket.close()
    school.server.kill()
    assert "Traceback" not in school.server.log.read_text(encoding="utf-8")


class Page:
    """A screen of any kind, talking to a school in this process as it would over a websocket."""

    def __init__(self, school, **hello):
        self.hello, self.client, self.sent = {"language": "en", **hello}, secrets.token_hex(4), 0
        self.connect(school)

    def connect(self, school):
        kinds = {"room": Desk, "game": Projector, "practice": PracticeDesk}
        kind = next((kind for name, kind in kinds.items() if name in self.hello), Tablet)
        self.conversation = Conversation(lambda _: kind(lambda: school))
        self.hello["token"] = self.deliver({"do": "hello", **self.hello}).get("token")

    def deliver(self, message):
        return self.conversation.answer(json.dumps(message))

    @property
    def screen(self):
        return json.loads(json.dumps(self.conversation.show()))

    @property
    def view(self):
        return self.screen["view"]

    def message(self, do, **facts):
        """Aimed at what it shows now."""
        screen, self.sent = self.screen, self.sent + 1
        aimed = screen
        if screen["screen"] == "desk" and "group" in facts:
            aimed = screen["view"]["groups"][facts["group"]]
            aimed = next(one for one in aimed["seats"] if one["seat"] == facts["seat"]) if do == "free" else aimed
        return {"do": do, "aim": aimed.get("moment", {}), "client": self.client, "n": self.sent} | facts

    def play(self, do, **facts):
        """Gives the code of its refusal, if there is one."""
        return self.deliver(self.message(do, **facts)).get("refused")


def seated(school, room, *chairs):
    tablets = [Page(school, code=room.code) for _ in chairs]
    for tablet, (group, seat) in zip(tablets, chairs, strict=True):
        assert tablet.play("sit", group=group, seat=seat) is None
    return tablets


def circle(school, *deals, **settings):
    """A room of Tic Tac Boum for Léa, Noé and Zoé."""
    class_id = school.classes.create("CP", ["Léa", "Noé", "Zoé"])
    return school.rooms.open([("", game(*deals, **{"mode": "typed"} | settings))], class_id)
