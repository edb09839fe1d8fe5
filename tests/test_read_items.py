import zipfile
from functools import partial

import pandas as pd
import pytest

from lexcues import read
from lexcues.read import sources


def saved(tmp_path, text, name="table.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def test_items_as_a_spreadsheet_saves_them(tmp_path):
    text = "\ufeffMy norms\r\n\r\nWORD;Mean RT;AoA\r\nЂак;612,5;4,2\r\nnull;#;6\r\nnull;#;6\r\n"
    table = read.items(saved(tmp_path, text), language="sr")
    assert table[["word", "typed", "AoA"]].to_numpy().tolist() == [
        ["đak", "Ђак", 4.2],
        ["null", "null", 6],
    ]
    assert table.rt[0] == 612.5 and pd.isna(table.rt[1])


def test_a_row_with_no_word_is_named(tmp_path):
    with pytest.raises(ValueError, match="line 3: the word is missing"):
        read.items(saved(tmp_path, "word,rt\nda,500\n,600\n"))


@pytest.mark.parametrize(("last", "words"), [(30, ["da", "ne"]), (7, ["da", "ne", "total"])])
def test_total_is_a_word_unless_it_is_the_sum_of_the_rest(tmp_path, last, words):
    path = saved(tmp_path, f"word,count\nda,20\nne,10\nTotal,{last}\n")
    assert read.frequencies(path).index.tolist() == words
    assert read.items(path).word.tolist() == words


READERS = [partial(getattr(read, name), language="ru") for name in read.__all__ if name.islower()]
EVERYTHING = "word,frequency,stress,lemma,tag,subject,rt\nёлка,1,1,ёлка,n,a,500\n"


@pytest.mark.parametrize("reader", READERS)
def test_every_reader_refuses_a_huge_file_unread(tmp_path, reader):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(sources.MOST_BYTES + 10**6)
    with pytest.raises(ValueError, match="holds 251 MB, and the limit"):
        reader(tmp_path / "huge.csv")


@pytest.mark.parametrize("reader", READERS)
def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch, reader):
    monkeypatch.setattr(sources, "MOST_BYTES", 10**5)
    with zipfile.ZipFile(tmp_path / "book.xlsx", "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/worksheets/sheet1.xml", " " * 10**6)
    with pytest.raises(ValueError, match="the limit for a table"):
        reader(tmp_path / "book.xlsx")


@pytest.mark.parametrize("reader", READERS)
def test_every_reader_names_a_wrong_encoding_and_a_bare_header(tmp_path, reader):
    (tmp_path / "old.csv").write_text(EVERYTHING, encoding="cp1251")
    with pytest.raises(ValueError, match="encoding="):
        reader(tmp_path / "old.csv")
    with pytest.raises(ValueError, match=r"table\.csv"):
        reader(saved(tmp_path, "\n\n"))


def test_paradigms_from_a_corpus_can_lose_their_numerals(tmp_path):
    path = saved(tmp_path, "lemma,tag,form\n1990.,adj,1990.\ndan,pl,dani\nkm,pl,km\n")
    with pytest.raises(ValueError, match=r"line 2.*skip_unreadable"):
        read.paradigms(path, language="sr")
    with pytest.warns(read.RowsDropped, match="Dropped 2 rows"):
        assert read.paradigms(path, language="sr", skip_unreadable=True).form.tolist() == ["dani"]
