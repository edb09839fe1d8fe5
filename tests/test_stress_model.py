import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, GroupKFold, LeaveOneGroupOut, cross_val_predict

from lexcues import Cue, Language, StressModel

WORDS = ["ремонт", "карта", "утро", "ёлка", "молоко"]
STRESS = [2, 1, 1, 1, 3]


def fitted(**options):
    return StressModel("ru", **options).fit(WORDS, STRESS, zipf=[4] * 5)


def test_ways_of_typing_a_word_get_one_posterior_under_their_own_labels():
    typed = ["ремонт", "Ремонт", " РЕМОНТ ", "ремо́нт", "ремОнт"]
    posterior = fitted().posterior(typed)
    assert posterior.index.tolist() == typed
    assert posterior.columns.tolist() == [1, 2, 3]
    assert len(posterior.drop_duplicates()) == 1


@pytest.mark.parametrize(
    ("words", "stress"),
    [
        (["ремо́нт", "ка́рта", "у́тро", "ёлка", "молоко́"], None),
        (["ремОнт", "кАрта", "Утро", "Ёлка", "молокО"], None),
        (["РЕМО́НТ", "кАрта", "утро", "елка", "Молоко"], STRESS),
        (pd.DataFrame({"word": WORDS}), pd.Series(STRESS, index=list("abcde"), dtype=float)),
        (np.array(WORDS), list(map(str, STRESS))),
        (iter(WORDS), [number - 1 for number in STRESS]),
    ],
)
def test_ways_of_giving_stress_make_the_same_lexicon(words, stress):
    model = StressModel("ru").fit(words, stress, zipf=[4] * 5)
    pd.testing.assert_frame_equal(model.posterior(WORDS), fitted().posterior(WORDS))


@pytest.mark.parametrize(
    ("word", "stress", "message"),
    [
        ("ремoнт", 2, "'ремoнт' contains 'o'"),
        ("вз", 1, "'вз' has no vowel"),
        ("Ремонт", 3, "'Ремонт' has 2 syllable.*cannot be 3"),
        ("ремонт", -1, "'ремонт' has 2 syllable"),
        ("ремонт", 1.5, "'ремонт' has 2 syllable"),
        ("ремонт", "second", "'ремонт' has 2 syllable"),
        ("ремонт", 0, "counted from 0, like 'ремонт'"),
        ("ремонт", None, "'ремонт' has no stress"),
        ("ре́монт", 2, "'ре́монт' is marked on syllable 1"),
    ],
)
def test_a_bad_row_is_an_error_naming_the_word(word, stress, message):
    with pytest.raises(ValueError, match=message):
        StressModel("ru").fit(["карта", "вода", word], [1, 2, stress])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"smoothing": -1}, "smoothing must be"),
        ({"smoothing": "add-one"}, "smoothing must be"),
        ({"cues": ["rhyme"]}, "Unknown cue 'rhyme'"),
        ({"cues": ["CVC4"]}, "No word has 'CVC4'"),
        ({"cues": [Cue("a", len), Cue("a", min)]}, "'a' is taken"),
        ({"cues": [Cue("a", len, nested_in="b")]}, "Unknown cue 'b'"),
        ({"cues": [Cue("a", min, nested_in="b"), Cue("b", len)]}, "'a' is not nested in 'b'"),
        ({"cues": [Cue("a", min, nested_in="a")]}, "'a' cannot be nested in itself"),
        ({"priors": (0.55, 0.45)}, "3 syllables need 3 priors"),
        ({"priors": {2: (55, 45)}}, "sum to 1"),
        ({"priors": {1: 0.55, 2: 0.45}}, "2 syllables need 2 priors"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        fitted(**options)


def test_bad_lexicons_are_explained():
    model = StressModel("ru")
    with pytest.raises(NotFittedError):
        model.posterior(WORDS)
    with pytest.raises(ValueError, match="no words"):
        model.fit([], [])
    with pytest.raises(ValueError, match="one stress for each of the 5 words"):
        model.fit(WORDS, [1, 2])
    with pytest.raises(ValueError, match="one column"):
        model.fit(pd.DataFrame({"word": WORDS, "stress": STRESS}), STRESS)
    with pytest.raises(ValueError, match=r"'карта' has a Zipf score of 250.*zipf_score"):
        model.fit(WORDS, STRESS, zipf=[5, 250, 3, 3, 3])


def test_a_length_never_trained_on_is_an_error():
    with pytest.raises(ValueError, match="'дом' has 1 syllable"):
        fitted().posterior(["карта", "дом"])
    with pytest.raises(ValueError, match="Holding out 'молоко' leaves no word of 3"):
        fitted().held_out()


def test_no_words_give_an_empty_table():
    assert fitted().posterior([]).shape == (0, 3)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("замок", [0, 0.5]),
        ("за́мок", [0.25, 0]),
        ("зАмок", [0.25, 0]),
        ("жены", [0.25, 0.25]),
        ("жёны", [0.5, 0]),
        ("атлас", [0, 0.5]),
        ("Атлас", [0, 0.5]),
        ("ре́монт", [0, 0]),
        ("блинбиж", [0, 0]),
        ("карта", [0, 0]),
    ],
)
def test_recall_goes_to_the_frequent_or_the_marked_reading(typed, expected):
    model = StressModel("ru").fit(
        ["замок", "замок", "жёны", "жены", "атлас", "атлас", "ремонт", "карта"],
        [1, 2, 1, 2, 1, 2, 2, 1],
        zipf=[2.5, 4, 4, 4, 1, 4, 7, None],
    )
    assert model.recall(typed).iloc[0].tolist() == expected


