import subprocess

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from lexcues import datasets, plots, stats

DIRECTLY = """
library(mgcv)
arguments <- commandArgs(trailingOnly = TRUE)
setwd(arguments[1])
trials <- read.csv("trials.csv", na.strings = "", stringsAsFactors = TRUE)
trials$correct <- trials$correct == "True"
model <- get(arguments[3])(
    as.formula(arguments[2]), family = get(arguments[4])(), data = trials, method = arguments[5])
tables <- summary(model)
write.csv(tables$p.table, "parametric.csv")
write.csv(tables$s.table, "smooths.csv")
write.csv(c(model$gcv.ubre, AIC(model), tables$dev.expl), "overall.csv")
spread <- gam.vcomp(model)
write.csv(if (is.list(spread)) spread$vc else spread, "spread.csv")
pdf(NULL)
drawn <- Filter(function(panel) !is.null(panel$se) && is.numeric(panel$se), plot(model))
curves <- lapply(drawn, function(p) cbind(p$x, p$fit, p$se / p$se.mult))
write.csv(do.call(rbind, curves), "drawn.csv")
grid <- read.csv("grid.csv", na.strings = "", stringsAsFactors = TRUE)
terms <- predict(model, grid, type = "terms", se.fit = TRUE)
own <- cbind(seq_len(nrow(grid)), match(grid$term, colnames(terms$fit)))
write.csv(cbind(terms$fit[own], terms$se.fit[own]), "partial.csv")
"""


@pytest.fixture(scope="module")
def decisions():
    trials = datasets.english_trials().query("task == 'lexdec' and stimulus == 'word'")
    trials = trials[trials["item"] < "h"].reset_index(drop=True)
    return trials.assign(zipf=datasets.zipf_scores("en", trials["item"]).to_numpy())


@pytest.fixture(scope="module")
def toy():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.random((200, 3)), columns=["x", "z", "w"])
    table["subject"], table["flag"] = np.arange(200) % 10, table.w > 0.5
    return table.assign(y=np.sin(6 * table.x) + table.subject % 3 + rng.normal(0, 0.2, 200))


RANDOM = "s(subject, bs='re') + s(item, bs='re')"


@pytest.mark.parametrize(
    ("formula", "fitter", "family", "method"),
    [
        (f"log(rt) ~ density + s(zipf, by=density) + {RANDOM}", "bam", "gaussian", "ML"),
        (f"log(rt) ~ s(zipf) + {RANDOM} + s(subject, zipf, bs='re')", "bam", "gaussian", "REML"),
        ("correct ~ length + s(zipf) + s(subject, bs='re')", "gam", "binomial", "ML"),
    ],
)
def test_tables_and_effects_equal_mgcv_called_directly(
    tmp_path, decisions, formula, fitter, family, method
):
    fit = stats.gamm(formula, decisions, family=family, method=method)
    effects = fit.partial_effects.reset_index()
    grid = decisions.loc[[0] * len(effects)].reset_index(drop=True)
    grid["term"], grid["zipf"] = effects.term, effects.value
    grid["density"] = effects.level.replace("", "low")
    decisions.to_csv(tmp_path / "trials.csv", index=False)
    grid.to_csv(tmp_path / "grid.csv", index=False)
    command = ["Rscript", "-", tmp_path, formula, fitter, family, method]
    subprocess.run(command, input=DIRECTLY, text=True, check=True, capture_output=True)
    theirs = {path.stem: pd.read_csv(path, index_col=0) for path in tmp_path.glob("*.csv")}

    for ours, table in (fit.parametric, "parametric"), (fit.smooths.iloc[:, :4], "smooths"):
        assert ours.index.tolist() == theirs[table].index.tolist()
        assert_allclose(ours, theirs[table], rtol=1e-6, atol=1e-9)
    overall = fit.summary[["score", "aic", "deviance_explained"]].astype(float)
    assert_allclose(overall, theirs["overall"].iloc[:, 0], rtol=1e-8)
    spread = fit.smooths.sd.dropna()
    assert_allclose(spread, theirs["spread"].iloc[:, 0][spread.index], rtol=1e-6)
    assert_allclose(effects[["effect", "std_error"]], theirs["partial"], atol=1e-8)
    if "by=" not in formula:  # plot.gam draws each level over the range of all the data
        assert_allclose(effects[["value", "effect", "std_error"]], theirs["drawn"], atol=1e-8)
    assert fit.summary.converged and fit.summary.rows == len(decisions)


