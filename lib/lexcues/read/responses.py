"""A user's trials, from PsychoPy, jsPsych, OpenSesame or a spreadsheet."""

import html
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Literal

import pandas as pd

from lexcues import languages, spelling
from lexcues.languages import Language
from lexcues.read import tables
from lexcues.read.numbers import has_fractions, is_blank, numbers, numbers_if_all, spread
from lexcues.read.sources import File
from lexcues.read.stresses import stress_number

_NAMES = {
    "subject": ("participant", "subject nr", "subject id", "participant id", "subj", "reader"),
    "item": ("word", "nonword", "stimulus", "target", "stim"),
    "rt": ("response time", "reaction time", "latency", "rt ms", "rt s", "rt sec"),
    "stress": ("produced stress", "response stress", "assigned stress"),
    "correct": ("accuracy", "acc", "corr"),
    "trial": ("trial index", "trial number", "trial nr", "trials.thisN", "count_sequence"),
    "simulated": (),
}
_TRUTHS = {"1": 1, "true": 1, "yes": 1, "correct": 1, "0": 0, "false": 0, "no": 0, "incorrect": 0}
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LETTER = re.compile(r"[^\W\d_]")
_MILLISECONDS = {"ms": 1, "s": 1000}
_TYPICAL_MS = (100, 20_000)  # where a reader's median must lie


class RowsDropped(UserWarning):
    """Some rows of a file held no usable trial."""


