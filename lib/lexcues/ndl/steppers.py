"""Two ways to carry out the same steps: one event at a time, or a block of events at once."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg.blas import daxpy, dcopy, dtrsm
from scipy.sparse import csc_array, csr_array

from lexcues.ndl.coding import by_row
from lexcues.ndl.rule import Floats

Sequence = NDArray[np.unsignedinteger]
BLOCK = 64  # events
NARROW = 256  # columns


class Steps(NamedTuple):
    """What each distinct event does to a state.

    Its error is the sum of the rows that it reads, less its targets. Then every row that it has
    gains the error times that row's gain.
    """

    rows: csr_array  # how many times each event has each row of the state
    n_read: int  # only the first rows are read; the others just collect errors
    gains: Floats  # by row
    present: csr_array  # the columns in which each event has a target
    targets: Floats  # by column
    emphasis: tuple[float, float] = (1, 1)  # on the error in those columns, and in the others


def zeros(rows: int, columns: int) -> Floats:
    """A blank state. If it is wide, each row starts on a cache line, which saves BLAS a tenth."""
    if columns <= NARROW:
        return np.zeros((rows, columns))
    stride = -(-columns // 8) * 8
    cells = np.zeros(rows * stride + 8)
    first = -cells.ctypes.data % 64 // 8
    return cells[first : first + rows * stride].reshape(rows, stride)[:, :columns]


class OneByOne:
    """For wide states, where the arithmetic on each row outweighs the call that asks for it.

    Args:
        reach: For each distinct event, how many of the first columns it can disturb. Until an
            event has reached a column, its error is 0, and it is skipped.
    """

    def __init__(self, steps: Steps, rows: list[Floats], reach: NDArray[np.int64]) -> None:
        self.reach, self.width, self.emphasis = reach, 0, steps.emphasis
        self.error, blank = zeros(2, len(rows[0]))
        reads = by_row(steps.rows[:, : steps.n_read], rows)
        targets = by_row(steps.present, list(enumerate(steps.targets.tolist())))
        writes = by_row(steps.rows, list(zip(rows, steps.gains.tolist(), strict=True)))
        # The rows read last are still in the cache, so they are written first.
        self.plans = [
            (own[0] if own else blank, own[1:], aims, gains[: len(own)][::-1] + gains[len(own) :])
            for own, aims, gains in zip(reads, targets, writes, strict=True)
        ]

    def take(self, events: Sequence) -> None:
        error, (on_present, on_absent) = self.error, self.emphasis
        n = self.width = int(self.reach[events].max(initial=self.width))
        # BLAS calls on whole rows: NumPy's own operators take several times as long.
        for first, others, targets, writes in map(
            self.plans.__getitem__, events.tolist() if n else []
        ):
            dcopy(first, error, n)
            for row in others:
                daxpy(row, error, n)
            if not on_absent:
                error *= np.isin(np.arange(len(error)), [column for column, _ in targets])
            for column, target in targets:
                error[column] = (error.item(column) - target) * on_present
            for row, gain in writes:
                daxpy(error, row, n, gain)


class InBlocks:
    """For narrow states and equal betas.

    An event's error is what it would have been at the start of its block, plus what the earlier
    events of the block did to the rows that it reads. That is a triangular system of equations,
    so all the errors of a block can be solved for at once, exactly.
    """

    def __init__(self, steps: Steps, state: Floats) -> None:
        self.steps, self.state = steps, state

    def take(self, events: Sequence) -> None:
        steps, state = self.steps, self.state
        table, present = steps.rows[events], steps.present[events].tocoo()
        n_blocks = -(-len(events) // BLOCK)
        table.resize(n_blocks * BLOCK, len(state))  # empty events fill the last block
        reads = table.data * (table.indices < steps.n_read)
        writes = table.data * steps.gains[table.indices]
        # Number the rows afresh in each block, so that one product serves all the blocks.
        edges = table.indptr[::BLOCK]
        block = np.arange(n_blocks).repeat(np.diff(edges))
        numbers, keys = pd.factorize(block * len(state) + table.indices)
        reading, writing = (
            csr_array((data, numbers, table.indptr), (table.shape[0], len(keys)))
            for data in (reads, writes)
        )
        passed_on = (reading @ writing.T).tocoo()
        systems = np.zeros((n_blocks, BLOCK, BLOCK))
        systems.reshape(-1, BLOCK)[passed_on.row, passed_on.col % BLOCK] = -passed_on.data

        firsts = np.searchsorted(keys // len(state), np.arange(n_blocks + 1))
        local = (numbers - firsts[block]).astype(np.int32)
        hits = np.searchsorted(present.row, np.arange(n_blocks + 1) * BLOCK).tolist()
        hit_rows, hit_columns = present.row % BLOCK, present.col
        # Building a sparse matrix costs more than using it, so these two are refilled.
        values = np.zeros((np.diff(firsts).max(), state.shape[1]))
        reader, writer = csr_array((BLOCK, len(values))), csc_array((len(values), BLOCK))
        for b, rows in enumerate(np.split(keys % len(state), firsts[1:-1])):
            ends = table.indptr[b * BLOCK : (b + 1) * BLOCK + 1]
            cells, own = slice(ends[0], ends[-1]), values[: len(rows)]
            reader.indptr = writer.indptr = (ends - ends[0]).astype(np.int32)
            reader.indices = writer.indices = local[cells]
            reader.data, writer.data = reads[cells], writes[cells]
            state.take(rows, axis=0, out=own, mode="clip")
            errors = reader @ values
            if hits[b] < hits[b + 1]:
                hit = slice(hits[b], hits[b + 1])
                errors[hit_rows[hit], hit_columns[hit]] -= steps.targets[hit_columns[hit]]
            errors = dtrsm(1.0, systems[b].T, errors.T, side=1, diag=1, overwrite_b=1).T
            own += (writer @ errors)[: len(rows)]
            state[rows] = own
