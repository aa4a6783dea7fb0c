import shutil
import socket
import subprocess
import sys
import urllib.request
from types import SimpleNamespace

import pytest
from fontTools.ttLib import TTFont
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from engine import resources
from engine.errors import RefusalError
from engine.progress import needs, profiles, queries
from engine.school import School, sample
from engine.store import earlier_folders, folder
from engine.tictacboum.plans import Plan
from preau import command
from preau.classroom import network
from tests.app.test_command import preau
from tests.store.filled import contents, fill
from tools.harness import ROOT, Server

NO_WHEEL = "ERROR: No matching distribution found for pyarrow>=26"


@pytest.mark.parametrize(
    ("output", "words"),
    [
        (NO_WHEEL, "does not exist for this system (Python 3"),
        (f"WARNING: Retrying (Retry(total=4)) after NewConnectionError\n{NO_WHEEL}", "needs the internet"),
        (f"WARNING: Retrying after SSLError(CERTIFICATE_VERIFY_FAILED)\n{NO_WHEEL}", "proxy"),
        ("OSError: [Errno 2] No such file\nHINT: this system does not have Windows Long Path support", "too long"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("[WinError 5] Accès refusé", "cannot write"),
        ("Something else", "reason above"),
    ],
)
def test_a_failed_installation_names_its_cause(output, words):
    assert words in start.cause(output)


def test_an_environment_whose_python_has_gone_is_rebuilt_from_wheels_alone(tmp_path, monkeypatch):
    environment, run, installs = tmp_path / ".venv", subprocess.run, []
    monkeypatch.setattr(start, "ENVIRONMENT", environment)
    monkeypatch.setattr(start, "PYTHON", python := environment / start.PYTHON.relative_to(ROOT / ".venv"))
    monkeypatch.setattr(start.venv, "create", lambda *_, **options: installs.append(options["clear"]))
    monkeypatch.setattr(
        subprocess, "run", lambda parts, **k: installs.append(parts) if "install" in parts else run(parts, **k)
    )
    python.parent.mkdir(parents=True)
    python.write_text("#!/no/such/python\n")
    python.chmod(0o755)
    for _ in range(2):
        start.set_up("requirements.txt")
    assert installs[::2] == [True, True]
    assert "--only-binary :all:" in " ".join(installs[1])
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    start.set_up("requirements.txt")
    assert len(installs) == 4


def test_the_wheels_pinned_for_windows_meet_the_requirements():
    lines = (ROOT / "tools/windows/wheels.txt").read_text(encoding="utf-8").splitlines()[1:]
    pinned = {canonicalize_name(name): version for name, version in (line.split()[0].split("==") for line in lines)}
    for wanted in map(Requirement, (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()[1:]):
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier


def test_a_second_launch_finds_the_first_and_pictures_have_their_type_whatever_the_registry_says(tmp_path):
    wrong = "import mimetypes; mimetypes.add_type('text/plain', '.svg'); from preau import command; command.main()"
    server = Server(tmp_path / "data", [sys.executable, "-c", wrong, "--no-browser", "--port", "{port}"])
    try:
        for options in ((), ("--port", server.port), ("--class",)):
            status, output = preau(*options, data=tmp_path / "data")
            assert (status, f"running already, at {server.url}" in output) == (0, True)
        assert "already in use" in preau("--port", server.port, data=tmp_path / "other")[1]
        with urllib.request.urlopen(f"{server.url}/preau/pictures/logo.svg") as response:
            assert response.headers["Content-Type"] == "image/svg+xml"
    finally:
        server.kill()


def test_every_address_is_not_free_while_loopback_is_taken(monkeypatch):
    create = socket.create_server
    with create(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        # Windows lets this one through.
        monkeypatch.setattr(socket, "create_server", lambda at: socket.socket() if at[0] == "0.0.0.0" else create(at))
        with pytest.raises(RefusalError, match="already in use"):
            command._free_port("0.0.0.0", port)
        monkeypatch.setattr(command, "DEFAULT_PORT", port)
        assert command._free_port("127.0.0.1", None) > port


def test_real_adapters_come_first_and_unplugged_ones_not_at_all(monkeypatch):
    listed = {
        "VirtualBox Host-Only": "192.168.56.1",
        "docker0": "172.17.0.1",
        "Ethernet": "192.168.1.9",
        "Wi-Fi": "10.1.2.3",
    }
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in listed.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(network, "_is_up", lambda address: address != listed["Ethernet"])
    assert network.local_addresses() == ["10.1.2.3", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize("from_the_store", [False, True])
def test_data_left_in_the_store_pythons_folder_is_moved_or_else_named(store, tmp_path, monkeypatch, from_the_store):
    fill(store)
    before, local = contents(store), tmp_path / "AppData" / "Local"
    store.database.close()
    private = local / "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/preau"
    monkeypatch.delenv("PREAU_DATA", raising=False)
    monkeypatch.setattr(folder, "usual_folder", lambda: local / "preau")
    monkeypatch.setattr(folder.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(folder, "is_store_python", lambda: from_the_store)
    for words in ("was moved", "was left in"):
        private.mkdir(parents=True)
        shutil.copy(store.database.path, private)
        (note,) = earlier_folders.recover()
        assert words in note.en and str(private) in note.en
    monkeypatch.setattr(folder, "is_store_python", lambda: False)
    assert folder.data_folder() == (tmp_path / "Preau-donnees" if from_the_store else local / "preau")
    assert contents(School(folder.data_folder() / folder.FILE_NAME)) == before


def test_the_subsets_of_andika_do_not_bear_its_reserved_name():
    fonts = resources.CONTENT / "fonts"
    assert 'Reserved Font Names "Andika" and "SIL"' in (fonts / "LICENSE-Andika.txt").read_text(encoding="utf-8")
    assert {TTFont(path)["name"].getBestFamilyName() for path in fonts.glob("andika*")} == {"Preau Scolaire"}


def test_the_sample_class_shows_needs_and_goes_without_touching_anything_else(store):
    fill(store)
    before = contents(store)
    class_id = sample.add(store, "fr")
    children = list(store.classes.children(class_id))
    assert sample.add(store, "en") == class_id
    learners = {child: store.learner(child, "reading") for child in children}
    assert {group.subject for group in needs.groups(learners) if len(group.children) > 1} == {"ch", "on", "d"}
    for skill, pairs in {
        "reading": {"b/d", "j/ch", "ou/on", "an/on"},
        "writing": {"ou/on", "an/on", "b/d", "f/v"},
    }.items():
        found = [confusion for child in children for confusion in profiles.of(store, child, skill).confusions]
        assert len(found) >= 3
        assert {f"{confusion.taken}/{confusion.right}" for confusion in found} <= pairs
    assert len(queries.fluency(store.database, children, None)) == 7 * len(children)
    store.tic_tac_boum.launch(Plan(class_id=class_id))
    assert (sample.remove(store), contents(store)) == ([], before)

    class_id = sample.add(store, "fr")
    store.classes.enrol(class_id, [(None, "Ysolde")])
    assert (sample.remove(store), sample.class_id(store)) == (["Ysolde"], None)
    assert list(store.classes.children(class_id).values()) == ["Ysolde"]
