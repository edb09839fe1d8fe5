"""Easy and difficult forms for a lexical decision experiment, as in Milin et al.'s Section 3."""

import warnings
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from lexcues import spelling
from lexcues.languages import Language
from lexcues.lexicality import Shortfall


def candidates(productions: pd.DataFrame, forms: pd.DataFrame, zipf: pd.Series) -> pd.DataFrame:
    """Each actual ``word`` of `Inflector.held_out`, with what is needed to choose stimuli.

    Its ``difficulty`` is "easy" if the model ``produced`` it and otherwise "difficult", and its
    ``formation`` is its change from the lemma. Two flags mark words whose difficulty or frequency
    cannot be trusted. A ``homograph`` is spelt like its own lemma, or like a form of another. A
    ``doublet`` has another form listed, or the model's own form occurs in the corpus and is no
    other word that we know.

    Args:
        forms: The whole dictionary: ``lemma``, ``tag`` and ``form``. A tag begins with the word
            class, up to any full stop.
        zipf: The corpus's Zipf score for each spelling. It gives ``zipf`` and ``lemma_zipf``.
    """
    table = productions.rename(
        columns={"actual": "word", "form": "produced", "actual_change": "formation"}
    )
    n_owners = _spellings(forms).form.value_counts()
    is_unexplained = table.produced.map(zipf).notna() & table.produced.map(n_owners).isna()
    listed = forms[forms.tag.isin(table.tag.unique())].groupby(["lemma", "tag"]).form.nunique()
    result = table[["word", "lemma", "formation", "produced", "probability"]].assign(
        difficulty=np.where(table.correct, "easy", "difficult"),
        length=table.word.str.len(),
        zipf=table.word.map(zipf),
        lemma_zipf=lemma_zipf(table.lemma, table.tag, forms, zipf),
        homograph=(table.word.map(n_owners) > 1) | (table.word == table.lemma),
        doublet=(table.join(listed, on=["lemma", "tag"]).form > 1) | is_unexplained,
    )
    return result.reset_index(drop=True)


def lemma_zipf(
    lemmas: pd.Series, tags: pd.Series | str, forms: pd.DataFrame, zipf: pd.Series
) -> pd.Series:
    """The Zipf score of all a lemma's spellings together. Lemmas that share one get equal parts."""
    owners = _spellings(forms)
    shares = 10 ** owners.form.map(zipf) / owners.groupby("form").form.transform("size")
    totals = np.log10(shares.groupby([owners.lemma, owners.word_class]).sum(min_count=1))
    wanted = pd.DataFrame({"lemma": lemmas, "tag": tags})
    keys = pd.MultiIndex.from_arrays([wanted.lemma, _word_classes(wanted.tag)])
    return pd.Series(totals.reindex(keys).to_numpy(), wanted.index, name="lemma_zipf")


def matched_pairs(
    pool: pd.DataFrame,
    n: int = 60,
    *,
    seed: int,
    near: Sequence[str] = ("length", "zipf"),
    exclude: Iterable[str] = (),
    language: str | Language | None = "sr",
) -> pd.DataFrame:
    """``n`` numbered pairs of an easy and a difficult word with the same ``formation``.

    Homographs and doublets are never chosen. Partners are as alike as the pool allows, and the
    ``n`` closest pairs are kept. If there are fewer, a `Shortfall` warning says so.

    Args:
        pool: A table from `candidates`.
        near: The columns to match, each in units of its standard deviation. With none, the pairs
            are drawn at random.
        exclude: Words or lemmas not to choose, in either script.
    """
    if n < 1:
        raise ValueError(f"Ask for at least one pair, not {n}.")
    near, rng = [near] if isinstance(near, str) else list(near), np.random.default_rng(seed)
    exclude = exclude.split() if isinstance(exclude, str) else exclude
    unwanted = {spelling.normalise(word, language) for word in exclude}
    is_out = pool.homograph | pool.doublet | pool.word.isin(unwanted) | pool.lemma.isin(unwanted)
    pool = pool[~is_out].dropna(subset=near).sample(frac=1, random_state=rng, ignore_index=True)
    places = (pool[near] / pool[near].std().replace(0, 1)).fillna(0)
    pairs = []
    for _, group in pool.groupby("formation"):
        easy, difficult = (group.index[group.difficulty == kind] for kind in ("easy", "difficult"))
        gaps = cdist(places.loc[easy], places.loc[difficult], "sqeuclidean")
        gaps += 1e-9 * rng.random(gaps.shape)  # the seed settles ties
        chosen = zip(*linear_sum_assignment(gaps), strict=True)
        pairs += [(gaps[i, j] if near else rng.random(), easy[i], difficult[j]) for i, j in chosen]
    if len(pairs) < n:
        warnings.warn(
            f"The pool makes only {len(pairs)} of the {n} pairs.", Shortfall, stacklevel=2
        )
    rows = [row for _, *pair in sorted(pairs)[:n] for row in pair]
    items = pool.loc[rows].reset_index(drop=True)
    items.insert(0, "pair", 1 + items.index // 2)
    return items


def _spellings(forms: pd.DataFrame) -> pd.DataFrame:
    """A row for each spelling of each lemma."""
    return forms[["lemma", "form"]].assign(word_class=_word_classes(forms.tag)).drop_duplicates()


def _word_classes(tags: pd.Series) -> pd.Series:
    return tags.map({tag: tag.partition(".")[0] for tag in tags.unique()})
