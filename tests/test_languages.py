import pytest

from lexcues import Language, StressModel, datasets, spelling, stats, syllables


@pytest.mark.parametrize(
    ("language", "divided"),
    [
        ("en", "make ta-ble wan-ted wa-shes loved league quite be-yond play-ing late-ly rhyme"),
        ("it", "cit-tà stor-ia ca-u-sa ba-gno"),
    ],
)
def test_written_syllables_are_counted_by_rule(language, divided):
    words = divided.split()
    assert syllables.count(words, language) == [1 + word.count("-") for word in words]
    for word in words:
        assert "".join(map(str, syllables.split(word, language))) == word.replace("-", "")


@pytest.mark.parametrize(
    ("language", "known"),
    [
        ("en", {"table": [1], "begin": [2], "record": [1, 2], "london": []}),
        ("it", {"tavolo": [1], "amore": [2], "verità": [3], "ancora": [1, 2]}),
    ],
)
def test_the_bundled_lexicons_are_well_formed(language, known):
    lexicon = datasets.stress_lexicon(language)
    assert {word: lexicon.stress[lexicon.word == word].tolist() for word in known} == known
    assert lexicon.notna().all(axis=None) and lexicon.stress.between(1, lexicon.syllables).all()
    steps = datasets.stress_lexicon_steps(language).groupby("step").spellings.sum()
    assert steps["kept"] == lexicon.word.nunique()
    assert steps["set aside: the spelling miscounts"] == len(datasets.miscounted_words(language))


def test_a_language_that_we_do_not_bundle_needs_only_its_vowels_and_a_lexicon():
    """Greek print marks stress, so a frequency list is a lexicon."""
    greek = Language("Greek", vowels=[*"αεηιουω", "αι", "ει", "οι", "ου", "αυ", "ευ"])
    listed = datasets.zipf_scores("el").head(8000).index
    words = listed[listed.str.fullmatch("[α-ω]*[άέήίόύώ][α-ω]*")]
    words = words[[length == 4 for length in syllables.count(words, greek)]]
    model = StressModel(greek, cues=["CVC-2", "CVC-1", "VC-1"]).fit(words)
    stresses = spelling.marked_stresses(words, greek)
    assert stats.scores(model.held_out(), stresses).accuracy.mean() > 0.7
    assert model.predict(["πολιτικοσ"]).tolist() == [4]


def test_a_pattern_that_would_garble_syllables_is_refused():
    with pytest.raises(ValueError, match="nucleus_pattern"):
        Language("Toy", vowels="ai", nucleus_pattern="(a|i)+")
