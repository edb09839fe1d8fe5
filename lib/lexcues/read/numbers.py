"""Numbers as spreadsheets write them, with a decimal point or comma and perhaps grouped digits."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from lexcues.read.tables import Table

# What spreadsheets, R and experiment programs write for no value. Only for columns of numbers.
BLANKS = ["", "na", "n/a", "#n/a", "nan", "null", "none", "undefined", "[]", "-", "--", ".", "#"]
_SPACES = "[ \u00a0\u202f'’]"


def is_blank(cells: pd.Series) -> pd.Series:
    return cells.astype(str).str.lower().isin(BLANKS)


def parsed(cells: pd.Series, decimal: str) -> pd.Series:
    """The cells as numbers, NaN where they are not one with this decimal mark."""
    point, comma = ("[.]", ",") if decimal == "." else (",", "[.]")
    group = f"(?:{comma}|{_SPACES})"
    whole = rf"(?:[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[0-9]*)"
    cells = cells.astype(str).str.replace("\u2212", "-")
    # PsychoPy writes a single key press as a list of one.
    cells = cells.str.removeprefix("[").str.removesuffix("]")
    is_number = cells.str.fullmatch(rf"[-+]?{whole}(?:{point}[0-9]*)?(?:[eE][-+]?[0-9]+)?")
    plain = cells.where(is_number).str.replace(group, "", regex=True).str.replace(",", ".")
    return pd.to_numeric(plain, errors="coerce").astype(float)


def numbers(
    table: Table,
    column: str,
    decimal: str | None,
    oddness: Callable[[pd.Series], Any] | None = None,
) -> pd.Series:
    """A column as numbers, NaN where it is blank.

    Args:
        oddness: Settles whether 1,234 is a thousand or a fraction: the less odd reading wins.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    cells = table.cells[column].astype(str)
    filled = cells[~is_blank(cells)]
    codes, distinct = pd.factorize(filled)
    readings = [
        parsed(pd.Series(distinct), mark).take(codes).set_axis(filled.index)
        for mark in decimal or ".,"
    ]
    whole = [reading for reading in readings if reading.notna().all()]
    if not whole:
        line = max(readings, key=pd.Series.count).isna().idxmax()
        table.refuse(line, f"the {column} {cells[line]!r} is not a number like the others.")
    if len(whole) == 2 and not whole[0].equals(whole[1]):
        if oddness is None:
            line = (whole[0] != whole[1]).idxmax()
            table.refuse(
                line,
                f"the {column} {cells[line]!r} could be {whole[0][line]:g} or {whole[1][line]:g}. "
                "Give the decimal mark, as decimal='.' or decimal=','.",
            )
        whole.sort(key=oddness)
    return whole[0].reindex(cells.index)


def numbers_if_all(cells: pd.Series, decimal: str | None) -> pd.Series:
    """A column that we know nothing about: numbers if that is unambiguous, or else its text."""
    try:
        values = numbers(Table("", cells.to_frame("cells")), "cells", decimal)
    except ValueError:
        return cells.astype(str)
    return values if values.notna().any() else cells.astype(str)


def has_fractions(values: pd.Series) -> bool:
    """An ``oddness`` for columns of whole numbers."""
    return bool((values % 1).any())


def spread(times: pd.Series) -> tuple[float, float]:
    """An ``oddness`` for times: the wrong mark scatters or inflates them a thousandfold."""
    return round(np.log(times[times > 0]).std(ddof=0), 6), times.max()
