"""The `preau` command."""

import argparse
import errno
import gc
import getpass
import io
import os
import secrets
import signal
import socket
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from engine.errors import RefusalError
from engine.store import earlier_folders, folder
from engine.store.database import Database, open_or_set_aside
from engine.texts import Phrase, phrase
from preau import __version__, instance
from preau.classroom.network import local_addresses

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 8501
_HIGHEST_PORT = 65535
_PORTS_TRIED = 10
_STARTING_SECONDS = 300
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the entry script and its settings inside the package.
_ENTRY = (_PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent) / "streamlit_app.py"


def _in_both_languages(words: Phrase) -> str:
    return f"{words.fr}\n{words.en}"


def _help(key: str) -> str:
    words = phrase(f"command.{key}")
    return f"{words.fr} / {words.en}"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="preau", description=_help("description"))
    parser.add_argument("--version", action="version", version=f"preau {__version__}")
    parser.add_argument("--port", type=int, help=_help("port"))
    parser.add_argument("--data", type=Path, metavar="DIR", help=_help("data"))
    parser.add_argument("--no-browser", action="store_true", help=_help("no_browser"))
    parser.add_argument("--class", dest="classroom", action="store_true", help=_help("class"))
    parser.add_argument("--address", help=_help("address"))
    parser.add_argument("--set-password", action="store_true", help=_help("set_password"))
    parser.add_argument("--remove-lock", action="store_true", help=_help("remove_lock"))
    parser.add_argument("--backup", type=Path, metavar="FILE", help=_help("backup"))
    parser.add_argument("--restore", type=Path, metavar="FILE", help=_help("restore"))
    return parser


def _require_free(address: str, port: int) -> None:
    if not 1 <= port <= _HIGHEST_PORT:
        raise RefusalError("bad_number", field="--port", value=port, low=1, high=_HIGHEST_PORT)
    try:
        socket.create_server((address, port)).close()
        if address == EVERYWHERE:
            # Windows lets every address be taken while another program holds loopback.
            socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            raise RefusalError("bad_address", address=address) from None
        raise RefusalError("port_busy", port=port, other=port % _HIGHEST_PORT + 1) from None


def _free_port(address: str, wanted: int | None) -> int:
    """Unless one was asked for, a port that another program or user holds gives way to the next."""
    *first, last = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if wanted is None else [wanted]
    for port in first:
        with suppress(RefusalError):
            _require_free(address, port)
            return port
    _require_free(address, last)
    return last


def _join_the_running(options: argparse.Namespace, data: Path) -> bool:
    """Whether a Préau is running on this folder already, and was opened instead of another."""
    running = None if instance.claim(data) else instance.running_at(data)
    if running is None or options.port not in (None, running[1]):
        return False
    key = "command.running_class" if options.classroom else "command.running"
    print(_in_both_languages(phrase(key, url="http://{}:{}".format(*running))), flush=True)
    if not options.no_browser:
        _open_when_ready(*running, "rooms" if options.classroom else "")
    return True


def _open_when_ready(host: str, port: int, page: str = "") -> None:
    deadline = time.monotonic() + _STARTING_SECONDS
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((host, port)) == 0:
                break
        time.sleep(0.1)
    webbrowser.open(f"http://{host}:{port}/{page}".removesuffix("/"))


def _set_password(database: Database, replace: bool) -> None:
    """From PREAU_PASSWORD, or else typed. With no terminal to type in, one is made up and printed once."""
    from engine.store.passwords import Password

    password = Password(database)
    if given := os.environ.pop("PREAU_PASSWORD", ""):
        if not password.matches(given):
            password.change(given)
    elif password.is_set and not replace:
        return
    elif sys.stdin and sys.stdin.isatty():
        typed = getpass.getpass(_help("ask_password"))
        if typed != getpass.getpass(_help("ask_again")):
            raise RefusalError("passwords_differ")
        password.change(typed)
    else:
        made_up = secrets.token_urlsafe(9)
        password.change(made_up)
        print(_in_both_languages(phrase("command.made_up", password=made_up)), flush=True)


