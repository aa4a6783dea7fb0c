"""A real server on loopback and a real browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
LOUDSPEAKER = ROOT / "tools" / "loudspeaker.js"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def chromium_path() -> str | None:
    """The headless shell is the same browser without its windows, and costs a third less time."""
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    return os.environ.get("PREAU_CHROMIUM") or next(filter(None, found), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=_QUIET)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """Runs `command`, in which {port} stands for a free port. Its output goes to `log`."""

    def __init__(self, data: Path, command: Sequence[str] = (), cwd: Path = ROOT, **environment: str) -> None:
        self.data = data
        self.port = free_port()
        self.log = data.with_suffix(".log")
        self.url = f"http://127.0.0.1:{self.port}"
        command = command or [sys.executable, "-m", "preau", "--no-browser", "--port", "{port}"]
        self._command = [part.replace("{port}", str(self.port)) for part in command]
        self._cwd = cwd
        self._environment = os.environ | {"PREAU_DATA": str(data)} | environment
        self.start()

    def _answers(self) -> bool:
        """A connection is not enough: the command listens for an instant, to see whether its port is free."""
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as probe:
                probe.request("GET", "/_stcore/health")
                probe.getresponse().read()
        except OSError:
            return False
        return True

    def start(self) -> None:
        self.started_at = time.perf_counter()
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self._command, cwd=self._cwd, env=self._environment, stdout=log, stderr=log)
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            if self._answers():
                return
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(self.log.read_text(encoding="utf-8"))

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
