import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexcues import design, stats


def test_trimming_counts_each_trial_under_its_first_reason():
    times = [*np.linspace(500, 600, 40), 2500, 100, 5000, 100, 550]
    trials = pd.DataFrame({"subject": "a", "rt": times}, index=[7] * 45)
    trials["correct"] = pd.array([True] * 43 + [False, None], "boolean")
    kept, removed = stats.trim(trials)
    assert kept.rt.tolist() == times[:40]
    assert removed.trials.tolist() == [1, 1, 1, 1, 1, 5]
    assert removed.share["all reasons"] == 5 / 45


def test_inaccurate_subjects_go_before_items_are_judged():
    trials = pd.DataFrame({"subject": list("aabb"), "item": list("xyxy"), "rt": 500.0})
    kept, removed = stats.trim(trials.assign(correct=trials.subject == "a"), min_accuracy=0.6)
    assert kept.subject.tolist() == ["a", "a"]
    assert removed.index[0] == "subject under 60% correct"


def test_trimming_everything_is_an_error():
    with pytest.raises(ValueError, match="under 200 ms"):
        stats.trim(pd.DataFrame({"subject": 1, "rt": [0.5, 0.6]}))


@given(st.lists(st.integers(-99, 99), min_size=2))
def test_ranks_ignore_any_rising_transformation(values):
    ranks = stats.ranked(values)
    assert ranks.equals(stats.ranked(np.array(values) ** 3))
    assert ranks.mean() == pytest.approx(0.5)


def test_no_item_is_lost_silently_in_a_join():
    items = pd.DataFrame({"prior": [1, np.nan], "zipf": [3, 4]}, ["da", "ne"])
    trials = pd.DataFrame({"item": ["da", "ne", "ne", "žmrk"], "zipf": 0})
    kept, left_out = stats.join_items(trials, items)
    assert kept.to_numpy().tolist() == [["da", 1, 3]]
    assert left_out.to_numpy().tolist() == [
        ["ne", "no prior", 2],
        ["žmrk", "not among the words", 1],
    ]
    with pytest.raises(ValueError, match="listed twice"):
        stats.join_items(trials, pd.concat([items, items]))


def test_simulated_decisions_have_the_planted_effect_and_say_so():
    items = pd.DataFrame({"zipf": np.linspace(2, 6, 200)}, [f"w{i}" for i in range(200)])
    readers = design.Readers(effects={"zipf": -30})
    trials = design.simulate_decisions(items, 30, seed=1, readers=readers, accuracy=0.8)
    assert np.polyfit(items.zipf[trials["item"]], trials.rt, 1)[0] == pytest.approx(-30, abs=5)
    assert trials.correct.mean() == pytest.approx(0.8, abs=0.02)
    assert stats.who_responded(trials) == "30 simulated readers"


@given(st.lists(st.integers(0, 30), min_size=10).filter(lambda groups: len(set(groups)) > 2))
def test_folds_keep_groups_whole_and_are_all_used(groups):
    folds = stats.folds(groups, 3, seed=1)
    assert set(folds) == {0, 1, 2}
    assert pd.Series(folds).groupby(np.array(groups)).nunique().max() == 1