def _serve(options: argparse.Namespace, database: Database) -> None:
    if options.address and not options.classroom:
        raise RefusalError("address_needs_class")
    address = (options.address or EVERYWHERE) if options.classroom else LOOPBACK
    here = LOOPBACK if address == EVERYWHERE else address
    options.port = _free_port(address, options.port)
    instance.announce(database.path.parent, here, options.port)
    if options.classroom:
        _set_password(database, replace=False)
        os.environ["PREAU_CLASS"] = "1"
        hosts = local_addresses() if address == EVERYWHERE else [address]
        if not hosts:
            print(_in_both_languages(phrase("refusal.no_network")))
        elif address != LOOPBACK:
            urls = [f"http://{host}:{options.port}/join" for host in hosts]
            print(_in_both_languages(phrase("command.tablets", urls=urls)))
    database.close()
    print(_in_both_languages(phrase("command.ready", url=f"http://{here}:{options.port}")), flush=True)
    if not options.no_browser:
        threading.Thread(target=_open_when_ready, args=[here, options.port], daemon=True).start()

    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        # Closing the window then stops the server as Ctrl+C does.
        signal.signal(signal.SIGHUP, lambda *_: os.kill(os.getpid(), signal.SIGTERM))

    # The server raises it again once it has stopped, and a launcher takes any other status for a fault.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))

    # Imports leave next to no garbage. server.load_in_background switches the collector on again.
    gc.disable()
    from streamlit.web import cli

    settings = {
        "server.address": address,
        "server.port": options.port,
        "server.headless": "true",
        "logger.hideWelcomeMessage": "true",
        "logger.level": "warning",
    }
    cli.main(["run", str(_ENTRY), *(f"--{name}={value}" for name, value in settings.items())], "streamlit")


def _name_the_damaged(left_out: list[Phrase]) -> None:
    for name in left_out:
        print(_in_both_languages(phrase("damage.left_out", name=name)))


def _back_up(path: Path, file: Path) -> None:
    # Opening the app should not wait for what only this and a restore need.
    from engine.files import source
    from engine.school import School
    from engine.store import copies
    from engine.store.exchange import backups

    if file.exists():
        raise RefusalError("file_exists", path=file)
    if not path.exists() or not path.stat().st_size or copies.is_empty(school := School(path)):
        raise RefusalError("nothing_to_back_up", path=path.parent)
    backup = backups.back_up(school)
    school.database.close()
    source.write_bytes(file, backup.data)
    if source.read_bytes(file, 1 + len(backup.data) // source.MEGABYTE) != backup.data:
        raise RefusalError("backup_unread", cause=phrase("refusal.file_damaged"))
    _name_the_damaged(backup.left_out)
    print(_in_both_languages(phrase("common.saved")))


def _restore(database: Database, file: Path) -> None:
    from engine.school import School
    from engine.store.exchange import restoring

    for sentence in restoring.restore(School(database), file).sentences():
        print(_in_both_languages(sentence))


def _opened(path: Path) -> Database:
    before = folder.damaged_files(path)
    database = open_or_set_aside(path)
    for aside in set(folder.damaged_files(path)) - set(before):
        print(_in_both_languages(phrase("damage.set_aside", path=aside)), flush=True)
    if warning := database.sharing_warning:
        print(_in_both_languages(warning), flush=True)
    return database


def main() -> None:
    # The guesser's matrices are tiny. On a busy machine, sharing one between threads makes a guess 100 times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Otherwise pydantic reads the description of every installed package, to find plugins. We use none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Arrow's own allocator keeps what each page's thread has freed, about 50 MB in all.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    options = _parser().parse_args()
    if options.data:
        os.environ["PREAU_DATA"] = str(options.data.expanduser().resolve())
    try:
        for note in earlier_folders.recover():
            print(_in_both_languages(note), flush=True)
        path = folder.data_folder() / folder.FILE_NAME
        is_a_launch = not (options.backup or options.restore or options.set_password or options.remove_lock)
        if is_a_launch and _join_the_running(options, path.parent):
            return
        if options.backup and not options.set_password:
            _back_up(path, options.backup)
            if not options.restore:
                return
        with closing(_opened(path)) as database:
            if options.set_password:
                _set_password(database, replace=True)
                print(_in_both_languages(phrase("common.saved")))
            elif options.remove_lock:
                from engine.store.passwords import Password

                Password(database, "lock").remove()
                print(_in_both_languages(phrase("common.saved")))
            elif options.restore:
                _restore(database, options.restore)
            else:
                _serve(options, database)
    except RefusalError as refusal:
        sys.exit(_in_both_languages(refusal.phrase))
