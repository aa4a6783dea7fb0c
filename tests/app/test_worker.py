import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from preau import worker
from tools.harness import ROOT

SERVER = """
import os, time
from functools import partial
from preau import worker
print(worker.submit(os.getpid).result(), flush=True)
worker.submit(partial(time.sleep, 600)).result()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has classes of priority instead")
def test_a_worker_has_a_lower_priority_than_the_server():
    assert worker.submit(partial(os.nice, 0)).result() == min(19, os.nice(0) + 10)


def test_a_job_that_waits_says_so_and_can_be_cancelled(tmp_path):
    busy = [worker.submit(partial(time.sleep, 0.3)) for _ in range(worker._WORKERS)]
    waiting = worker.submit((tmp_path / "done").touch)
    assert not waiting.running()
    assert waiting.cancel()
    for job in (*busy, worker.submit(os.getpid)):
        job.result()
    assert not (tmp_path / "done").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal")
def test_a_busy_worker_ends_when_the_server_is_killed():
    with subprocess.Popen([sys.executable, "-c", SERVER], cwd=ROOT, stdout=subprocess.PIPE) as server:
        process = psutil.Process(int(server.stdout.readline()))
        server.send_signal(signal.SIGKILL)
        server.wait()
        # The pipe closes once every process that shares it has ended.
        assert server.communicate(timeout=30)[0] == b""
    assert not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
