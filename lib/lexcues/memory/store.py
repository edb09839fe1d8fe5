"""The memory itself: distinct coded exemplars, with their weights and distances."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array

from lexcues.memory.codes import Floats, Integers, examples, row_codes
from lexcues.memory.metrics import Metric, value_distances
from lexcues.memory.search import Index
from lexcues.memory.votes import Votes
from lexcues.memory.weights import Weighting, weight


@dataclass(frozen=True)
class Settings:
    k: int
    metrics: Sequence[Metric]
    weighting: Weighting
    votes: Votes
    decay: float
    min_count: int
    threads: int


class Store:
    """Distinct exemplars with their counts. ``features`` has a row of codes for each feature."""

    def __init__(self, features: Integers, classes: Integers, settings: Settings) -> None:
        self.settings = settings
        self.exemplar_of = row_codes(np.vstack([features, classes]))
        first = examples(self.exemplar_of)
        self.features, self.classes = features[:, first], classes[first]
        self.counts = np.bincount(self.exemplar_of)
        self.tables = [
            coo_array((self.counts, (codes, self.classes))).tocsr() for codes in self.features
        ]
        self.weights = np.array([weight(table, settings.weighting)[0] for table in self.tables])
        self.index = Index(self.features, self.weights)
        # The more frequent class is senior, and then the one seen first.
        seen_at = np.unique(self.classes, return_index=True)[1]
        self.seniority = np.bincount(classes) - seen_at / len(self.classes)

    def costs(self, feature: int, values: Integers, without: Integers | None) -> Floats:
        """Weighted distances from these values to all, less one exemplar of a class if given."""
        table, settings = self.tables[feature], self.settings
        metric = settings.metrics[feature]
        distances = value_distances(table, values, metric, settings.min_count, without)
        if without is None:
            return distances * self.weights[feature]
        return distances * weight(table, settings.weighting, (values, without))[:, None]
