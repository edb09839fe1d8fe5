"""Counting: how many words of each stress show each value of each cue."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lexcues import syllables
from lexcues.languages import Language
from lexcues.stress.cues import Cue, cues_for

Integers = NDArray[np.int64]
_BATCH = 2**14  # words, whose pieces then stay in the cache


def tally(codes: Integers, stress: Integers, n_stresses: int) -> Integers:
    """Count words by code (rows) and stress (columns). A last row of zeros serves code -1.

    >>> tally(np.array([0, 0, 1]), np.array([0, 1, 1]), n_stresses=2).tolist()
    [[1, 1], [0, 1], [0, 0]]
    """
    size = (codes.max() + 2) * n_stresses
    return np.bincount(codes * n_stresses + stress, minlength=size).reshape(-1, n_stresses)


class CueCounts:
    """The count tables for words of one length. Stresses are numbered from 0."""

    def __init__(
        self,
        words: Sequence[str],
        stress: Integers,
        n_stresses: int,
        *,
        cues: Sequence[str | Cue],
        nested: bool,
        language: Language,
        boundary: syllables.Boundary,
    ) -> None:
        self.language, self.boundary = language, boundary
        self.cues, larger = cues_for(cues, syllables.count(words[:1], language)[0])
        self.larger = larger if nested else {}
        self.stress, self.n_stresses = stress, n_stresses
        self.totals = np.bincount(stress, minlength=n_stresses)
        self.codes: dict[str, Integers] = {}
        self.values: dict[str, pd.Index] = {}
        for name, values in self.read(words).items():
            self.codes[name], self.values[name] = values.factorize(use_na_sentinel=False)
        self.tables = {name: tally(codes, stress, n_stresses) for name, codes in self.codes.items()}
        self._check_nesting(words)

    def read(self, words: Sequence[str]) -> dict[str, pd.Index]:
        """Each cue's value in each word."""
        segments = syllables.segments(words, self.language, boundary=self.boundary)
        return {name: _index(cue.values(words, segments)) for name, cue in self.cues.items()}

    def of(self, words: Sequence[str]) -> dict[str, Integers]:
        """For each cue and word, the training words of each stress that share the cue's value."""
        codes = {name: np.empty(len(words), np.int64) for name in self.cues}
        for start in range(0, len(words), _BATCH):
            for name, values in self.read(words[start : start + _BATCH]).items():
                codes[name][start : start + _BATCH] = self.values[name].get_indexer(values)
        return self.corrected({name: self.tables[name][codes[name]] for name in codes})

    def without(self, groups: Integers) -> tuple[dict[str, Integers], Integers]:
        """The counts, not yet `corrected`, and totals for each training word without its group."""

        def own(keys: Integers) -> Integers:
            codes = pd.factorize(keys)[0]
            return tally(codes, self.stress, self.n_stresses)[codes]

        counts = {
            name: self.tables[name][codes] - own(groups * len(self.values[name]) + codes)
            for name, codes in self.codes.items()
        }
        return counts, self.totals - own(groups)

    def corrected(self, counts: dict[str, Integers]) -> dict[str, Integers]:
        """A nested cue keeps only the words that its larger cue has not already counted."""
        return counts | {
            name: np.maximum(counts[name] - counts[larger], 0)
            for name, larger in self.larger.items()
            if name in counts and larger in counts
        }

    def _check_nesting(self, words: Sequence[str]) -> None:
        """Subtracting is right only if words that share the larger cue share the smaller too."""
        for name, larger in self.larger.items():
            example = np.empty(len(self.values[larger]), dtype=np.int64)
            example[self.codes[larger]] = np.arange(len(words))
            partner = example[self.codes[larger]]
            for row in np.flatnonzero(self.codes[name] != self.codes[name][partner])[:1]:
                raise ValueError(
                    f"{name!r} is not nested in {larger!r}: {words[row]!r} and "
                    f"{words[partner[row]]!r} share the larger cue but not the smaller."
                )


def _index(values: Sequence[Hashable]) -> pd.Index:
    return pd.Index(values, dtype=object, tupleize_cols=False)
