"""Learning from error as a classifier, so that it can be set beside other learners."""

from itertools import compress
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from lexcues import feature_tables
from lexcues.ndl.coding import Coding
from lexcues.ndl.events import Events
from lexcues.ndl.learning import learn
from lexcues.ndl.rule import Floats

_BACKGROUND = "background"
_LEAST = 1e-3  # activation, so that no class is ever ruled out


class DiscriminativeLearner(ClassifierMixin, BaseEstimator):
    """The Rescorla-Wagner rule on a table. It follows scikit-learn's protocol.

    Each row is an event. Its cues are its values and a background that is always present, and its
    outcome is its class. An empty cell is no cue. A class's probability is its share of the
    activations, once each has been kept between 0.001 and 1.

    Args:
        rate: Alpha times beta.
        passes: How many times to go through the rows.
        seed: Each pass is shuffled with it. With None, the rows come in the order given.

    Attributes:
        weights_: A row for each cue, and a column for each class.

    >>> learner = DiscriminativeLearner(rate=0.1).fit([["k"], ["d"]], ["ci", "ovi"])
    >>> learner.predict([["d"]]).tolist()
    ['ovi']
    """

    def __init__(self, *, rate: float = 0.01, passes: int = 10, seed: int | None = 0) -> None:
        self.rate = rate
        self.passes = passes
        self.seed = seed

    def fit(self, features: ArrayLike, classes: ArrayLike) -> Self:
        """Learn from each row in turn."""
        if self.passes < 1:
            raise ValueError(f"passes must be at least 1, not {self.passes}.")
        self._coding, codes = feature_tables.Coding.learnt_from(features)
        self.classes_, labels = feature_tables.labels(classes, len(codes))
        order = np.tile(np.arange(len(codes), dtype=np.uint32), (self.passes, 1))
        if self.seed is not None:
            order = np.random.default_rng(self.seed).permuted(order, axis=1)
        names = [*self._coding.names(), _BACKGROUND]
        cells = np.column_stack([codes, np.full(len(codes), len(names) - 1)])
        cues = list(map(list, map(compress, cells.tolist(), (cells >= 0).tolist())))
        events = Events(cues, labels[:, None].tolist(), order.ravel(), Coding())
        weights = learn(events, alpha=1, beta1=self.rate, beta2=self.rate, n_jobs=1, progress=False)
        table = weights.to_pandas().T.sort_index().sort_index(axis=1)
        self.weights_ = pd.DataFrame(table.to_numpy(), pd.Index(names, name="cue"), self.classes_)
        return self

    def activations(self, features: ArrayLike) -> pd.DataFrame:
        """The summed weight from each row's cues to each class. An unseen value adds nothing."""
        check_is_fitted(self)
        weights = self.weights_.to_numpy()
        columns = self._coding.codes(features).T
        total = sum((weights[codes] * (codes >= 0)[:, None] for codes in columns), weights[-1])
        return feature_tables.by_class(total, features, self.classes_)

    def posterior(self, features: ArrayLike) -> pd.DataFrame:
        """The probabilities: a row for each query, a column for each class."""
        support = self.activations(features).clip(_LEAST, 1)
        return support.div(support.sum(axis=1), axis=0)

    def predict_proba(self, features: ArrayLike) -> Floats:
        """The probabilities, as a plain array in the order of ``classes_``."""
        return self.posterior(features).to_numpy()

    def predict(self, features: ArrayLike) -> NDArray[Any]:
        """The most probable class for each row."""
        return self.classes_[self.predict_proba(features).round(12).argmax(axis=1)]
