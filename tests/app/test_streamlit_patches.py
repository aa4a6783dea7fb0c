import re
import sys
from pathlib import Path

import psutil
import pytest
import streamlit

from preau import streamlit_patches
from tools.harness import ROOT, Server
from tools.page_client import PageClient

STREAMLIT = Path(streamlit.__file__).parent


@pytest.mark.parametrize(("owner", "name"), streamlit_patches.SILENCED)
def test_what_is_silenced_is_still_what_streamlit_calls(owner, name):
    source = "\n".join(path.read_text(encoding="utf-8") for path in STREAMLIT.rglob("*.py"))
    assert callable(getattr(owner, name))
    assert f"def {name}(" in source
    assert re.search(rf"\.{name}\b", source)


@pytest.mark.parametrize("patched", [*streamlit_patches.SILENCED, streamlit_patches.ICON])
def test_a_renamed_function_stops_the_start(monkeypatch, patched):
    monkeypatch.delattr(*patched)
    with pytest.raises(AttributeError):
        streamlit_patches.apply()


def test_each_edit_of_the_index_page_finds_its_place():
    assert [new for new in streamlit_patches.INDEX_EDITS.values() if new not in streamlit_patches.index_page()] == []


def test_the_scripts_of_the_first_elements_are_fetched_with_the_index_page():
    fetched = {name.partition(".")[0] for name in streamlit_patches.first_scripts()}
    assert fetched > set(streamlit_patches.FIRST_ELEMENTS)
    assert all(streamlit_patches.index_page().count(name) == 1 for name in streamlit_patches.first_scripts())


def test_streamlit_s_scripts_still_have_the_names_that_ours_rely_on():
    ours = "".join(path.read_text("utf-8") for path in (ROOT / "preau/ui/web").glob("*.*"))
    names = {*re.findall(r'data-testid="(\w+)"', ours), "BACKEND_BASE_URL"}
    theirs = "".join(path.read_text("utf-8") for path in (STREAMLIT / "static").rglob("*.js"))
    assert len(names) > 10
    assert [name for name in names if name not in theirs] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_pages_that_were_closed_do_not_keep_files_open(tmp_path):
    server = Server(tmp_path / "data")
    try:
        counts = []
        for _ in range(2):
            for _ in range(streamlit_patches.KEPT_SESSIONS + 4):
                PageClient(server, "about", "").socket.close()
            counts.append(psutil.Process(server.process.pid).num_fds())
    finally:
        server.kill()
    assert counts[1] - counts[0] < 15
