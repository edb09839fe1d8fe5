"""Rebuild the small files in samples/ that the template notebooks read by default."""

import pandas as pd
from sources import DATA

from lexcues import StressModel, datasets, design, write


def stress_samples() -> None:
    lexicon = design.matched_words(datasets.stress_lexicon("ru", syllables=2), 1500, seed=1)
    model = StressModel("ru").fit(lexicon.word, lexicon.stress, zipf=lexicon.zipf)
    trials = design.simulate_naming(model.posterior(lexicon.word[:80]), 12, seed=1)
    words = lexicon[["word", "stress", "lemma"]].sort_values("word")
    write.table(words, DATA / "samples" / "lexicon.csv", overwrite=True)
    write.table(trials, DATA / "samples" / "simulated_naming.csv", overwrite=True)


def paradigm_sample() -> None:
    forms = datasets.serbian_inflections()
    nouns = forms[forms.tag.isin(["n.m.sg.gen", "n.m.sg.ins", "n.m.pl.nom"])]
    lemmas = nouns.lemma.drop_duplicates().sample(600, random_state=1)
    rows = nouns.loc[nouns.lemma.isin(lemmas), ["lemma", "tag", "form"]]
    # Invented nouns, with their forms left blank for the template to produce.
    blank = pd.DataFrame({"lemma": ["blinak", "brunj", "glep"], "tag": "n.m.pl.nom", "form": ""})
    write.table(pd.concat([rows, blank]), DATA / "samples" / "paradigms.csv", overwrite=True)


def decision_sample() -> None:
    trials = datasets.english_trials().query("task == 'lexdec' and stimulus == 'word'")
    rows = trials.loc[trials["item"] < "i", ["subject", "item", "rt", "correct"]]
    write.table(rows, DATA / "samples" / "english_decisions.csv", overwrite=True)


if __name__ == "__main__":
    stress_samples()
    paradigm_sample()
    decision_sample()
