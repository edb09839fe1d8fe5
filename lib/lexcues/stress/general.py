"""The same inference on any table of cues, for classes that need not be stresses."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from lexcues import feature_tables
from lexcues.stress.counts import tally
from lexcues.stress.equations import Floats, likelihood, update


class BayesLearner(ClassifierMixin, BaseEstimator):
    """A prior, then one Bayesian update for each column. It follows scikit-learn's protocol.

    This is `StressModel` with no nesting or recall. An empty cell is no cue.

    Args:
        smoothing: How many words to add to each value's counts, shared among the classes as the
            training rows are, so that an unseen value changes nothing.

    >>> BayesLearner().fit([["k"], ["k"], ["d"]], ["ci", "ci", "ovi"]).predict([["d"]]).tolist()
    ['ovi']
    """

    def __init__(self, *, smoothing: float = 2) -> None:
        self.smoothing = smoothing

    def fit(self, features: ArrayLike, classes: ArrayLike) -> Self:
        """Count each value of each column in each class."""
        if not self.smoothing > 0:
            raise ValueError(f"smoothing must be above 0, not {self.smoothing}.")
        self._coding, codes = feature_tables.Coding.learnt_from(features)
        self.classes_, labels = feature_tables.labels(classes, len(codes))
        self._totals = np.bincount(labels)
        present = codes >= 0
        self._counts = tally(codes[present], labels[present.nonzero()[0]], len(self.classes_))
        return self

    def predict_proba(self, features: ArrayLike) -> Floats:
        """The posterior, as a plain array in the order of ``classes_``."""
        check_is_fitted(self)
        belief = prior = update(self._totals, 1)
        evidence = likelihood(self._counts, self._totals, self.smoothing * prior)
        for codes in self._coding.codes(features).T:
            belief = update(belief, evidence.take(codes, axis=0))
        return belief

    def posterior(self, features: ArrayLike) -> pd.DataFrame:
        """The posterior: a row for each query, a column for each class."""
        return feature_tables.by_class(self.predict_proba(features), features, self.classes_)

    def predict(self, features: ArrayLike) -> NDArray[Any]:
        """The most probable class for each row."""
        return self.classes_[self.predict_proba(features).round(12).argmax(axis=1)]
