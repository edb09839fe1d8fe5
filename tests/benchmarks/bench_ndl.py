"""Discriminative learning beside pyndl (OpenMP, two jobs), from the same event files.

It needs pyndl, and takes about twenty minutes, nearly all of it pyndl's.
"""

import os
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pyndl_peer
import xarray as xr
from timing import verdict

from lexcues import datasets, ndl

NOVELS = Path(os.environ.get("LEXCUES_DATA", ""), "eltec_srp.txt.gz")


def sampled(outcomes, tokens):
    """The commonest words, each at least once and otherwise as often as in real text."""
    zipf = datasets.zipf_scores("sh")
    frequencies = 10 ** zipf[zipf.index.str.fullmatch("[a-zčćđšž]+")][:outcomes]
    rng = np.random.default_rng(1)
    drawn = rng.choice(outcomes, tokens - outcomes, p=frequencies / frequencies.sum())
    order = rng.permutation(np.append(np.arange(outcomes), drawn))
    return ndl.Events.from_words(frequencies.index.to_numpy()[order])


def timed(job):
    """One run, so that it includes starting any workers."""
    start = time.perf_counter()
    return job(), time.perf_counter() - start


def race(name, events, folder, target, beta2=0.01, words=None):
    path, output = folder / "events.tab.gz", folder / "theirs.nc"
    events.to_file(path, overwrite=True)
    if words is not None:
        measured, measuring = timed(lambda: ndl.measures(ndl.Events.from_file(path), words))
    weights, ours = timed(
        lambda: ndl.learn(ndl.Events.from_file(path), beta2=beta2, progress=False)
    )
    print(f"{name} {events}: lexcues {ours:.2f} s", flush=True)
    theirs = pyndl_peer.train(path, output, thinned=True, timeout=3600, betas=(0.01, beta2))
    gap = float(abs(weights - xr.load_dataarray(output)).max())
    claim = f"pyndl {theirs:.2f} s, {theirs / ours:.1f} times (at least {target}); gap {gap:.0e}"
    holds = verdict(claim, theirs / ours >= target and gap < 1e-9)
    if words is not None:
        assert np.allclose(
            measured.astype(float), ndl.measures(weights, words).astype(float), rtol=0, atol=1e-9
        )
        ratio = theirs / measuring
        claim = f"{len(words)} words' measures {measuring:.2f} s, {ratio:.0f} times (at least 100)"
        holds &= verdict(claim, ratio >= 100)
    sys.stdout.flush()
    return holds


def main():
    if not find_spec("pyndl"):
        print("Skipped: run `pip install pyndl` first.")
        return True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        holds = [
            race("10 outcomes", sampled(10, 1_000_000), folder, 2),
            race("2,000 outcomes", sampled(2000, 300_000), folder, 2),
            race("Unequal betas", sampled(10_000, 100_000), folder, 2, beta2=0.005),
            race("Whole matrix, a short run", sampled(50_000, 300_000), folder, 2),
        ]
        if NOVELS.exists():
            holds.append(
                race("Novels", ndl.Events.from_corpus(NOVELS, language="sr")[:200_000], folder, 2)
            )
        else:
            print(f"Skipped the novels: {NOVELS.name} is not in LEXCUES_DATA.")
        events = sampled(50_000, 2_000_000)
        words = np.random.default_rng(1).choice(events.outcomes, 120, replace=False).tolist()
        holds.append(race("Whole matrix", events, folder, 15, words=words))
    return all(holds)


if __name__ == "__main__":
    sys.exit(not main())
