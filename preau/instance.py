"""The one Préau that is running on a data folder."""

import signal
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

_LEAVING_SECONDS, _ANNOUNCING_SECONDS = 2.5, 10
_held: list[sqlite3.Connection] = []


def claim(folder: Path) -> bool:
    """False if another has. SQLite's lock is the same on every system, and ends with its process, however that ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = sqlite3.connect(folder / "running.lock", timeout=0, isolation_level=None)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        (folder / "running.port").unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        # A folder that cannot be written is reported when its database is opened.
        return getattr(error, "sqlite_errorname", "") != "SQLITE_BUSY"
    _held.append(lock)
    return True


def announce(folder: Path, host: str, port: int) -> None:
    if _held:
        (folder / "running.port").write_text(f"{host}:{port}", encoding="utf-8")


def running_at(folder: Path) -> tuple[str, int] | None:
    """Of the one that has claimed it, which may still be starting."""
    deadline = time.monotonic() + _ANNOUNCING_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            host, _, port = (folder / "running.port").read_text(encoding="utf-8").rpartition(":")
            return host, int(port)
        time.sleep(0.1)
    return None


def stop_soon() -> None:
    """As Ctrl+C would, once the page has had time to say goodbye."""
    timer = threading.Timer(_LEAVING_SECONDS, signal.raise_signal, [signal.SIGTERM])
    timer.daemon = True
    timer.start()
