"""A user's frequency list."""

import warnings
from collections.abc import Mapping

import pandas as pd

from lexcues import languages, spelling
from lexcues.languages import Language
from lexcues.read import tables
from lexcues.read.numbers import has_fractions, numbers
from lexcues.read.responses import RowsDropped
from lexcues.read.sources import File

_NAMES = {
    "word": ("form", "word form", "token", "type", "spelling"),
    "frequency": ("count", "freq", "freqcount", "n", "occurrences", "per million", "fpmw", "ipm"),
}


def frequencies(
    path: File,
    *,
    language: str | Language | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
) -> pd.Series:
    """Each ``word``'s ``frequency``, with spellings of the same word added together.

    A plain list of words and counts needs no header, and may be separated by spaces. With a
    ``language``, entries with other letters are dropped, and a `RowsDropped` warning counts them.
    """
    table = tables.table(
        path, _NAMES, list(_NAMES), columns=columns, encoding=encoding, sheet=sheet, plain_list=True
    )
    counts = numbers(table, "frequency", decimal, oddness=has_fractions)
    for line in counts.index[~(counts >= 0) | (table.cells.word == "")][:1]:
        table.refuse(line, "each row needs a word, and a frequency of 0 or more.")
    words = table.converted("word", lambda word: spelling.normalise(word, language))
    if language:
        is_native = words.map(languages.resolve(language).letters.union("-'’").issuperset)
        if not is_native.any():
            raise ValueError(f"{table.name} has no words in that language's letters.")
        if not is_native.all():
            odd = words[~is_native]
            message = f"Dropped {len(odd)} entries with other letters, such as {odd.iloc[0]!r}."
            warnings.warn(message, RowsDropped, stacklevel=2)
        words, counts = words[is_native], counts[is_native]
    return counts.groupby(words.astype(str), sort=False).sum().rename("frequency")
