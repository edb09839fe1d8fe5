"""Dividing columns into panels that fit the cache and the memory, and sharing them out."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import joblib
import numpy as np
import psutil
from joblib.parallel import LokyBackend, get_active_backend

_WIDEST, _MOST_CELLS = 8192, 2**29
LARGEST_PIPED = 2**24  # bytes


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
    return [slice(int(start), int(stop)) for start, stop in pairwise(edges)]


def results(tasks: Sequence[Callable[..., Any]], n_workers: int, progress: bool) -> Iterator[Any]:
    """Each task's result, in order. This process does a share, and shows its progress."""
    own = -(-len(tasks) // n_workers)
    if own == len(tasks):
        yield from (task(progress=progress) for task in tasks)
        return
    is_local = isinstance(get_active_backend()[0], LokyBackend)
    with TemporaryDirectory(prefix="lexcues-", ignore_cleanup_errors=True) as folder:
        others = joblib.Parallel(max(2, n_workers - 1), return_as="generator")(
            joblib.delayed(_run)(task, Path(folder, f"{i}.npy") if is_local else None)
            for i, task in enumerate(tasks[own:])
        )
        yield from (task(progress=progress) for task in tasks[:own])
        for result in others:
            yield np.load(result, mmap_mode="r") if isinstance(result, Path) else result


def _run(task: Callable[..., Any], file: Path | None) -> Any:
    """A large panel comes back through a file: a pipe would copy it three times."""
    result = task()
    if file is None or getattr(result, "nbytes", 0) < LARGEST_PIPED:
        return result
    with file.open("wb") as stream:
        header = np.lib.format.header_data_from_array_1_0(result)
        np.lib.format.write_array_header_1_0(stream, header | {"fortran_order": False})
        stream.writelines(result)  # np.save is slow when rows are padded
    return file


def check_fits(outcomes: int, cues: int) -> None:
    """Refuse a weight matrix that the memory could not hold."""
    needed, free = 8 * outcomes * cues, psutil.virtual_memory().available
    if needed + min(needed, 8 * _MOST_CELLS) * (min(outcomes, cues) > _WIDEST) > 0.9 * free:
        raise MemoryError(
            f"The weights of {outcomes:,} outcomes and {cues:,} cues would take {needed / 1e9:.1f} "
            f"GB, and {free / 1e9:.1f} GB is free. ndl.measures gives activation, Diversity and "
            "Prior without them."
        )
