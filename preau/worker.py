"""Long calculations, a few at a time, in processes that give way to the server.

A thread would hold Python's lock against the live tables. multiprocessing would run Streamlit's script again.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from engine.errors import RefusalError

T = TypeVar("T")
_Job = tuple["Future[Any]", Callable[[], Any]]
_IDLE_SECONDS = 60
_WORKERS = max(1, min(3, (os.cpu_count() or 2) - 1))


def _start() -> "subprocess.Popen[bytes]":
    root = str(Path(__file__).resolve().parent.parent)
    program = f"import sys; sys.path.insert(0, {root!a}); from preau.worker import serve; serve()"
    flags = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", program], stdin=pipe, stdout=pipe, creationflags=flags)


def serve() -> None:
    """In the worker. It ends when the server closes its input, or dies."""
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            work = pickle.load(sys.stdin.buffer)
            answer: tuple[object, Exception | None]
            try:
                answer = work(), None
            except Exception as error:
                answer = None, error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _ask(process: "subprocess.Popen[bytes]", job: _Job) -> bool:
    """False if the process is lost."""
    future, work = job
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(work))
        process.stdin.flush()
        result, error = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.PickleError):
        future.set_exception(RefusalError("thinking_failed"))
        return False
    if error:
        future.set_exception(error)
    else:
        future.set_result(result)
    return True


def _work(jobs: "queue.Queue[_Job]") -> None:
    """An idle process is let go, with its memory."""
    process = None
    while True:
        try:
            job = jobs.get(timeout=_IDLE_SECONDS)
            if not job[0].set_running_or_notify_cancel() or _ask(process := process or _start(), job):
                continue
        except queue.Empty:
            pass
        except OSError:
            job[0].set_exception(RefusalError("thinking_failed"))
        if process:
            process.kill()
            process.communicate()
        process = None


@cache
def _jobs() -> "queue.Queue[_Job]":
    jobs: queue.Queue[_Job] = queue.Queue()
    for _ in range(_WORKERS):
        threading.Thread(target=_work, args=[jobs], daemon=True).start()
    return jobs


_submitting = threading.Lock()


def submit(work: Callable[[], T]) -> "Future[T]":
    """`work` and its result must be picklable."""
    future: Future[T] = Future()
    with _submitting:
        _jobs().put((future, work))
    return future
