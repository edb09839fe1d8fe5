"""Making nonwords and pseudowords, and reading trial files beside pandas."""

import sys
import tempfile
from pathlib import Path

import pandas as pd
import wordfreq
from timing import seconds, verdict

from lexcues import StressModel, datasets, design, pseudowords, read, write


def load_word_list():
    for cached in wordfreq.get_frequency_list, wordfreq.get_frequency_dict:
        cached.cache_clear()
    datasets._frequencies.cache_clear()
    datasets.known_words.cache_clear()
    return datasets.known_words("ru")


def main():
    lexicon = datasets.stress_lexicon("ru", syllables=2)
    loading = seconds(load_word_list)
    making = {
        n: seconds(lambda n=n: design.nonwords(lexicon.word, n, seed=1))
        for n in (200, 2000, 20_000)
    }
    print(f"Loading {len(datasets.known_words('ru')):,} known words: {loading:.2f} s")
    for n, taken in making.items():
        print(f"{n:,} nonwords: {taken:.2f} s")

    known, words = datasets.known_words("sr"), datasets.vocabulary("sr").index
    models = words[words.str.len() > 5].to_series().sample(120, random_state=1)
    inventing = seconds(lambda: pseudowords.generate(models, words, "sr", known=known, seed=1))

    posterior = StressModel("ru").fit(lexicon.word, lexicon.stress).posterior(lexicon.word[:500])
    with tempfile.TemporaryDirectory() as folder:
        for readers in 34, 1000:
            trials = design.simulate_naming(posterior, readers, seed=1)
            path = write.table(trials, Path(folder, f"{readers}.csv"))
            ours, plain = (
                seconds(lambda f=f, path=path: f(path)) for f in (read.trials, pd.read_csv)
            )
            print(
                f"Reading {len(trials):,} trials: {ours:.2f} s (pandas, unchecked: {plain:.2f} s)"
            )
    ratio = making[200] / loading
    return all(
        [
            verdict(
                f"200 nonwords take {ratio:.2f} times as long as loading (under 1.5)", ratio < 1.5
            ),
            verdict(f"120 pseudowords take {inventing:.2f} s (under 10)", inventing < 10),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
