"""The one Préau that is running on a data folder."""

import errno
import signal
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

import filelock

from engine.errors import RefusalError

_LEAVING_SECONDS = 2.5
_ANNOUNCING_SECONDS = 10
_held: list[filelock.ReadWriteLock] = []


def _refusal(folder: Path, error: OSError) -> RefusalError:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    return RefusalError("launch_disk_full" if is_full else "store_unwritable", path=folder)


def claim(folder: Path) -> bool:
    """False if another has. The lock ends with its process, however that ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Unlike FileLock, this one goes through SQLite, as earlier releases do, so each sees the other's.
        lock = filelock.ReadWriteLock(folder / "running.lock", is_singleton=False)
        lock.acquire_write(blocking=False)
        (folder / "running.port").unlink(missing_ok=True)
    except filelock.Timeout:
        return False
    except OSError as error:
        raise _refusal(folder, error) from error
    except sqlite3.Error:
        # SQLite does not say why. Opening the database, which comes next, names the cause.
        return True
    _held.append(lock)
    return True


def announce(folder: Path, host: str, port: int) -> None:
    if _held:
        try:
            (folder / "running.port").write_text(f"{host}:{port}", encoding="utf-8")
        except OSError as error:
            raise _refusal(folder, error) from error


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
