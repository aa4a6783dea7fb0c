import subprocess
import sys

import pytest

from tools.harness import ROOT

READERS = ["score sheet", "saved game", "class list", "word list", "scenario", "phoneme set", "backup"]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are set as Linux sets them")
@pytest.mark.parametrize("reader", READERS)
def test_a_spoilt_file_gives_a_result_or_a_refusal(reader):
    run = subprocess.run(
        [sys.executable, "-m", "tests.files.fuzz", reader, "300"], cwd=ROOT, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    read, refused = map(int, run.stdout.split())
    assert min(read, refused) > 0
