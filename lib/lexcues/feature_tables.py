"""Tables with a column for each feature, turned into numbered cues."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.int64]


class Coding(NamedTuple):
    """Each column's known values. Every value of every column is one cue."""

    columns: pd.Index
    values: list[pd.Index]

    @classmethod
    def learnt_from(cls, features: ArrayLike) -> tuple[Self, Integers]:
        """The coding of a training table, and its `codes`."""
        table = pd.DataFrame(features)
        if table.isna().all(axis=None):
            raise ValueError("Give at least one row with a value in it.")
        own, values = zip(*(column.factorize() for _, column in table.items()), strict=True)
        coding = cls(table.columns, list(values))
        return coding, coding._numbered(own)

    def codes(self, features: ArrayLike) -> Integers:
        """The number of the cue in each cell, or -1 if the cell is empty or its value is new."""
        table = pd.DataFrame(features)
        is_named = isinstance(features, pd.DataFrame)
        if is_named and set(self.columns) <= set(table.columns):
            table = table[self.columns]
        elif table.shape[1] != len(self.columns) or (is_named and self.columns.dtype != int):
            raise ValueError(f"Give the same columns as in training: {list(self.columns)}.")
        columns = zip(self.values, table.items(), strict=True)
        return self._numbered([_places(column, values) for values, (_, column) in columns])

    def _numbered(self, own: Sequence[Integers]) -> Integers:
        firsts = np.cumsum([0, *map(len, self.values)])[:-1, None]
        return np.where(np.less(own, 0), -1, own + firsts).T

    def names(self) -> list[str]:
        """Each cue as ``column=value``."""
        columns = zip(self.columns, self.values, strict=True)
        return [f"{column}={value}" for column, values in columns for value in values]


def labels(classes: ArrayLike, rows: int) -> tuple[NDArray[Any], Integers]:
    """The distinct classes in order, and the number of each row's."""
    if np.shape(classes) != (rows,) or pd.isna(np.asarray(classes)).any():
        raise ValueError(f"Give exactly one class for each of the {rows} rows.")
    numbers, names = pd.factorize(pd.Series(classes), sort=True)
    return np.asarray(names), numbers


def by_class(values: ArrayLike, features: ArrayLike, classes: NDArray[Any]) -> pd.DataFrame:
    """A labelled table with the queries' rows and a column for each class."""
    rows = features.index if isinstance(features, pd.DataFrame) else None
    return pd.DataFrame(values, rows, pd.Index(classes, name="class"))


def _places(column: pd.Series, values: pd.Index) -> Integers:
    """Looking up each distinct value once is several times faster for text."""
    codes, distinct = column.factorize()
    return np.append(values.get_indexer(distinct), -1)[codes]
