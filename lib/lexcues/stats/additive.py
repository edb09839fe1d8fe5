"""Generalized additive mixed models (GAMMs), fitted by mgcv."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, Literal

import numpy as np
import pandas as pd

from lexcues.stats.r_session import Slopes, checked_terms, model_frame, quiet_r, to_r

MOST_LEVELS = 3000  # time grows with the cube of this number
_RANDOM = re.compile(r"""s\(([^()]*?),\s*bs\s*=\s*["'](?:re|fs)["']""")


class Gamm:
    """A fitted model, from `gamm` or `latency_gamm`.

    Attributes:
        formula: The formula as fitted.
        data: The columns and rows that it was fitted to.
        summary: The number of ``rows``; the ``method`` and its ``score``, a negative log likelihood
            in which lower is better; the ``aic``; the ``parameters`` (parametric coefficients,
            straight-line parts of smooths and smoothing parameters, which gives the counts in
            Milin et al.); the effective degrees of freedom (``edf``); the share of
            ``deviance_explained``; whether it ``converged``; and a ``note`` if anything went wrong.
    """

    def __init__(self, formula: str, data: pd.DataFrame, family: str, method: str) -> None:
        self.formula, self.data, self.family = formula, data, family
        self._model = _call("fit", formula, data, family, method)
        fit = {name: values[0] for name, values in _call("overall", self._model).items()}
        notes = {
            "Did not converge, so do not trust these estimates.": not fit["converged"],
            "Some terms are redundant, and were set to 0.": fit.pop("redundant"),
            f"mgcv says: {fit['warnings']}": fit.pop("warnings"),
        }
        note = " ".join(text for text, applies in notes.items() if applies)
        self.summary = pd.Series({"rows": len(data), "method": method, **fit, "note": note})

    @cached_property
    def parametric(self) -> pd.DataFrame:
        """Each coefficient's ``estimate``, ``std_error``, ``statistic`` (t or z) and ``p``."""
        return _table(_call("parametric", self._model))

    @cached_property
    def smooths(self) -> pd.DataFrame:
        """Each smooth's ``edf``, ``ref_df``, ``statistic`` (F or χ²) and ``p``.

        An ``edf`` of 1 is a straight line. A random effect also has its standard deviation, ``sd``.
        """
        return _table(_call("smooths", self._model))

    @cached_property
    def partial_effects(self) -> pd.DataFrame:
        """Each smooth of one variable, at 100 values across its data, with a 95% band.

        The columns are ``variable``, ``level`` (of its ``by`` factor), ``value``, ``effect``,
        ``std_error``, ``low`` and ``high``. Effects are centred, so only their shape has meaning.
        """
        table = _table(_call("partial_effects", self._model))
        margin = 1.96 * table.std_error
        return table.assign(low=table.effect - margin, high=table.effect + margin)

    def predict(self, data: pd.DataFrame) -> pd.Series:
        """The expected response in each row for an average subject and item."""
        needed = list(_call("fixed_variables", self._model))
        if missing := [name for name in needed if name not in data or data[name].isna().any()]:
            raise ValueError(f"Prediction needs a value of {missing} in every row.")
        frame = self.data.iloc[np.zeros(len(data), int)].reset_index(drop=True)
        for name in needed:
            values = data[name].reset_index(drop=True)
            if frame[name].dtype == "category":
                values = values.astype(str)
                for level in set(values).difference(frame[name].cat.categories):
                    raise ValueError(f"The model has never seen {name} = {level!r}.")
            frame[name] = values.astype(frame[name].dtype)
        return pd.Series(list(_call("predicted", self._model, frame)), data.index, name="predicted")

    def __repr__(self) -> str:
        health = self.summary.note or "Converged."
        return f"<{self.formula}, on {len(self.data):,} rows. {health}>"


def gamm(
    formula: str,
    data: pd.DataFrame,
    *,
    family: Literal["gaussian", "binomial"] = "gaussian",
    method: Literal["ML", "REML"] = "ML",
) -> Gamm:
    """Fit an mgcv formula, such as ``"rt ~ group + s(zipf, by=group) + s(subject, bs='re')"``.

    ``s(subject, zipf, bs='re')`` is a random slope. Text and true-or-false predictors are factors.
    So is the first variable of a random term that has no other factor, even if it is a number.
    Gaussian models are fitted by mgcv's ``bam``, and binomial ones by its slower ``gam``. The
    limit is 3,000 subjects, items and other levels in all.

    Args:
        method: Only ML scores can compare models with different predictors.
    """
    if family not in ("gaussian", "binomial") or method not in ("ML", "REML"):
        raise ValueError("family must be 'gaussian' or 'binomial', and method 'ML' or 'REML'.")
    if "~" not in formula:
        raise ValueError(f"{formula!r} needs a response and predictors, as in y ~ s(x).")
    predictors = re.findall(r"[\w.]+", formula.partition("~")[2])
    groups = [name for name in data.select_dtypes(["bool", "boolean"]) if name in predictors]
    numeric = set(data.select_dtypes("number"))
    for variables in _RANDOM.findall(formula):
        names = re.findall(r"[\w.]+", variables)
        if numeric.issuperset(names):
            groups.append(next((name for name in names if name in ("subject", "item")), names[0]))
    frame = model_frame(formula, data, groups=groups)
    if (levels := frame.select_dtypes("category").nunique().sum()) > MOST_LEVELS:
        raise ValueError(
            f"The factors have {levels:,} levels in all, and the limit is {MOST_LEVELS:,}. Fit "
            "item means instead, or use stats.mixed_model, which can take many more."
        )
    return Gamm(formula, frame, family, method)


def latency_gamm(
    trials: pd.DataFrame,
    smooths: Sequence[str],
    *,
    linear: Sequence[str] = (),
    by: str | None = None,
    slopes: Slopes | None = None,
    log: bool = True,
    k: int = 10,
) -> Gamm:
    """A `gamm` of ``rt`` with random intercepts for subjects and items, fitted by ML.

    A table of item means, which has no ``subject`` column, gets no random effects.

    Args:
        smooths: The columns whose effects may be curved.
        linear: Other predictors, or interactions such as ``"length * group"``.
        by: A factor that gets a main effect, and its own copy of each smooth at each level.
        slopes: Random slopes, such as ``{"subject": ["zipf"]}``.
        log: Model the natural logarithm of the time.
        k: The most basis functions that a smooth may have. It gets fewer if it has few values.
    """
    smooths, factor = checked_terms(smooths), checked_terms([by] if by else [])
    terms = ["1", *dict.fromkeys([*factor, *checked_terms(linear)])]
    for name in smooths:
        values = trials[name].nunique() if name in trials else k
        terms.append(
            f"s({name}{f', by={by}' * bool(by)}, k={min(k, values)})" if values > 2 else name
        )
    if "subject" in trials:
        terms += ["s(subject, bs='re')", "s(item, bs='re')"]
    for group, names in (slopes or {}).items():
        terms += [f"s({checked_terms(group)[0]}, {name}, bs='re')" for name in checked_terms(names)]
    if log and "rt" in trials and (trials.rt <= 0).any():
        raise ValueError("Some times are not above zero. If they are z-scores, pass log=False.")
    formula = f"{'log(rt)' if log else 'rt'} ~ {' + '.join(terms[1:] or terms)}"
    return gamm(formula, trials.astype(dict.fromkeys(factor, "category")))


def compare(fits: Mapping[str, Gamm]) -> pd.DataFrame:
    """Each named fit's ``score``, ``aic`` and ``parameters``, and how far behind the best it is.

    Scores mean nothing across different data, so the fits must share their response, rows and
    method. REML fits must also share their fixed effects, and a smooth counts as one of those.
    """
    if len(fits) < 2:
        raise ValueError("Give at least two fits, as in {'frequency': one, 'learning': other}.")
    (first_name, first), *others = fits.items()
    for name, fit in others:
        pair = f"{first_name!r} and {name!r}"
        if (fit.family, fit.summary.method) != (first.family, first.summary.method):
            raise ValueError(f"{pair} differ in family or method. Fit both in the same way.")
        if list(_call("response", first._model)) != list(_call("response", fit._model)):
            raise ValueError(
                f"{pair} were fitted to different rows or responses ({len(first.data):,} and "
                f"{len(fit.data):,} rows). Fit both to the same table, in the same order."
            )
        if fit.summary.method == "REML" and not _call("same_fixed", first._model, fit._model)[0]:
            raise ValueError(f"{pair} have different fixed effects. Fit both with method='ML'.")
    table = pd.DataFrame({name: fit.summary for name, fit in fits.items()}).T.infer_objects()
    table = table.assign(
        score_behind=table.score - table.score.min(), aic_behind=table.aic - table.aic.min()
    )
    return table[["score", "score_behind", "aic", "aic_behind", "parameters", "converged"]]


def _call(function: str, *arguments: Any) -> Any:
    """Call one of the functions in additive.R."""
    with quiet_r("rpy2.robjects") as robjects:
        if not _FUNCTIONS:
            source = files(__package__).joinpath("additive.R").read_text(encoding="utf-8")
            _FUNCTIONS.update(robjects.r(source).items())
        given = (to_r(value) if isinstance(value, pd.DataFrame) else value for value in arguments)
        return _FUNCTIONS[function](*given)


def _table(columns: Any) -> pd.DataFrame:
    return pd.DataFrame({name: list(values) for name, values in columns.items()}).set_index("term")


_FUNCTIONS: dict[str, Any] = {}
