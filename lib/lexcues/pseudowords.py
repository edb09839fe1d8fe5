"""Pseudowords by Wuggy's method (Keuleers and Brysbaert, 2010), for any `Language`.

A word is a chain of segments: the onset, nucleus and coda of each syllable. A *link* is two
neighbouring segments in one position, and its frequency is the number of words of that length that
have it. A pseudoword is another path along the lexicon's links. Each of its segments is as long as
its model's, and each link is about as frequent as the model's link in the same position.
"""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd

from lexcues import languages, lexicality, spelling, syllables
from lexcues.languages import Language

Chain = tuple[str, ...]
MOST_PSEUDOWORDS = 100_000
_EDGE = "#"
_TRIES, _LAST_TRIES = 10, 2000  # for each pseudoword still wanted


def generate(
    words: str | Iterable[str],
    lexicon: Iterable[str],
    language: str | Language,
    *,
    known: Set[str] | Iterable[str],
    seed: int,
    per_word: int = 1,
    keep: float = 2 / 3,
    keep_ending: bool = False,
    neighbours: bool = True,
    legal: bool = True,
    old20_within: float | None = 2.5,
    boundary: syllables.Boundary = "last",
) -> pd.DataFrame:
    """Distinct pseudowords, each with the ``model`` word that it resembles.

    The allowed difference in link frequencies starts at 2 and doubles until enough are found, and
    the table gives the ``tolerance`` reached. It also has the ``old20`` and ``neighbours`` of the
    pseudoword and of its model (see `lexcues.lexicality.likeness`). If too few are found, a
    `Shortfall` warning names the models. The limit is 100,000.

    Args:
        words: The models.
        lexicon: The words whose links are counted, and among which OLD20 is measured.
        known: More spellings that are words, such as `lexcues.datasets.known_words`. A lexicon
            alone lacks most rare inflected forms. A set is taken to be in normal form already.
        keep: The share of the model's segments that stay, empty ones included.
        keep_ending: Whether the last syllable (or a monosyllable's rhyme) always stays, so that
            plurals give pseudowords that look plural.
        neighbours: Whether a pseudoword may be one letter away from a word.
        legal: Whether each of its runs of three letters must occur in the lexicon. Links alone
            allow some impossible spellings, since an empty coda hides what came before it.
        old20_within: How far its OLD20 may be from its model's. A tighter limit is slower, and
            may leave none for a long word with many inflected forms.

    >>> lexicon = ["kosa", "koza", "rosa", "rozeta"]
    >>> generate("kosa", lexicon, "sr", known=[], seed=1, keep=0.7).word.tolist()
    ['roza']
    """
    language = languages.resolve(language)
    models = spelling.printed(words, language)
    if per_word < 1 or not 1 <= len(models) * per_word <= MOST_PSEUDOWORDS:
        raise ValueError(
            f"Ask for 1 to {MOST_PSEUDOWORDS:,} pseudowords, not {len(models) * per_word:,}."
        )
    if not 0 <= keep < 1:
        raise ValueError(f"keep is a share from 0 up to but not including 1, not {keep}.")
    vocabulary = list(dict.fromkeys([*spelling.printed(lexicon, language), *models]))
    spellings = known if isinstance(known, Set) else set(spelling.printed(known, language))
    lengths = syllables.count(models, language)
    by_length = defaultdict(list)
    for word in vocabulary:
        by_length[len(language.nucleus.findall(word))].append(word)
    links = {n: _Links(by_length[n], language, boundary) for n in set(lengths)}
    theirs = lexicality.likeness(models, vocabulary)
    taken, runs = set(vocabulary), lexicality.letter_runs(vocabulary, language)

    def is_fit(string: str) -> bool:
        return (not legal or lexicality.letter_runs([string], language) <= runs) and all(
            lexicality.is_fit_nonword(string, listed, language, neighbours=neighbours)
            for listed in (taken, spellings)
        )

    rows, short = [], []
    streams = np.random.default_rng(seed).spawn(len(models))
    for model, length, its, rng in zip(models, lengths, theirs.to_numpy(), streams, strict=True):
        search = _Search(links[length], model, keep, keep_ending)
        wanted = per_word
        for tolerance in search.tolerances:
            tries = _LAST_TRIES if tolerance == search.tolerances[-1] else _TRIES
            drawn = search.drawn(tolerance, tries * wanted, rng)
            for word, ours in _measured(list(filter(is_fit, drawn)), vocabulary):
                if old20_within is None or abs(ours[1] - its[1]) <= old20_within:
                    rows.append(
                        (word, model, tolerance, ours[1], its[1], int(ours[0]), int(its[0]))
                    )
                    taken.add(word)
                    if not (wanted := wanted - 1):
                        break
            if not wanted:
                break
        else:
            short.append(model)
    if short:
        warnings.warn(
            f"Found only {len(rows)} of the {len(models) * per_word} pseudowords, with too few for "
            f"{short[:10]}. Give a larger lexicon, or change keep or old20_within.",
            lexicality.Shortfall,
            stacklevel=2,
        )
    columns = ["word", "model", "tolerance", "old20", "model_old20", "neighbours"]
    return pd.DataFrame(rows, columns=[*columns, "model_neighbours"])


