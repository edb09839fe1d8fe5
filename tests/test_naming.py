import matplotlib.pyplot as plt
import pandas as pd
import pytest

from lexcues import NamingStudy, StressModel, design, naming, plots

LEXICON = pd.DataFrame(
    [
        ("карта", 1, 4),
        ("вода", 2, 5),
        ("замок", 1, 3),
        ("замок", 2, 4),
        ("руки", 1, 5),
        ("руки", 2, 5),
    ],
    columns=["word", "stress", "zipf"],
)
MODEL = StressModel("ru").fit(LEXICON.word, LEXICON.stress, zipf=LEXICON.zipf)


def table(*responses):
    trials = pd.DataFrame(responses, columns=["item", "stress"]).astype({"stress": "Int64"})
    return trials.assign(subject=trials.groupby("item").cumcount(), rt=600.0)


def test_every_trial_is_accounted_for():
    trials = table(
        ("карта", 1),
        ("карта", 2),
        ("карта", None),
        ("вода", None),
        ("ремонт", 2),
        ("ремонт", 2),
        ("+", 1),
    )
    study = NamingStudy(trials, MODEL, LEXICON)
    assert study.left_out.reason.to_dict() == {
        "+": "not a word of the language's letters",
        "вода": "no stress coded",
        "ремонт": "not in the lexicon",
    }
    assert study.accounting().sum() == len(trials)
    assert study.items.loc["карта", ["observed", "responses"]].tolist() == [0.5, 2]


def test_faulty_trials_count_for_stress_but_are_not_timed():
    trials = table(*[("карта", 1)] * 3, ("карта", 2))
    trials = trials.assign(rt=[600, 9999, 600, 600], correct=[True, True, False, False])
    study = NamingStudy(trials, MODEL, LEXICON)
    outcomes = ["expected stress", "time out of range", "marked incorrect", "other stress"]
    assert study.trials.outcome.tolist() == outcomes
    assert study.items.observed["карта"] == 0.25


def test_the_expected_stress_of_a_word_is_its_more_frequent_or_marked_reading():
    trials = table(*[(item, stress) for item in ("замок", "за́мок", "руки") for stress in (1, 2)])
    study = NamingStudy(trials, MODEL, LEXICON)
    assert study.trials.expected.tolist() == [False, True, True, False, True, True]
    assert study.trials.posterior[1] == MODEL.posterior("замок").iloc[0, 1]
    assert study.items.two_readings.all()


def test_the_expected_stress_of_a_nonword_is_the_likelier_one_and_a_tie_has_none():
    study = NamingStudy(table(("карба", 1), ("карба", 2), ("шушу", 1), ("шушу", 2)), MODEL)
    assert study.trials.expected.tolist() == [True, False, False, False]


def test_trials_that_cannot_be_analysed_are_explained():
    with pytest.raises(ValueError, match="For nonwords, give no lexicon"):
        NamingStudy(table(("карба", 1)), MODEL, LEXICON)
    with pytest.raises(ValueError, match="stress 3 for 'карта'"):
        NamingStudy(table(("карта", 3)), MODEL, LEXICON)
    with pytest.raises(ValueError, match="no 'stress' column"):
        NamingStudy(table(("карта", 1)).drop(columns="stress"), MODEL)


@pytest.mark.parametrize(
    ("marks", "label"), [({}, "1 readers"), ({"simulated": True}, "1 simulated readers")]
)
def test_figures_say_whether_readers_are_simulated(marks, label):
    figure = plots.agreement(NamingStudy(table(("карта", 1)).assign(**marks), MODEL, LEXICON))
    assert figure.axes[0].get_title() == f"1 items, {label}"
    plt.close(figure)


def test_the_models_recover_what_was_planted(disyllables):
    model = StressModel("ru").fit(disyllables.word, disyllables.stress, zipf=disyllables.zipf)
    words = design.matched_words(disyllables, 150, seed=2).word
    readers = design.Readers(posterior_effect=-200, effects={"zipf": -30, "onset": 20})
    items = naming.covariates(words, "ru", disyllables)
    trials = design.simulate_naming(
        model.posterior(words), 20, seed=2, readers=readers, items=items
    )
    study = NamingStudy(trials, model, disyllables)

    planted = [
        (
            study.latency_model(slopes={"subject": ["zipf"]}),
            {"posterior": -200, "zipf": -30, "length": 0},
        ),
        (study.choice_model(), {"(Intercept)": 0, "log_odds": 1}),
    ]
    for fit, truths in planted:
        for term, truth in truths.items():
            assert abs(fit.estimate[term] - truth) < 3 * fit.std_error[term]
    assert planted[0][0].high["posterior"] < 0
    assert planted[0][0].trials.iloc[0] == study.accounting()["expected stress"]
    assert study.error_model().high["posterior"] < 0


def test_words_with_no_coded_stress_serve_for_times_but_not_for_choices():
    coded = table(("карта", 1))
    study = NamingStudy(coded.drop(columns="stress"), MODEL, LEXICON)
    assert study.trials.posterior.equals(NamingStudy(coded, MODEL, LEXICON).trials.posterior)
    assert study.items.observed.isna().all()
    for analysis in study.agreement, study.contingency, study.choice_model, study.error_model:
        with pytest.raises(ValueError, match="needs a 'stress' column"):
            analysis()
