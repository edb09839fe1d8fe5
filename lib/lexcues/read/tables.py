"""From a file to cells of text under known column names, each row with its line number."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NoReturn, TypeVar

import numpy as np
import pandas as pd

from lexcues.read import sources
from lexcues.read.sources import Cells, File, Rows

Value = TypeVar("Value")

_HEADER_WITHIN = 100  # rows
TOTALS = {"total", "totals", "grandtotal", "sum", "ukupno", "укупно", "итого", "всего"}
_PUNCTUATION = re.compile(r"[\W_]+")


@dataclass
class Table:
    """A file's cells as stripped text, indexed by line."""

    name: str
    cells: pd.DataFrame

    def refuse(self, line: int, problem: str) -> NoReturn:
        raise ValueError(f"{self.name}, line {line}: {problem}")

    def converted(self, column: str, convert: Callable[[str], Value]) -> pd.Series:
        """Convert each distinct cell of a column once, adding the file and line to any error."""
        codes, distinct = pd.factorize(self.cells[column])
        values: list[Value] = []
        try:
            for cell in distinct.tolist():
                values.append(convert(cell))
        except ValueError as error:
            self.refuse(self.cells.index[(codes == len(values)).argmax()], str(error))
        return pd.Series(values, name=column).take(codes).set_axis(self.cells.index)


def table(
    path: File,
    names: Mapping[str, Sequence[str]],
    required: Collection[str],
    *,
    columns: Mapping[str, str] | None,
    encoding: str,
    sheet: str | None,
    plain_list: bool = False,
) -> Table:
    """The table whose header has the required columns, with those in ``names`` renamed.

    Args:
        names: Each of our column names, with the other names it commonly goes by.
        columns: The user's names, which replace those.
        plain_list: Whether the file may be just words and numbers, with no header.
    """
    path, columns = Path(path), columns or {}
    for ours in set(columns) - set(names):
        raise ValueError(
            f"columns= takes our names as keys and yours as values. Ours are {list(names)}, "
            f"not {ours!r}."
        )
    taken = set(map(_key, columns.values()))
    accepted = {
        ours: [_key(columns[ours])]
        if ours in columns
        else [key for key in map(_key, (ours, *others)) if key not in taken]
        for ours, others in names.items()
    }
    required = [ours for ours in names if ours in required or ours in columns]
    if sources.is_workbook(path):
        workbook = sources.sheets(path, sheet)
        openings = {
            name: dict(islice(rows.items(), _HEADER_WITHIN)) for name, rows in workbook.items()
        }
    else:
        content, marks = sources.text(path, encoding), ",;\t|" + " " * plain_list
        openings = {mark: sources.split(content, mark, path, _HEADER_WITHIN) for mark in marks}

    def found_in(cells: Cells) -> list[str]:
        keys = set(map(_key, cells))
        return [ours for ours in accepted if keys.intersection(accepted[ours])]

    def merit(cells: Cells) -> tuple[int, int, int]:
        found = found_in(cells)
        return len(set(found).intersection(required)), len(found), sum(map(bool, map(_key, cells)))

    best = {
        source: max(rows.items(), key=lambda row: merit(row[1])[:2])
        for source, rows in openings.items()
        if rows
    }
    if not best:
        raise ValueError(f"{path.name} is empty.")
    source = max(best, key=lambda source: merit(best[source][1]))
    line, header = best[source]
    if plain_list and not columns and len(found_in(header)) < len(required):
        listed = {
            mark: [n for n, cells in rows.items() if _is_count(cells)]
            for mark, rows in openings.items()
        }
        mark = max(listed, key=lambda mark: len(listed[mark]))
        if len(listed[mark]) > len(openings[mark]) / 2:
            source, line, header = mark, listed[mark][0] - 1, tuple(names)
    if missing := [ours for ours in required if ours not in found_in(header)]:
        raise ValueError(
            f"{path.name} has no column for {', '.join(columns.get(m, m) for m in missing)}. "
            f"Line {line} has {list(header[:30])}. Add a header, or say which column is which, "
            f"as in columns={{{missing[0]!r}: 'its name'}}."
        )
    if sources.is_workbook(path):
        fitting = [name for name in best if merit(best[name][1])[0] == len(required)]
        if len(fitting) > 1:
            raise ValueError(f"{path.name} has tables on {fitting}. Choose one with sheet=.")
    rows = workbook[source] if sources.is_workbook(path) else sources.split(content, source, path)
    return _under_header(path.name, rows, line, header, accepted)


def _under_header(
    name: str, rows: Rows, header_line: int, header: Cells, accepted: Mapping[str, list[str]]
) -> Table:
    keys, labels = list(map(_key, header)), list(header)
    for ours, spellings in accepted.items():
        exact = [place for place, key in enumerate(keys) if key in spellings[:1]]
        places = exact or [place for place, key in enumerate(keys) if key in spellings]
        if len(places) > 1:
            raise ValueError(
                f"{name}, line {header_line}: {[header[place] for place in places]} could each be "
                f"the {ours}. Rename one, or choose with columns={{{ours!r}: 'its name'}}."
            )
        # A column that only happens to bear one of our names must not pass for it.
        labels = [f"{label}_in_file" if label == ours else label for label in labels]
        for place in places:
            labels[place] = ours
    # Files that were joined end to end repeat their header.
    body = {line: cells for line, cells in rows.items() if line > header_line and cells != header}
    if not body:
        raise ValueError(f"{name} has a header but no rows.")
    cells = pd.DataFrame(list(body.values()), np.fromiter(body, int), dtype=object).fillna("")
    cells = cells.iloc[:-1] if _ends_with_total(cells) else cells
    result = Table(name, cells.reindex(columns=range(len(header)), fill_value=""))
    for line in cells.index[(cells.iloc[:, len(header) :] != "").any(axis=1)][:1]:
        result.refuse(
            line,
            f"{list(body[line])} has more cells than the header. If a number has a decimal comma, "
            "put it in quotes or separate the columns with semicolons.",
        )
    result.cells.columns = labels
    result.cells = result.cells.loc[
        :, (result.cells.columns != "") & ~result.cells.columns.duplicated()
    ]
    return result


def _ends_with_total(cells: pd.DataFrame) -> bool:
    """Total is also a word, so its row must really hold the sum of some column."""
    if len(cells) < 3 or TOTALS.isdisjoint(map(_key, cells.iloc[-1])):
        return False
    values = cells.apply(
        lambda column: pd.to_numeric(column.str.replace(",", "."), errors="coerce")
    )
    last, sums = values.iloc[-1], values.iloc[:-1].sum()
    return bool(((last - sums).abs() < 1e-6 * last.abs()).any())


def _is_count(cells: Cells) -> bool:
    filled = list(filter(None, cells))
    return len(filled) == 2 and bool(re.fullmatch(r"[^\s,;|]+\n[\d.,eE+ -]*\d", "\n".join(filled)))


def _key(name: str) -> str:
    return _PUNCTUATION.sub("", name.casefold())
