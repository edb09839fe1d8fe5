"""Activation, G2L-Diversity and G2L-Prior, from events or from weights."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from lexcues.ndl import matrices, sweep, workers
from lexcues.ndl.coding import Coding, incidence
from lexcues.ndl.events import Events
from lexcues.ndl.learning import LONG, course_of
from lexcues.ndl.rule import ALPHA, BETA, LAMBDA, Floats, PerName

if TYPE_CHECKING:
    import xarray as xr

Words = str | Iterable[str] | Mapping[str, Iterable[str]]
MOST_CELLS = 2**26  # in one batch


class Probes:
    """The words to be measured: their cues, and their places among the outcomes (-1 if none)."""

    def __init__(self, words: Words, coding: Coding, cues: pd.Index, outcomes: pd.Index) -> None:
        self.typed = [words] if isinstance(words, str) else list(words)
        if not self.typed:
            raise ValueError("There are no words to measure.")
        if isinstance(words, Mapping):
            names, own_cues = (
                self.typed,
                [[c] if isinstance(c, str) else list(c) for c in words.values()],
            )
        else:
            names = list(map(coding.outcome, self.typed))
            own_cues = list(map(coding.cues, names))
        self.cues = incidence(own_cues, count_repeats=coding.count_repeats, names=cues)[0]
        self.outcome = outcomes.get_indexer(pd.Index(names, dtype=object))
        self.seen = self.outcome >= 0
        self.known = np.unique(self.outcome[self.seen])

    def batches(self, rows: int, at_least: int = 1) -> list[slice]:
        return workers.panels(len(self.typed), rows, at_least=at_least, most_cells=MOST_CELLS)

    def table(self, summaries: Iterable[Floats], priors: Floats) -> pd.DataFrame:
        """The result, from each batch's `summary` and the Prior of each known outcome."""
        activation, diversity = np.hstack(list(summaries))
        measured = {
            "activation": np.where(self.seen, activation, np.nan),
            "diversity": diversity,
            "prior": pd.Series(priors, self.known, dtype=float).reindex(self.outcome).to_numpy(),
            "seen": self.seen,
        }
        return pd.DataFrame(measured, pd.Index(self.typed, name="word"))


def summary(responses: Floats, own: np.ndarray) -> Floats:
    """Each probe's own activation and Diversity, from its column of responses, which is spent."""
    activation = responses[own, np.arange(len(own))]
    return np.array([activation, np.abs(responses, out=responses).sum(axis=0)])


def measures(
    source: "Events | xr.DataArray",
    words: Words,
    *,
    alpha: PerName = ALPHA,
    beta1: float = BETA,
    beta2: float = BETA,
    lambda_: PerName = LAMBDA,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Each word's ``activation``, ``diversity`` and ``prior`` after training.

    Activation is the summed weight from the word's cues to the word. Diversity is the sum, over
    all outcomes, of the absolute activation that those cues give. Prior is the sum, over all cues,
    of the absolute weight to the word. A word that was never an outcome has ``seen`` false and only
    a Diversity. A cue that was never met adds nothing.

    Args:
        source: Events to learn from, which is done without building the weight matrix. Or weights,
            for which the rates are not used.
        words: Words or pseudowords, coded as the events were. Or a dict that gives each one's cues.

    >>> events = Events.from_words(["da", "dan", "da"])
    >>> measures(events, ["da", "dar"], alpha=1, beta1=0.1, beta2=0.1).round(3)
          activation  diversity  prior   seen
    word
    da         0.352      0.432  0.372   True
    dar          NaN      0.261    NaN  False
    """
    if not isinstance(source, Events):
        weights, outcomes, cues = matrices.unlabelled(source)
        probes = Probes(words, matrices.coding_of(source), cues, outcomes)
        summaries = (
            summary(_responses(weights, probes.cues[part]), probes.outcome[part])
            for part in probes.batches(len(outcomes))
        )
        return probes.table(
            summaries, np.array([np.abs(weights[row]).sum() for row in probes.known])
        )

    course, cues, outcomes, _ = course_of(source, (alpha, beta1, beta2, lambda_), None)
    probes = Probes(words, source.coding, cues, outcomes)
    duration = workers.seconds(len(source), len(probes.typed) if beta1 == beta2 else len(outcomes))
    n_workers = workers.count(n_jobs, duration)
    shown = duration > LONG if progress is None else progress

    if beta1 != beta2:  # only the forward sweep is exact, so every outcome must have its turn
        order = sweep.in_order_of_appearance(course.outcome_table, course.sequence)
        parts = workers.panels(
            len(order), max(len(cues), len(probes.typed)), at_least=n_workers, most_cells=MOST_CELLS
        )
        turns = [
            partial(_forward, course, order[part], probes.cues, probes.outcome) for part in parts
        ]
        shares, priors = zip(*workers.results(turns, n_workers, shown), strict=True)
        return probes.table(
            [np.sum(shares, axis=0)], np.concatenate(priors)[np.argsort(order)][probes.known]
        )

    half = max(1, n_workers // 2)
    batches = probes.batches(max(len(outcomes), len(cues)), half)
    tasks = [
        partial(_backward, course, probes.cues[part], probes.outcome[part]) for part in batches
    ]
    for part in workers.panels(len(probes.known), len(cues), at_least=half, most_cells=MOST_CELLS):
        tasks.append(partial(_priors, course, probes.known[part]))
    results = list(workers.results(tasks, n_workers, shown))
    return probes.table(results[: len(batches)], np.concatenate([[], *results[len(batches) :]]))


def _responses(weights: Floats, probes: csr_array) -> Floats:
    used = np.unique(probes.indices)
    return weights[:, used] @ probes[:, used].T


def _backward(
    course: sweep.Course, probes: csr_array, own: np.ndarray, *, progress: bool = False
) -> Floats:
    return summary(sweep.responses_to(course, probes, progress=progress), own)


def _priors(course: sweep.Course, outcomes: np.ndarray, *, progress: bool = False) -> Floats:
    return np.abs(sweep.weights_to(course, outcomes, progress=progress)).sum(axis=0)


def _forward(
    course: sweep.Course,
    outcomes: np.ndarray,
    probes: csr_array,
    own: np.ndarray,
    *,
    progress: bool = False,
) -> tuple[Floats, Floats]:
    """These outcomes' part in each probe's `summary`, and their Priors."""
    weights = sweep.weights_to(course, outcomes, progress=progress)
    place = pd.Index(outcomes).get_indexer(own)
    share = summary((probes @ weights).T, place)
    share[0, place < 0] = 0
    return share, np.abs(weights, out=weights).sum(axis=0)
