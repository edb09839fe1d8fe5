"""Mixed models, fitted by lme4 through pymer4."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import stats

from lexcues.stats.r_session import Slopes, checked_terms, model_frame, quiet_r, to_r

# From 10,000 rows or 10 parameters on, lme4 skips its convergence check unless told not to.
_CONTROL = """function(control) getExportedValue("lme4", control)(
    optimizer = "bobyqa", calc.derivs = TRUE, check.conv.nobsmax = Inf, check.conv.nparmax = Inf)"""

_SUMMARY = """function(model) {
    fixed <- coef(summary(model))
    random <- as.data.frame(lme4::VarCorr(model))
    list(
        terms = rownames(fixed), estimate = fixed[, 1], std_error = fixed[, 2],
        df = if ("df" %in% colnames(fixed)) fixed[, "df"] else rep(Inf, nrow(fixed)),
        random = with(random, ifelse(is.na(var1), "sd(residual)", ifelse(is.na(var2),
            sprintf("sd(%s | %s)", var1, grp), sprintf("cor(%s, %s | %s)", var1, var2, grp)))),
        spread = random$sdcor,
        singular = lme4::isSingular(model),
        stopped_early = model@optinfo$conv$opt != 0,
        complaints = as.character(unlist(model@optinfo$conv$lme4$messages)),
        redundant = as.character(names(attr(lme4::getME(model, "X"), "col.dropped")))
    )
}"""


def mixed_model(
    formula: str, data: pd.DataFrame, *, family: Literal["gaussian", "binomial"] = "gaussian"
) -> pd.DataFrame:
    """Fit an lme4 formula, such as ``"rt ~ zipf + (1 + zipf | subject) + (1 | item)"``.

    The table has a row for each fixed ``effect``, with its ``estimate``, ``std_error``,
    ``statistic``, ``df``, ``p`` and 95% interval (``low``, ``high``), then a row for each random
    standard deviation and correlation. Linear models use REML and Satterthwaite's t; binomial
    ones use the Laplace approximation and Wald's z.

    Every row also has the number of ``trials``, whether the fit ``converged``, whether it is
    ``singular``, and a ``note`` that says in words if anything went wrong.
    """
    if family not in ("gaussian", "binomial"):
        raise ValueError(f"family must be 'gaussian' or 'binomial', not {family!r}.")
    groups = re.findall(r"[\w.]+", " ".join(re.findall(r"\|([^|)]+)\)", formula)))
    if "~" not in formula or not groups:
        raise ValueError(f"{formula!r} needs a response and a random effect: y ~ x + (1 | item).")
    frame = model_frame(formula, data, groups=groups)
    with quiet_r("pymer4.tidystats") as pymer4:
        from rpy2.robjects import r

        if family == "gaussian":
            control = r(_CONTROL)("lmerControl")
            model = pymer4.lmer(formula, to_r(frame), control=control)
        else:
            control = r(_CONTROL)("glmerControl")
            model = pymer4.glmer(formula, to_r(frame), family=family, control=control)
        summary = r(_SUMMARY)(model)
    return _tidy({name: list(values) for name, values in summary.items()}, len(frame))


def latency_model(
    trials: pd.DataFrame,
    predictors: Sequence[str],
    *,
    slopes: Slopes | None = None,
    order: bool = False,
    previous: bool = False,
    log: bool = False,
    keep: pd.Series | None = None,
) -> pd.DataFrame:
    """A linear `mixed_model` of ``rt``, with crossed random intercepts for subjects and items.

    Args:
        trials: A table with ``subject``, ``item``, ``rt`` and the predictors.
        predictors: Column names, or interactions such as ``"zipf * posterior"``.
        slopes: Random slopes, such as ``{"subject": ["posterior"]}``.
        order: Add ``trial_order``, the ``trial`` column in hundreds of trials.
        previous: Add ``previous_rt``, the subject's latest earlier time, in seconds (or logged).
            Each subject's first trial has none, and is left out.
        log: Model the natural logarithm of the time.
        keep: The trials to fit. The others still count as previous trials.
    """
    trials = trials.assign(_keep=True if keep is None else keep).reset_index(drop=True)
    predictors = checked_terms(predictors)
    if log:
        trials["rt"] = np.log(trials.rt)
    if (order or previous) and (
        "trial" not in trials or trials.duplicated(["subject", "trial"]).any()
    ):
        raise ValueError(
            "Trial order and previous latency need a 'trial' column that numbers each subject's "
            "trials through the whole experiment, with no repeats."
        )
    if order:
        trials["trial_order"] = trials.trial / 100
        predictors.append("trial_order")
    if previous:
        earlier = trials.sort_values("trial").groupby("subject").rt.shift()
        trials["previous_rt"] = earlier if log else earlier / 1000
        trials["_keep"] &= trials.previous_rt.notna()
        predictors.append("previous_rt")
    return mixed_model(_crossed("rt", predictors, slopes), trials[trials._keep])


def binary_model(
    trials: pd.DataFrame, response: str, predictors: Sequence[str], *, slopes: Slopes | None = None
) -> pd.DataFrame:
    """A binomial `mixed_model` of a true-or-false column, such as a stress choice or an error.

    Subjects and items have crossed random intercepts, and estimates are in log odds.
    """
    formula = _crossed(checked_terms([response])[0], checked_terms(predictors), slopes)
    return mixed_model(formula, trials, family="binomial")


def report(
    fit: pd.DataFrame, terms: Sequence[str] | None = None, *, digits: int = 1
) -> pd.DataFrame:
    """Print the health of a fit, and return its fixed effects (or some of them), rounded."""
    first = fit.iloc[0]
    print(f"{first.trials:,} trials. {first.note or 'Converged, and not singular.'}")
    rows = fit[fit.effect == "fixed"] if terms is None else fit[fit.index.isin(terms)]
    return rows[["estimate", "low", "high", "statistic"]].round(digits)


def _crossed(response: str, predictors: list[str], slopes: Slopes | None) -> str:
    slopes = {"subject": [], "item": [], **(slopes or {})}
    random = [
        f"({' + '.join(['1', *checked_terms(slopes[group])])} | {group})"
        for group in checked_terms(list(slopes))
    ]
    return f"{response} ~ {' + '.join(['1', *predictors, *random])}"


def _tidy(fit: dict[str, list[Any]], trials: int) -> pd.DataFrame:
    fixed = pd.DataFrame({name: fit[name] for name in ("estimate", "std_error")}, fit["terms"])
    fixed["statistic"] = fixed.estimate / fixed.std_error
    fixed["df"] = fit["df"]
    fixed["p"] = 2 * stats.t.sf(fixed.statistic.abs(), fixed.df)
    margin = stats.t.ppf(0.975, fixed.df) * fixed.std_error
    fixed["low"], fixed["high"] = fixed.estimate - margin, fixed.estimate + margin
    random = pd.DataFrame({"estimate": fit["spread"]}, fit["random"])
    table = pd.concat({"fixed": fixed, "random": random}, names=["effect", "term"])

    complaints = [" ".join(text.split()) for text in fit["complaints"] if "isSingular" not in text]
    failures = [text for text in complaints if "nearly unidentifiable" not in text]
    converged, singular = not (failures or fit["stopped_early"][0]), fit["singular"][0]
    notes = {
        "Did not converge, so do not trust these estimates.": not converged,
        "Singular: the data cannot support every random effect. Try fewer.": singular,
        f"Left out as redundant: {', '.join(fit['redundant'])}.": fit["redundant"],
        f"lme4 says: {'; '.join(complaints)}": complaints,
    }
    note = " ".join(text for text, applies in notes.items() if applies)
    return table.reset_index("effect").assign(
        trials=trials, converged=converged, singular=singular, note=note
    )
