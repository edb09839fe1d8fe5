"""Events from pyndl's files, and from the tables that R's ndl and spreadsheets save."""

import csv
import re
from dataclasses import dataclass
from itertools import chain, product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexcues.ndl.streams import MOST_EVENTS, File, Numbering, blocks
from lexcues.read.tables import TOTALS

Pair = tuple[tuple[str, ...], tuple[str, ...]]
Order = NDArray[np.unsignedinteger]
_HEADER_WITHIN = 20  # lines
# R writes 1e+05 and pandas 3.0. In 1.000 the point may mark thousands, so that is refused.
_COUNT = re.compile(r"\d+(\.0)?|\d(\.\d+)?[eE]\+?\d+")
_COUNTS = ("frequency", "freq", "count", "n")


@dataclass(frozen=True)
class _Layout:
    """Where a line has its cues, outcomes and count. The default is pyndl's."""

    separator: str = "\t"
    quoted: bool = False  # in pyndl's files a quotation mark is part of a name
    places: tuple[int, int, int] = (0, 1, 2)
    width: int = 3

    def cells(self, line: str) -> list[str]:
        if not self.quoted:
            return list(map(str.strip, line.split(self.separator)))
        try:
            (row,) = csv.reader(
                [line], delimiter=self.separator, skipinitialspace=True, strict=True
            )
        except csv.Error:
            raise ValueError(f"{line[:60]!r} has a stray quotation mark.") from None
        return list(map(str.strip, row))

    def event(self, line: str) -> tuple[Pair, int]:
        """A line's event and how often it repeats, which is never for a blank line or a header."""
        if not any(cells := self.cells(line)):
            return ((), ()), 0
        if len(cells) <= max(self.places[:2]) or any(cells[self.width :]):
            raise ValueError(
                f"{line[:60]!r} is not an event. Give the cues, a tab, the outcomes, and if you "
                "like another tab and a count, or else a header that names every column."
            )
        cells += [""] * self.width
        cues, outcomes, count = map(cells.__getitem__, self.places)
        if (cues.lower(), outcomes.lower()) == ("cues", "outcomes"):
            return ((), ()), 0
        if cues.lower() == "outcomes" and outcomes.lower() in ("cues", *_COUNTS):
            raise ValueError("this header has outcomes where the cues should be.")
        return (_names(cues), _names(outcomes)), _count(count) if count else 1


def file_events(path: File, encoding: str) -> tuple[list[Pair], Order]:
    """The distinct events of a file, and the order in which they come."""
    pieces, opening = blocks(path, encoding, "\n"), ""
    while opening.count("\n") < _HEADER_WITHIN and (block := next(pieces, None)) is not None:
        opening += block
    lines_read, layout = _header(opening.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN], path)
    opening = opening.split("\n", lines_read)[-1]

    lines, pairs = Numbering(), Numbering()
    pair_of: list[int] = []
    repeats: list[int] = []
    parts, total = [], 0
    for block in chain([opening], pieces):
        numbers = lines.of(block.removesuffix("\n").split("\n") if block else [])
        for number, line in enumerate(list(lines)[len(repeats) :], start=len(repeats)):
            try:
                pair, count = layout.event(line)
            except ValueError as error:
                place = lines_read + 1 + np.argmax(numbers == number)
                raise ValueError(f"{Path(path).name}, line {place}: {error}") from None
            pair_of.append(pairs[pair] if count else 0)
            repeats.append(count)
        counts = np.array(repeats, dtype=np.int64)[numbers]
        lines_read, total = lines_read + len(numbers), total + int(counts.sum())
        if total > MOST_EVENTS:
            raise ValueError(f"{Path(path).name} has more than {MOST_EVENTS:,} events.")
        parts.append(np.array(pair_of, np.min_scalar_type(len(pairs)))[numbers].repeat(counts))
    return _without_total(list(pairs), np.concatenate(parts))


def _without_total(pairs: list[Pair], sequence: Order) -> tuple[list[Pair], Order]:
    """A last row called Total, with no outcome, whose count is the sum of the rest is no event."""
    half, last = len(sequence) // 2, len(pairs) - 1
    if (
        len(pairs) > 2
        and not pairs[last][1]
        and "_".join(pairs[last][0]).lower() in TOTALS
        and len(sequence) == 2 * half
        and sequence[:half].max() < last == sequence[half:].min()
    ):
        return pairs[:last], sequence[:half]
    return pairs, sequence


def _header(lines: list[str], path: File) -> tuple[int, _Layout]:
    """How many lines stand above the header, and the layout that it gives."""
    for (above, line), separator in product(enumerate(lines), "\t,;"):
        names = [cell.strip('" ').lower() for cell in line.split(separator)]
        if not {"cues", "outcomes"}.issubset(names):
            if "\t" in line.rstrip() and separator == "\t":
                break  # an event, so any later header comes from a file joined on
            continue
        while not names[-1]:
            names.pop()
        counts = [place for place, name in enumerate(names) if name in _COUNTS]
        others = [name for name in names if name not in ("", "cues", "outcomes")]
        if (len(counts) != 1 and others) or names.count("cues") + names.count("outcomes") > 2:
            raise ValueError(
                f"{Path(path).name}, line {above + 1}: it is not clear what the columns {names} "
                "hold. Keep one each for cues and outcomes, and call the count frequency, or "
                "remove the others."
            )
        count = counts[0] if counts else len(names)
        places = names.index("cues"), names.index("outcomes"), count
        quoted = separator != "\t" or '"' in line
        return above, _Layout(separator, quoted, places, max(len(names), count + 1))
    return 0, _Layout()


def _names(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("_")))


def _count(cell: str) -> int:
    if not (_COUNT.fullmatch(cell) and float(cell).is_integer() and float(cell) <= MOST_EVENTS):
        raise ValueError(f"the count {cell!r} is not a whole number from 0 to {MOST_EVENTS:,}.")
    return int(float(cell))
