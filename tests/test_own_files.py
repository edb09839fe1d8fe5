"""Chapters and templates, run on a lab's files with nothing changed but their parameters."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import papermill
import pytest

from lexcues import datasets, design, read

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def run(notebook, folder, **parameters):
    return papermill.execute_notebook(
        NOTEBOOKS / notebook, None, parameters, cwd=folder, progress_bar=False
    )


def lab_table(items, stresses):
    """Made-up responses in PsychoPy's style, with one miss and one item of no language."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"Word": items, "coded": stresses}).merge(
        pd.DataFrame({"participant": [f"@P{n}" for n in range(7)]}), how="cross"
    )
    table["coded"] = table.coded.where(rng.random(len(table)) < 0.85, 3 - table.coded)
    table["voice.rt"] = rng.uniform(0.4, 0.9, len(table)).round(3)
    table.loc[0, "voice.rt"], table.loc[1, "Word"] = np.nan, "+++"
    return table


COLUMNS = {"rt": "voice.rt", "stress": "coded"}


@pytest.mark.parametrize(
    ("notebook", "file", "extra"),
    [
        ("03-word-naming.ipynb", "lab.csv", {"replications": 1}),
        ("04-nonword-naming.ipynb", "lab.xlsx", {}),
    ],
)
def test_a_chapter_analyses_a_labs_file_and_stops_saying_simulated(
    tmp_path, disyllables, notebook, file, extra
):
    words = design.matched_words(disyllables, 40, seed=5)
    if file.endswith("csv"):
        lab_table(words.word.str.upper(), words.stress).to_csv(
            tmp_path / file, sep=";", decimal=","
        )
    else:
        nonwords = design.nonwords(disyllables.word, 40, seed=5)
        lab_table(nonwords.word, words.stress).to_excel(tmp_path / file)

    executed = run(notebook, tmp_path, trials_file=file, columns=COLUMNS, **extra)
    cells = [cell for cell in executed.cells if "analysis" in cell.metadata.tags]
    shown = json.dumps([cell.outputs for cell in cells])
    assert shown.count("7 readers") == len(cells) >= 4
    assert "simulated" not in shown
    assert "row dropped: no time" in shown and "item left out" in shown


def test_the_naming_template_takes_another_language(tmp_path):
    rng = np.random.default_rng(0)
    words = [
        a + b
        for a in ["ca", "pa", "bra", "mon", "tri", "es"]
        for b in ["sa", "to", "lar", "dor", "ne"]
    ]
    stresses = [2 if word.endswith("r") else 1 for word in words]
    lexicon = pd.DataFrame({"Word": words, "Stress": stresses, "Zipf": rng.uniform(2, 6, 30)})
    lexicon.to_excel(tmp_path / "items.xlsx")
    lab_table(words, stresses).to_csv(tmp_path / "trials.csv")
    parameters = {
        "lexicon_file": "items.xlsx",
        "trials_file": "trials.csv",
        "trial_columns": COLUMNS,
    }
    before = (tmp_path / "trials.csv").read_bytes()

    template = "templates/stress-naming.ipynb"
    with pytest.raises(papermill.PapermillExecutionError, match="a folder of their own"):
        run(template, tmp_path, output_folder=".", **parameters)
    run(template, tmp_path, output_folder="out", language="Toy", vowels="aeiou", **parameters)

    assert (tmp_path / "trials.csv").read_bytes() == before
    saved = {path.stem: pd.read_csv(path) for path in (tmp_path / "out").glob("*.csv")}
    assert saved["accounting"].trials.sum() == 30 * 7
    assert saved["left_out"]["item"].tolist() == ["'+++"]
    assert saved["trials"].subject.str.startswith("'@P").all()
    assert saved["lexicon"].accuracy.tolist() == [1]
    for name in "latency_model", "choice_model", "error_model":
        assert {"term", "estimate", "p", "converged", "singular"} <= set(saved[name])
        assert set(saved[name].readers) == {"7 readers"}
    assert (tmp_path / "out" / "agreement.png").stat().st_size > 10_000


