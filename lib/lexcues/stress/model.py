"""The model: a prior, one update for each cue, then lexical evidence."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from numbers import Real
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from lexcues import spelling, syllables
from lexcues.languages import Language, resolve
from lexcues.stress import inputs
from lexcues.stress.counts import CueCounts, Integers
from lexcues.stress.cues import DEFAULT_CUES, Cue, cues_for
from lexcues.stress.equations import Floats, likelihood, mixture, update
from lexcues.stress.lexical import Memory
from lexcues.stress.selection import forward_steps


class StressModel(ClassifierMixin, BaseEstimator):
    """The probability of stress on each syllable of a word, given its spelling.

    Words of each length are counted apart. A stress that no training word of that length has
    gets probability 0. Cues see a word as printed, so an accent or ё affects only `recall`. The
    model follows scikit-learn's protocol.

    Args:
        language: A code such as ``"ru"``, or a `Language`.
        cues: Segment names and `Cue` objects. ``"CVC2"`` is the second syllable, ``"CV2"`` that
            syllable up to its vowel and ``"VC2"`` from its vowel on; ``"VC-1"`` counts from the
            end. On disyllables the default is the paper's CVC1, CVC2 and VC2. Words too short to
            have a segment go without it.
        smoothing: What to add to every count. ``"proportional"`` shares one word for each
            syllable among the stresses as the lexicon does, so that an unseen cue changes
            nothing. ``1`` is the paper's rule, under which an unseen cue favours the rarest stress.
        priors: One probability for each syllable, or a dict of them by word length. By default,
            each stress's share of the lexicon.
        nested: Whether a cue inside a larger one skips the words the larger one has counted.
        lexical: Whether known words are also recalled. It needs ``zipf`` in `fit`.
        boundary: How consonants are divided between syllables; see `lexcues.syllables`.

    >>> model = StressModel("ru").fit(["карта", "парта", "ремонт"], [1, 1, 2])
    >>> model.posterior(["марта"]).round(2)
    stress    1     2
    word
    марта  0.83  0.17
    """

    def __init__(
        self,
        language: str | Language,
        *,
        cues: Sequence[str | Cue] = DEFAULT_CUES,
        smoothing: float | Literal["proportional"] = "proportional",
        priors: inputs.Priors | None = None,
        nested: bool = True,
        lexical: bool = True,
        boundary: syllables.Boundary = "last",
    ) -> None:
        self.language = language
        self.cues = cues
        self.smoothing = smoothing
        self.priors = priors
        self.nested = nested
        self.lexical = lexical
        self.boundary = boundary

    def fit(
        self, words: inputs.Words, stress: ArrayLike | None = None, *, zipf: ArrayLike | None = None
    ) -> Self:
        """Count the cues in a lexicon. Each row is one word, so list each reading of замок.

        Args:
            words: The spellings.
            stress: The stressed syllable of each word, 1 for the first. Leave it out if the words
                carry accents (ремо́нт) or capital vowels (ремОнт). If there is a 0, all count
                from 0, as scikit-learn recodes them.
            zipf: Frequencies on the Zipf scale. A word without one is never recalled.
        """
        typed = inputs.word_list(words)
        if not typed:
            raise ValueError("The lexicon has no words.")
        language = resolve(self.language)
        printed, lengths = self._printed(typed)
        cues = self._checked_options(int(lengths.max()))
        marks = spelling.marked_stresses(typed, language) if stress is None else stress
        labels = inputs.complete(marks, typed, "stress")
        columns, self._numbered = inputs.stress_columns(labels, typed, lengths, language)
        if self.priors is not None and not self._numbered:
            raise ValueError("Priors go by syllable, so give the stresses as numbers too.")
        self.classes_, examples = np.unique(labels, return_index=True)
        self._class_columns = columns[examples]
        self._width = max(int(lengths.max()), len(self.classes_))
        self._words, self._lengths = typed, lengths
        self.lengths_ = np.unique(lengths).tolist()
        self._memory = Memory(printed, columns, self._width, inputs.zipf_scores(zipf, typed))
        self._counts, self._priors = {}, {}
        for length, rows in _by_length(lengths):
            self._priors[length] = inputs.given_prior(self.priors, length, self._width)
            self._counts[length] = CueCounts(
                [printed[row] for row in rows],
                columns[rows],
                self._width,
                cues=cues,
                nested=self.nested,
                language=language,
                boundary=self.boundary,
            )
        return self

    def posterior(self, words: inputs.Words) -> pd.DataFrame:
        """The probability of each stress: a row for each word, a column for each syllable."""
        typed = inputs.word_list(words)
        return self._labelled(self._posterior(typed), typed)

    def predict_proba(self, words: inputs.Words) -> Floats:
        """The posterior as a plain array, with columns in the order of ``classes_``."""
        return self._posterior(inputs.word_list(words))[:, self._class_columns]

    def predict(self, words: inputs.Words) -> NDArray[Any]:
        """The most probable stress of each word. A tie goes to the earlier syllable."""
        winners = self.predict_proba(words).round(12).argmax(axis=1)  # rounding keeps ties tied
        return self.classes_[winners]

    def recall(self, words: inputs.Words) -> pd.DataFrame:
        """The chance of recalling each stress from the lexicon; the rest is left to inference.

        It goes to the most frequent reading of a spelling, or is shared by equally frequent ones.
        An accent, ё or capital vowel picks a reading, and nothing is recalled if none fits.
        """
        check_is_fitted(self)
        typed = inputs.word_list(words)
        return self._labelled(self._recalled(typed, self._printed(typed)[0]), typed)

    def held_out(self, *, by: ArrayLike | None = None) -> pd.DataFrame:
        """The posterior of every training word, as if the model had been fitted without it.

        All readings of a spelling are held out together. Only the cues are used, since a word
        that is held out cannot be recalled.

        Args:
            by: A label for each training word, such as its lemma. Words with the same label are
                held out together instead. `lexcues.stats.families` gives labels that keep both
                lemmas and spellings whole.
        """
        groups = self._groups(by)
        inferred = np.empty((len(groups), self._width))
        for length, rows in _by_length(self._lengths):
            counts, totals = self._without(groups, rows)
            inferred[rows] = self._beliefs(length, self._counts[length].corrected(counts), totals)[
                -1
            ]
        return self._labelled(_possible(inferred, self._words), self._words)

    def best_cues(
        self, *, by: ArrayLike | None = None, syllables: int | None = None, most: int = 5
    ) -> pd.DataFrame:
        """This model's cues, added one at a time for as long as one lowers `held_out` surprise.

        The first row is the prior alone. The scores flatter the cues that they helped to choose,
        so test the choice on other words.

        Args:
            by: As in `held_out`.
            syllables: The length to choose for, if the model has several.
        """
        groups = self._groups(by)
        length = self.lengths_[0] if syllables is None and len(self.lengths_) == 1 else syllables
        if length is None or length not in self._counts:
            raise ValueError(f"Choose syllables= from {self.lengths_}.")
        table = self._counts[length]
        counts, totals = self._without(groups, np.flatnonzero(self._lengths == length))

        def posterior(cues: list[str]) -> Floats:
            return self._beliefs(length, table.corrected({c: counts[c] for c in cues}), totals)[-1]

        return forward_steps(list(counts), posterior, table.stress, most)

    def explain(self, word: str) -> pd.DataFrame:
        """The steps to one word's posterior: the prior, each cue, and recall if it plays a part.

        Counts are of training words, before smoothing and after the correction for nesting.
        """
        final = self._posterior([word])[0]
        printed, (length,) = self._printed([word])
        table = self._counts[length]
        counts, values = table.of(printed), table.read(printed)
        prior, *beliefs = self._beliefs(length, counts, table.totals)
        steps: list[tuple[str, Any, Any, Any, Any]] = [("prior", "", table.totals, None, prior)]
        for (name, count), belief in zip(counts.items(), beliefs, strict=True):
            value = values[name][0]
            if name in table.larger:
                value = f"{value}, not {values[table.larger[name]][0]}"
            chance = self._likelihood(length, count[0], table.totals)
            steps.append((name, value, count[0], chance, belief[0]))
        if reliance := self._recalled([word], printed).sum():
            steps.append(("recall", f"weight {reliance:.4f}", None, None, final))
        return _explanation(steps, self._stress_labels()[: length if self._numbered else None])

    def counts(self, cue: str, *, syllables: int = 2) -> pd.DataFrame:
        """How many training words of this length and each stress show each value of a cue."""
        check_is_fitted(self)
        table = self._counts.get(syllables)
        if table is not None and cue not in table.tables:
            cue = next(iter(cues_for([cue], syllables)[0]), cue)
        if table is None or cue not in table.tables:
            known = {length: list(table.tables) for length, table in self._counts.items()}
            raise ValueError(f"No counts of {cue!r} for {syllables} syllables. There are: {known}.")
        labelled = self._labelled(table.tables[cue][:-1], table.values[cue]).rename_axis(cue)
        return labelled.iloc[:, : syllables if self._numbered else None]

    def _groups(self, by: ArrayLike | None) -> Integers:
        check_is_fitted(self)
        labels = self._memory.codes if by is None else inputs.complete(by, self._words, "label")
        return pd.factorize(labels)[0]

    def _without(self, groups: Integers, rows: Integers) -> tuple[dict[str, Integers], Integers]:
        """The counts for the training words of one length, each without its own group."""
        length = int(self._lengths[rows[0]])
        counts, totals = self._counts[length].without(groups[rows])
        for row in rows[~totals.any(axis=1)][:1]:
            raise ValueError(
                f"Holding out {self._words[row]!r} leaves no word of {length} syllables to "
                "learn from. Leave words of that length out of the lexicon."
            )
        return counts, totals

    def _posterior(self, typed: list[str]) -> Floats:
        check_is_fitted(self)
        printed, lengths = self._printed(typed)
        inferred = np.empty((len(typed), self._width))
        for length, rows in _by_length(lengths):
            if length not in self._counts:
                raise ValueError(
                    f"{typed[rows[0]]!r} has {length} syllable(s), but the model has only seen "
                    f"words of {self.lengths_}. Fit it on words of that length too."
                )
            table = self._counts[length]
            counts = table.of([printed[row] for row in rows])
            inferred[rows] = self._beliefs(length, counts, table.totals)[-1]
        return mixture(self._recalled(typed, printed), _possible(inferred, typed))

    def _beliefs(self, length: int, counts: dict[str, Integers], totals: Integers) -> list[Floats]:
        """The prior, then the posterior after each cue in turn (Eq. 4 and 5)."""
        given = self._priors[length]
        prior = update(totals, 1) if given is None else update(given, totals > 0)
        likelihoods = (self._likelihood(length, count, totals) for count in counts.values())
        return list(accumulate(likelihoods, update, initial=prior))

    def _likelihood(self, length: int, counts: Integers, totals: Integers) -> Floats:
        if self.smoothing == "proportional":
            return likelihood(counts, totals, length * totals / totals.sum(axis=-1, keepdims=True))
        return likelihood(counts, totals, self.smoothing)

    def _recalled(self, typed: list[str], printed: list[str]) -> Floats:
        if not self.lexical:
            return np.zeros((len(typed), self._width))
        marks = {
            row: spelling.marked_stress(word, self.language)
            for row, (word, plain) in enumerate(zip(typed, printed, strict=True))
            if word != plain and self._numbered
        }
        return self._memory.recall(printed, {row: mark - 1 for row, mark in marks.items() if mark})

    def _printed(self, typed: list[str]) -> tuple[list[str], Integers]:
        printed = spelling.printed(typed, self.language)
        return printed, np.array(syllables.count(typed, self.language), dtype=np.int64)

    def _checked_options(self, longest: int) -> Sequence[str | Cue]:
        is_number = isinstance(self.smoothing, Real) and 0 <= float(self.smoothing) < np.inf
        if self.smoothing != "proportional" and not is_number:
            raise ValueError(
                f"smoothing must be 'proportional' or a number from 0 up, not {self.smoothing!r}."
            )
        cues = [self.cues] if isinstance(self.cues, str | Cue) else list(self.cues)
        for cue in cues:
            if isinstance(cue, str) and not cues_for([cue], longest)[0]:
                raise ValueError(f"No word has {cue!r}: the longest has {longest} syllable(s).")
        return cues

    def _stress_labels(self) -> pd.Index:
        labels = range(1, self._width + 1) if self._numbered else self.classes_
        return pd.Index(list(labels), name="stress")

    def _labelled(self, table: NDArray[Any], words: Sequence[str] | pd.Index) -> pd.DataFrame:
        labels = self._stress_labels()
        return pd.DataFrame(table[:, : len(labels)], pd.Index(words, name="word"), labels)


def _by_length(lengths: Integers) -> Iterator[tuple[int, Integers]]:
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        yield length, np.flatnonzero(lengths == length)


def _possible(inferred: Floats, words: Sequence[str]) -> Floats:
    for row in np.flatnonzero(~inferred.any(axis=1))[:1]:
        raise ValueError(
            f"The counts for {words[row]!r} rule out every stress, so its posterior is 0/0. "
            "Use smoothing='proportional' or smoothing=1, and no prior of 0."
        )
    return inferred


def _explanation(steps: list[tuple[str, Any, Any, Any, Any]], labels: pd.Index) -> pd.DataFrame:
    names, values, *blocks = zip(*steps, strict=True)
    table = pd.DataFrame({"value": values}, pd.Index(names, name="cue"))
    for heading, block in zip(("count", "likelihood", "posterior"), blocks, strict=True):
        for column, label in enumerate(labels):
            cells = [None if row is None else row[column] for row in block]
            table[f"{heading}_{label}"] = pd.array(cells, "Int64" if heading == "count" else float)
    return table
