"""Scoring predictions on words, which come in families and so are not independent."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components


def belief_in(posterior: pd.DataFrame, answers: ArrayLike) -> NDArray[np.float64]:
    """The probability that each row gives to its own answer, and 0 if it has no such column.

    >>> belief_in(pd.DataFrame({1: [0.9, 0.3], 2: [0.1, 0.7]}), [1, 1])
    array([0.9, 0.3])
    """
    columns = posterior.columns.get_indexer(np.asarray(answers))
    if len(columns) != len(posterior):
        raise ValueError(f"Give one answer for each of the {len(posterior)} rows.")
    return np.where(columns < 0, 0, posterior.to_numpy()[np.arange(len(columns)), columns])


def scores(posterior: pd.DataFrame, answers: ArrayLike) -> pd.DataFrame:
    """Each row's ``accuracy`` and ``surprise``, which is -log2 of its belief in the answer.

    A tie for first place earns its share of the credit, as if it were broken at random.

    >>> scores(pd.DataFrame({1: [0.25, 0.5], 2: [0.75, 0.5]}), [1, 1]).to_numpy().tolist()
    [[0.0, 2.0], [0.5, 1.0]]
    """
    rounded = posterior.round(12)
    winners = rounded.eq(rounded.max(axis=1), axis=0)
    with np.errstate(divide="ignore"):
        surprise = -np.log2(belief_in(posterior, answers))
    accuracy = belief_in(winners, answers) / winners.sum(axis=1).to_numpy()
    return pd.DataFrame({"accuracy": accuracy, "surprise": surprise}, posterior.index)


def clustered_mean(values: ArrayLike, clusters: ArrayLike) -> pd.Series:
    """A mean with a standard error and 95% interval that allow for clusters, such as lemmas.

    For a paired comparison of two models, pass the differences between their scores.

    >>> clustered_mean([1, 1, 0, 0, 1, 0], list("aabbcd")).round(2).tolist()
    [0.5, 0.3, -0.47, 1.47]
    """
    from statsmodels.regression.linear_model import OLS  # slow to import

    scores, groups = np.asarray(values, dtype=float), pd.factorize(np.asarray(clusters))[0]
    if scores.shape != groups.shape or len(set(groups)) < 2 or groups.min() < 0:
        raise ValueError("Give a cluster for each value, and at least two different clusters.")
    model = OLS(scores, np.ones(len(scores)))
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": groups}, use_t=True)
    low, high = fit.conf_int()[0]
    return pd.Series({"mean": fit.params[0], "error": fit.bse[0], "low": low, "high": high})


def families(words: ArrayLike, lemmas: ArrayLike) -> NDArray[np.int64]:
    """A number for each row, the same for all rows linked by a spelling or a lemma.

    Hold these out, not bare lemmas: стоит is a form of both стоить and стоять, and leaving one
    reading in would count against the other.

    >>> families(["стоит", "стоит", "стоял", "дома"], ["стоить", "стоять", "стоять", "дом"])
    array([0, 0, 0, 1])
    """
    word, lemma = (pd.factorize(np.asarray(x), use_na_sentinel=False)[0] for x in (words, lemmas))
    links = coo_array((np.ones(len(word)), (word, len(word) + lemma)), shape=(2 * len(word),) * 2)
    return connected_components(links, directed=False)[1][word].astype(np.int64)


def folds(groups: ArrayLike, n: int = 5, *, seed: int) -> NDArray[np.int64]:
    """A fold from 0 to n - 1 for each row, drawn at random and shared by the rows of a group.

    >>> first, again, other = folds(["дом", "дом", "сад"], 2, seed=1)
    >>> bool(first == again != other)
    True
    """
    codes, distinct = pd.factorize(np.asarray(groups), use_na_sentinel=False)
    if not 2 <= n <= len(distinct):
        raise ValueError(f"{len(distinct)} groups cannot be divided into {n} folds.")
    return np.random.default_rng(seed).permutation(len(distinct))[codes] % n


def calibration(posterior: pd.DataFrame, answers: ArrayLike, *, bins: int = 10) -> pd.DataFrame:
    """How often the likeliest answer is right, for rows sorted by confidence into equal bins.

    Rows with the same confidence stay together, so there may be fewer bins.

    >>> calibration(pd.DataFrame({1: [0.9, 0.9], 2: [0.1, 0.1]}), [1, 2]).to_numpy().tolist()
    [[0.9, 0.5, 2.0]]
    """
    confidence = posterior.max(axis=1).round(12).to_numpy()
    table = scores(posterior, answers).assign(confidence=confidence)
    edges = np.quantile(confidence, np.linspace(0, 1, bins + 1)[1:-1])
    by_bin = table.groupby(np.searchsorted(edges, confidence, side="right"))
    return (
        by_bin[["confidence", "accuracy"]].mean().assign(rows=by_bin.size()).reset_index(drop=True)
    )
