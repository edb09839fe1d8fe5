"""The learner: labelled tables in and out, around the coded memory."""

import os
from collections.abc import Hashable, Mapping, Sequence
from numbers import Integral
from typing import Any, Self, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from lexcues.memory.codes import Floats, Groups, Integers, examples, row_codes
from lexcues.memory.decisions import Decisions, Veto, decide
from lexcues.memory.metrics import Metric, value_distances
from lexcues.memory.store import Settings, Store
from lexcues.memory.votes import Votes
from lexcues.memory.weights import Weighting


class MemoryLearner(ClassifierMixin, BaseEstimator):
    """Classifies by analogy to stored exemplars, as TiMBL's IB1 does.

    Features are symbols, even if they look like numbers. The distance to an exemplar is the sum,
    over features, of the feature's weight times the distance between the two values. A value not
    seen in training is at distance 1 from all. The learner follows scikit-learn's protocol.

    A tied vote brings in the next distance. If there is still no single winner, the first vote
    stands, and goes to the tied class most frequent in training, then to the one seen first.

    Args:
        k: How many of the nearest *distances* vote. Every exemplar at one of them has a say. With
            1, exemplars identical to the query decide alone.
        metric: ``"overlap"``, ``"mvdm"``, ``"jeffrey"`` or ``"jensen_shannon"``. Or a list with one
            for each feature, or a dict by feature name, in which the rest use overlap.
        weighting: ``"none"``, ``"gain_ratio"``, ``"info_gain"``, ``"chi_square"`` or
            ``"shared_variance"``.
        votes: ``"equal"``, ``"inverse_distance"``, ``"inverse_linear"`` or ``"exponential"``.
        decay: The *a* in the exponential vote, exp(-*a* × distance).
        min_count: Values seen fewer times than this are compared by overlap.
        n_jobs: Threads to use. By default, one for each core, up to four.

    Attributes:
        weights_: Each feature's weight.

    >>> learner = MemoryLearner().fit([["a", "x"], ["a", "y"], ["b", "y"]], ["A", "A", "B"])
    >>> learner.predict([["b", "x"]]).tolist()
    ['B']
    """

    def __init__(
        self,
        *,
        k: int = 1,
        metric: Metric | Sequence[Metric] | Mapping[Hashable, Metric] = "overlap",
        weighting: Weighting = "gain_ratio",
        votes: Votes = "equal",
        decay: float = 1.0,
        min_count: int = 1,
        n_jobs: int | None = None,
    ) -> None:
        self.k = k
        self.metric = metric
        self.weighting = weighting
        self.votes = votes
        self.decay = decay
        self.min_count = min_count
        self.n_jobs = n_jobs

    def fit(self, features: ArrayLike, classes: ArrayLike) -> Self:
        """Store the exemplars: a table with a column for each feature, and a class for each row."""
        self._table, self._named = _table(features), isinstance(features, pd.DataFrame)
        if self._table.empty or np.shape(classes) != (len(self._table),):
            raise ValueError("Give at least one exemplar, and exactly one class for each.")
        labels, names = pd.factorize(pd.Series(classes), sort=True)
        if labels.min() < 0:
            raise ValueError(f"Row {self._table.index[labels.argmin()]!r} has no class.")
        self.classes_ = np.asarray(names)
        coded = [pd.factorize(column, use_na_sentinel=False) for _, column in self._table.items()]
        self._values = [pd.Index(np.asarray(values), dtype=object) for _, values in coded]
        self._store = Store(np.array([codes for codes, _ in coded]), labels, self._settings())
        self.weights_ = pd.Series(self._store.weights, self._table.columns, name="weight")
        return self

    def predict(self, features: ArrayLike) -> NDArray[Any]:
        """The winning class for each row."""
        return self.classes_[self.decide(features).winner]

    def predict_proba(self, features: ArrayLike) -> Floats:
        """Each class's share of the vote, as a plain array in the order of ``classes_``."""
        return self.decide(features).probabilities.toarray()

    def posterior(self, features: ArrayLike) -> pd.DataFrame:
        """Each class's share of the vote: a row for each query, a column for each class."""
        return self._by_class(self.predict_proba(features), features)

    def tally(self, features: ArrayLike) -> pd.DataFrame:
        """The votes themselves, as TiMBL prints them with ``+v db``."""
        decisions = self.decide(features)
        return self._by_class(
            decisions.probabilities.toarray() * decisions.total_vote[:, None], features
        )

    def neighbours(self, features: ArrayLike, *, allowed: Veto | None = None) -> pd.DataFrame:
        """The training rows that voted on each query, nearest first.

        The columns are ``query`` and ``exemplar`` (the rows' labels), ``distance``, ``rank`` (1
        for the nearest distance), ``vote``, ``class``, and the exemplar's features.
        """
        decisions = self.decide(features, allowed=allowed, explain=True)
        found = decisions.neighbours
        pair, row = Groups(self._store.exemplar_of).of(found.exemplar)
        order = np.lexsort((row, found.level[pair], found.query[pair]))
        pair, row = pair[order], row[order]
        voters = {
            "query": _table(features).index[found.query[pair]],
            "exemplar": self._table.index[row],
            "distance": found.distance[pair],
            "rank": found.level[pair] + 1,
            "vote": decisions.vote[pair],
            "class": self.classes_[self._store.classes[found.exemplar[pair]]],
        }
        return pd.DataFrame(voters).join(
            self._table.iloc[row].reset_index(drop=True), rsuffix="_feature"
        )

    def leave_one_out(self) -> pd.DataFrame:
        """Each training row's ``actual`` and ``predicted`` class, and the latter's ``probability``.

        The row is taken out of the feature weights and value distances too, as if it had never
        been stored. Other rows that are identical to it stay.
        """
        check_is_fitted(self)
        if len(self._table) < 2:
            raise ValueError("Leaving one out needs at least two exemplars.")
        decisions, rows = decide(self._store, None), self._store.exemplar_of
        winner = decisions.winner[rows]
        outcome = {
            "actual": self.classes_[self._store.classes[rows]],
            "predicted": self.classes_[winner],
            "probability": decisions.probabilities[rows, winner],
        }
        return pd.DataFrame(outcome, self._table.index)

    def value_distances(self, feature: Hashable) -> pd.DataFrame:
        """The distance between every two values of a feature, before it is weighted."""
        check_is_fitted(self)
        if feature not in self._table:
            raise ValueError(f"The features are {list(self._table.columns)}, not {feature!r}.")
        place, store = self._table.columns.get_loc(feature), self._store
        values, settings = self._values[place], store.settings
        distances = value_distances(
            store.tables[place], np.arange(len(values)), settings.metrics[place], settings.min_count
        )
        return pd.DataFrame(distances, values, values)

    def decide(
        self, features: ArrayLike, *, allowed: Veto | None = None, explain: bool = False
    ) -> Decisions:
        """Winners, probabilities and neighbours from one search, as codes and sparse arrays.

        Args:
            allowed: Takes paired arrays of row numbers and places in ``classes_``, and says which
                classes may vote on which rows. If no neighbour may, the search is widened, as far
                as 256 distances.
            explain: Keep the neighbours.
        """
        check_is_fitted(self)
        queries = self._coded(_table(features), isinstance(features, pd.DataFrame))
        if allowed or explain:
            return decide(self._store, queries, allowed=allowed, explain=explain)
        rows = row_codes(queries)
        distinct = decide(self._store, queries[:, examples(rows)])
        return distinct._replace(
            winner=distinct.winner[rows],
            probabilities=distinct.probabilities[rows],
            total_vote=distinct.total_vote[rows],
        )

    def _coded(self, table: pd.DataFrame, named: bool) -> Integers:
        ours = self._table.columns
        if table.shape[1] != len(ours) or (named and self._named and set(table) != set(ours)):
            raise ValueError(f"The features are {list(ours)}, but these are {list(table.columns)}.")
        if table.empty:
            raise ValueError("There are no rows to classify.")
        codes = []
        for known, (_, column) in zip(
            self._values, (table[ours] if named and self._named else table).items(), strict=True
        ):
            own, values = pd.factorize(column, use_na_sentinel=False)
            codes.append(known.get_indexer(pd.Index(np.asarray(values), dtype=object))[own])
        return np.array(codes)

    def _by_class(self, values: Floats, features: ArrayLike) -> pd.DataFrame:
        return pd.DataFrame(values, _table(features).index, pd.Index(self.classes_, name="class"))

    def _settings(self) -> Settings:
        names, metric = list(self._table.columns), self.metric
        if isinstance(metric, Mapping):
            fits = set(metric) <= set(names)
            metrics = [metric.get(name, "overlap") for name in names]
        else:
            metrics = [metric] * len(names) if isinstance(metric, str) else list(metric)
            fits = len(metrics) == len(names)
        if not fits:
            raise ValueError(f"The metrics {metric!r} do not fit the features {names}.")
        choices = [("weighting", self.weighting, Weighting), ("votes", self.votes, Votes)]
        for option, choice, kind in [*choices, *(("metric", name, Metric) for name in metrics)]:
            if choice not in get_args(kind):
                raise ValueError(f"{option} must be one of {get_args(kind)}, not {choice!r}.")
        threads = self.n_jobs if self.n_jobs not in (None, -1) else min(os.cpu_count() or 1, 4)
        for option, number in ("k", self.k), ("min_count", self.min_count), ("n_jobs", threads):
            if not isinstance(number, Integral) or int(number) < 1:
                raise ValueError(f"{option} must be a whole number from 1 up, not {number!r}.")
        if not 0 <= self.decay < np.inf:
            raise ValueError(f"decay must be a number from 0 up, not {self.decay!r}.")
        return Settings(
            self.k, metrics, self.weighting, self.votes, self.decay, self.min_count, threads or 1
        )


def _table(features: ArrayLike) -> pd.DataFrame:
    if isinstance(features, pd.DataFrame):
        if not features.columns.is_unique:
            raise ValueError("Each feature needs a name of its own.")
        return features.copy(deep=False)
    rows = np.asarray(features, dtype=object)
    if rows.ndim != 2:
        raise ValueError(
            "Give a table, or a list of rows that all have the same number of features."
        )
    return pd.DataFrame(rows, dtype=object)
