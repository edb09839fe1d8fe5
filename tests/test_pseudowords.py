from collections import Counter
from itertools import pairwise, product
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from lexcues import Language, datasets, design, downloads, lexicality, ndl, pseudowords, syllables


def chain(word, language):
    return [part for syllable in syllables.split(word, language) for part in syllable]


@pytest.mark.parametrize("language", ["sr", "ru", "en"])
def test_pseudowords_are_no_words_and_keep_their_models_shape(language):
    lexicon = datasets.vocabulary(language).index[:20_000]
    known = set(datasets.zipf_scores(language).index)
    known = known if language == "en" else datasets.known_words(language)
    models = [word for word in lexicon[1000:1400] if 5 <= len(word) <= 7][:60]
    made = pseudowords.generate(models, lexicon, language, known=known, seed=1, per_word=2)

    assert made.word.is_unique and made.model.tolist() == np.repeat(models, 2).tolist()
    assert not any(word in known for word in made.word)
    for row in made.itertuples():
        ours, theirs = chain(row.word, language), chain(row.model, language)
        assert list(map(len, ours)) == list(map(len, theirs))
        assert sum(a != b for a, b in zip(ours, theirs, strict=True)) == len(ours) // 3
        assert abs(row.old20 - row.model_old20) <= 2.5
    again = pseudowords.generate(models, lexicon, language, known=known, seed=1, per_word=2)
    other = pseudowords.generate(models, lexicon, language, known=known, seed=2, per_word=2)
    assert again.equals(made) and not other.word.equals(made.word)


TOY = Language("Toy", vowels="aio")
toy_words = st.from_regex(r"[kpt][aio][kpt][aio]n?", fullmatch=True)


@pytest.mark.filterwarnings("ignore::lexcues.design.Shortfall")
@given(st.lists(toy_words, min_size=2, max_size=25, unique=True))
def test_the_search_finds_exactly_what_brute_force_does(lexicon):
    def links(word):
        return list(enumerate(pairwise(["#", *chain(word, TOY), "#"])))

    model, counts = lexicon[0], Counter(link for word in lexicon for link in links(word))
    possible = {}
    for word in map("".join, product("kpt", "aio", "kpt", "aio", [model[4:]])):
        changed = sum(a != b for a, b in zip(word, model, strict=True))
        if changed == 2 and word not in lexicon and all(counts[link] for link in links(word)):
            pairs = zip(links(word), links(model), strict=True)
            possible[word] = max(abs(counts[a] - counts[b]) for a, b in pairs)

    made = pseudowords.generate(
        model, lexicon, TOY, known=[], seed=0, per_word=99, legal=False, old20_within=None
    )
    assert set(made.word) == set(possible)
    for row in made.itertuples():
        assert row.tolerance == min(t for t in (2, 4, 8, 16, 32) if t >= possible[row.word])


def test_a_shortfall_names_the_model():
    with pytest.warns(design.Shortfall, match="only 0 of the 1.*kosa"):
        made = pseudowords.generate(
            "коса", ["kosa", "koza", "rosa", "rozeta"], "sr", known=["РОЗА"], seed=1
        )
    assert made.empty
    with pytest.raises(ValueError, match="1 to 100,000"):
        pseudowords.generate("kosa", ["rosa"], "sr", known=[], seed=1, per_word=10**6)


def test_endings_can_be_kept_and_neighbours_refused():
    lexicon, models = datasets.vocabulary("sr").index, ["gradovi", "vojnici", "prijatelji"]
    made = pseudowords.generate(
        models, lexicon, "sr", known=[], seed=1, per_word=5, keep_ending=True, neighbours=False
    )
    assert made.word.str.endswith("i").all() and len(made) == 15
    assert min(Levenshtein.distance(a, b) for a in made.word for b in lexicon) > 1


@given(st.lists(st.text("abc", min_size=1, max_size=5), min_size=2, max_size=50, unique=True))
def test_old20_is_the_mean_distance_to_the_nearest_twenty(words):
    distances = sorted(Levenshtein.distance(words[0], word) for word in words[1:])
    row = lexicality.likeness(words[:1], words).iloc[0]
    assert row.tolist() == pytest.approx([distances.count(1), np.mean(distances[:20])])


FORMS = pd.DataFrame(
    [
        ("dan", "n.pl", "dani", 5.0),
        ("dan", "n.sg", "dan", 5.0),
        ("gost", "n.pl", "gosti", 4.0),
        ("sat", "n.pl", "sati", 4.0),
        ("plat", "n.pl", "plati", 4.0),
        ("platiti", "v.imp", "plati", 4.0),
        ("znak", "n.pl", "znaci", 3.0),
        ("znak", "n.pl", "znakovi", 3.0),
        ("lav", "n.pl", "lavi", 5.0),
        ("koren", "n.pl", "koreni", 4.0),
        ("prozor", "n.pl", "prozori", 2.0),
        ("grad", "n.pl", "gradovi", 5.0),
    ],
    columns=["lemma", "tag", "form", "zipf"],
)


@pytest.fixture
def pool():
    plurals = FORMS[FORMS.tag == "n.pl"]
    is_wrong = plurals.lemma.isin(["dan", "gost", "sat", "plat"])
    productions = plurals.assign(
        actual=plurals.form,
        form=plurals.form.mask(is_wrong, plurals.lemma + "ovi"),
        actual_change=np.where(plurals.form.str.endswith("ovi"), "+ovi", "+i"),
        correct=~is_wrong,
        probability=1.0,
    )
    zipf = pd.concat([FORMS.groupby("form").zipf.first(), pd.Series({"satovi": 3.0})])
    return design.candidates(productions, FORMS, zipf)


def test_homographs_and_doublets_are_flagged(pool):
    assert pool.word[pool.homograph].tolist() == ["plati"]
    assert pool.word[pool.doublet].tolist() == ["sati", "znaci", "znakovi"]
    lemma_zipf = pool.set_index("word").lemma_zipf
    assert lemma_zipf[["dani", "plati"]].tolist() == pytest.approx([5.301, 3.699], abs=1e-3)


def test_pairs_share_a_formation_and_are_as_close_as_can_be(pool):
    assert design.matched_pairs(pool, 2, seed=1).word.tolist() == [
        "lavi",
        "dani",
        "koreni",
        "gosti",
    ]
    with pytest.warns(design.Shortfall, match="only 1 of the 2"):
        assert design.matched_pairs(pool, 2, seed=1, exclude=["ДАН"]).word[1] == "gosti"


def test_the_chapters_pseudowords_are_in_no_outside_corpus():
    names = ["sr_50k.txt", "eltec_srp.txt.gz"]
    if not all(map(downloads.is_at_hand, names)):
        pytest.skip(f"{names} are not in the folder LEXCUES_DATA")
    (chapter,) = Path(__file__).parents[1].glob("notebooks/10-*.ipynb")
    texts = (
        o.get("text", "") for c in nbformat.read(chapter, 4).cells for o in c.get("outputs", [])
    )
    made = "".join(text for text in texts if "known spellings:" in text).partition(":")[2].split()
    assert len(made) == 120
    for name in names:
        words = ndl.Events.from_corpus(downloads.fetch(name), language="sr").outcomes
        assert words.intersection(made).empty
