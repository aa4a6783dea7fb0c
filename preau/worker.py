"""Long calculations, a few at a time, in processes that give way to the server.

A thread would hold Python's lock against the live tables. multiprocessing would run Streamlit's script again in each
process, which loky does not.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from engine.errors import RefusalError

T = TypeVar("T")
_IDLE_SECONDS = 60
_WORKERS = max(1, min(3, (os.cpu_count() or 2) - 1))
_NICENESS = 10
# Without it, a new Python imports from the current folder first.
_SAFE_IMPORTS = {"PYTHONSAFEPATH": "1"}
# loky takes a job for running as soon as it is queued. A job that waits here can be cancelled, and says that it waits.
_queue = ThreadPoolExecutor(_WORKERS, "worker")
_starting = threading.Lock()


def _prepare_process(server_id: int) -> None:
    """In each worker. It has a low priority, leaves Ctrl+C to the server, and ends with it even if that is killed."""
    import psutil

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)

    def end_with_the_server() -> None:
        try:
            psutil.Process(server_id).wait()
        finally:
            os._exit(0)

    threading.Thread(target=end_with_the_server, daemon=True).start()


@contextmanager
def _safe_imports() -> Iterator[None]:
    """For loky's own helper processes, which take their environment from ours."""
    with _starting:
        added = _SAFE_IMPORTS.keys() - os.environ.keys()
        os.environ.update({name: _SAFE_IMPORTS[name] for name in added})
        try:
            yield
        finally:
            for name in added:
                del os.environ[name]


def _run_in_a_process(work: Callable[[], T]) -> T:
    # Imported here, so that a launch does not wait for it.
    import loky

    try:
        with _safe_imports():
            processes = loky.get_reusable_executor(
                _WORKERS,
                timeout=_IDLE_SECONDS,
                initializer=_prepare_process,
                initargs=(os.getpid(),),
                env=_SAFE_IMPORTS,
            )
            job: Future[T] = processes.submit(work)
        return job.result()
    except (BrokenExecutor, OSError) as error:
        raise RefusalError("thinking_failed") from error


def submit(work: Callable[[], T]) -> "Future[T]":
    """`work` and its result must be picklable."""
    return _queue.submit(_run_in_a_process, work)
