import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.school import ACTIVITIES
from tools.harness import ROOT

SHARED = ("engine/activity.py", "engine/store", "engine/live", "preau/classroom", "preau/server.py", "preau/access.py")


def check_imports(root):
    checker = Path(sys.executable).with_name("lint-imports")
    return subprocess.run([checker, "--no-cache"], cwd=root, capture_output=True, text=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("engine/tictacboum/rules.py", "from engine import notmyturn"),
        ("engine/phonics/sets.py", "from engine.files import source"),
        ("engine/store/games.py", "import engine.tictacboum.game"),
        ("engine/texts.py", "import streamlit"),
    ],
)
def test_the_import_checker_notices_an_import_that_goes_the_wrong_way(tmp_path, file, line):
    for package in ("engine", "preau"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("web", "__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    assert check_imports(tmp_path).returncode == 0
    with (tmp_path / file).open("a") as source:
        source.write(line)
    assert "BROKEN" in check_imports(tmp_path).stdout


def test_the_store_the_rooms_and_the_server_name_no_activity():
    names = "|".join(rf"(?<![a-z]){activity.kind.replace('-', '.?')}(?![a-z])" for activity in ACTIVITIES)
    files = [
        path for part in SHARED for path in (ROOT / part, *(ROOT / part).rglob("*")) if path.suffix in (".py", ".sql")
    ]
    assert len(files) > 30
    assert [path.name for path in files if re.search(names, path.read_text(encoding="utf-8"), re.IGNORECASE)] == []
