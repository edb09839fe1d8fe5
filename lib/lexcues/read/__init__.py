"""Users' own files: CSV with commas, semicolons or tabs, or .xlsx.

A header is found by its column names, in any letter case and below any title. Blank rows and a
last row of totals are skipped, and words such as *null* and *NA* stay words. A file may
hold up to 250 MB, once unpacked. The readers share these options:

``columns``
    Your names for ours, such as ``{"rt": "key_resp.rt"}``.
``language``
    Checks the words against its alphabet.
``encoding``
    For a text file that is not UTF-8, such as ``"cp1251"``.
``decimal``
    ``"."`` or ``","``, needed only when a number such as 1,234 could be read both ways.
``sheet``
    For a workbook with several fitting sheets.
"""

from lexcues.read.counts import frequencies
from lexcues.read.inflected import paradigms
from lexcues.read.instances import exemplars
from lexcues.read.item_lists import items
from lexcues.read.lexicons import lexicon
from lexcues.read.responses import RowsDropped, trials

__all__ = ["RowsDropped", "exemplars", "frequencies", "items", "lexicon", "paradigms", "trials"]
