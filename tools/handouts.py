"""Student copies of the chapters, with no outputs or solutions. Usage: handouts.py FOLDER"""

import re
import sys
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
# Only the chapters are handed out, so links to the book's other pages would lead nowhere.
_LINK_ELSEWHERE = re.compile(r"\[([^\]]+)\]\((?:\.\./|templates/)[^)]*\)")


def handout(chapter: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """The chapter with an empty cell in place of each solution."""
    cells, in_solution = [], False
    for cell in chapter.cells:
        if cell.source.startswith("```{solution-start}"):
            in_solution = True
            cells.append(nbformat.v4.new_code_cell("# Your answer", id=cell.id))
        elif in_solution:
            in_solution = not cell.source.startswith("```{solution-end}")
        elif cell.cell_type == "markdown":
            source = _LINK_ELSEWHERE.sub(r"\1", cell.source)
            cells.append(nbformat.v4.new_markdown_cell(source, id=cell.id))
        elif "remove-cell" not in cell.metadata.get("tags", []):
            cells.append(nbformat.v4.new_code_cell(cell.source, id=cell.id, metadata=cell.metadata))
    return nbformat.v4.new_notebook(cells=cells, metadata=chapter.metadata)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        nbformat.write(handout(nbformat.read(path, 4)), folder / path.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
