"""Runs each notebook, and compares what it prints with what is stored. UPDATE_NOTEBOOKS=1 stores the run."""

import ast
import importlib
import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def texts(cell):
    """A picture counts only as being there: its pixels depend on the version of matplotlib."""
    return [
        "a picture"
        if "image/png" in output.get("data", {})
        else output.get("text") or output.data["text/plain"]
        for output in cell.outputs
    ]


def executed(path, folder):
    notebook = nbformat.read(path, as_version=4)
    # A backend chosen for the other tests would keep the pictures out of the notebook.
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    client = NotebookClient(notebook, timeout=300, record_timing=False, coalesce_streams=True)
    client.execute(cwd=folder, env=environment)
    notebook.metadata.language_info = {"name": "python"}
    return notebook


def test_there_are_four_notebooks():
    assert len(NOTEBOOKS) == 4


@each_notebook
def test_the_stored_outputs_are_what_the_code_prints(path, tmp_path):
    fresh = executed(path, tmp_path)
    if os.environ.get("UPDATE_NOTEBOOKS") == "1":
        nbformat.write(fresh, path)
    stored = nbformat.read(path, as_version=4)
    for new, old in zip(code_cells(fresh), code_cells(stored), strict=True):
        assert texts(new) == texts(old), f"in the cell:\n{new.source}"
        # A warning would also put a path of this machine into the notebook.
        assert [output.text for output in new.outputs if output.get("name") == "stderr"] == []


@each_notebook
def test_only_the_public_interface_is_used(path):
    tree = ast.parse("\n".join(cell.source for cell in code_cells(nbformat.read(path, as_version=4))))
    modules = {"fx": importlib.import_module("fuzzyexact")}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("fuzzyexact"):
            assert node.module == "fuzzyexact"
            modules |= {each.name: importlib.import_module(f"fuzzyexact.{each.name}") for each in node.names}
    assert modules.keys() <= {
        "fx",
        "estimators",
        "experiments",
        "floating",
        "oracle",
        "plots",
        "symbolic",
        "testing",
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")
            if module := modules.get(getattr(node.value, "id", None)):
                assert node.attr in getattr(module, "__all__", dir(module))
