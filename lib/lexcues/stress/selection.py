"""Choosing cues one at a time, by how well they predict words that are held out."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from lexcues.stress.counts import Integers
from lexcues.stress.equations import Floats


def forward_steps(
    names: Sequence[str], posterior: Callable[[list[str]], Floats], stress: Integers, most: int
) -> pd.DataFrame:
    """Add whichever cue most lowers the mean surprise, until none does."""

    def scored(cues: list[str]) -> tuple[float, float]:
        beliefs = posterior(cues)
        with np.errstate(divide="ignore"):
            surprise = -np.log2(beliefs[np.arange(len(stress)), stress]).mean()
        return surprise, (beliefs.round(12).argmax(axis=1) == stress).mean()

    chosen: list[str] = []
    steps = [scored([])]
    while len(chosen) < min(most, len(names)):
        tried = {name: scored([*chosen, name]) for name in names if name not in chosen}
        best = min(tried, key=lambda name: round(tried[name][0], 12))
        if tried[best][0] >= steps[-1][0] - 1e-12:
            break
        chosen.append(best)
        steps.append(tried[best])
    return pd.DataFrame(steps, pd.Index(["prior", *chosen], name="cue"), ["surprise", "accuracy"])
