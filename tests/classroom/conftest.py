import pytest

from engine import notmyturn
from engine.notmyturn.play.table import Options, Table
from engine.store.database import FILE_NAME
from engine.store.store import Store
from tools.tablet_client import TabletClient, class_server


def tables(count=2, **options):
    return [(f"Table {n}", Table.seat(notmyturn.new_game(seed=n), Options(**options))) for n in range(count)]


class School:
    """Rooms are opened before the server starts, since it reads them once."""

    def __init__(self, data):
        self.data, self.store, self.server, self.clients = data, Store(data / FILE_NAME), None, []

    def tablet(self, code, token=""):
        self.server = self.server or class_server(self.data)
        self.clients.append(TabletClient(self.server, code, token))
        return self.clients[-1]


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path / "data")
    yield school
    for client in school.clients:
        client.socket.close()
    school.server.kill()
    assert "Traceback" not in school.server.log.read_text(encoding="utf-8")
