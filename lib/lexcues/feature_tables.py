"""Tables with a column for each feature, turned into numbered cues."""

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
        coding = cls(table.columns, [pd.Index(c.dropna().unique()) for _, c in table.items()])
        return coding, coding.codes(table)

    def codes(self, features: ArrayLike) -> Integers:
        """The number of the cue in each cell, or -1 if the cell is empty or its value is new."""
        table = pd.DataFrame(features)
        is_named = isinstance(features, pd.DataFrame)
        if is_named and set(self.columns) <= set(table.columns):
            table = table[self.columns]
        elif table.shape[1] != len(self.columns) or (is_named and self.columns.dtype != int):
            raise ValueError(f"Give the same columns as in training: {list(self.columns)}.")
        columns = zip(self.values, table.items(), strict=True)
        own = np.array([values.get_indexer(column) for values, (_, column) in columns]).T
        firsts = np.cumsum([0, *map(len, self.values)])[:-1]
        return np.where(own < 0, -1, own + firsts)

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
