"""Weight matrices in pyndl's form: xarray arrays of outcomes by cues, with text attributes."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lexcues.ndl.coding import Coding
from lexcues.ndl.rule import Floats

if TYPE_CHECKING:
    import xarray as xr


def labelled(weights: Floats, outcomes: pd.Index, cues: pd.Index, coding: Coding) -> "xr.DataArray":
    import xarray as xr  # slow to import, and workers do not need it

    language = coding.language if isinstance(coding.language, str) else ""
    attrs = {
        "language": language,
        "ngram": str(coding.ngram),
        "count_repeats": str(coding.count_repeats),
    }
    return xr.DataArray(
        weights, [("outcomes", outcomes.to_numpy()), ("cues", cues.to_numpy())], attrs=attrs
    )


def unlabelled(weights: "xr.DataArray") -> tuple[Floats, pd.Index, pd.Index]:
    """The values, the outcomes and the cues."""
    if set(getattr(weights, "dims", ())) != {"outcomes", "cues"}:
        raise TypeError("Give ndl.Events, or weights with the dimensions 'outcomes' and 'cues'.")
    weights = weights.transpose("outcomes", "cues")
    outcomes, cues = (
        pd.Index(weights[name].values.tolist(), dtype=object) for name in weights.dims
    )
    return np.asarray(weights, dtype=float), outcomes, cues


def coding_of(weights: "xr.DataArray") -> Coding:
    """How the words were coded. pyndl adds to each attribute after a bar when it resumes."""
    attrs = {name: str(value).partition("|")[0].strip() for name, value in weights.attrs.items()}
    return Coding(
        attrs.get("language") or None,
        int(attrs.get("ngram") or 3),
        attrs.get("count_repeats") == "True",
    )
