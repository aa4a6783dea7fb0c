"""Opening to tablets at launch, with a stand-in for the listener's sockets."""

import pytest

from engine.errors import RefusalError
from engine.school import School
from engine.store.exchange import backups, restoring
from preau import access, tablet_opening, tablet_settings
from preau.classroom import network
from preau.classroom.network import Adapter
from preau.tablet_settings import TabletSettings

WIFI = Adapter("192.168.1.20", "Wi-Fi")
CABLE = Adapter("10.0.0.5", "Ethernet")
VIRTUAL = Adapter("172.20.0.1", "vEthernet (WSL)")


class Machine:
    def __init__(self):
        self.address, self.adapters, self.port_is_taken = "", [WIFI], False

    def open(self, address, port):
        if self.port_is_taken:
            raise RefusalError("cannot_listen", address=address, port=port)
        self.address = address

    def shut(self):
        self.address = ""


@pytest.fixture
def machine(store, monkeypatch):
    machine = Machine()
    monkeypatch.setattr(tablet_opening, "LISTENER", machine)
    monkeypatch.setattr(network, "adapters", lambda: machine.adapters)
    monkeypatch.setattr(access, "main_store", lambda: store)
    monkeypatch.setattr(access, "launched_for_this_machine", lambda: True)
    return machine


def launched():
    opening = tablet_opening.TabletOpening()
    opening.launch()
    return opening


def test_a_launch_opens_only_if_the_teacher_chose_so_and_says_it_once(store, machine, capsys):
    launched()
    assert (machine.address, capsys.readouterr().out) == ("", "")
    tablet_settings.update(store.database, at_launch=True)
    opening = launched()
    opening.follow_the_network()
    assert (machine.address, capsys.readouterr().out.count("open to tablets")) == (WIFI.address, 1)
    opening.shut()
    opening.follow_the_network()
    assert machine.address == ""


@pytest.mark.parametrize(
    ("adapters", "port_is_taken", "why"),
    [([], False, "no network"), ([VIRTUAL], False, "no network"), ([WIFI], True, "port")],
)
def test_a_launch_that_cannot_open_says_why_and_keeps_trying(store, machine, capsys, adapters, port_is_taken, why):
    tablet_settings.update(store.database, at_launch=True)
    machine.adapters, machine.port_is_taken = adapters, port_is_taken
    opening = launched()
    assert why in opening.failure.en
    assert why in capsys.readouterr().out
    machine.adapters, machine.port_is_taken = [WIFI], False
    opening.follow_the_network()
    assert (machine.address, opening.failure) == (WIFI.address, None)


def test_the_chosen_adapter_is_followed_to_its_new_address(machine):
    opening = launched()
    opening.open(CABLE)
    for adapters, address in (([WIFI], WIFI.address), ([WIFI, Adapter("10.0.0.9", CABLE.name)], "10.0.0.9")):
        machine.adapters = adapters
        opening.follow_the_network()
        assert machine.address == address


def test_a_change_is_told_before_and_after_the_new_link_is_shown():
    assert TabletSettings().change("new") is None
    assert TabletSettings(given="old").change("") is None
    assert TabletSettings(given="old").change("new") == ("old", "new")
    assert TabletSettings(given="new", replaced="old").change("new") == ("old", "new")
    assert TabletSettings(given="new").change("new") is None


def test_the_address_that_an_earlier_release_kept_still_holds(store):
    store.drafts.put("network", {"address": CABLE.address})
    assert tablet_settings.read(store.database).chosen([WIFI, CABLE]) == CABLE


def test_a_backup_does_not_open_another_machine(store, tmp_path):
    store.classes.create("CP", ["Léa", "Noé"])
    tablet_settings.update(store.database, at_launch=True)
    (file := tmp_path / "backup").write_bytes(backups.back_up(store).data)
    restoring.restore(other := School(tmp_path / "other" / "preau.sqlite3"), file)
    assert (len(other.classes.all()), tablet_settings.read(other.database)) == (1, TabletSettings())
