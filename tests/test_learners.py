import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV

from lexcues import BayesLearner, DiscriminativeLearner, StressModel, stats, syllables


def test_bayes_on_a_table_is_the_stress_model_without_nesting(disyllables):
    def table(words):
        parts = pd.DataFrame(syllables.segments(list(words), "ru")).T
        return pd.DataFrame({"first": parts[0] + parts[1] + parts[2], "end": parts[4] + parts[5]})

    model = StressModel("ru", cues=["CVC1", "VC2"]).fit(disyllables.word, disyllables.stress)
    learner = BayesLearner().fit(table(disyllables.word), disyllables.stress)
    words = ["ремонт", "блинбиж", "щвыкщвыкщ"]
    assert_allclose(learner.posterior(table(words)[["end", "first"]]), model.posterior(words))


rows = st.tuples(st.sampled_from("abc"), st.sampled_from(["a", "x", None]), st.sampled_from("PQ"))


@given(st.lists(rows, min_size=1, max_size=30))
def test_the_discriminative_learner_follows_the_plain_rule(rows):
    table = pd.DataFrame(rows)
    learner = DiscriminativeLearner(rate=0.1, passes=2, seed=None).fit(table[[0, 1]], table[2])
    weights = pd.DataFrame(0.0, learner.weights_.index, learner.classes_)
    for first, second, outcome in rows * 2:
        cues = ["background", f"0={first}", *[f"1={second}"] * bool(second)]
        weights.loc[cues] += 0.1 * ((weights.columns == outcome) - weights.loc[cues].sum())
    assert_allclose(learner.weights_, weights, atol=1e-12)
    assert_allclose(learner.activations([["new", None]]).iloc[0], weights.loc["background"])
    assert_allclose(learner.predict_proba(table[[0, 1]]).sum(axis=1), 1)


@pytest.mark.parametrize(
    ("learner", "grid"),
    [(BayesLearner(), {"smoothing": [1e6, 1]}), (DiscriminativeLearner(), {"rate": [0, 0.05]})],
)
def test_scikit_learn_can_tune_them(learner, grid):
    table = pd.DataFrame({"cue": list("aab") * 10})
    search = GridSearchCV(learner, grid, cv=2).fit(table, table.cue.str.upper())
    assert search.best_index_ == 1 and search.best_score_ == 1
    with pytest.raises(ValueError, match="same columns"):
        search.predict(table.rename(columns={"cue": "other"}))


def test_the_best_cues_score_as_a_model_with_just_those_would(disyllables):
    def fitted(cues):
        return StressModel("ru", cues=cues).fit(disyllables.word, disyllables.stress)

    def surprise(cues):
        held_out = fitted(cues).held_out(by=disyllables.family)
        return stats.scores(held_out, disyllables.stress).surprise.mean()

    offered = ["CVC1", "CV1", "CVC2", "VC2"]
    steps = fitted(offered).best_cues(by=disyllables.family)
    chosen = steps.index[1:].tolist()
    assert chosen[0] == min(offered, key=lambda cue: surprise([cue]))
    assert_allclose(steps.surprise, [surprise(chosen[:n]) for n in range(len(steps))])
    assert (np.diff(steps.surprise) < 0).all()
