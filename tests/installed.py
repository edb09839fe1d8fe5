"""What a user with plain pip and no R can do. tests/installed.sh runs it outside the checkout."""

import doctest
import shutil
import sys
from pathlib import Path

import lexcues
from lexcues import Inflector, MemoryLearner, datasets, ndl, pseudowords, read, stats


def main(readme):
    assert Path(lexcues.__file__).is_relative_to(sys.prefix) and not shutil.which("R")
    flags = doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.testfile(readme, module_relative=False, optionflags=flags)
    assert attempted and not failed

    forms = datasets.serbian_inflections()
    inflector = Inflector("sr").fit(forms.lemma, forms.tag, forms.form)
    assert inflector.predict(["junak"], ["n.m.pl.nom"]).form.tolist() == ["junaci"]
    assert MemoryLearner().fit([["a"], ["b"]], ["A", "B"]).predict([["b"]]).tolist() == ["B"]

    words = datasets.vocabulary("sr")
    events = ndl.Events.from_frequencies(10**words, tokens=20_000, seed=1)
    assert ndl.measures(events, ["je", "polaganih"]).seen.tolist() == [True, False]
    ndl.learn(events[:500]).to_netcdf("weights.nc")

    known = datasets.known_words("sr")
    assert len(pseudowords.generate("junaci", words.index, "sr", known=known, seed=1)) == 1
    assert all(len(datasets.stress_lexicon(code)) > 10_000 for code in ("en", "it"))
    assert (Path(stats.__file__).parent / "additive.R").is_file()

    trials = read.trials(datasets.sample_file("english_decisions.csv"))
    for model in stats.latency_model, stats.latency_gamm:
        try:
            model(trials, [])
        except RuntimeError as error:
            assert "needs R" in str(error)
        else:
            raise AssertionError("A model was fitted with no R.")
    print("The installed library works.")


if __name__ == "__main__":
    main(sys.argv[1])
