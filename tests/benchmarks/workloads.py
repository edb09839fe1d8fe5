"""A job for every public function, at any multiple of the size that the book uses.

Each group yields a name and a job, and sometimes a peer's name and job. Later jobs use what earlier
ones have fitted, so each must be run before the next is asked for.
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import papermill
from bench_stress import invented_lexicon
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import lexcues
from lexcues import (
    datasets,
    design,
    downloads,
    lexicality,
    naming,
    ndl,
    plots,
    pseudowords,
    read,
    russian,
    spelling,
    stats,
    stress,
    syllables,
    write,
)
from lexcues.languages import resolve

TEMPLATES = Path(__file__).parents[2] / "notebooks" / "templates"
PREFIXES = ["", "bu", "de", "fo", "gi", "ke", "lu", "mo", "ši", "zo", "ža", "če"]


def lexicon_of(scale):
    lexicon = invented_lexicon(int(11_000 * scale), datasets.stress_lexicon("ru", syllables=2))
    return lexicon.assign(word_class=lexicon.lemma % 4)


def forms_of(scale):
    """Real paradigms, and beyond those the same paradigms with invented prefixes."""
    real = datasets.serbian_inflections()
    copies = (real.assign(lemma=p + real.lemma, form=p + real.form) for p in PREFIXES)
    return pd.concat([next(copies) for _ in range(1 + int(scale * 0.7))], ignore_index=True).sample(
        int(89_000 * scale), random_state=2, ignore_index=True
    )


def frequencies_of(scale):
    real = 10 ** datasets.vocabulary("sr").head(min(20_000, int(20_000 * scale)))
    return pd.concat(
        [real.add_prefix(p) / (1 + 9 * bool(p)) for p in PREFIXES[: max(1, int(scale))]]
    )


def decisions_of(scale):
    rng, words = np.random.default_rng(2), datasets.vocabulary("sr").index[500:620]
    items = pd.DataFrame(rng.random((120, 2)), words, ["prior", "diversity"])
    readers = design.Readers(effects={"prior": -60})
    return items, design.simulate_decisions(items, int(40 * scale), seed=2, readers=readers)


def loading(scale, folder):
    """These have one size, and the first call is the slow one."""
    if scale > 1:
        return
    for name, arguments in {
        "zipf_scores": ["en"],
        "vocabulary": ["sr"],
        "stress_lexicon": ["ru"],
        "known_words": ["sr"],
        "miscounted_words": ["en"],
        "stress_lexicon_steps": ["ru"],
        "fictitious_lexicon": [],
        "serbian_inflections": [],
        "serbian_inflection_steps": [],
        "english_trials": [],
        "sample_file": ["lexicon.csv"],
    }.items():
        yield f"datasets.{name}", lambda n=name, a=arguments: getattr(datasets, n)(*a)
    for name, file in NEEDS_A_FILE.items():
        if downloads.is_at_hand(file):
            yield name, getattr(datasets, name.partition(".")[2])


NEEDS_A_FILE = {
    "datasets.subtitle_counts_file": "sr_50k.txt",
    "datasets.serbian_decisions": "sr_priming.csv",
    "datasets.english_naming": "elp_items.csv",
}


def strings(scale, folder):
    words, ru = lexicon_of(scale).word.tolist(), resolve("ru")
    marked, known, some = [], datasets.known_words("ru"), words[: len(words) // 10]
    yield (
        "spelling.with_accent",
        lambda: marked.extend(spelling.with_accent(w, 1, ru) for w in words),
    )
    yield "spelling.normalise", lambda: [spelling.normalise(word, ru) for word in marked]
    yield "spelling.printed", lambda: spelling.printed(marked, ru)
    yield "spelling.marked_stress", lambda: [spelling.marked_stress(word, ru) for word in marked]
    yield "spelling.marked_stresses", lambda: spelling.marked_stresses(marked, ru)
    yield "spelling.check_marks", lambda: spelling.check_marks(marked, [1] * len(words), ru)
    yield "spelling.ngrams", lambda: list(map(spelling.ngrams, words))
    yield (
        "spelling.in_script_of",
        lambda: [spelling.in_script_of("коњ", "konji", "sr") for _ in words],
    )
    yield "syllables.split", lambda: [syllables.split(word, ru) for word in words]
    for function in syllables.count, syllables.segments, syllables.attested_onsets:
        yield f"syllables.{function.__name__}", lambda f=function: f(words, ru)
    yield "russian.pronunciations", lambda: russian.pronunciations(words)
    yield "lexicality.letter_runs", lambda: lexicality.letter_runs(words, ru)
    yield (
        "lexicality.one_letter_away",
        lambda: [len(set(lexicality.one_letter_away(w, ru.letters))) for w in some],
    )
    yield (
        "lexicality.is_fit_nonword",
        lambda: [lexicality.is_fit_nonword(w, known, ru, neighbours=False) for w in some],
    )
    lexicon = datasets.stress_lexicon("ru").word.unique().tolist()
    yield "lexicality.likeness", lambda: lexicality.likeness(some, lexicon)
    yield "lexicality.nearest_words", lambda: lexicality.nearest_words(some[:100], lexicon)


def inference(scale, folder):
    lexicon, model = lexicon_of(scale), lexcues.StressModel("ru")
    words, answers = lexicon.word, lexicon.stress
    yield "StressModel.fit", lambda: model.fit(words, answers, zipf=lexicon.zipf)
    for name in "posterior", "predict_proba", "predict", "recall":
        yield f"StressModel.{name}", lambda name=name: getattr(model, name)(words)
    yield "StressModel.held_out", lambda: model.held_out(by=lexicon.lemma)
    yield "StressModel.best_cues", lambda: model.best_cues(by=lexicon.lemma)
    yield "StressModel.explain", lambda: model.explain(words[0])
    yield "StressModel.counts", lambda: model.counts("CVC1")
    posterior = model.held_out()
    values = posterior.to_numpy()
    for function in stress.update, stress.likelihood, stress.mixture:
        yield f"stress.{function.__name__}", lambda f=function: f(values, values)
    for function in stress.zipf_score, stress.lexical_reliance:
        yield f"stress.{function.__name__}", lambda f=function: f(lexicon.zipf)
    for function in stats.belief_in, stats.scores, stats.calibration:
        yield f"stats.{function.__name__}", lambda f=function: f(posterior, answers)
    yield "stats.clustered_mean", lambda: stats.clustered_mean(answers, lexicon.lemma)
    yield "stats.families", lambda: stats.families(words, lexicon.lemma)
    yield "stats.folds", lambda: stats.folds(lexicon.lemma, seed=1)
    yield "stats.ranked", lambda: stats.ranked(lexicon.zipf)
    yield "stats.correlation", lambda: stats.correlation(values[:, 1], answers - 1)
    yield "stats.contingency", lambda: stats.contingency(values[:, 1], answers - 1)
    yield "stats.association", lambda: stats.association([[90, 10], [20, 80]])
    yield "naming.covariates", lambda: naming.covariates(words, "ru", lexicon)
    yield "naming.lexicon_check", lambda: naming.lexicon_check(model, lexicon)
    yield "design.matched_words", lambda: design.matched_words(lexicon, len(words) // 22, seed=1)
    yield "design.trial_list", lambda: design.trial_list(lexicon[: len(words) // 22], seed=1)
    real = datasets.stress_lexicon("ru", syllables=2).word
    yield "design.nonwords", lambda: design.nonwords(real, int(200 * scale), seed=2)

    table = pd.DataFrame(syllables.segments(words.tolist(), "ru")).T
    peer = make_pipeline(OneHotEncoder(handle_unknown="ignore"), MultinomialNB())
    for learner in lexcues.BayesLearner(), lexcues.DiscriminativeLearner():
        kind, is_bayes = type(learner).__name__, isinstance(learner, lexcues.BayesLearner)
        for name in (
            "fit",
            "predict",
            "predict_proba",
            "posterior",
            *["activations"] * (not is_bayes),
        ):
            arguments = (table, answers) if name == "fit" else (table,)
            ours, theirs = (
                lambda m=m, n=name, a=arguments: getattr(m, n)(*a) for m in (learner, peer)
            )
            rival = ["scikit-learn", theirs] * (is_bayes and name != "posterior")
            yield f"{kind}.{name}", ours, *rival


def analogy(scale, folder):
    forms, inflector = forms_of(scale), lexcues.Inflector("sr")
    new, is_plural, found = forms_of(0.02)[: int(100 * scale)], forms.tag == "n.m.pl.nom", []
    new = new[new.tag.isin(forms.tag)]
    yield "Inflector.features", lambda: inflector.features(forms.lemma, forms.tag)
    yield "Inflector.changes", lambda: found.extend(inflector.changes(forms.lemma, forms.form))
    yield "Inflector.fit", lambda: inflector.fit(forms.lemma, forms.tag, forms.form)
    yield "Inflector.predict", lambda: inflector.predict("pra" + new.lemma, new.tag)
    yield "Inflector.neighbours", lambda: inflector.neighbours("blinak", "n.m.pl.nom")
    kept = {}
    yield "Inflector.held_out", lambda: kept.update(rows=inflector.held_out(only=is_plural))
    zipf = forms.groupby("form").zipf.first()
    yield "design.lemma_zipf", lambda: design.lemma_zipf(forms.lemma, forms.tag, forms, zipf)
    yield (
        "design.candidates",
        lambda: kept.update(pool=design.candidates(kept["rows"], forms, zipf)),
    )
    yield "design.matched_pairs", lambda: design.matched_pairs(kept["pool"], 2, seed=1)
    known, words = datasets.known_words("sr"), datasets.vocabulary("sr").index
    models = words[words.str.len() > 5].to_series().sample(int(120 * scale), random_state=2)
    yield (
        "pseudowords.generate",
        lambda: pseudowords.generate(models, words, "sr", known=known, seed=2),
    )

    features, classes = inflector.features(forms.lemma, forms.tag), list(map(str, found))
    learner, queries = (
        lexcues.MemoryLearner(metric="mvdm", k=7),
        inflector.features("pra" + new.lemma, new.tag),
    )
    yield "MemoryLearner.fit", lambda: learner.fit(features, classes)
    for name in "predict", "predict_proba", "posterior", "tally", "neighbours", "decide":
        yield f"MemoryLearner.{name}", lambda name=name: getattr(learner, name)(queries)
    yield "MemoryLearner.value_distances", lambda: learner.value_distances("tag")
    few = len(forms) // 90
    learner.fit(features[:few], classes[:few])
    yield "MemoryLearner.leave_one_out", learner.leave_one_out


def learning(scale, folder):
    counts, tokens, kept = frequencies_of(scale), int(300_000 * scale), {}
    words = counts.sample(120, random_state=2).index
    yield (
        "Events.from_frequencies",
        lambda: kept.update(events=ndl.Events.from_frequencies(counts, tokens=tokens, seed=2)),
    )
    events = kept["events"]
    text, pairs = events.outcomes[events.sequence].tolist(), list(events[: tokens // 10])
    (folder / "corpus.txt").write_text("\n".join(text), encoding="utf-8")
    yield "Events.from_words", lambda: ndl.Events.from_words(text)
    yield "Events.from_corpus", lambda: ndl.Events.from_corpus(folder / "corpus.txt", language="sr")
    yield "Events.from_pairs", lambda: ndl.Events.from_pairs(pairs)
    yield "Events.to_file", lambda: events.to_file(folder / "events.tab.gz", overwrite=True)
    yield "Events.from_file", lambda: ndl.Events.from_file(folder / "events.tab.gz")
    yield "Events.counts", events.counts
    yield "Events.frequencies", events.frequencies
    yield "ndl.measures", lambda: ndl.measures(events, words, progress=False)
    yield "ndl.curves", lambda: ndl.curves(events, outcomes=["je"], cues=["#je"], progress=False)
    yield "ndl.learn", lambda: ndl.learn(events[: tokens // 10], progress=False).shape
    yield "Expectation", lambda: kept.update(mean=ndl.Expectation(counts[: len(counts) // 10]))
    yield "Expectation.measures", lambda: kept["mean"].measures(words, 10**8)
    yield "Expectation.weights", lambda: kept["mean"].weights(10**8).shape
    yield "Expectation.equilibrium", lambda: kept["mean"].equilibrium().shape


def models(scale, folder):
    (items, trials), kept = decisions_of(scale), {}
    yield "design.simulate_decisions", lambda: decisions_of(scale)
    yield "stats.join_items", lambda: stats.join_items(trials, items)
    yield "stats.trim", lambda: stats.trim(trials)
    yield "stats.who_responded", lambda: stats.who_responded(trials)
    trials = trials.join(items, on="item")
    formula = "log(rt) ~ s(prior) + s(subject, bs='re') + s(item, bs='re')"
    if scale < 1:
        yield "starting R for mgcv", lambda: stats.gamm(formula, trials)
        yield "starting R for lme4", lambda: stats.latency_model(trials, [])
    yield (
        "stats.gamm",
        lambda: kept.update(one=stats.gamm(formula, trials)),
        "mgcv's bam",
        lambda: directly("mgcv::bam", formula, trials, method="ML"),
    )
    yield "stats.latency_gamm", lambda: kept.update(other=stats.latency_gamm(trials, ["diversity"]))
    for name in "parametric", "smooths", "partial_effects":
        yield f"Gamm.{name}", lambda name=name: getattr(kept["one"], name)
    yield "Gamm.predict", lambda: kept["one"].predict(items)
    yield "stats.compare", lambda: stats.compare(dict(kept))
    yield "plots.use_style", plots.use_style
    yield "plots.partial_effects", lambda: plots.partial_effects(kept["one"])
    linear = "rt ~ prior + (1 | subject) + (1 | item)"
    yield (
        "stats.mixed_model",
        lambda: kept.update(fit=stats.mixed_model(linear, trials)),
        "lmerTest",
        lambda: directly("function(...) summary(lmerTest::lmer(...))", linear, trials),
    )
    yield "stats.report", lambda: stats.report(kept["fit"])
    yield "stats.latency_model", lambda: stats.latency_model(trials, ["prior"])
    yield "stats.binary_model", lambda: stats.binary_model(trials, "correct", ["prior"])

    lexicon = datasets.stress_lexicon("ru", syllables=2)
    model = lexcues.StressModel("ru").fit(lexicon.word, lexicon.stress, zipf=lexicon.zipf)
    posterior = model.posterior(design.matched_words(lexicon, 120, seed=2).word)
    yield (
        "design.simulate_naming",
        lambda: kept.update(named=design.simulate_naming(posterior, int(40 * scale), seed=2)),
    )
    yield (
        "NamingStudy",
        lambda: kept.update(study=lexcues.NamingStudy(kept["named"], model, lexicon)),
    )
    for name in (
        "accounting",
        "agreement",
        "contingency",
        "latency_model",
        "choice_model",
        "error_model",
    ):
        yield f"NamingStudy.{name}", getattr(kept["study"], name)
    yield "plots.agreement", lambda: plots.agreement(kept["study"])
    results = write.Results(folder / "out", inputs=[])
    yield "Results.table", lambda: results.table(trials, "trials")
    yield "Results.figure", lambda: results.figure(plt.gcf(), "figure")
    plt.close("all")


def directly(function, formula, trials, **options):
    from rpy2.robjects import Formula, r

    from lexcues.stats.r_session import to_r

    frame = trials.astype({"subject": "category", "item": "category"})
    return r(f"({function})")(Formula(formula), data=to_r(frame), **options)


def files(scale, folder):
    lexicon, forms = lexicon_of(scale), forms_of(scale)[["lemma", "tag", "form"]]
    tables = {
        "trials": decisions_of(4 * scale)[1],
        "lexicon": lexicon,
        "items": lexicon.rename(columns={"zipf": "rt"}),
        "frequencies": frequencies_of(scale).round().rename("frequency").reset_index(),
        "paradigms": forms,
        "exemplars": forms,
    }
    options = {"paradigms": {"language": "sr"}, "exemplars": {"header": True}}
    trials = tables["trials"]
    yield (
        "write.table",
        lambda: write.table(trials, folder / "t.csv", overwrite=True),
        "pandas",
        lambda: trials.to_csv(folder / "t.csv"),
    )
    for name, table in tables.items():
        table.to_csv(path := folder / f"{name}.csv", index=False)
        ours = lambda name=name, path=path: getattr(read, name)(path, **options.get(name, {}))  # noqa: E731
        yield f"read.{name}", ours, "pandas", lambda path=path: pd.read_csv(path)


def templates(scale, folder):
    """Each template from its files to its saved results, start-up included."""
    lexicon = lexicon_of(scale)
    model = lexcues.StressModel("ru").fit(lexicon.word, lexicon.stress, zipf=lexicon.zipf)
    named = design.simulate_naming(model.posterior(lexicon.word[:120]), int(40 * scale), seed=2)
    inputs = {
        "stress-naming": {"lexicon_file": lexicon, "trials_file": named},
        "inflection": {"paradigms_file": forms_of(scale / 10)[["lemma", "tag", "form"]]},
        "lexical-decision": {"times_file": decisions_of(scale)[1]},
    }
    more = {"lexical-decision": {"language": "sr", "tokens": int(300_000 * scale)}}
    for name, tables in inputs.items():
        paths = {
            key: str(write.table(rows, folder / f"{key}.csv", overwrite=True))
            for key, rows in tables.items()
        }
        notebook, parameters = TEMPLATES / f"{name}.ipynb", paths | more.get(name, {})
        yield (
            f"template {name}",
            lambda n=notebook, p=parameters: papermill.execute_notebook(
                n, None, p, cwd=folder, progress_bar=False
            ),
        )


GROUPS = [loading, strings, inference, analogy, learning, models, files, templates]
