"""The weights to expect after any number of events drawn at random, with no training at all."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.linalg import eigh
from scipy.sparse import diags_array, eye_array

from lexcues.languages import Language
from lexcues.ndl import matrices, workers
from lexcues.ndl.coding import Coding, incidence, word_shares
from lexcues.ndl.events import Events
from lexcues.ndl.rule import ALPHA, BETA, LAMBDA, Floats, Rule
from lexcues.ndl.word_measures import Probes, Words, summary

if TYPE_CHECKING:
    import xarray as xr

MOST_CUES = 20_000


class Expectation:
    """The average of all the runs that draw their events independently, for one alpha and beta.

    With C the chance of each two cues occurring together, B that of each cue and outcome, and
    η = alpha × beta, the weights to expect after N events are λ (I - (I - ηC)ᴺ) C⁺ B. One
    eigendecomposition serves every N and rate. Its time grows with the cube of the number of cues,
    and the limit is 20,000 cues.

    Diversity and Prior are measured on the expected weights. They sum absolute values, so a real
    run, whose weights are noisy, gives larger ones.

    Args:
        source: A frequency list, with the options of `Events.from_frequencies`. Or events, whose
            order is then ignored.

    >>> events = Events.from_pairs([("bell", "food"), ("bell", "food"), ("bell", [])])
    >>> Expectation(events).equilibrium().round(3).item()
    0.667
    """

    def __init__(
        self,
        source: Events | pd.Series | Mapping[str, float],
        *,
        language: str | Language | None = None,
        ngram: int = 3,
        count_repeats: bool = False,
    ) -> None:
        if isinstance(source, Events):
            self._coding, shares = source.coding, source.counts() / len(source)
            self._cue_table, self.cues = source.cue_table, source.cues
            outcome_table, self.outcomes = source.outcome_table, source.outcomes
        else:
            self._coding = Coding(language, ngram, count_repeats)
            words, shares = word_shares(source, self._coding)
            self._cue_table, self.cues = incidence(
                list(map(self._coding.cues, words)), count_repeats=count_repeats
            )
            outcome_table, self.outcomes = eye_array(len(words)), pd.Index(words, dtype=object)
        if not 0 < len(self.cues) <= MOST_CUES:
            raise ValueError(
                f"There are {len(self.cues):,} cues, and the limit is 1 to {MOST_CUES:,}. "
                "Leave out the rarest words, or train with ndl.measures."
            )
        weighted = self._cue_table.T @ diags_array(shares)
        self._with_outcomes = (weighted @ outcome_table).tocsc()
        together = (weighted @ self._cue_table).toarray()
        strengths, directions = eigh(together, overwrite_a=True, check_finite=False, driver="evd")
        # Cues that always come together leave directions in which nothing is ever learnt.
        learnt = strengths > strengths[-1] * len(strengths) * np.finfo(float).eps
        self._strengths, self._directions = strengths[learnt], directions[:, learnt]

    def weights(
        self, tokens: float, *, alpha: float = ALPHA, beta: float = BETA, lambda_: float = LAMBDA
    ) -> "xr.DataArray":
        """The expected weights after this many events, in the form that `learn` gives."""
        workers.check_fits(len(self.outcomes), len(self.cues))
        gains = self._gains(tokens, alpha, beta, lambda_)
        weights = self._with_outcomes.T @ ((self._directions * gains) @ self._directions.T)
        return matrices.labelled(weights, self.outcomes, self.cues, self._coding)

    def equilibrium(self, *, lambda_: float = LAMBDA) -> "xr.DataArray":
        """The Danks equilibrium: the expected weights after endless events, at any stable rate."""
        return self.weights(np.inf, lambda_=lambda_)

    def measures(
        self,
        words: Words,
        tokens: float,
        *,
        alpha: float = ALPHA,
        beta: float = BETA,
        lambda_: float = LAMBDA,
    ) -> pd.DataFrame:
        """`lexcues.ndl.measures` for the expected weights. ``tokens`` may be infinite."""
        gains = self._gains(tokens, alpha, beta, lambda_)
        probes = Probes(words, self._coding, self.cues, self.outcomes)

        def solved(rows: Floats) -> Floats:
            return self._directions @ ((rows @ self._directions) * gains).T

        summaries = (
            summary(self._with_outcomes.T @ solved(probes.cues[part]), probes.outcome[part])
            for part in probes.batches(max(len(self.outcomes), len(self.cues)))
        )
        priors = [
            np.abs(solved(self._with_outcomes[:, probes.known[part]].T)).sum(axis=0)
            for part in workers.panels(len(probes.known), len(self.cues), at_least=1)
        ]
        return probes.table(summaries, np.concatenate([[], *priors]))

    def _gains(self, tokens: float, alpha: float, beta: float, lambda_: float) -> Floats:
        """How far learning has gone in each direction, divided by that direction's strength."""
        if not tokens >= 0 or (np.isfinite(tokens) and tokens != int(tokens)):
            raise ValueError(f"tokens must be a whole number from 0 up, or infinite, not {tokens}.")
        if np.isinf(tokens):
            return lambda_ / self._strengths
        Rule.checked(self._cue_table, self.cues, self.outcomes, (float(alpha), beta, beta, lambda_))
        step = alpha * beta * self._strengths
        # 1 - (1 - step)ᴺ, in a form that keeps its precision when the step is tiny.
        small = -np.expm1(tokens * np.log1p(-np.minimum(step, 0.5)))
        return lambda_ * np.where(step < 0.5, small, 1 - (1 - step) ** tokens) / self._strengths
