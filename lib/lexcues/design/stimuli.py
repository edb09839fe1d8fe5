"""Choosing words, and laying stimuli out as trials."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from lexcues import languages, spelling


def matched_words(
    lexicon: pd.DataFrame,
    n: int,
    *,
    seed: int,
    on: Sequence[str] = ("stress", "word_class"),
    exclude: Iterable[str] = (),
) -> pd.DataFrame:
    """A random sample of ``n`` spellings, with each kind of word as common as in the lexicon.

    A spelling with two readings stands for the more frequent, or for a random one if they are
    equally frequent. Russian obscenities are never chosen.

    Args:
        on: The columns whose combinations are matched, each to the nearest word.
        exclude: Words not to choose, such as those the readers have already seen.
    """
    on = [on] if isinstance(on, str) else list(on)
    if missing := [name for name in ["word", *on] if name not in lexicon]:
        raise ValueError(f"The lexicon has no column {missing}. Say what to match with on=.")
    rng = np.random.default_rng(seed)
    kinds = lexicon.groupby(on, dropna=False).ngroup().to_numpy()
    pool = lexicon.assign(_kind=kinds).reset_index(drop=True).sample(frac=1, random_state=rng)
    spellings = pool.word.map(_as_printed)
    is_obscene = spellings.map(languages.resolve("ru").is_obscene)
    pool = pool[~spellings.isin(set(map(_as_printed, exclude))) & ~is_obscene]
    by_frequency = (
        pool.sort_values("zipf", ascending=False, kind="stable") if "zipf" in pool else pool
    )
    readings = by_frequency.index[~spellings[by_frequency.index].duplicated()]
    # Shuffled again, or a spelling with two readings would have had two chances to come early.
    pool = pool.loc[readings].sample(frac=1, random_state=rng)

    quotas = _apportioned(np.bincount(kinds), n)
    chosen = pool[pool.groupby("_kind").cumcount() < quotas[pool._kind]]
    if len(chosen) < n:
        raise ValueError(
            f"Only {len(chosen)} of the {n} words could be matched on {on}. Ask for fewer."
        )
    return chosen.drop(columns="_kind").reset_index(drop=True)


def trial_list(stimuli: pd.DataFrame, *, seed: int, blocks: int = 2) -> pd.DataFrame:
    """The stimuli shuffled into blocks, to save with `lexcues.write.table`.

    Save it as .csv or .xlsx for a PsychoPy loop, or as .json for jsPsych. ``item`` is the word and
    ``display`` is the word in capitals, as Jouravlev and Lupker showed it. ``stress`` is renamed
    ``expected_stress``, so that it cannot be mistaken for a response when the data come back.
    """
    if not 1 <= blocks <= len(stimuli):
        raise ValueError(f"{len(stimuli)} stimuli cannot fill {blocks} blocks.")
    trials = stimuli.sample(frac=1, random_state=np.random.default_rng(seed), ignore_index=True)
    trials = trials.rename(columns={"word": "item", "stress": "expected_stress"})
    trials.insert(0, "block", 1 + trials.index * blocks // len(trials))
    trials.insert(2, "display", trials["item"].map(_as_printed).str.upper())
    return trials


def _apportioned(sizes: np.ndarray, n: int) -> np.ndarray:
    """Whole numbers in proportion to the sizes that sum to n: the largest remainders round up."""
    if n < 1:
        raise ValueError(f"Ask for at least one word, not {n}.")
    quotas, remainders = np.divmod(sizes * n, sizes.sum())
    quotas[np.argsort(-remainders, kind="stable")[: n - quotas.sum()]] += 1
    return quotas


def _as_printed(word: str) -> str:
    return spelling.normalise(word).replace("ё", "е")
