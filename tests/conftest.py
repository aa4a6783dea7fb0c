import datetime
import os
import random
import shutil
import time

import pytest
from hypothesis import HealthCheck, settings

from engine.activity import HOST, Command
from engine.school import School

# As the command does, and before NumPy is first used.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "preau", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("preau")


@pytest.fixture(autouse=True)
def within_one_day(request):
    """A test and the app each read the date, so a test that midnight could cut in two waits for the new day."""
    seconds_needed = 180 if "visit" in request.fixturenames else 30
    now = datetime.datetime.now()
    midnight = datetime.datetime.combine(now.date() + datetime.timedelta(days=1), datetime.time())
    seconds_left = (midnight - now).total_seconds()
    if seconds_left < seconds_needed:
        time.sleep(seconds_left + 1)


class Clock:
    def __init__(self):
        self.time = 0.0

    def __call__(self):
        return self.time

    def run(self, live, seconds):
        """Lets time pass with a screen watching."""
        end = self.time + seconds
        while self.time < end:
            self.time = min(end, self.time + 1)
            live.now()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(tmp_path, clock):
    store = School(tmp_path / "preau.sqlite3", clock)
    store.live.rng = random.Random(0)
    yield store
    store.database.close()


def press(live, do, actor=HOST, **facts):
    """Through the gate, from a screen that is up to date."""
    return live.submit(actor, Command(do, facts, live.moment(live.now(), actor)))


def require(program, found=None):
    if not (found or shutil.which(program)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