def test_the_papers_two_models_have_its_numbers_of_parameters(decisions):
    trials = decisions.assign(other=decisions["item"].map(lambda word: sum(map(ord, word))))
    fits = {
        "frequency": stats.latency_gamm(trials, ["zipf", "other"], by="density"),
        "learning": stats.latency_gamm(trials, ["zipf", "other"], linear=["density"]),
    }
    table = stats.compare(fits)
    assert table.parameters.tolist() == [12, 8]
    assert table.aic_behind.min() == 0 < table.aic_behind.max()


def test_incomparable_fits_are_refused(toy):
    fit = stats.gamm("y ~ s(x)", toy)
    shuffled = stats.gamm("y ~ s(x)", toy.iloc[1:]), stats.gamm("y ~ s(x)", toy.iloc[:-1])
    for pair in (fit, shuffled[0]), shuffled, (fit, stats.gamm("exp(y) ~ s(x)", toy)):
        with pytest.raises(ValueError, match="different rows or responses"):
            stats.compare(dict(enumerate(pair)))

    def reml(formula):
        return stats.gamm(formula, toy, method="REML")

    with pytest.raises(ValueError, match="family or method"):
        stats.compare({"a": fit, "b": reml("y ~ s(x)")})
    for other in "y ~ s(x) + z", "y ~ s(z)":
        with pytest.raises(ValueError, match="different fixed effects"):
            stats.compare({"a": reml("y ~ s(x)"), "b": reml(other)})
    table = stats.compare({"a": reml("y ~ s(x)"), "b": reml("y ~ s(x) + s(subject, bs='re')")})
    assert table.score.idxmin() == "b"


def test_numbered_subjects_and_true_or_false_columns_are_factors(toy):
    fit = stats.gamm("y ~ flag + s(x, by=flag) + s(subject, bs='re')", toy)
    assert fit.smooths.index.tolist() == ["s(x):flagFalse", "s(x):flagTrue", "s(subject)"]
    assert fit.smooths.edf["s(subject)"] > 8
    (ax,) = plots.partial_effects(fit, {"x": "$1 or $2"})
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["False", "True"]
    assert_allclose(ax.lines[0].get_ydata(), fit.partial_effects.effect[:100])
    plt.close("all")


def test_prediction_is_for_an_average_subject(toy):
    fit = stats.gamm("y ~ flag + s(x) + s(subject, bs='re')", toy)
    new = pd.DataFrame({"x": [0.25, 0.75], "flag": [True, False]}, ["a", "b"])
    assert_allclose(fit.predict(new)[["a", "b"]], np.sin(6 * new.x) + 0.9, atol=0.15)
    with pytest.raises(ValueError, match="needs a value of \\['x'\\]"):
        fit.predict(new.drop(columns="x"))


def test_faults_are_named(toy, decisions):
    with pytest.raises(ValueError, match="only 1 value"):
        stats.gamm("y ~ group + s(x)", toy.assign(group="a"))
    with pytest.raises(ValueError, match="missing or infinite in 1 of"):
        stats.gamm("y ~ s(x)", toy.assign(x=toy.x.where(toy.index > 0)))
    with pytest.raises(ValueError, match="cannot be a term"):
        stats.latency_gamm(decisions, ["zipf); q("])
    assert "redundant" in stats.gamm("y ~ z + twin + s(x)", toy.assign(twin=toy.z)).summary.note


def test_a_smooth_of_few_values_gets_a_smaller_basis(decisions):
    means = decisions.groupby("item")[["rt", "length"]].mean()
    assert stats.latency_gamm(means, ["length"]).formula.endswith(
        f"s(length, k={means.length.nunique()})"
    )