def test_the_inflection_template_takes_another_language(tmp_path):
    stems = [a + b for a in ["ta", "ko", "pu", "sa", "mi"] for b in ["lo", "na", "ru", "vi"]]
    rows = [
        (stem, tag, stem + ending)
        for stem in stems
        for tag, ending in [("=Gen", "n"), ("$pl", "t")]
    ]
    table = pd.DataFrame([*rows, ("kylä", "=Gen", "")], columns=["Lemma", "Morphology", "Form"])
    table.to_csv(tmp_path / "forms.csv", sep=";", encoding="cp1250")
    run(
        "templates/inflection.ipynb",
        tmp_path,
        paradigms_file="forms.csv",
        output_folder="out",
        language="Finnish",
        vowels="aeiouyäö",
        columns={"tag": "Morphology"},
        encoding="cp1250",
    )
    assert pd.read_csv(tmp_path / "out" / "accuracy_by_tag.csv").correct.tolist() == [1, 1]
    assert pd.read_csv(tmp_path / "out" / "productions.csv").loc[0, ["tag", "form"]].tolist() == [
        "'=gen",
        "kylän",
    ]


def test_a_class_can_run_both_experiments_as_the_teaching_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (NOTEBOOKS.parent / "book" / "teaching.md").read_text(encoding="utf-8")
    for recipe in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(recipe, {})
    nonwords, decisions = (pd.read_csv(f"{name}.csv") for name in ("nonwords", "decisions"))
    assert len(nonwords) == 60 and decisions.answer.value_counts().tolist() == [80, 80]

    lab_table(nonwords.display, 1 + nonwords.index % 2).to_csv("named.csv")
    options = {"language": "en", "nonwords": True, "trial_columns": COLUMNS, "lexicon_file": None}
    run("templates/stress-naming.ipynb", tmp_path, trials_file="named.csv", **options)
    assert pd.read_csv("results/naming/agreement.csv")["items"][0] == 60

    (tmp_path / "class").mkdir()
    for subject, rows in lab_table(decisions.display, 1).groupby("participant"):
        rows.drop(columns=["participant", "coded"]).to_csv(f"class/{subject[1:]}.csv")
    words = decisions["item"][decisions.answer == "word"]
    words.to_csv("words.csv", index=False)
    options = {"words_file": "words.csv", "columns": {"rt": "voice.rt"}, "tokens": 300_000}
    run("templates/lexical-decision.ipynb", tmp_path, times_file="class", **options)
    left_out = pd.read_csv("results/lexical-decision/left_out.csv")
    assert set(decisions["item"]) - set(words) <= set(left_out["item"])
    assert set(pd.read_csv("results/lexical-decision/comparison.csv").readers) == {"7 readers"}


def test_the_decision_template_takes_a_corpus_and_item_means(tmp_path):
    rng, zipf = np.random.default_rng(0), datasets.vocabulary("sr")[200:500]
    text = rng.choice(zipf.index, 20_000, p=10**zipf / (10**zipf).sum())
    (tmp_path / "corpus.txt").write_text(" ".join(text), encoding="cp1250")
    means = pd.DataFrame({"Target": zipf.index, "z": 5 - zipf.to_numpy() + rng.normal(0, 0.1, 300)})
    means.to_excel(tmp_path / "means.xlsx")
    run(
        "templates/lexical-decision.ipynb",
        tmp_path,
        times_file="means.xlsx",
        times_are="means",
        corpus_file="corpus.txt",
        language="sr",
        encoding="cp1250",
        columns={"rt": "z"},
        output_folder="out",
    )
    effects = pd.read_csv(tmp_path / "out" / "partial_effects.csv").query("model == 'frequency'")
    assert effects.effect.iloc[0] > 0.1 > -0.1 > effects.effect.iloc[-1]
    measures = pd.read_csv(tmp_path / "out" / "measures.csv", index_col="word")
    assert 10 ** (measures.zipf[text[0]] - 9) == pytest.approx((text == text[0]).mean())


def test_chapter_11_analyses_a_labs_file_and_stops_saying_simulated(tmp_path):
    words = read.items(datasets.sample_file("plural_items.csv")).word
    lab_table(words.str.upper(), 1).to_csv(tmp_path / "lab.csv", sep=";", decimal=",")
    parameters = {"trials_file": "lab.csv", "columns": {"rt": "voice.rt"}, "runs": 1}
    executed = run("11-modelling-lexical-decisions.ipynb", tmp_path, **parameters)
    (cell,) = [cell for cell in executed.cells if "analysis" in cell.metadata.tags]
    shown = json.dumps(cell.outputs)
    assert "7 readers" in shown and "+++" in shown and "simulated" not in shown
