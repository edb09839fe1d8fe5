"""Sweeping panels straight into one large matrix. Copying it would cost as much as a short run."""

import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
from joblib.parallel import LokyBackend, get_active_backend

from lexcues.ndl import workers
from lexcues.ndl.rule import Floats
from lexcues.ndl.steppers import NARROW, zeros

Task = Callable[..., Floats]
SHARED_MEMORY = Path("/dev/shm")


def filled(
    tasks: Sequence[Task], parts: list[slice], rows: int, n_workers: int, progress: bool
) -> Floats:
    """A matrix in which each task has swept its own columns.

    Workers on this machine write to it through shared memory, where the system has room for that.
    Other workers send their panels back.
    """
    shape = rows, parts[-1].stop
    with ExitStack() as stack:
        matrix, is_shared = zeros(*shape), n_workers > 1 and _can_share(8 * rows * (shape[1] + 8))
        if is_shared:
            file = stack.enter_context(NamedTemporaryFile(dir=SHARED_MEMORY, prefix="lexcues-"))
            padded = np.memmap(file.name, float, "r+", shape=(rows, -(-shape[1] // 8) * 8))
            matrix = padded[:, : shape[1]]
        jobs = [
            partial(_in_place, task, matrix[:, part])
            if part.stop - part.start > NARROW and (is_shared or n_workers == 1)
            else task
            for task, part in zip(tasks, parts, strict=True)
        ]
        for part, panel in zip(parts, workers.results(jobs, n_workers, progress), strict=True):
            if panel is not None:
                matrix[:, part] = panel
    return np.asarray(matrix)


def reorder(matrix: Floats, order: np.ndarray, n_threads: int) -> None:
    """Move each column to the place that ``order`` gives it, a few rows at a time."""
    source = np.argsort(order)

    def move(rows: Floats) -> None:
        for first in range(0, len(rows), 8):
            rows[first : first + 8] = rows[first : first + 8].take(source, axis=1, mode="clip")

    with ThreadPoolExecutor(n_threads) as threads:
        list(threads.map(move, np.array_split(matrix, n_threads)))


def _in_place(task: Task, panel: Floats, *, progress: bool = False) -> None:
    task(into=np.asarray(panel), progress=progress)


def _can_share(size: int) -> bool:
    is_local = isinstance(get_active_backend()[0], LokyBackend)
    return is_local and SHARED_MEMORY.is_dir() and size < shutil.disk_usage(SHARED_MEMORY).free
