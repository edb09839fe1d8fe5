"""Russian nonwords made from the syllables of real words, as in Experiment 2."""

import re
import warnings
from collections.abc import Iterable, Iterator, Set
from itertools import islice

import numpy as np
import pandas as pd

from lexcues import datasets, languages, lexicality, russian, spelling, syllables

MOST_NONWORDS = 100_000
_BATCH = 1000
_RUSSIAN = languages.resolve("ru")


def nonwords(
    words: Iterable[str], n: int, *, seed: int, exclude: Iterable[str] = ()
) -> pd.DataFrame:
    """Up to ``n`` nonwords, each the ``first`` syllable of one word and the ``second`` of another.

    Syllables are drawn as often as they occur in the disyllables among ``words``. A nonword is kept
    only if:

    - it divides back into the same two syllables;
    - its spelling is legal: each run of three letters, counting the word's edges, and its middle
      consonant cluster occur in the bundled lexicon;
    - it is not in `lexcues.datasets.known_words`, nor one letter changed, added or dropped from
      anything there;
    - it cannot sound like a known word, whichever syllable is stressed, and has no obscene root.

    If too few exist, a `Shortfall` warning says so. The limit is 100,000.

    Args:
        exclude: More words to treat as known.
    """
    if not 1 <= n <= MOST_NONWORDS:
        raise ValueError(f"Ask for 1 to {MOST_NONWORDS:,} nonwords, not {n:,}.")
    printed = spelling.printed(words, "ru")
    lengths = syllables.count(printed, "ru")
    sources = [word for word, length in zip(printed, lengths, strict=True) if length == 2]
    if not sources:
        raise ValueError("Nonwords are made from words of two syllables, and there are none.")
    known = datasets.known_words("ru")
    if extra := spelling.printed(exclude, "ru"):
        known = {*known, *extra}
    pairs = _pairs_in_random_order(*_halves(sources), np.random.default_rng(seed))
    rows = list(islice(_acceptable(pairs, known), n))
    if len(rows) < n:
        message = f"These words make only {len(rows)} of the {n} nonwords. Give more words."
        warnings.warn(message, lexicality.Shortfall, stacklevel=2)
    return pd.DataFrame(rows, columns=["word", "first", "second"])


def _halves(disyllables: list[str]) -> tuple[list[str], list[str]]:
    columns = syllables.segments(disyllables, "ru")
    first, second = (
        list(map("".join, zip(*part, strict=True))) for part in (columns[:3], columns[3:])
    )
    return first, second


def _pairs_in_random_order(
    firsts: list[str], seconds: list[str], rng: np.random.Generator
) -> Iterator[tuple[str, str]]:
    """Every distinct pair once, with pairs of common syllables tending to come early."""
    (first, m), (second, n) = (np.unique(part, return_counts=True) for part in (firsts, seconds))
    waits = rng.exponential(size=(len(first), len(second))) / np.outer(m, n)
    # Most calls need only the first few thousand of millions, so the rest are sorted on demand.
    is_early = waits <= np.quantile(waits.ravel()[::97], 0.02)
    for part in np.flatnonzero(is_early), np.flatnonzero(~is_early):
        for pair in part[np.argsort(waits.ravel()[part])]:
            yield str(first[pair // len(second)]), str(second[pair % len(second)])


def _acceptable(
    pairs: Iterator[tuple[str, str]], known: Set[str]
) -> Iterator[tuple[str, str, str]]:
    legal = lexicality.letter_runs(datasets.stress_lexicon("ru").word.tolist(), _RUSSIAN)
    vowel = "".join(sorted(_RUSSIAN.vowel_letters))
    disyllable = re.compile(f"(?m)^(?:[^{vowel}\n]*+[{vowel}]){{2}}[^{vowel}\n]*+$")
    sounds = [set(keys) for keys in russian.pronunciations(disyllable.findall("\n".join(known)))]
    while batch := list(islice(pairs, _BATCH)):
        words = [first + second for first, second in batch]
        keys = zip(*russian.pronunciations(words), strict=True)
        for word, pair, first, its_keys in zip(words, batch, _halves(words)[0], keys, strict=True):
            if (
                first == pair[0]
                and lexicality.letter_runs([word], _RUSSIAN) <= legal
                and not any(key in heard for key, heard in zip(its_keys, sounds, strict=True))
                and lexicality.is_fit_nonword(word, known, _RUSSIAN, neighbours=False)
            ):
                yield word, *pair