def test_lexical_evidence_can_be_switched_off():
    cues_only = StressModel("ru").fit(WORDS, STRESS).posterior(WORDS)
    assert_allclose(fitted(lexical=False).posterior(WORDS), cues_only)
    assert fitted().posterior("ремонт").iloc[0, 1] == pytest.approx(0.5 + cues_only.iloc[0, 1] / 2)


def test_cues_see_yo_as_ye():
    model = fitted(lexical=False)
    assert_allclose(model.posterior("ёлка"), model.posterior("елка"))
    assert model.counts("CVC1").loc["ел"].tolist() == [1, 0]


def test_add_one_smoothing_favours_the_rare_stress_and_the_default_does_not():
    words, stress = ["мама"] * 9 + ["вода"], [1] * 9 + [2]
    assert StressModel("ru").fit(words, stress).posterior("блинбиж").iloc[0, 1] == pytest.approx(
        0.1
    )
    add_one = StressModel("ru", smoothing=1).fit(words, stress)
    assert add_one.posterior("блинбиж").iloc[0, 1] == pytest.approx(81 / 82)


def test_a_new_language_needs_only_its_vowels():
    spanish = Language("Spanish", vowels="aeiou")
    model = StressModel(spanish).fit(["cAsa", "mEsa", "cantAr", "hablAr", "amOr"])
    assert model.predict(["pasa", "mirar"]).tolist() == [1, 2]


def test_stresses_may_have_names(disyllables):
    names = disyllables.stress.map({1: "trochaic", 2: "iambic"})
    named = StressModel("ru").fit(disyllables.word, names).posterior(["блинбиж"])
    numbered = StressModel("ru").fit(disyllables.word, disyllables.stress).posterior(["блинбиж"])
    assert_allclose(named[["trochaic", "iambic"]], numbered)
    with pytest.raises(ValueError, match="Priors go by syllable"):
        StressModel("ru", priors=(0.9, 0.1)).fit(disyllables.word, names)


def test_counts_answer_to_either_name_of_a_segment():
    assert fitted().counts("VC-1").equals(fitted().counts("VC2"))


def test_a_stress_no_word_has_is_a_column_of_the_table_but_not_a_class():
    model = StressModel("ru", smoothing=1).fit(["собака", "молоко"], [2, 3])
    assert model.classes_.tolist() == [2, 3]
    assert model.posterior("корова").iloc[0].tolist() == [0, *model.predict_proba("корова")[0]]


def test_scikit_learns_cross_validation_gives_the_held_out_posteriors(disyllables):
    lexicon = disyllables[disyllables.word.str.startswith("жи")]
    model = StressModel("ru")
    folds = {"cv": LeaveOneGroupOut(), "groups": lexicon.lemma}
    expected = cross_val_predict(
        model, lexicon.word, lexicon.stress, method="predict_proba", **folds
    )
    assert_allclose(model.fit(lexicon.word, lexicon.stress).held_out(by=lexicon.lemma), expected)


def test_grid_search_and_pickling(disyllables):
    grid = {"cues": [[], ["CVC1", "CVC2"]], "smoothing": ["proportional", 1]}
    search = GridSearchCV(StressModel("ru"), grid, cv=GroupKFold(3), scoring="neg_log_loss")
    search.fit(
        disyllables.word, disyllables.stress, groups=disyllables.lemma, zipf=disyllables.zipf
    )
    assert search.best_params_["cues"] == ["CVC1", "CVC2"]
    reloaded = pickle.loads(pickle.dumps(search.best_estimator_))
    assert_allclose(reloaded.predict_proba(["блинбиж"]), search.predict_proba(["блинбиж"]))


def test_a_long_list_is_read_in_batches_with_the_same_result(monkeypatch):
    words = ["карта", "парта", "ремонт", "окно", "марта"]
    model = StressModel("ru", lexical=False).fit(words, [1, 1, 2, 2, 1])
    whole = model.posterior(words)
    monkeypatch.setattr("lexcues.stress.counts._BATCH", 2)
    assert_allclose(model.posterior(words), whole)
