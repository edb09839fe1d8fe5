"""Rebuild samples/plural_items.csv: the words that chapter 10 chooses, for chapter 11 to use."""

import tempfile
from pathlib import Path

import papermill
from sources import DATA

from lexcues import read, write


def main() -> None:
    (chapter,) = DATA.parent.glob("notebooks/10-*.ipynb")
    with tempfile.TemporaryDirectory() as folder:
        papermill.execute_notebook(chapter, None, cwd=folder, progress_bar=False)
        items = read.items(Path(folder, "results", "plural_items.csv"))
    words = items[["word", "lemma", "difficulty", "prior", "diversity"]]
    write.table(words, DATA / "samples" / "plural_items.csv", overwrite=True)


if __name__ == "__main__":
    main()
