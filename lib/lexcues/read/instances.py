"""A user's exemplars, in TiMBL's formats or from a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from lexcues import spelling
from lexcues.languages import Language
from lexcues.read import sources
from lexcues.read.sources import File

_SPACES = r"\s+"
_OPENING = 200  # lines


def exemplars(
    path: File,
    *,
    header: bool | None = None,
    language: str | Language | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> pd.DataFrame:
    """A table of features, with the class in a last column named ``class``.

    It reads TiMBL's comma, column and tab files, and also semicolons and .xlsx. Every cell is a
    symbol: ``NA`` and ``01`` stay as they are, and capitals count unless a ``language`` is given.
    The class is the file's last column, unless a header names another one *class*. Without a
    header the features are numbered from 1.

    Args:
        header: Whether the first row names the features. It must be given if that row looks like
            names, having nothing in common with the rows below.
    """
    path = Path(path)
    if sources.is_workbook(path):
        (name, rows), *others = [
            item for item in sources.sheets(path, sheet).items() if item[1]
        ] or [("", {})]
        if others:
            raise ValueError(
                f"{path.name} has several sheets, such as {name!r}. Choose with sheet=."
            )
        lines = {line: "\t".join(cells) for line, cells in rows.items()}
        content = "\n".join(lines.get(line + 1, "") for line in range(max(lines, default=0)))
    else:
        content = sources.text(path, encoding)
    table = _parsed(unicodedata.normalize("NFC", content), path.name)

    first, rest = table.iloc[0], table.iloc[1:]
    is_new = [not (column == first[name]).any() for name, column in rest.items()]
    is_repetitive = any(column.nunique() <= len(rest) / 4 for _, column in rest.items())
    if header is None and len(rest) and all(is_new) and is_repetitive:
        raise ValueError(
            f"{path.name} begins with {first.tolist()}, which may be a header. Say header=True "
            "if it is, and header=False if it is an exemplar."
        )
    if header and rest.empty:
        raise ValueError(f"{path.name} has a header but no rows.")
    names: list[str] | list[int] = first.tolist() if header else list(range(1, len(first) + 1))
    lowered = [str(name).lower() for name in names]
    target = lowered.index("class") if "class" in lowered else len(names) - 1
    table = (rest if header else table).set_axis(
        [*names[:target], "class", *names[target + 1 :]], axis=1
    )
    table = table.iloc[:, [*range(target), *range(target + 1, len(names)), target]]
    if language:
        table = table.apply(_recoded, convert=lambda value: spelling.normalise(value, language))
    return table.reset_index(drop=True)


def _parsed(content: str, name: str) -> pd.DataFrame:
    opening = content.split("\n", _OPENING)[:_OPENING]
    # In TiMBL's files a quotation mark is a symbol. Spreadsheets put them round whole cells.
    is_quoted = '"' in content and '"' not in re.sub(
        r'(?m)(^|[,;\t]) *"(""|[^"\n])*"(?= *[,;\t]|$)', "", content
    )
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE

    def widths(lines: list[str], separator: str) -> list[int]:
        """Cells in each line, up to the last that is filled."""
        if separator == _SPACES:
            return [len(line.split()) for line in lines]
        rows = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True)
        return [
            max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0) for row in rows
        ]

    def layout(separator: str) -> tuple[int, int, str]:
        """How many lines agree on a width of two or more, and that width."""
        counts = Counter(width for width in widths(opening, separator) if width > 1)
        return max(((n, width, separator) for width, n in counts.items()), default=(0, 0, ""))

    # Of those that fit equally well the first wins, so spaces round a comma divide nothing.
    _, width, separator = max(map(layout, ["\t", ",", ";", _SPACES]), key=lambda fit: fit[0])
    if not width:
        raise ValueError(
            f"{name} has no exemplars. Each line needs its features and then its class."
        )
    first_widths = widths(opening, separator)
    start = first_widths.index(width)

    def refuse_odd_line() -> None:
        for line, n in enumerate(widths(content.split("\n"), separator), start=1):
            is_title = line <= start and n <= max(1, width // 2)
            if n not in (0, width) and not is_title:
                raise ValueError(
                    f"{name}, line {line}: there are {n} cells, but others have {width}."
                )

    if start:
        refuse_odd_line()
    padded = width if separator == _SPACES else max(width, opening[start].count(separator) + 1)
    try:
        table = pd.read_csv(
            io.BytesIO(content.encode()),
            sep=separator,
            names=range(padded),
            skiprows=start,
            dtype="category",
            na_filter=False,
            quoting=quoting,
            skipinitialspace=True,
            low_memory=False,
        ).apply(_recoded, convert=str.strip)
    except pd.errors.ParserError as error:
        refuse_odd_line()
        raise ValueError(f"{name}: {error}") from None
    is_empty = (table == "").to_numpy()
    if is_empty[:, width - 1].any() or not is_empty[:, width:].all():
        refuse_odd_line()
    table = table.iloc[~is_empty.all(axis=1), :width]
    if separator == ",":  # TiMBL's comma files may end each line with a full stop
        table[width - 1] = _recoded(
            table[width - 1], lambda label: label.removesuffix(".").strip() or label
        )
    return table


def _recoded(column: pd.Series, convert: Callable[[str], str]) -> pd.Series:
    """Convert a column's distinct values, which may merge some."""
    codes, values = pd.factorize(
        np.array([convert(v) for v in column.cat.categories.tolist()], object)
    )
    return pd.Series(pd.Categorical.from_codes(codes[column.cat.codes], values), column.index)
