"""From words to cues and outcomes, and from those to sparse tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexcues import spelling
from lexcues.languages import Language
from lexcues.ndl.streams import Numbering

Item = TypeVar("Item")


@dataclass(frozen=True)
class Coding:
    """How a word becomes an outcome and its cues."""

    language: str | Language | None = None
    ngram: int = 3
    count_repeats: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.ngram, int) or self.ngram < 1:
            raise ValueError(f"ngram must be a whole number from 1 up, not {self.ngram!r}.")

    def outcome(self, word: str) -> str:
        if not (plain := spelling.normalise(word, self.language)):
            raise ValueError(f"{word!r} is not a word.")
        return plain

    def cues(self, outcome: str) -> list[str]:
        return spelling.ngrams(outcome, self.ngram)


def incidence(
    rows: Sequence[Sequence[str]], *, count_repeats: bool, names: pd.Index | None = None
) -> tuple[csr_array, pd.Index]:
    """A sparse table of rows by names. Given ``names``, any other name is left out."""
    flat = np.fromiter(chain.from_iterable(rows), object)
    if names is None:
        columns, found = pd.factorize(flat)
        names = pd.Index(found, dtype=object)
    else:
        columns = names.get_indexer(pd.Index(flat, dtype=object))
    owners, known = np.repeat(np.arange(len(rows)), list(map(len, rows))), columns >= 0
    table = csr_array(
        (np.ones(known.sum()), (owners[known], columns[known])), (len(rows), len(names))
    )
    if not count_repeats:
        table.data[:] = 1
    return table, names


def by_row(table: csr_array, items: Sequence[Item]) -> list[list[Item]]:
    """For each row of a table of counts, the item for each of its columns, as often as counted."""
    counts = table.data.astype(int)
    flat = list(map(items.__getitem__, table.indices.repeat(counts).tolist()))
    ends = np.append(0, counts.cumsum())[table.indptr].tolist()
    return [flat[start:stop] for start, stop in pairwise(ends)]


def word_shares(
    frequencies: pd.Series | Mapping[str, float], coding: Coding
) -> tuple[list[str], NDArray[np.float64]]:
    """The distinct words of a frequency list, and each one's share of the tokens."""
    counts = pd.Series(frequencies, dtype=float)
    for word in counts.index[~(np.isfinite(counts) & (counts >= 0))][:1]:
        raise ValueError(f"{word!r} needs a frequency of 0 or more.")
    counts = counts[counts > 0]
    if counts.empty:
        raise ValueError("The frequency list has no words.")
    numbering = Numbering(coding.outcome)
    totals = np.bincount(numbering.of(counts.index.tolist()), counts)
    return list(numbering.meanings), totals / totals.sum()
