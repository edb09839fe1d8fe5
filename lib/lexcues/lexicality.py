"""Whether a string is a word, and how like the words it is."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from lexcues.languages import Language

_BATCH = 256  # strings


class Shortfall(UserWarning):
    """Fewer stimuli exist than were asked for."""


def one_letter_away(word: str, letters: Collection[str]) -> Iterator[str]:
    """The word, and every string made by changing, adding or dropping one letter.

    >>> sorted(set(one_letter_away("a", "ab")))
    ['', 'a', 'aa', 'ab', 'b', 'ba']
    """
    yield word
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        for letter in letters:
            yield head + letter + tail[1:]
            yield head + letter + tail


def is_fit_nonword(string: str, known: Set[str], language: Language, *, neighbours: bool) -> bool:
    """Whether a string is neither a known word nor obscene.

    Args:
        neighbours: Whether it may be one letter away from a known word.

    >>> from lexcues.languages import resolve
    >>> strings, russian = ["карта", "парта", "парка"], resolve("ru")
    >>> [is_fit_nonword(s, {"карта"}, russian, neighbours=False) for s in strings]
    [False, False, True]
    """
    nearby = [string] if neighbours else one_letter_away(string, language.letters)
    return not language.is_obscene(string) and known.isdisjoint(nearby)


def letter_runs(words: Iterable[str], language: Language) -> set[str]:
    """Runs of three letters, with # for a word's edge, and whole clusters between vowels.

    A string is spelt legally if all its runs occur in a lexicon.
    """
    text = f"#{'#'.join(words)}#"
    clusters = (run for run in language.nucleus.split(text) if len(run) > 3 and "#" not in run)
    return {text[start : start + 3] for start in range(len(text) - 2)}.union(clusters)


def likeness(strings: Iterable[str], lexicon: Sequence[str]) -> pd.DataFrame:
    """Each string's ``neighbours`` and ``old20`` among the words of a lexicon, itself left out.

    Neighbours are one letter changed, added or dropped away. OLD20 is the mean number of such
    edits to the twenty nearest words, or to all of them if there are fewer.

    >>> likeness(["dan", "dar"], ["dan", "san", "stan"]).round(2).to_numpy().tolist()
    [[1.0, 1.5], [1.0, 2.0]]
    """
    strings, words = list(strings), list(dict.fromkeys(lexicon))
    if len(words) < 2:
        raise ValueError("The lexicon needs at least two words.")
    return pd.DataFrame(
        nearest_words(strings, words), pd.Index(strings, name="word"), ["neighbours", "old20"]
    ).astype({"neighbours": int})


def nearest_words(strings: list[str], distinct_words: list[str]) -> np.ndarray:
    """The two columns of `likeness`, as a plain array."""
    rows, workers = [], -1 if len(strings) > _BATCH else 1
    for start in range(0, len(strings), _BATCH):
        batch = strings[start : start + _BATCH]
        for edits in cdist(
            batch, distinct_words, scorer=Levenshtein.distance, dtype=np.uint16, workers=workers
        ):
            words_at = np.bincount(edits, minlength=2)[1:]
            among_nearest = np.diff(words_at.cumsum().clip(max=20), prepend=0)
            rows.append(
                (words_at[0], np.average(range(1, len(words_at) + 1), weights=among_nearest))
            )
    return np.reshape(rows, (-1, 2))
