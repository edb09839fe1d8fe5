"""From a file to cells of text under known column names, each row with its line number."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NoReturn, TypeVar

import pandas as pd

File = str | PathLike[str]
Rows = list[tuple[int, list[str]]]
Value = TypeVar("Value")

MOST_BYTES = 250_000_000
_HEADER_WITHIN = 100  # rows
_TOTALS = {"total", "totals", "grandtotal", "sum", "ukupno", "укупно", "итого", "всего"}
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
        values = {}
        distinct = self.cells[column].drop_duplicates()
        for line, cell in zip(distinct.index.tolist(), distinct.tolist(), strict=True):
            try:
                values[cell] = convert(cell)
            except ValueError as error:
                self.refuse(line, str(error))
        return self.cells[column].map(values)


def text(path: File, encoding: str) -> str:
    """The contents of a text file, without a byte-order mark."""
    _check_size(Path(path), Path(path).stat().st_size)
    try:
        return Path(path).read_text(encoding=encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise ValueError(
            f"{Path(path).name} is not {encoding} text. Save it as CSV UTF-8 or .xlsx, or give "
            "its encoding: encoding='cp1251' for Windows Cyrillic, 'cp1250' for Central European, "
            "'utf-16' for Excel's Unicode text."
        ) from None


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
    if is_workbook(path):
        workbook = sheets(path, sheet)
        openings = {name: rows[:_HEADER_WITHIN] for name, rows in workbook.items()}
    else:
        content, marks = text(path, encoding), ",;\t|" + " " * plain_list
        openings = {mark: _rows(content, mark, path, _HEADER_WITHIN) for mark in marks}

    def found_in(cells: list[str]) -> list[str]:
        keys = set(map(_key, cells))
        return [ours for ours in accepted if keys.intersection(accepted[ours])]

    def merit(cells: list[str]) -> tuple[int, int, int]:
        found = found_in(cells)
        return len(set(found).intersection(required)), len(found), sum(map(bool, map(_key, cells)))

    best = {
        source: max(rows, key=lambda row: merit(row[1])[:2])
        for source, rows in openings.items()
        if rows
    }
    if not best:
        raise ValueError(f"{path.name} is empty.")
    source = max(best, key=lambda source: merit(best[source][1]))
    line, header = best[source]
    if plain_list and not columns and len(found_in(header)) < len(required):
        listed = {
            mark: [n for n, cells in rows if _is_count(cells)] for mark, rows in openings.items()
        }
        mark = max(listed, key=lambda mark: len(listed[mark]))
        if len(listed[mark]) > len(openings[mark]) / 2:
            source, line, header = mark, listed[mark][0] - 1, list(names)
    if missing := [ours for ours in required if ours not in found_in(header)]:
        raise ValueError(
            f"{path.name} has no column for {', '.join(columns.get(m, m) for m in missing)}. "
            f"Line {line} has {header[:30]}. Add a header, or say which column is which, as in "
            f"columns={{{missing[0]!r}: 'its name'}}."
        )
    if is_workbook(path):
        fitting = [name for name in best if merit(best[name][1])[0] == len(required)]
        if len(fitting) > 1:
            raise ValueError(f"{path.name} has tables on {fitting}. Choose one with sheet=.")
    rows = workbook[source] if is_workbook(path) else _rows(content, source, path)
    return _under_header(path.name, rows, line, header, accepted)


def _under_header(
    name: str, rows: Rows, header_line: int, header: list[str], accepted: Mapping[str, list[str]]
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
    body = {line: cells for line, cells in rows if line > header_line and cells != header}
    if not body:
        raise ValueError(f"{name} has a header but no rows.")
    cells = pd.DataFrame(list(body.values()), list(body), dtype=object).fillna("")
    cells = cells.iloc[:-1] if _ends_with_total(cells) else cells
    result = Table(name, cells.reindex(columns=range(len(header)), fill_value=""))
    for line in cells.index[(cells.iloc[:, len(header) :] != "").any(axis=1)][:1]:
        result.refuse(
            line,
            f"{body[line]} has more cells than the header. If a number has a decimal comma, put "
            "it in quotes or separate the columns with semicolons.",
        )
    result.cells.columns = labels
    result.cells = result.cells.loc[
        :, (result.cells.columns != "") & ~result.cells.columns.duplicated()
    ]
    return result


def _ends_with_total(cells: pd.DataFrame) -> bool:
    """Total is also a word, so its row must really hold the sum of some column."""
    if len(cells) < 3 or _TOTALS.isdisjoint(map(_key, cells.iloc[-1])):
        return False
    values = cells.apply(
        lambda column: pd.to_numeric(column.str.replace(",", "."), errors="coerce")
    )
    last, sums = values.iloc[-1], values.iloc[:-1].sum()
    return bool(((last - sums).abs() < 1e-6 * last.abs()).any())


def _rows(content: str, separator: str, path: Path, limit: int | None = None) -> Rows:
    # Only the chosen separator is read to the end, and there a stray quote would swallow rows.
    reader = csv.reader(
        io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=limit is None
    )
    rows: Rows = []
    line = 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]) and stripped != ["```"]:
                rows.append((line, stripped))
            line = reader.line_num + 1
            if len(rows) == limit:
                break
    except csv.Error as error:
        if limit is None:
            problem = f"{path.name}, line {line}: {error}. Look for a stray quotation mark."
            raise ValueError(problem) from None
    return rows


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def sheets(path: Path, sheet: str | None) -> dict[str, Rows]:
    """The filled rows of each sheet, or of the one named."""
    try:
        with zipfile.ZipFile(path) as workbook:
            _check_size(path, sum(part.file_size for part in workbook.infolist()))
        sheets = pd.read_excel(
            path, None, header=None, dtype=str, na_filter=False, engine="openpyxl"
        )
    except zipfile.BadZipFile:
        raise ValueError(f"{path.name} is not an .xlsx workbook. Save it again as one.") from None
    if sheet is not None and sheet not in sheets:
        raise ValueError(f"{path.name} has no sheet {sheet!r}. It has {list(sheets)}.")
    return {
        name: [
            (line, stripped)
            for line, cells in enumerate(cells.fillna("").to_numpy().tolist(), start=1)
            if any(stripped := [cell.strip() for cell in cells])
        ]
        for name, cells in sheets.items()
        if sheet in (None, name)
    }


def _check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{path.name} holds {size / 1e6:,.0f} MB, and the limit for a table is "
            f"{MOST_BYTES / 1e6:.0f} MB. Leave out columns that are not needed, or split it."
        )


def _is_count(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    return len(filled) == 2 and bool(re.fullmatch(r"[^\s,;|]+\n[\d.,eE+ -]*\d", "\n".join(filled)))


def _key(name: str) -> str:
    return _PUNCTUATION.sub("", name.casefold())
