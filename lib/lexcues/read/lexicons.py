"""A user's stress lexicon."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from lexcues import languages, spelling, syllables
from lexcues.languages import Language
from lexcues.read import tables
from lexcues.read.numbers import is_blank, numbers, numbers_if_all
from lexcues.read.sources import File
from lexcues.read.stresses import stress_number
from lexcues.stress import zipf_score
from lexcues.stress.inputs import HIGHEST_ZIPF

_NAMES = {
    "word": ("words", "form", "word form", "spelling", "item", "слово"),
    "stress": ("stressed syllable", "stress position", "stress pattern", "ударение"),
    "lemma": ("headword", "лемма"),
    "zipf": ("zipf score", "zipf value", "zipf frequency"),
    "per_million": ("fpmw", "ipm", "frequency per million", "freq per million"),
    "word_class": ("pos", "part of speech"),
}


def lexicon(
    path: File,
    *,
    language: str | Language | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """A table of ``word`` and ``stress`` (1 for the first syllable), with a row for each reading.

    Stress may be a column of syllable numbers, or an accent (ремо́нт) or one capital vowel
    (ремОнт) in the word. ``lemma``, ``word_class`` and ``zipf`` are optional, and ``per_million``
    is converted to ``zipf``. Other columns are kept, and rows repeated exactly count once.

    With no ``language``, Cyrillic words are taken to be Russian; other scripts need one.
    """
    table = tables.table(path, _NAMES, ["word"], columns=columns, encoding=encoding, sheet=sheet)
    table.cells = cells = table.cells.drop_duplicates()
    language = languages.resolve(language) if language else _language_of(table)
    for line in cells.index[cells.word == ""][:1]:
        table.refuse(line, "the word is missing. Fill it in or delete the row.")

    given = None
    if "stress" in cells:
        blank = is_blank(cells.stress)
        given = tables.Table(table.name, cells[~blank]).converted(
            "stress", lambda cell: stress_number(cell, language)
        )
    result = pd.DataFrame(
        {
            "word": table.converted("word", lambda word: spelling.normalise(word, language)),
            "stress": _stresses(table, given, language),
        }
    ).astype({"word": str})
    if "lemma" in cells:
        lemmas = table.converted("lemma", lambda lemma: spelling.normalise(lemma, language))
        result["lemma"] = lemmas.where(lemmas != "", result.word).astype(str)
    if "zipf" in cells:
        result["zipf"] = numbers(table, "zipf", decimal, oddness=pd.Series.max)
        for line in cells.index[result.zipf > HIGHEST_ZIPF][:1]:
            table.refuse(
                line,
                f"{cells.zipf[line]} is too high for a Zipf score. If these are frequencies per "
                "million, name the column per_million.",
            )
    elif "per_million" in cells:
        per_million = numbers(table, "per_million", decimal)
        result["zipf"] = zipf_score(per_million.where(per_million > 0))
    for other in cells.columns.difference([*result.columns, "per_million"], sort=False):
        result[other] = numbers_if_all(cells[other], decimal)
    return result.drop_duplicates().reset_index(drop=True)


def _stresses(table: tables.Table, given: pd.Series | None, language: Language) -> pd.Series:
    """Each row's stress, from its number if it has one and otherwise from its mark."""
    words = table.cells.word
    stresses = pd.Series(given, words.index, dtype=float)
    unnumbered = stresses.isna()

    def read(rows: pd.Index) -> None:
        typed, numbered = words[rows], stresses[rows][~unnumbered[rows]].astype(int)
        lengths = pd.Series(syllables.count(typed.tolist(), language), rows)
        for line in numbered.index[numbered > lengths[numbered.index]][:1]:
            raise ValueError(
                f"{words[line]!r} has {lengths[line]} syllable(s), so its stress cannot be "
                f"{numbered[line]}. Number the syllables, not the letters."
            )
        spelling.check_marks(typed[numbered.index].tolist(), numbered.tolist(), language)
        marked = typed[unnumbered[rows]]
        stresses[marked.index] = spelling.marked_stresses(marked.tolist(), language)

    try:
        read(words.index)
    except ValueError as error:
        # Each of these errors begins with the word, which leads back to its line.
        line = next(line for line, word in words.items() if str(error).startswith(repr(word)))
        table.refuse(line, str(error))
    return stresses.astype(np.int64)


def _language_of(table: tables.Table) -> Language:
    if table.cells.word.str.contains("[а-яА-Я]").mean() > 0.5:
        return languages.resolve("ru")
    raise ValueError(
        f"{table.name} is not in Russian, so give its language, as in "
        "language=Language('Finnish', vowels='aeiouyäö')."
    )
