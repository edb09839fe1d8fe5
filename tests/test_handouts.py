import runpy
from pathlib import Path

import nbformat
import papermill
import pytest

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    runpy.run_path(ROOT / "tools/handouts.py")["main"](folder)
    return folder


def code(cells):
    kept = (c for c in cells if "remove-cell" not in c.metadata.get("tags", []))
    return [cell.source for cell in kept if cell.cell_type == "code"]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_handout_is_its_chapter_without_solutions_or_outputs(folder, path):
    chapter, handout = (nbformat.read(file, 4).cells for file in (path, folder / path.name))
    first = next(i for i, cell in enumerate(chapter) if "{exercise}" in cell.source)
    exercises = [cell.source for cell in chapter if "{exercise}" in cell.source]
    assert code(handout) == code(chapter[:first]) + ["# Your answer"] * len(exercises)
    last = handout[-2 * len(exercises) :]
    assert [cell.source[:40] for cell in last[::2]] == [text[:40] for text in exercises]
    assert not any(cell.get("outputs") or "{solution" in cell.source for cell in handout)


def test_a_handout_runs(folder):
    executed = papermill.execute_notebook(
        folder / CHAPTERS[0].name, None, cwd=folder, progress_bar=False
    )
    assert any(cell.get("outputs") for cell in executed.cells)
