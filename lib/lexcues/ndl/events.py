"""Learning events in order. Each distinct event is stored once, so a token costs 2 to 4 bytes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lexcues.languages import Language
from lexcues.ndl import streams
from lexcues.ndl.coding import Coding, by_row, incidence, word_shares
from lexcues.ndl.event_files import file_events
from lexcues.ndl.streams import MOST_EVENTS, File, Numbering

Names = str | Iterable[str]
_CHUNK = 2**22  # tokens


class Events:
    """Events to learn from. Make them with one of the ``from_`` methods.

    For words, the outcome is the word in its normal form and the cues are its n-grams. Those
    methods take the options ``language``, ``ngram`` (3 by default) and ``count_repeats`` (whether
    a cue that occurs twice in an event counts twice; by default it does not).

    ``len(events)`` counts them, ``events[:1000]`` takes some, and ``a + b`` joins two lots.

    Attributes:
        cues: The names of the cues.
        outcomes: The names of the outcomes.

    >>> list(Events.from_words(["Da", "ne"]))
    [(['#da', 'da#'], ['da']), (['#ne', 'ne#'], ['ne'])]
    """

    def __init__(
        self,
        cues: Sequence[Sequence[str]],
        outcomes: Sequence[Sequence[str]],
        sequence: NDArray[np.unsignedinteger],
        coding: Coding,
    ) -> None:
        if not len(sequence):
            raise ValueError("There are no events to learn from.")
        self.sequence, self.coding = sequence, coding
        self.cue_table, self.cues = incidence(cues, count_repeats=coding.count_repeats)
        self.outcome_table, self.outcomes = incidence(outcomes, count_repeats=False)

    @classmethod
    def from_words(
        cls,
        words: Iterable[str],
        *,
        language: str | Language | None = None,
        ngram: int = 3,
        count_repeats: bool = False,
    ) -> Self:
        """One event for each word, in order."""
        words = words.split() if isinstance(words, str) else words
        return cls._of_words([words], Coding(language, ngram, count_repeats))

    @classmethod
    def from_corpus(
        cls,
        path: File,
        *,
        language: str | Language | None = None,
        ngram: int = 3,
        count_repeats: bool = False,
        encoding: str = "utf-8",
    ) -> Self:
        """One event for each word of a text file, which may be gzipped and is never held whole.

        A word is a run of letters in any script, with any apostrophes or hyphens inside it.
        """
        coding = Coding(language, ngram, count_repeats)
        return cls._of_words(streams.corpus_words(path, encoding), coding, Path(path).name)

    @classmethod
    def from_frequencies(
        cls,
        frequencies: pd.Series | Mapping[str, float],
        *,
        tokens: int,
        seed: int,
        language: str | Language | None = None,
        ngram: int = 3,
        count_repeats: bool = False,
    ) -> Self:
        """Up to 4 billion words drawn independently, each as often as its frequency says."""
        if not 1 <= tokens <= MOST_EVENTS or tokens != int(tokens):
            raise ValueError(
                f"tokens must be a whole number from 1 to {MOST_EVENTS:,}, not {tokens}."
            )
        coding = Coding(language, ngram, count_repeats)
        words, shares = word_shares(frequencies, coding)
        rng = np.random.default_rng(seed)
        sequence = np.empty(int(tokens), np.min_scalar_type(len(words)))
        numbers = np.arange(len(words), dtype=sequence.dtype)
        # Counting and then shuffling is the same as drawing one by one, and much faster.
        for start in range(0, len(sequence), _CHUNK):
            part = sequence[start : start + _CHUNK]
            part[:] = numbers.repeat(rng.multinomial(len(part), shares))
            rng.shuffle(part)
        used, sequence = _compacted(sequence, len(words), in_place=True)
        words = [words[number] for number in used]
        return cls(list(map(coding.cues, words)), [[word] for word in words], sequence, coding)

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[tuple[Names, Names]], *, count_repeats: bool = False
    ) -> Self:
        """Events given as cues and outcomes. A string is one name, and there may be no outcome.

        >>> len(Events.from_pairs([(["light", "tone"], "food"), ("tone", [])] * 10))
        20
        """
        numbering = Numbering()
        sequence = numbering.of((_names(cues), _names(outcomes)) for cues, outcomes in pairs)
        return cls._of_pairs(list(numbering), sequence, Coding(count_repeats=count_repeats))

    @classmethod
    def from_file(
        cls,
        path: File,
        *,
        language: str | Language | None = None,
        ngram: int = 3,
        count_repeats: bool = False,
        encoding: str = "utf-8",
    ) -> Self:
        """Events in pyndl's format: cues, a tab and outcomes, with ``_`` between names.

        The header is optional, and a third column repeats its event. Under a header of ``cues``,
        ``outcomes`` and perhaps ``frequency``, columns may come in any order and be separated by
        commas or semicolons. Names are taken as they are: ``language`` and ``ngram`` only tell
        `measures` how to find the cues of a word.
        """
        pairs, sequence = file_events(path, encoding)
        if not len(sequence):
            raise ValueError(f"{Path(path).name} has no events.")
        return cls._of_pairs(pairs, sequence, Coding(language, ngram, count_repeats))

    def to_file(self, path: File, *, overwrite: bool = False) -> None:
        """Save in pyndl's format, gzipped if the name ends in .gz, as pyndl needs."""
        for name in chain(self.cues, self.outcomes):
            if not name or name != name.strip() or set(name) & set("_\t\n\r"):
                raise ValueError(f"{name!r} cannot be written, since _ and tabs separate names.")
        if Path(path).exists() and not overwrite:
            raise FileExistsError(f"{path} exists. Choose another name, or pass overwrite=True.")
        lines = [f"{'_'.join(cues)}\t{'_'.join(outcomes)}\n" for cues, outcomes in self._pairs]
        with streams.opened(path, "wt", "utf-8") as file:
            file.write("cues\toutcomes\n")
            for start in range(0, len(self), _CHUNK):
                file.write(
                    "".join(map(lines.__getitem__, self.sequence[start : start + _CHUNK].tolist()))
                )

    def counts(self) -> NDArray[np.int64]:
        """How often each distinct event occurs."""
        return _counts(self.sequence, self.cue_table.shape[0])

    def frequencies(self) -> pd.Series:
        """How often each outcome occurs.

        >>> Events.from_words("da ne da").frequencies().to_dict()
        {'da': 2, 'ne': 1}
        """
        return pd.Series(self.counts() @ self.outcome_table, self.outcomes, np.int64, "frequency")

    def __len__(self) -> int:
        return len(self.sequence)

    def __iter__(self) -> Iterator[tuple[list[str], list[str]]]:
        return map(self._pairs.__getitem__, self.sequence)

    def __getitem__(self, part: slice) -> Self:
        if not isinstance(part, slice):
            raise TypeError("Take a slice of the events, as in events[:1000].")
        used, sequence = _compacted(self.sequence[part], len(self._pairs), in_place=False)
        return self._of_pairs([self._pairs[number] for number in used], sequence, self.coding)

    def __add__(self, later: Self) -> Self:
        if later.coding != self.coding:
            raise ValueError(f"These events are coded differently: {self.coding}, {later.coding}.")
        pairs = self._pairs + later._pairs
        renumbered = later.sequence.astype(np.min_scalar_type(len(pairs))) + len(self._pairs)
        return self._of_pairs(pairs, np.concatenate([self.sequence, renumbered]), self.coding)

    def __repr__(self) -> str:
        return f"<{len(self):,} events, {len(self.cues):,} cues, {len(self.outcomes):,} outcomes>"

    @cached_property
    def _pairs(self) -> list[tuple[list[str], list[str]]]:
        cues = by_row(self.cue_table, self.cues.tolist())
        return list(zip(cues, by_row(self.outcome_table, self.outcomes.tolist()), strict=True))

    @classmethod
    def _of_pairs(
        cls,
        pairs: Sequence[tuple[Sequence[str], Sequence[str]]],
        sequence: NDArray[np.unsignedinteger],
        coding: Coding,
    ) -> Self:
        return cls([pair[0] for pair in pairs], [pair[1] for pair in pairs], sequence, coding)

    @classmethod
    def _of_words(
        cls, batches: Iterable[Iterable[str]], coding: Coding, source: str = "The list"
    ) -> Self:
        numbering = Numbering(coding.outcome)
        sequence = np.concatenate([numbering.of(batch) for batch in batches])
        if not (words := list(numbering.meanings)):
            raise ValueError(f"{source} has no words.")
        return cls(list(map(coding.cues, words)), [[word] for word in words], sequence, coding)


def _names(names: Names) -> tuple[str, ...]:
    # A set has no order of its own, and the order of cues decides how sums are rounded.
    listed = (
        [names] if isinstance(names, str) else sorted(names) if isinstance(names, Set) else names
    )
    return tuple(str(name) for name in listed if name != "")


def _counts(sequence: NDArray[np.unsignedinteger], size: int) -> NDArray[np.int64]:
    parts = (sequence[start : start + _CHUNK] for start in range(0, len(sequence), _CHUNK))
    return sum((np.bincount(part, minlength=size) for part in parts), np.zeros(size, np.int64))


def _compacted(
    sequence: NDArray[np.unsignedinteger], size: int, *, in_place: bool
) -> tuple[list[int], NDArray[np.unsignedinteger]]:
    """The numbers that occur, and the sequence renumbered to those alone."""
    occurs = _counts(sequence, size) > 0
    renumbered = (occurs.cumsum() - 1).astype(sequence.dtype)
    result = sequence if in_place else np.empty_like(sequence)
    for start in range(0, len(sequence), _CHUNK):
        result[start : start + _CHUNK] = renumbered[sequence[start : start + _CHUNK]]
    return np.flatnonzero(occurs).tolist(), result
