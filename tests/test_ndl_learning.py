from collections import defaultdict

import joblib
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lexcues import ndl, spelling
from lexcues.ndl import steppers, sweep, word_measures, workers


def plain_loop(pairs, alpha, beta1, beta2, lambda_):
    """The rule as a textbook states it."""
    weights = defaultdict(float)
    all_outcomes = list(dict.fromkeys(o for _, outcomes in pairs for o in outcomes))
    for cues, outcomes in pairs:
        for outcome in all_outcomes:
            activation = sum(weights[outcome, cue] for cue in cues)
            error = (
                beta1 * (lambda_[outcome] - activation)
                if outcome in outcomes
                else -beta2 * activation
            )
            for cue in cues:
                weights[outcome, cue] += alpha[cue] * error
    return pd.Series(weights).unstack(fill_value=0)


@st.composite
def experiments(draw):
    """Events with few or many outcomes, so that both directions of sweep are chosen."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    cues, outcomes = (list(map(str, range(draw(st.sampled_from([3, 12]))))) for _ in "co")
    pairs = [(cues[:2], outcomes[:1])] + [
        (
            rng.choice(cues, rng.integers(4)).tolist(),
            rng.choice(outcomes, rng.integers(3), replace=False).tolist(),
        )
        for _ in range(draw(st.integers(1, 60)))
    ]
    beta1, beta2 = draw(st.sampled_from([(0.2, 0.2), (0.2, 0.2), (0.2, 0.05), (0.1, 0), (0, 0.1)]))
    rates = {
        "alpha": dict(
            zip(
                cues,
                rng.choice([0.1, 0.5, 1, draw(st.sampled_from([0, 1]))], len(cues)),
                strict=True,
            )
        ),
        "beta1": beta1,
        "beta2": beta2,
        "lambda_": dict(zip(outcomes, rng.uniform(-1, 2, len(outcomes)), strict=True)),
    }
    return pairs, rates


def assert_same(weights, expected, atol=1e-12):
    assert weights.shape == expected.shape
    assert_allclose(weights.to_pandas().loc[expected.index, expected.columns], expected, atol=atol)


@given(
    experiments(),
    st.booleans(),
    st.sampled_from([(8192, 8192, 256, 128), (2, 3, 0, 1), (4, 20, 256, 7)]),
)
def test_learning_equals_the_plain_loop_at_any_block_size(experiment, count_repeats, sizes):
    pairs, rates = experiment
    counted = pairs if count_repeats else [(list(dict.fromkeys(c)), o) for c, o in pairs]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "_WIDEST", sizes[0])
        patch.setattr(sweep, "CHUNK", sizes[1])
        patch.setattr(sweep, "NARROW", sizes[2])
        patch.setattr(steppers, "BLOCK", sizes[3])
        weights = ndl.learn(ndl.Events.from_pairs(pairs, count_repeats=count_repeats), **rates)
    assert_same(weights, plain_loop(counted, **rates))


@given(experiments(), st.data())
def test_resuming_and_curves_equal_one_run(experiment, data):
    pairs, rates = experiment
    events = ndl.Events.from_pairs(pairs)
    cut = data.draw(st.integers(1, len(pairs) - 1))
    whole, first = ndl.learn(events, **rates), ndl.learn(events[:cut], **rates)
    assert_same(ndl.learn(events[cut:], start=first, **rates), whole.to_pandas())
    assert_same(ndl.learn(events[:cut] + events[cut:], **rates), whole.to_pandas())
    history = ndl.curves(events, **rates)
    assert_same(whole, history.iloc[-1].unstack())
    assert_same(first, history.loc[cut].unstack().loc[first.outcomes, first.cues])
    assert_same(whole, ndl.curves(events[cut:], start=first, points=2, **rates).iloc[-1].unstack())


def random_words(n, seed=0):
    rng = np.random.default_rng(seed)
    vocabulary = ["".join(rng.choice(list("abcd"), rng.integers(1, 6))) for _ in range(150)]
    return [vocabulary[rank % 150] for rank in rng.zipf(1.3, n)]


@pytest.mark.parametrize("beta2", [0.1, 0.03])
@pytest.mark.parametrize("most_cells", [2**26, 300])
def test_measures_follow_their_definitions(monkeypatch, beta2, most_cells):
    monkeypatch.setattr(word_measures, "MOST_CELLS", most_cells)
    words, rates = random_words(1500), {"alpha": 0.5, "beta1": 0.1, "beta2": beta2}
    events = ndl.Events.from_words(words)
    weights = ndl.learn(events, **rates)
    table, asked = weights.to_pandas(), [*words[:12], "abcdabcd", "zzz"]
    expected = []
    for word in asked:
        activations = table[table.columns.intersection(spelling.ngrams(word))].sum(axis=1)
        prior = table.abs().sum(axis=1).get(word, np.nan)
        expected.append([activations.get(word, np.nan), activations.abs().sum(), prior])
    for result in ndl.measures(events, asked, **rates), ndl.measures(weights, asked):
        assert_allclose(result[["activation", "diversity", "prior"]], expected, atol=1e-12)
        assert result.seen.tolist() == [True] * 12 + [False] * 2
    assert ndl.measures(events, "zzz", **rates).diversity.item() == 0


def test_saved_weights_keep_their_coding_and_resume(tmp_path):
    first, second = (
        ndl.Events.from_words(words, language="sr", ngram=2)
        for words in (["ђак", "da"], ["đak", "ne"])
    )
    ndl.learn(first).to_netcdf(tmp_path / "weights.nc")
    resumed = ndl.learn(second, start=xr.load_dataarray(tmp_path / "weights.nc"))
    xr.testing.assert_allclose(resumed, ndl.learn(first + second), atol=1e-15)
    pd.testing.assert_frame_equal(ndl.measures(resumed, "Ђак"), ndl.measures(first + second, "Ђак"))


def test_workers_and_a_dask_cluster_give_the_same_result():
    from distributed import Client, LocalCluster

    words = random_words(2000)
    events = ndl.Events.from_words(words)

    def results(**options):
        unequal = ndl.learn(events, beta2=0.02, **options)
        return (
            ndl.learn(events, **options),
            unequal,
            ndl.measures(events, words[:9], **options).to_numpy(float),
        )

    alone, shared = results(n_jobs=1), results(n_jobs=3)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client, joblib.parallel_config("dask", n_jobs=2):
        clustered = results()
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 0
    for others in shared, clustered:
        for one, other in zip(alone, others, strict=True):
            assert_allclose(one, other, atol=1e-15)


@pytest.mark.parametrize("has_shared_memory", [True, False])
def test_workers_fill_one_matrix_and_leave_no_file(tmp_path, monkeypatch, has_shared_memory):
    monkeypatch.setattr(
        ndl.assembly, "SHARED_MEMORY", tmp_path / ("" if has_shared_memory else "x")
    )
    events = ndl.Events.from_pairs([([f"c{i % 701}", "x"], f"o{i % 900}") for i in range(3000)])
    for beta2 in 0.01, 0.02:
        alone, shared = (ndl.learn(events, beta2=beta2, n_jobs=n) for n in (1, 2))
        assert_allclose(shared, alone, atol=1e-15)
    assert not list(tmp_path.iterdir())


def test_a_progress_bar_on_request(capsys):
    events = ndl.Events.from_words(["da"])
    ndl.learn(events)
    assert capsys.readouterr().err == ""
    ndl.learn(events, progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rates", "message"),
    [
        ({"alpha": 1, "beta2": 0.3}, r"diverge.*beta = 0\.3"),
        ({"alpha": -0.1}, "alpha must be"),
        ({"lambda_": np.nan}, "lambda_ must be"),
        ({"alpha": {"nothing": 1}}, "in no event"),
    ],
)
def test_bad_rates_are_named(rates, message):
    with pytest.raises(ValueError, match=message):
        ndl.learn(ndl.Events.from_words(["polaganih"]), **rates)


def test_a_matrix_too_large_for_memory_is_refused_at_once():
    events = ndl.Events.from_pairs([(map(str, range(10**6)), map(str, range(10**6)))])
    with pytest.raises(MemoryError, match=r"8000\.0 GB.*ndl\.measures"):
        ndl.learn(events, alpha=1e-6)


def test_the_expectation_is_the_average_over_every_possible_run():
    shares, rates = {"da": 0.5, "dan": 0.3, "san": 0.2}, {"alpha": 1, "lambda_": 2}
    expectation, average = ndl.Expectation(shares), 0
    for words in pd.MultiIndex.from_product([shares] * 3):
        run = ndl.learn(ndl.Events.from_words(words), beta1=0.6, beta2=0.6, **rates).to_pandas()
        chance = np.prod([shares[word] for word in words])
        average += chance * run.reindex(
            index=expectation.outcomes, columns=expectation.cues, fill_value=0
        )
    weights = expectation.weights(3, beta=0.6, **rates)
    assert_same(weights, average)
    asked = ["dan", "sa"]
    pd.testing.assert_frame_equal(
        expectation.measures(asked, 3, beta=0.6, **rates), ndl.measures(weights, asked)
    )


def test_the_equilibrium_is_the_least_squares_solution():
    events = ndl.Events.from_words(random_words(400), ngram=2)
    cues, outcomes = (
        table[events.sequence].toarray() for table in (events.cue_table, events.outcome_table)
    )
    expectation = ndl.Expectation(events)
    assert_allclose(expectation.equilibrium(), np.linalg.lstsq(cues, outcomes)[0].T, atol=1e-9)
    assert_allclose(expectation.weights(10**9), expectation.equilibrium(), atol=1e-9)