def trials(
    path: File | Iterable[File],
    *,
    columns: Mapping[str, str] | None = None,
    language: str | Language | None = None,
    unit: Literal["ms", "s"] | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """A table with a row for each trial: ``subject``, ``item`` and ``rt`` in milliseconds.

    Optional columns are ``stress`` (the syllable the reader stressed, blank if it was not coded),
    ``correct``, ``trial`` (the order of presentation) and ``simulated``. Others are kept.

    Rows with no item or no time above zero are dropped, and so are repeats of a trial. A
    `RowsDropped` warning counts them, and so does the table's ``attrs["dropped"]``.

    Args:
        path: A file, a list of files, or a folder of them. In a list or folder, a file with no
            subject column is one subject, named after the file.
        unit: By default, seconds and milliseconds are told apart by their size.
    """
    if unit not in (None, *_MILLISECONDS):
        raise ValueError(f"unit must be 'ms' or 's', not {unit!r}.")
    is_one_file = isinstance(path, str | PathLike) and not Path(path).is_dir()
    required = ["subject", "item", "rt"] if is_one_file else ["item", "rt"]
    dropped: Counter[str] = Counter()
    parts = []
    for file in files_in(path):
        table = tables.table(
            file, _NAMES, required, columns=columns, encoding=encoding, sheet=sheet
        )
        if "subject" not in table.cells:
            table.cells.insert(0, "subject", file.stem)
        parts.append(_trials(table, language, unit, decimal, dropped))
    result = pd.concat(parts, ignore_index=True)
    repeats = result.duplicated(result.columns.intersection(["subject", "item", "rt", "trial"]))
    dropped["the same trial twice"] = int(repeats.sum())
    result = result[~repeats].reset_index(drop=True)
    subjects = result.subject.drop_duplicates()
    if twins := subjects[subjects.str.lower().duplicated(keep=False)].tolist():
        raise ValueError(f"The subjects {twins} differ only in capitals. Use one name for each.")
    result.attrs["dropped"] = dict(+dropped)
    if +dropped:
        counts = ", ".join(f"{n} with {reason}" for reason, n in (+dropped).items())
        warnings.warn(f"Kept {len(result)} trials and dropped {counts}.", RowsDropped, stacklevel=2)
    return result


def files_in(path: File | Iterable[File]) -> list[Path]:
    """The file, the files listed, or the tables in the folder."""
    if not isinstance(path, str | PathLike):
        files = [Path(file) for file in path]
    elif Path(path).is_dir():
        is_table = re.compile(r"(?i)[^.~].*\.(csv|tsv|xlsx)").fullmatch  # not hidden or lock files
        files = sorted(file for file in Path(path).iterdir() if is_table(file.name))
    else:
        files = [Path(path)]
    if not files:
        raise ValueError(f"There are no .csv, .tsv or .xlsx files in {path}.")
    return files


def _trials(
    table: tables.Table,
    language: str | Language | None,
    unit: str | None,
    decimal: str | None,
    dropped: Counter[str],
) -> pd.DataFrame:
    def keep(rows: pd.Series, reason: str) -> None:
        dropped[reason] += int((~rows).sum())
        table.cells = table.cells[rows]
        if table.cells.empty:
            raise ValueError(f"{table.name} has no trials: every row has {reason}.")

    table.cells["item"] = table.converted("item", lambda item: _shown(item, language))
    keep(table.cells["item"] != "", "no item")
    times = numbers(table, "rt", decimal, oddness=spread)
    if "stress" in table.cells:
        for line in times.index[(times < 0) & ~is_blank(table.cells.stress)][:1]:
            table.refuse(
                line,
                "a coded response has a negative time. If the sign marks errors, as in DMDX, "
                "remove it, or the errors would be lost.",
            )
    keep(times > 0, "no time")
    table.cells["subject"] = table.converted("subject", lambda name: " ".join(name.split()))
    cells = table.cells
    for line in cells.index[cells.subject == ""][:1]:
        table.refuse(line, "the subject is missing. Fill it in on every row.")
    if language:
        # A fixation cross has no letters to check. Analyses list it among the items left out.
        spelt = tables.Table(table.name, cells[cells["item"].map(_LETTER.search).notna()])
        spelt.converted("item", lambda item: spelling.printed([item], language))

    result = cells[["subject", "item"]].astype(str).assign(rt=_milliseconds(table, times, unit))
    if "stress" in cells:
        coded = tables.Table(table.name, cells[~is_blank(cells.stress)])
        alphabet = languages.resolve(language or "ru")
        stresses = coded.converted("stress", lambda cell: stress_number(cell, alphabet))
        result["stress"] = stresses.reindex(cells.index).astype("Int64")
    for name in cells.columns.intersection(["correct", "simulated"]):
        coded = tables.Table(table.name, cells[~is_blank(cells[name])])
        result[name] = coded.converted(name, _truth).reindex(cells.index).astype("boolean")
    if "trial" in cells:
        result["trial"] = numbers(table, "trial", decimal, oddness=has_fractions).convert_dtypes()
    others = cells.columns.difference(result.columns, sort=False)
    return result.join([numbers_if_all(cells[name], decimal).rename(name) for name in others])


def _shown(item: str, language: str | Language | None) -> str:
    """The item as the reader saw it: jsPsych records it with the HTML around it."""
    return spelling.normalise(html.unescape(_TAG.sub("", item).strip() or item), language)


def _milliseconds(table: tables.Table, times: pd.Series, unit: str | None) -> pd.Series:
    if unit is None:
        medians = times.groupby(table.cells.subject).median()
        fitting = [
            u for u, ms in _MILLISECONDS.items() if (medians * ms).between(*_TYPICAL_MS).all()
        ]
        if not fitting:
            raise ValueError(
                f"{table.name}: the subjects' median times run from {medians.min():g} "
                f"({medians.idxmin()}) to {medians.max():g} ({medians.idxmax()}), which is neither "
                "seconds nor milliseconds throughout. Use one, and give it as unit='ms' or 's'."
            )
        (unit,) = fitting
    return (times * _MILLISECONDS[unit]).round(6)


def _truth(cell: str) -> bool:
    key = re.sub(r"[.,]0+$", "", cell.lower())
    if key not in _TRUTHS:
        raise ValueError(f"{cell!r} is neither true nor false. Use 1 and 0.")
    return bool(_TRUTHS[key])
