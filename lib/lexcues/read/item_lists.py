"""A user's list of words, with anything known about each."""

from collections.abc import Mapping

import pandas as pd

from lexcues import spelling
from lexcues.languages import Language
from lexcues.read import tables
from lexcues.read.numbers import numbers, numbers_if_all, spread
from lexcues.read.sources import File

_NAMES = {
    "word": ("words", "item", "stimulus", "target", "form", "spelling"),
    "rt": ("mean rt", "rt mean", "response time", "reaction time", "latency", "rt ms"),
}


def items(
    path: File,
    *,
    language: str | Language | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """A table with a row for each ``word``, in normal form and also as ``typed``.

    ``rt``, a mean time in any unit or a z-score, is optional. Other columns are kept, as numbers
    if they can be, and rows repeated exactly count once.
    """
    table = tables.table(path, _NAMES, ["word"], columns=columns, encoding=encoding, sheet=sheet)
    table.cells = cells = table.cells.drop_duplicates()
    for line in cells.index[cells.word == ""][:1]:
        table.refuse(line, "the word is missing. Fill it in or delete the row.")
    words = table.converted("word", lambda word: spelling.normalise(word, language))
    result = pd.DataFrame({"word": words, "typed": cells.word}).astype(str)
    if "rt" in cells:
        result["rt"] = numbers(table, "rt", decimal, oddness=spread)
    for other in cells.columns.difference(result.columns, sort=False):
        result[other] = numbers_if_all(cells[other], decimal)
    return result.reset_index(drop=True)
