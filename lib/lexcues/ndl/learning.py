"""Training: the whole weight matrix, or the history of a few weights."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array

from lexcues.ndl import assembly, matrices, sweep, workers
from lexcues.ndl.events import Events
from lexcues.ndl.rule import ALPHA, BETA, LAMBDA, Floats, PerName, Rule

if TYPE_CHECKING:
    import xarray as xr

LONG = 30  # seconds, past which a run shows its progress


def learn(
    events: Events,
    *,
    alpha: PerName = ALPHA,
    beta1: float = BETA,
    beta2: float = BETA,
    lambda_: PerName = LAMBDA,
    start: "xr.DataArray | None" = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> "xr.DataArray":
    """The weights after all the events, with the dimensions ``outcomes`` and ``cues``.

    They have pyndl's form. Save them with ``weights.to_netcdf(path)``, and load ours or pyndl's
    with ``xarray.load_dataarray(path)``. A matrix too large for memory is refused.

    Args:
        start: Weights to go on from. New cues and outcomes begin at 0.

    >>> events = Events.from_pairs([(["a", "b"], "x"), ("a", "y"), (["b", "c"], ["x", "y"])])
    >>> learn(events, alpha=0.5, beta1=0.4, beta2=0.2, lambda_=2).round(2).values.tolist()
    [[0.36, 0.72, 0.32], [0.4, 0.4, 0.4]]
    """
    course, cues, outcomes, earlier = course_of(events, (alpha, beta1, beta2, lambda_), start)
    forwards, backwards = (workers.seconds(len(events), len(names)) for names in (outcomes, cues))
    if earlier is not None:
        backwards += len(outcomes) * len(cues) ** 2 / 2e10  # carrying the earlier weights through
    is_backward = (
        beta1 == beta2 and backwards < forwards and (earlier is None or course.rule.alpha.all())
    )
    workers.check_fits(len(outcomes), len(cues), extra_rows=len(cues) if is_backward else 0)

    duration = backwards if is_backward else forwards
    shared = duration - workers.seconds(len(events), 1)  # each worker must visit every event
    n_workers = workers.count(n_jobs, 2 * shared, cells=len(outcomes) * len(cues))
    if is_backward:
        order = sweep.in_order_of_appearance(course.cue_table, course.sequence[::-1])
        order = workers.dealt(order, n_workers)
        rows, probes = len(outcomes), eye_array(len(cues), format="csr")[order]
        parts = workers.panels(len(order), rows, at_least=n_workers)
        tasks = [partial(sweep.responses_to, course, probes[part], earlier) for part in parts]
    else:
        order, rows = sweep.in_order_of_appearance(course.outcome_table, course.sequence), len(cues)
        order = workers.dealt(order, n_workers)
        parts = workers.panels(len(order), rows, at_least=n_workers)
        tasks = [partial(_resumed, course, order[part], earlier) for part in parts]

    shown = duration > LONG if progress is None else progress
    weights = assembly.filled(tasks, parts, rows, n_workers, shown)
    assembly.reorder(weights, order, n_workers)
    return matrices.labelled(weights if is_backward else weights.T, outcomes, cues, events.coding)


def curves(
    events: Events,
    *,
    cues: Iterable[str] | None = None,
    outcomes: Iterable[str] | None = None,
    points: int = 500,
    alpha: PerName = ALPHA,
    beta1: float = BETA,
    beta2: float = BETA,
    lambda_: PerName = LAMBDA,
    start: "xr.DataArray | None" = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Learning curves: a row for each number of events so far, a column for each outcome and cue.

    Args:
        cues: The cues to follow; by default, all.
        outcomes: The outcomes to follow; by default, all.
        points: How many times to look, evenly spaced. Shorter runs are seen after every event.

    >>> curves(Events.from_pairs([("bell", "food")] * 2), alpha=1, beta1=0.5).food.bell.tolist()
    [0.0, 0.5, 0.75]
    """
    course, all_cues, all_outcomes, earlier = course_of(
        events, (alpha, beta1, beta2, lambda_), start
    )
    rows, columns = _places(cues, all_cues, "cue"), _places(outcomes, all_outcomes, "outcome")
    stops = np.linspace(0, len(events), 1 + min(max(points, 1), len(events))).round().astype(int)
    if len(stops) * len(rows) * len(columns) > 10**8:
        raise ValueError("That is over 100 million points. Choose some cues= and outcomes=.")
    shown = workers.seconds(len(events), len(columns)) > LONG if progress is None else progress
    before = None if earlier is None else earlier[columns].T
    states = sweep.forward(course, columns, before, stops.tolist(), progress=shown)
    history = [state[rows].T.ravel() for state in states]
    labels = pd.MultiIndex.from_product(
        [all_outcomes[columns], all_cues[rows]], names=["outcome", "cue"]
    )
    return pd.DataFrame(np.array(history), pd.Index(stops, name="events"), labels)


def course_of(
    events: Events, rates: tuple[PerName, float, float, PerName], start: "xr.DataArray | None"
) -> tuple[sweep.Course, pd.Index, pd.Index, Floats | None]:
    """The events over all the cues and outcomes known so far, and any earlier weights to match."""
    if not isinstance(events, Events):
        raise TypeError("Make the events first, as in ndl.Events.from_corpus(path).")
    cue_table, outcome_table, cues, outcomes = (
        events.cue_table,
        events.outcome_table,
        events.cues,
        events.outcomes,
    )
    earlier = None
    if start is not None:
        old, old_outcomes, old_cues = matrices.unlabelled(start)
        cue_table, cues = _after(old_cues, cue_table, cues)
        outcome_table, outcomes = _after(old_outcomes, outcome_table, outcomes)
        workers.check_fits(2 * len(outcomes), len(cues))
        earlier = np.pad(
            old, [(0, len(outcomes) - len(old_outcomes)), (0, len(cues) - len(old_cues))]
        )
    if cues.empty or outcomes.empty:
        raise ValueError("There is nothing to learn: the events need a cue and an outcome.")
    rule = Rule.checked(cue_table, cues, outcomes, rates)
    return sweep.Course(cue_table, outcome_table, events.sequence, rule), cues, outcomes, earlier


def _resumed(
    course: sweep.Course, outcomes: np.ndarray, earlier: Floats | None, **options: Any
) -> Floats:
    start = None if earlier is None else earlier[outcomes].T
    return sweep.weights_to(course, outcomes, start, **options)


def _after(old: pd.Index, table: csr_array, names: pd.Index) -> tuple[csr_array, pd.Index]:
    """The table with its columns renumbered, so that the old names come first."""
    joined = old.append(names.difference(old, sort=False))
    columns = joined.get_indexer(names)[table.indices]
    return csr_array((table.data, columns, table.indptr), (table.shape[0], len(joined))), joined


def _places(chosen: Iterable[str] | None, names: pd.Index, kind: str) -> np.ndarray:
    wanted = (
        names.tolist()
        if chosen is None
        else [chosen]
        if isinstance(chosen, str)
        else list(dict.fromkeys(chosen))
    )
    places = names.get_indexer(wanted)
    if not wanted or places.min() < 0:
        raise ValueError(
            f"No event has the {kind} {[name for name in wanted if name not in names]}."
        )
    return places
