import nbformat
import pytest
from nbclient import NotebookClient

from tools.harness import ROOT


@pytest.mark.parametrize(("name", "shown"), [("energie", "'won'"), ("sons", "On entend [o] à la fin.")])
def test_a_notebook_runs_to_its_end(name, shown, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    outputs = [output["data"] for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert any(shown in str(form) for output in outputs for form in output.values())
    assert any("application/vnd.plotly.v1+json" in output for output in outputs)
