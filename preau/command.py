"""The `preau` command."""

import argparse
import io
import os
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

LOOPBACK = "127.0.0.1"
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
    return parser


def _require_free(address: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise RefusalError("bad_number", field="--port", value=port, low=1, high=65535)
    try:
        socket.create_server((address, port)).close()
    except OSError:
        raise RefusalError("port_busy", port=port, other=port % 65535 + 1) from None


def _open_when_ready(port: int) -> None:
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                break
        time.sleep(0.1)
    webbrowser.open(f"http://{LOOPBACK}:{port}")


def _serve(options: argparse.Namespace) -> None:
    address = LOOPBACK
    _require_free(address, options.port)
    Database(data_folder() / FILE_NAME).close()
    print(_both(phrase("command.ready", url=f"http://{LOOPBACK}:{options.port}")), flush=True)
    if not options.no_browser:
        threading.Thread(target=_open_when_ready, args=[options.port], daemon=True).start()

    from streamlit.web import cli

    settings = {
        "server.address": address,
        "server.port": options.port,
        "server.headless": "true",
        "logger.hideWelcomeMessage": "true",
        "logger.level": "warning",
    }
    cli.main(["run", str(_ENTRY), *(f"--{name}={value}" for name, value in settings.items())], "streamlit")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    options = _parser().parse_args()
    if options.data:
        os.environ["PREAU_DATA"] = str(options.data.expanduser().resolve())
    try:
        _serve(options)
    except RefusalError as refusal:
        sys.exit(_both(refusal.phrase))
