"""Every public function and template, at a tenth of the book's size and at ten times it.

Each job is timed once. Name some groups from workloads.py to run only those.
"""

import contextlib
import inspect
import io
import sys
import tempfile
import threading
import time
import warnings
from functools import cached_property
from pathlib import Path

import matplotlib
import pandas as pd
import psutil
import workloads
from timing import verdict

import lexcues

SCALES = {"small": 0.1, "large": 10}


def public_names():
    modules = [getattr(lexcues, name) for name in lexcues.__all__ if name.islower()]
    classes = {getattr(lexcues, name) for name in lexcues.__all__ if name[0].isupper()}
    classes |= {
        lexcues.ndl.Events,
        lexcues.ndl.Expectation,
        lexcues.stats.Gamm,
        lexcues.write.Results,
    }
    for owner in [*modules, workloads.naming, workloads.russian, workloads.stress]:
        for name, value in vars(owner).items():
            if (
                name[0] != "_"
                and inspect.isfunction(inspect.unwrap(value) if callable(value) else value)
                and value.__module__.startswith(owner.__name__)
            ):
                yield f"{owner.__name__.rpartition('.')[2]}.{name}"
    for owner in classes - {lexcues.Language, lexcues.Cue}:  # these two only describe
        for name, value in vars(owner).items():
            is_method = inspect.isfunction(value) or isinstance(
                value, classmethod | cached_property
            )
            if name[0] != "_" and is_method:
                yield f"{owner.__name__}.{name}"


def measured(job):
    """Seconds, and the most megabytes that this process and its children added on the way."""
    process, finished = psutil.Process(), threading.Event()

    def memory():
        with contextlib.suppress(psutil.Error):
            return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)])
        return 0

    def watch():
        while not finished.wait(0.1):
            seen.append(memory())

    seen = [memory()]
    (watcher := threading.Thread(target=watch)).start()
    start = time.perf_counter()
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            job()
        taken = time.perf_counter() - start
    finally:
        finished.set()
        watcher.join()
    return taken, (max(*seen, memory()) - seen[0]) / 1e6


def main(chosen):
    matplotlib.use("agg")
    warnings.simplefilter("ignore")
    timed = set(workloads.NEEDS_A_FILE)
    for group in workloads.GROUPS:
        if chosen and group.__name__ not in chosen:
            continue
        rows = {}
        for size, scale in SCALES.items():
            with tempfile.TemporaryDirectory() as folder:
                for name, job, *peer in group(scale, Path(folder)):
                    row = rows.setdefault(name, {})
                    row[f"{size} (s)"], row[f"{size} (MB)"] = measured(job)
                    if peer:
                        row["peer"], row[f"peer, {size} (s)"] = peer[0], measured(peer[1])[0]
        table = pd.DataFrame.from_dict(rows, "index").sort_index(axis=1, ascending=False)
        print(table.to_string(na_rep="", float_format="{:.3f}".format), end="\n\n", flush=True)
        timed.update(rows)
    missing = sorted(set(public_names()) - timed)
    return bool(chosen) or verdict(f"every public function was timed {missing or ''}", not missing)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