def _measured(strings: list[str], vocabulary: list[str]) -> Iterator[tuple[str, np.ndarray]]:
    """Each string with its neighbours and OLD20, which are slow and so found only on demand."""
    for start in range(0, len(strings), 16):
        batch = strings[start : start + 16]
        yield from zip(batch, lexicality.nearest_words(batch, vocabulary), strict=True)


class _Links:
    """How many words of one length have each link. Chains begin and end with an edge."""

    def __init__(self, words: list[str], language: Language, boundary: syllables.Boundary) -> None:
        self.language, self.boundary = language, boundary
        edges = [_EDGE] * len(words)
        columns = [edges, *syllables.segments(words, language, boundary=boundary), edges]
        self.counts = [Counter(zip(a, b, strict=True)) for a, b in pairwise(columns)]
        # Both measures of length, so that lj is matched in Cyrillic as well as in Latin script.
        self.size = {
            segment: (len(segment), len(language.letter.findall(segment)))
            for segment in set().union(*columns)
        }

    def chain(self, word: str) -> Chain:
        columns = syllables.segments([word], self.language, boundary=self.boundary)
        return (_EDGE, *(segment for (segment,) in columns), _EDGE)


class _Search:
    """The paths that resemble one model word."""

    def __init__(self, links: _Links, model: str, keep: float, keep_ending: bool) -> None:
        self.links, self.model = links, links.chain(model)
        n_segments = len(self.model) - 2
        n_free = max(1, n_segments - 3) if keep_ending else n_segments
        self.changes = min(
            max(1, round((1 - keep) * n_segments)), sum(map(bool, self.model[1 : n_free + 1]))
        )
        # For each position, every link that could stand there, and its distance from the model's.
        self.options = [
            [
                (before, after, abs(count - counts[own]))
                for (before, after), count in counts.items()
                if (links.size[after] == links.size[own[1]] if place < n_free else after == own[1])
            ]
            for place, (counts, own) in enumerate(
                zip(links.counts, pairwise(self.model), strict=True)
            )
        ]
        widest = max(gap for options in self.options for *_, gap in options)
        self.tolerances = [2**power for power in range(1, max(1, widest.bit_length()) + 1)]

    def drawn(self, tolerance: int, most: int, rng: np.random.Generator) -> list[str]:
        """Paths drawn evenly and without repeats, less those that divide into other syllables."""
        following = defaultdict(list)
        for place, options in enumerate(self.options):
            for before, after, gap in options:
                if gap <= tolerance:
                    following[place, before].append((after, after != self.model[place + 1]))

        @cache
        def ways(place: int, segment: str, changes: int) -> int:
            """How many paths go on from here to the end with exactly this many changes."""
            if place == len(self.options) or changes < 0:
                return int(changes == 0)
            steps = following[place, segment]
            return sum(ways(place + 1, after, changes - differs) for after, differs in steps)

        def path(number: int) -> Chain:
            chain, changes = [_EDGE], self.changes
            for place in range(len(self.options)):
                for after, differs in following[place, chain[-1]]:
                    if number < (through := ways(place + 1, after, changes - differs)):
                        break
                    number -= through
                chain.append(after)
                changes -= differs
            return tuple(chain)

        total = min(ways(0, _EDGE, self.changes), 2**62)
        chains = map(path, rng.choice(total, min(total, most), replace=False).tolist())
        spelt = {"".join(chain[1:-1]): chain for chain in chains}
        has_vowel = self.links.language.nucleus.search
        return [w for w, chain in spelt.items() if has_vowel(w) and self.links.chain(w) == chain]
