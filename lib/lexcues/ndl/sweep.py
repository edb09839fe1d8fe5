"""One pass through the events, forwards or backwards. Each step is the Rescorla-Wagner rule.

Forwards, the state is the weights: a row for each cue and a column for each outcome. An event sums
its cues' rows, takes off its outcomes' targets, and subtracts a share of that error from each row.

With equal betas the rule is linear, so it can also be run from the last event to the first. The
state then has a column for each *probe*, a set of cues, and there are no targets. What is left of
a probe when an event is reached says how much that event's outcomes finally respond to it. The cost
depends on the number of probes, and not on the number of outcomes.

Columns never affect each other, so any of them can be swept apart from the rest. A sweep makes
its own state, unless it is given a blank result to work ``into``.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from lexcues.ndl.rule import Floats, Rule
from lexcues.ndl.steppers import NARROW, InBlocks, OneByOne, Sequence, Steps, zeros

CHUNK = 2**13  # events
_BLAS = ThreadpoolController()


class Course(NamedTuple):
    """Everything that a sweep needs, with no names, so that it is quick to send to a worker."""

    cue_table: csr_array
    outcome_table: csr_array
    sequence: Sequence
    rule: Rule


def forward(
    course: Course,
    outcomes: NDArray[np.int64],
    start: Floats | None,
    stops: Iterable[int],
    *,
    into: Floats | None = None,
    progress: bool = False,
) -> Iterator[Floats]:
    """The weights from every cue (rows) to these outcomes, after each number of events."""
    rule, present = course.rule, course.outcome_table[:, outcomes]
    state = zeros(len(rule.alpha), len(outcomes)) if into is None else into
    if start is None:
        reach = _reach(present, np.arange(len(outcomes)))
    else:
        state[:], reach = start, np.full(present.shape[0], len(outcomes))
    beta = rule.beta2 or rule.beta1 or 1
    emphasis = (rule.beta1 / beta, rule.beta2 / beta)
    steps = Steps(
        course.cue_table, len(state), -rule.alpha * beta, present, rule.lambda_[outcomes], emphasis
    )
    return (state for _ in _sweep(_stepper(steps, state, reach), course.sequence, stops, progress))


def weights_to(
    course: Course,
    outcomes: NDArray[np.int64],
    start: Floats | None = None,
    *,
    into: Floats | None = None,
    progress: bool = False,
) -> Floats:
    """The final weights from every cue (rows) to these outcomes (columns)."""
    (weights,) = forward(
        course, outcomes, start, [len(course.sequence)], into=into, progress=progress
    )
    return weights


def responses_to(
    course: Course,
    probes: csr_array,
    start: Floats | None = None,
    *,
    into: Floats | None = None,
    progress: bool = False,
) -> Floats:
    """The final activation of every outcome (rows) by each probe (columns), for equal betas.

    Args:
        probes: A row for each probe, a column for each cue.
        start: Earlier weights, with a row for each outcome. No alpha may then be 0.
    """
    rule, (n_probes, n_cues), cells = course.rule, probes.shape, probes.tocoo()
    # Below the cues' rows are the outcomes', which collect the errors. Scaling each cue's row by
    # its alpha makes the backward step the same as the forward one.
    state = zeros(n_cues + len(rule.lambda_) * (into is None), n_probes)
    responses = state[n_cues:] if into is None else into
    state[cells.col, cells.row] = cells.data * rule.alpha[cells.col]
    rows = hstack([course.cue_table, course.outcome_table], format="csr")
    gains = rule.beta1 * np.append(-rule.alpha, rule.lambda_)
    steps = Steps(rows, n_cues, gains, csr_array((rows.shape[0], n_probes)), np.zeros(n_probes))
    reach = _reach(course.cue_table, _reach(probes.T.tocsr(), np.arange(n_probes)) - 1)
    stepper = _stepper(steps, state, reach, below=into)
    list(_sweep(stepper, course.sequence[::-1], [len(course.sequence)], progress))
    if start is not None:
        responses += start @ (state[:n_cues] / rule.alpha[:, None])
    return responses


def _stepper(
    steps: Steps, state: Floats, reach: NDArray[np.int64], below: Floats | None = None
) -> InBlocks | OneByOne:
    if state.shape[1] <= NARROW and steps.emphasis == (1, 1) and below is None:
        return InBlocks(steps, state)
    return OneByOne(steps, [*state, *([] if below is None else below)], reach)


def _sweep(
    stepper: InBlocks | OneByOne, sequence: Sequence, stops: Iterable[int], progress: bool
) -> Iterator[None]:
    """Take the events in order, pausing at each stop."""
    bar = tqdm(total=len(sequence), unit=" events", unit_scale=True, disable=not progress)
    done = 0
    with bar, _BLAS.limit(limits=1):  # each call is too short to share among threads
        for stop in stops:
            while done < stop:
                events = sequence[done : min(stop, done + CHUNK)]
                stepper.take(events)
                bar.update(len(events))
                done += len(events)
            yield


def in_order_of_appearance(table: csr_array, sequence: Sequence) -> NDArray[np.int64]:
    """A table's columns, with those that the early events touch first, which lets sweeps skip."""
    events, first_seen = np.unique(sequence[: 2**21], return_index=True)
    touched, seen_at = table[events], np.full(table.shape[1], len(sequence))
    np.minimum.at(seen_at, touched.indices, first_seen.repeat(np.diff(touched.indptr)))
    return np.argsort(seen_at, kind="stable")


def _reach(table: csr_array, places: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each row, one more than the highest place among its columns."""
    reach = np.zeros(table.shape[0], np.int64)
    np.maximum.at(
        reach, np.arange(len(reach)).repeat(np.diff(table.indptr)), places[table.indices] + 1
    )
    return reach
