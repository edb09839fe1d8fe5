"""Dividing columns into panels that fit the cache and the memory, and sharing them out."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

import joblib
import numpy as np
import psutil

_WIDEST, _MOST_CELLS = 8192, 2**29


def seconds(events: int, columns: int) -> float:
    """Roughly how long a sweep takes. It only steers choices that do not affect the result."""
    return events * (2.5e-6 * -(-columns // _WIDEST) + 3e-9 * columns)


def count(n_jobs: int | None, duration: float, *, cells: int = 0) -> int:
    """The workers asked for, here or in ``joblib.parallel_config``, or else two if they pay."""
    # A worker takes a second to start, and its share of the result must be sent back and copied.
    worthwhile = duration > 2 + cells * 4e-8 and 32 * cells < psutil.virtual_memory().available
    asked = joblib.effective_n_jobs(n_jobs)
    return min(2, joblib.cpu_count()) if n_jobs is None and asked == 1 and worthwhile else asked


def panels(columns: int, rows: int, *, at_least: int, most_cells: int = _MOST_CELLS) -> list[slice]:
    """Nearly equal runs of columns."""
    widest = max(1, min(_WIDEST, most_cells // max(rows, 1)))
    edges = np.linspace(0, columns, 1 + min(columns, max(at_least, -(-columns // widest)))).round()
    if columns > 64 * len(edges):
        edges[:-1] -= edges[:-1] % 8  # each starts on a cache line
    return [slice(int(start), int(stop)) for start, stop in pairwise(edges)]


def dealt(order: np.ndarray, n_workers: int) -> np.ndarray:
    """Columns dealt out like cards, so that each worker gets its share of the busy ones."""
    return np.concatenate([order[first::n_workers] for first in range(n_workers)])


def results(tasks: Sequence[Callable[..., Any]], n_workers: int, progress: bool) -> Iterator[Any]:
    """Each task's result, in order. This process does a share, and shows its progress."""
    own = -(-len(tasks) // n_workers)
    others: Any = []
    if own < len(tasks):
        parallel = joblib.Parallel(max(2, n_workers - 1), return_as="generator")
        others = parallel(joblib.delayed(task)() for task in tasks[own:])
    return chain((task(progress=progress) for task in tasks[:own]), others)


def check_fits(outcomes: int, cues: int, *, extra_rows: int = 0) -> None:
    """Refuse a weight matrix that the memory could not hold."""
    needed, free = 8 * outcomes * cues, psutil.virtual_memory().available
    if needed + 8 * extra_rows * cues > 0.9 * free:
        raise MemoryError(
            f"The weights of {outcomes:,} outcomes and {cues:,} cues would take {needed / 1e9:.1f} "
            f"GB, and {free / 1e9:.1f} GB is free. ndl.measures gives activation, Diversity and "
            "Prior without them."
        )
