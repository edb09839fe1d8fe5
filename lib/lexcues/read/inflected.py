"""A user's inflected forms."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import pandas as pd

from lexcues import spelling, syllables
from lexcues.languages import Language
from lexcues.read import tables
from lexcues.read.responses import RowsDropped
from lexcues.read.sources import File

_NAMES = {
    "lemma": ("headword", "lexeme", "лема"),
    "tag": ("tags", "msd", "features", "feats", "cell"),
    "form": ("word form", "inflected form", "word", "облик"),
}


def paradigms(
    path: File,
    *,
    language: str | Language,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
    skip_unreadable: bool = False,
) -> pd.DataFrame:
    """A table of ``lemma``, ``tag`` and ``form``, in which rows repeated exactly count once.

    Tags are any text, and are put in lower case. A form that is blank, or a missing ``form``
    column, gives an empty form: one that is still to be produced.

    Args:
        skip_unreadable: Drop the numerals, abbreviations and foreign words of a table taken from a
            corpus, with a `RowsDropped` warning. Otherwise the first is an error.
    """
    table = tables.table(
        path, _NAMES, ["lemma", "tag"], columns=columns, encoding=encoding, sheet=sheet
    )
    cells = table.cells
    if "form" not in cells:
        cells["form"] = ""
    for name in "lemma", "tag":
        for line in cells.index[cells[name] == ""][:1]:
            table.refuse(line, f"the {name} is missing. Fill it in on every row.")
    checks = {"lemma": syllables.count, "form": spelling.printed}
    for name, check in checks.items():
        with suppress(ValueError):  # one call for all the words is far quicker, if none is at fault
            check(cells[name].unique().tolist(), language)
            continue
        faults = table.converted(name, partial(_fault, check, language))
        for line in faults.index[faults != ""][:1]:
            if not skip_unreadable or faults.all():
                table.refuse(line, f"{faults[line]} skip_unreadable=True leaves out all such rows.")
            message = (
                f"Dropped {faults.ne('').sum()} rows for a {name} such as {cells[name][line]!r}."
            )
            warnings.warn(message, RowsDropped, stacklevel=2)
        table.cells = cells = cells[faults == ""]
    words = {
        name: table.converted(name, lambda word: spelling.normalise(word, language))
        for name in ("lemma", "form")
    }
    result = pd.DataFrame(words | {"tag": cells.tag.str.lower()}, dtype=str)
    return result[list(_NAMES)].drop_duplicates(ignore_index=True)


def _fault(check: Callable[..., object], language: str | Language, word: str) -> str:
    try:
        check(word, language)
    except ValueError as error:
        return str(error)
    return ""
