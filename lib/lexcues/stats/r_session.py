"""Starting R only when a model needs it, and handing it checked data."""

import importlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

Slopes = Mapping[str, Sequence[str]]

_NAME = re.compile(r"(?<![\w.])[^\W\d][\w.]*(?![\w.]|\s*[(=])")  # not a function or its option


@contextmanager
def quiet_r(module: str) -> Iterator[ModuleType]:
    """Import a module that needs R, and keep R's console quiet: results carry its complaints."""
    try:
        from rpy2.rinterface_lib import callbacks, embedded

        with callbacks.replace_in_module(callbacks, "consolewrite_warnerror", lambda text: None):
            imported = importlib.import_module(module)
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        raise RuntimeError(
            "This model needs R, with lme4 and mgcv, and the Python packages rpy2 and pymer4. "
            "The book's environment has them all: run `make lab` in the project's folder, or "
            f"`conda env create --file environment.yml`. ({error})"
        ) from error
    try:
        with callbacks.replace_in_module(callbacks, "consolewrite_warnerror", lambda text: None):
            yield imported
    except embedded.RRuntimeError as error:
        raise ValueError(f"R could not fit the model: {str(error).strip()[-500:]}") from None


def checked_terms(terms: Sequence[str]) -> list[str]:
    """Column names come from users' files, and R would run whatever a formula contains."""
    terms = [terms] if isinstance(terms, str) else list(terms)
    for term in terms:
        if not re.fullmatch(r"[^\W\d_][\w.]*( *[*:] *[^\W\d_][\w.]*)*", term):
            raise ValueError(
                f"{term!r} cannot be a term of the model. Name columns with letters, digits and "
                "underscores only, and join them with * for an interaction."
            )
    return terms


def model_frame(formula: str, data: pd.DataFrame, *, groups: list[str]) -> pd.DataFrame:
    """The formula's columns, with text as factors. What R would trip on is an error here.

    Args:
        groups: Columns that name subjects or items, which are factors even if they are numbers.
    """
    found = _NAME.findall(re.sub("'[^']*'|\"[^\"]*\"", "", formula))
    names = [name for name in dict.fromkeys(found) if name not in ("TRUE", "FALSE")]
    if missing := [name for name in names if name not in data]:
        raise ValueError(f"The formula uses {missing}, but the columns are {list(data.columns)}.")
    frame = {}
    for name in names:
        column = data[name].reset_index(drop=True)
        is_factor = name in groups or not pd.api.types.is_numeric_dtype(column)
        unusable = column.isna() if is_factor else ~np.isfinite(column.astype(float))
        if unusable.any():
            raise ValueError(
                f"{name!r} is missing or infinite in {unusable.sum()} of {len(column)} rows. "
                "Drop those rows first, so that it is clear what the model was fitted to."
            )
        if column.nunique() < 2:
            raise ValueError(
                f"{name!r} has only {column.nunique()} value, so nothing can be learnt about it. "
                "Leave it out of the model."
            )
        if is_factor:
            levels = column.astype("category").cat.remove_unused_categories()
            frame[name] = levels.cat.rename_categories(str).cat.as_unordered()
        else:
            frame[name] = column.astype(float)
    return pd.DataFrame(frame)


def to_r(frame: pd.DataFrame) -> Any:
    """An R data frame. pymer4's own route, through polars, would reorder the factors' levels."""
    from rpy2.robjects import default_converter, pandas2ri

    with (default_converter + pandas2ri.converter).context() as converter:
        return converter.py2rpy(frame)
