"""From a text file or a workbook to its filled rows, by line number."""

import csv
import io
import zipfile
from os import PathLike
from pathlib import Path

import pandas as pd

File = str | PathLike[str]
# Tuples of strings, which the garbage collector soon stops tracking. Lists double the time.
Cells = tuple[str, ...]
Rows = dict[int, Cells]

MOST_BYTES = 250_000_000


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


def split(content: str, separator: str, path: Path, limit: int | None = None) -> Rows:
    """The filled rows of a text, or the first ``limit`` of them."""
    # Only the chosen separator is read to the end, and there a stray quote would swallow rows.
    reader = csv.reader(
        io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=limit is None
    )
    rows: Rows = {}
    line = 1
    try:
        for cells in reader:
            if any(stripped := tuple(map(str.strip, cells))) and stripped != ("```",):
                rows[line] = stripped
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
        name: {
            line: stripped
            for line, cells in enumerate(cells.fillna("").to_numpy().tolist(), start=1)
            if any(stripped := tuple(map(str.strip, cells)))
        }
        for name, cells in sheets.items()
        if sheet in (None, name)
    }


def _check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{path.name} holds {size / 1e6:,.0f} MB, and the limit for a table is "
            f"{MOST_BYTES / 1e6:.0f} MB. Leave out columns that are not needed, or split it."
        )
