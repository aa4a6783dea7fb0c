"""What a launch waits for."""

import json
import os
import subprocess
import sys

import pytest

from engine import resources, texts
from engine.school import School, sample
from engine.store.folder import FILE_NAME
from tools.harness import ROOT

HOME_PAGE = """
import json, sys, threading
from streamlit.testing.v1 import AppTest

# The words load a second after the first page, which this must not count.
threading.Timer.start = lambda _: None
before = set(sys.modules)
app = AppTest.from_file(sys.argv[1], default_timeout=120).run()
buttons = [button.key for button in app.button]
print(json.dumps({"buttons": buttons, "modules": list(set(sys.modules) - before)}))
"""
NOT_NEEDED = {"numpy", "pandas", "pyarrow", "PIL", "fpdf", "engine.store.exchange.restoring"}


@pytest.mark.parametrize("has_a_class", [False, True])
def test_the_home_page_loads_no_large_library(tmp_path, has_a_class):
    if has_a_class:
        school = School(tmp_path / FILE_NAME)
        sample.add(school, "fr")
        school.database.close()
    command = [sys.executable, "-c", HOME_PAGE, str(ROOT / "streamlit_app.py")]
    environment = os.environ | {"PREAU_DATA": str(tmp_path)}
    loaded = json.loads(subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True).stdout)
    assert ("home-lesson" if has_a_class else "door-of-teacher") in loaded["buttons"]
    assert NOT_NEEDED & set(loaded["modules"]) == set()


def test_texts_found_by_their_headings_are_all_that_the_files_hold():
    assert set(texts.catalogue()) == {
        f"{section}.{name}"
        for path in (resources.CONTENT / "texts").glob("*.toml")
        for section, entries in resources.toml(f"texts/{path.name}").items()
        for name in entries
    }
