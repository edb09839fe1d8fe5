"""Getting trials and predictors ready for a model."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


class Trimmed(NamedTuple):
    """The trials that were ``kept``, and how many were ``removed`` for each reason in turn."""

    kept: pd.DataFrame
    removed: pd.DataFrame


def ranked(values: ArrayLike) -> pd.Series:
    """Ranks, scaled to run from 0 to 1. Ties share a rank, and missing values stay missing.

    Rank the items before joining them to trials, or the ranks will depend on the trials lost.

    >>> ranked([10, 1000, 20, 20]).tolist()
    [0.0, 1.0, 0.5, 0.5]
    """
    ranks = pd.Series(values, dtype=float).round(12).rank()  # rounding keeps ties tied
    return (ranks - 1) / max(ranks.count() - 1, 1)


def trim(
    trials: pd.DataFrame,
    *,
    rt_range: tuple[float, float] = (200, 3000),
    sds: float | None = 3,
    min_accuracy: float = 0,
) -> Trimmed:
    """Take out errors and implausible times. A trial is counted under the first reason it meets.

    Args:
        rt_range: The shortest and longest times to keep, in milliseconds.
        sds: How many standard deviations a log time may be from the mean of that subject's
            remaining trials.
        min_accuracy: Subjects, and then items, with a lower share of ``correct`` trials go whole.

    >>> trials = pd.DataFrame({"subject": 1, "rt": [90, 500, 600], "correct": [True, True, False]})
    >>> trim(trials).removed.trials.to_dict()
    {'error': 1, 'under 200 ms': 1, 'all reasons': 2}
    """
    needed = ["subject", "rt", *["item", "correct"] * bool(min_accuracy)]
    if missing := [name for name in needed if name not in trials]:
        raise ValueError(f"The trials have no column {missing}. Read them with read.trials.")
    if not 0 <= min_accuracy <= 1:
        raise ValueError(f"min_accuracy is a share from 0 to 1, not {min_accuracy}.")
    table, counts = trials.reset_index(drop=True), {}

    def remove(reason: str, rows: pd.Series) -> None:
        nonlocal table
        if rows.any():
            counts[reason], table = int(rows.sum()), table[~rows]
        if table.empty:
            raise ValueError(f"No trials are left after removing these: {counts}.")

    if "correct" in table:
        remove("not scored", table.correct.isna())
        for unit in ["subject", "item"] * bool(min_accuracy):
            accuracy = table.correct.astype(float).groupby(table[unit]).transform("mean")
            remove(f"{unit} under {min_accuracy:.0%} correct", accuracy < min_accuracy)
        remove("error", ~table.correct.astype(bool))
    remove("no time", ~(table.rt > 0))
    remove(f"under {rt_range[0]:g} ms", table.rt < rt_range[0])
    remove(f"over {rt_range[1]:g} ms", table.rt > rt_range[1])
    if sds is not None:
        times = np.log(table.rt)
        own = times.groupby(table.subject)
        is_far = (times - own.transform("mean")).abs() > sds * own.transform("std") + 1e-12
        remove(f"over {sds:g} SD from the subject's mean", is_far)
    removed = pd.Series({**counts, "all reasons": sum(counts.values())}).rename_axis("reason")
    return Trimmed(
        trials.iloc[table.index], pd.DataFrame({"trials": removed, "share": removed / len(trials)})
    )


class Joined(NamedTuple):
    """Responses with their items' predictors, and the items that were ``left_out``, with why."""

    trials: pd.DataFrame
    left_out: pd.DataFrame


def join_items(trials: pd.DataFrame, items: pd.DataFrame) -> Joined:
    """Give each trial its item's predictors, so that rival models can be fitted to the same rows.

    Args:
        trials: A table with an ``item`` column. Columns that ``items`` also has are replaced.
        items: A table of predictors indexed by word. An item that lacks any is left out.
    """
    for word in items.index[items.index.duplicated()][:1]:
        raise ValueError(f"{word!r} is listed twice among the items. Keep one row for it.")
    lacking = items.isna().apply(lambda row: ", ".join(row.index[row]), axis=1)
    reasons = trials["item"].map(lacking.where(lacking == "", "no " + lacking))
    reasons = reasons.fillna("not among the words").rename("reason")
    is_usable = reasons == ""
    if not is_usable.any():
        raise ValueError(
            f"None of the trials' items can be used. The first, {trials['item'].iloc[0]!r}, has "
            f"this fault: {reasons.iloc[0]}."
        )
    left_out = trials[~is_usable].groupby(["item", reasons[~is_usable]]).size()
    kept = trials[is_usable].drop(columns=items.columns, errors="ignore").join(items, on="item")
    return Joined(kept, left_out.rename("trials").reset_index())


def who_responded(trials: pd.DataFrame) -> str:
    """A label for titles, such as "39 simulated readers".

    >>> who_responded(pd.DataFrame({"subject": [1, 2], "simulated": True}))
    '2 simulated readers'
    """
    is_simulated = "simulated" in trials and trials.simulated.any()
    return f"{trials.subject.nunique()} {'simulated ' * bool(is_simulated)}readers"
