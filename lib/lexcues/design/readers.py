"""Simulated readers, for asking what a design can detect. They are never evidence for a model."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd


@dataclass(frozen=True, kw_only=True)
class Readers:
    """How simulated readers behave. Times are in milliseconds.

    The defaults are round numbers of a plausible size, fitted to no data.

    Args:
        base: The typical time before the slow tail is added.
        subject_sd: Spread of the readers' own speeds.
        item_sd: Spread of the items' own speeds, beyond their effects.
        noise_sd: Spread of the normal noise on each trial.
        tail: Mean of the exponential noise on each trial, which skews the times.
        posterior_effect: Change in time as the posterior of the chosen stress goes from 0 to 1.
        slope_sd: Spread of that effect over readers.
        effects: Change in time for one unit of other columns of the items.
    """

    base: float = 550
    subject_sd: float = 60
    item_sd: float = 25
    noise_sd: float = 50
    tail: float = 80
    posterior_effect: float = -40
    slope_sd: float = 0
    effects: Mapping[str, float] = field(default_factory=dict)


def simulate_naming(
    posterior: pd.DataFrame,
    n: int,
    *,
    seed: int,
    readers: Readers | None = None,
    items: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """A trial table in which ``n`` simulated readers each name every item once, in random order.

    A reader chooses each stress with exactly its posterior probability. The columns are those of
    `lexcues.read.trials`. ``simulated`` is true on every row, and stays so in a saved file.

    Args:
        posterior: A row for each item and a column for each syllable, from `StressModel.posterior`.
        items: The columns named in ``readers.effects``, with the same rows as ``posterior``.
    """
    readers, rng = readers or Readers(), np.random.default_rng(seed)
    chances, shape = posterior.to_numpy(), (n, len(posterior))
    if n < 1 or not len(posterior) or not np.allclose(chances.sum(axis=1), 1):
        raise ValueError("Give at least one reader, and posteriors whose rows sum to 1.")
    item_speed = rng.normal(0, readers.item_sd, len(posterior))
    for name, effect in readers.effects.items():
        if items is None or name not in items:
            raise ValueError(f"An effect of {name!r} needs that column in items=.")
        values = items.loc[posterior.index, name].to_numpy(dtype=float)
        item_speed += effect * (values - values.mean())

    choice = (rng.random((*shape, 1)) > chances.cumsum(axis=1)[:, :-1]).sum(axis=2)
    belief = chances[np.arange(len(posterior)), choice]
    slope = rng.normal(readers.posterior_effect, readers.slope_sd, (n, 1))
    rt = rng.normal(readers.base, readers.subject_sd, (n, 1)) + item_speed + slope * (belief - 0.5)
    rt += rng.normal(0, readers.noise_sd, shape) + rng.exponential(readers.tail, shape)
    trials = pd.DataFrame(
        {
            "subject": np.repeat([f"simulated {i + 1:02d}" for i in range(n)], len(posterior)),
            "item": np.tile(posterior.index, n),
            "rt": rt.round().clip(1).ravel(),
            "stress": posterior.columns.to_numpy()[choice].ravel(),
            "trial": 1 + rng.random(shape).argsort(axis=1).ravel(),
            "simulated": True,
        }
    )
    return trials.sort_values(["subject", "trial"], ignore_index=True)


def simulate_decisions(
    items: pd.DataFrame,
    n: int,
    *,
    seed: int,
    readers: Readers | None = None,
    accuracy: float = 0.9,
) -> pd.DataFrame:
    """Lexical decisions by ``n`` simulated readers, with ``correct`` in place of ``stress``.

    Args:
        items: A table indexed by word, with the columns named in ``readers.effects``.
        accuracy: The chance of a correct response, which is the same on every trial.
    """
    if not 0 <= accuracy <= 1:
        raise ValueError(f"accuracy is a share from 0 to 1, not {accuracy}.")
    chances = pd.DataFrame({True: accuracy, False: 1 - accuracy}, items.index)
    readers = replace(readers or Readers(), posterior_effect=0, slope_sd=0)
    trials = simulate_naming(chances, n, seed=seed, readers=readers, items=items)
    return trials.rename(columns={"stress": "correct"})
