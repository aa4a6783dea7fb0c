"""The `preau` command."""

import argparse
import errno
import gc
import getpass
import io
import os
import secrets
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path

from engine.errors import RefusalError
from engine.store.database import FILE_NAME, Database, data_folder
from engine.texts import Phrase, phrase
from preau import __version__
from preau.classroom.network import local_addresses

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
DEFAULT_PORT = 8501
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the entry script and its settings inside the package.
_ENTRY = (_PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent) / "streamlit_app.py"


def _both(words: Phrase) -> str:
    return f"{words.fr}\n{words.en}"


def _help(key: str) -> str:
    words = phrase(f"command.{key}")
    return f"{words.fr} / {words.en}"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="preau", description=_help("description"))
    parser.add_argument("--version", action="version", version=f"preau {__version__}")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help=_help("port"))
    parser.add_argument("--data", type=Path, metavar="DIR", help=_help("data"))
    parser.add_argument("--no-browser", action="store_true", help=_help("no_browser"))
    parser.add_argument("--class", dest="classroom", action="store_true", help=_help("class"))
    parser.add_argument("--address", help=_help("address"))
    parser.add_argument("--set-password", action="store_true", help=_help("set_password"))
    parser.add_argument("--backup", type=Path, metavar="FILE", help=_help("backup"))
    parser.add_argument("--restore", type=Path, metavar="FILE", help=_help("restore"))
    return parser


def _require_free(address: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise RefusalError("bad_number", field="--port", value=port, low=1, high=65535)
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            raise RefusalError("bad_address", address=address) from None
        raise RefusalError("port_busy", port=port, other=port % 65535 + 1) from None


def _open_when_ready(host: str, port: int) -> None:
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((host, port)) == 0:
                break
        time.sleep(0.1)
    webbrowser.open(f"http://{host}:{port}")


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
        password.change(made_up := secrets.token_urlsafe(9))
        print(_both(phrase("command.made_up", password=made_up)), flush=True)


def _serve(options: argparse.Namespace, database: Database) -> None:
    if options.address and not options.classroom:
        raise RefusalError("address_needs_class")
    address = (options.address or EVERYWHERE) if options.classroom else LOOPBACK
    here = LOOPBACK if address == EVERYWHERE else address
    _require_free(address, options.port)
    if options.classroom:
        _set_password(database, replace=False)
        os.environ["PREAU_CLASS"] = "1"
        hosts = (local_addresses() or [here]) if address == EVERYWHERE else [address]
        print(_both(phrase("command.tablets", urls=[f"http://{host}:{options.port}/join" for host in hosts])))
    database.close()
    print(_both(phrase("command.ready", url=f"http://{here}:{options.port}")), flush=True)
    if not options.no_browser:
        threading.Thread(target=_open_when_ready, args=[here, options.port], daemon=True).start()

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


def _back_up_or_restore(options: argparse.Namespace, path: Path) -> None:
    # Opening the app should not wait for what only these two options need.
    from engine.files import source
    from engine.store import backups
    from engine.store.store import Store

    store = Store(path)
    if options.backup:
        if options.backup.exists():
            raise RefusalError("file_exists", path=options.backup)
        source.write_bytes(options.backup, backups.back_up(store))
        print(_both(phrase("common.saved")))
    if options.restore:
        print(_both(phrase("settings.restored", **backups.restore(store, options.restore))))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    options = _parser().parse_args()
    if options.data:
        os.environ["PREAU_DATA"] = str(options.data.expanduser().resolve())
    try:
        database = Database(data_folder() / FILE_NAME)
        if options.set_password:
            _set_password(database, replace=True)
            print(_both(phrase("common.saved")))
        elif options.backup or options.restore:
            _back_up_or_restore(options, database.path)
        else:
            _serve(options, database)
    except RefusalError as refusal:
        sys.exit(_both(refusal.phrase))
