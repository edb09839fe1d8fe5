import gzip
import os
import subprocess
import sys

import pandas as pd
import pytest

from lexcues import datasets, ndl, read
from lexcues.ndl import streams


def outcomes(events):
    return [outcome for _, (outcome,) in events]


def saved(tmp_path, text, name="file.txt", encoding="utf-8"):
    data = text.encode(encoding)
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    return tmp_path / name


@pytest.mark.parametrize("name", ["corpus.txt", "corpus.txt.gz"])
@pytest.mark.parametrize("block", [3, 2**22])
def test_a_corpus_in_any_script_and_blocks(tmp_path, monkeypatch, name, block):
    monkeypatch.setattr(streams, "BLOCK", block)
    path = saved(
        tmp_path, "\ufeff„Ђак“, đak – 12 C\u030caj!\r\nnull NA\tहिन्दी pola\u00adganih", name
    )
    expected = ["đak", "đak", "čaj", "null", "na", "हिन्दी", "polaganih"]
    assert outcomes(ndl.Events.from_corpus(path, language="sr")) == expected


@pytest.mark.parametrize("text", ["", " … 12, !\n"])
def test_a_corpus_without_words_is_an_error(tmp_path, text):
    with pytest.raises(ValueError, match=r"file\.txt has no words"):
        ndl.Events.from_corpus(saved(tmp_path, text))


def test_a_windows_corpus_is_refused_until_its_encoding_is_named(tmp_path):
    path = saved(tmp_path, "đak čaj", encoding="cp1250")
    with pytest.raises(ValueError, match="encoding='cp1250'"):
        ndl.Events.from_corpus(path)
    assert outcomes(ndl.Events.from_corpus(path, encoding="cp1250")) == ["đak", "čaj"]


@pytest.mark.parametrize(
    ("options", "cues"),
    [
        ({}, ["#ba", "ban", "ana", "nan", "na#"]),
        ({"count_repeats": True}, ["#ba", "ban", "ana", "ana", "nan", "na#"]),
        ({"ngram": 1}, ["b", "a", "n"]),
        ({"ngram": 9}, ["#banana#"]),
    ],
)
def test_the_cues_of_a_word(options, cues):
    assert list(ndl.Events.from_words(["banana"], **options)) == [(cues, ["banana"])]


@pytest.mark.parametrize("header", ["", "cues\toutcomes\n", "\ufeffCues\tOutcomes\tFrequency\r\n"])
@pytest.mark.parametrize("block", [4, 2**22])
def test_no_event_in_a_file_is_lost(tmp_path, monkeypatch, header, block):
    monkeypatch.setattr(streams, "BLOCK", block)
    path = saved(tmp_path, header + "a_b\tx\r\n\na\t\nz\tnever\t0\nb\tx_null\t2\n\n", "events.gz")
    events = ndl.Events.from_file(path)
    assert list(events) == [(["a", "b"], ["x"]), (["a"], []), *[(["b"], ["x", "null"])] * 2]
    assert events.outcomes.tolist() == ["x", "null"]
    events.to_file(tmp_path / "again.tab")
    assert list(ndl.Events.from_file(tmp_path / "again.tab")) == list(events)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a\tx\t-1", "line 3: the count '-1'"),
        ("a\tx\t2.5", "line 3: the count '2.5'"),
        ("a,x", "line 3: 'a,x' is not"),
        ("a\tx\t99999999999", "line 3: the count"),
    ],
)
def test_a_bad_event_is_an_error_naming_its_line(tmp_path, monkeypatch, line, message):
    monkeypatch.setattr(streams, "BLOCK", 5)
    with pytest.raises(ValueError, match=message):
        ndl.Events.from_file(saved(tmp_path, f"cues\toutcomes\na\tx\n{line}\n"))


def test_a_title_above_the_header_is_no_event(tmp_path):
    path = saved(tmp_path, "My events\t\t\n\nMay\ncues\toutcomes\na\tx\n")
    assert list(ndl.Events.from_file(path)) == [(["a"], ["x"])]


@pytest.mark.parametrize(
    "content",
    [
        '"","Cues","Outcomes","Frequency"\n"1","a_b","x",2\n"2","a","",1\n',  # R's write.csv
        "Events, May\n\noutcomes;cues;;\nx;a_b;;\nx;a_b;;\n;a;;\n;;;\n",
        "count\tnote\tcues\toutcomes\n2\tfirst\ta_b\tx\n1\t\ta\t",
        '"cues"\t"outcomes"\n"a_b"\t"x"\t2\n"a"\t""\n',
        "a_b\tx\ncues\toutcomes\na_b\tx\na\t\n",  # two files joined
        '"cues", "outcomes", "n"\n"a_b", "x", 2\n"a", "", 1\n',
        "a_b\tx\t2e+00\na\t\t1.0\nTotal\t\t3\n",
    ],
)
@pytest.mark.parametrize("block", [3, 1000])
def test_a_header_says_which_column_is_which(tmp_path, monkeypatch, content, block):
    monkeypatch.setattr(streams, "BLOCK", block)
    events = ndl.Events.from_file(saved(tmp_path, content))
    assert list(events) == [(["a", "b"], ["x"])] * 2 + [(["a"], [])]


def test_total_is_a_cue_unless_its_count_is_the_sum(tmp_path):
    assert len(ndl.Events.from_file(saved(tmp_path, "a\tx\t2\nb\tx\t2\ntotal\t\t2\n"))) == 6


def test_a_quotation_mark_is_a_letter_in_pyndls_format(tmp_path):
    path = saved(tmp_path, 'cues\toutcomes\n"a_a"\t"a"\n')
    assert list(ndl.Events.from_file(path)) == [(['"a', 'a"'], ['"a"'])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cues,outcomes,id\na,x,7\n", "line 1: it is not clear"),
        ("a\tx\noutcomes\tcues\nx\ta\n", "line 2: this header has outcomes"),
        ("outcomes\tfrequency\nx\t2\n", "line 1: this header has outcomes"),
        ("a\tx\t1.000\n", "line 1: the count"),
        ("cues,outcomes,n,count\na,x,7,2\n", "line 1: it is not clear"),
        ('Title\ncues,outcomes\n"a,x\n', "line 3: .* stray quotation mark"),
        ("cues\toutcomes\tfrequency\n1\ta\tx\t2\n", "line 2: .* names every column"),
    ],
)
def test_unclear_columns_are_refused(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        ndl.Events.from_file(saved(tmp_path, content))


def test_files_that_cannot_be_used(tmp_path):
    with pytest.raises(ValueError, match="has no events"):
        ndl.Events.from_file(saved(tmp_path, "cues\toutcomes\n"))
    with pytest.raises(ValueError, match="'a_b' cannot be written"):
        ndl.Events.from_pairs([("a_b", "x")]).to_file(tmp_path / "new")
    with pytest.raises(FileExistsError):
        ndl.Events.from_words(["da"]).to_file(tmp_path / "file.txt")


def test_sampling_follows_the_frequencies_and_the_seed():
    frequencies = {"ђак": 30, "đak": 30, "da": 40, "rare": 1e-9, "never": 0}
    events = ndl.Events.from_frequencies(frequencies, tokens=20_000, seed=1, language="sr")
    assert events.outcomes.tolist() == ["đak", "da"]
    assert events.counts() / len(events) == pytest.approx([0.6, 0.4], abs=0.01)
    assert pd.Series(events.sequence).autocorr() == pytest.approx(0, abs=0.03)
    assert list(events) == list(
        ndl.Events.from_frequencies(frequencies, tokens=20_000, seed=1, language="sr")
    )
    with pytest.raises(ValueError, match="tokens must be"):
        ndl.Events.from_frequencies(frequencies, tokens=10**11, seed=1)


def test_sets_of_cues_give_one_result_whatever_the_hash_seed():
    code = (
        "from lexcues import ndl;"
        "events = ndl.Events.from_pairs([(set('abcdef'), set('xyz'))] * 9);"
        "print(ndl.learn(events).to_pandas().to_csv())"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    }
    assert len(printed) == 1


@pytest.mark.parametrize(
    "text",
    [
        "da 1200\nђак 30\nnull 5\nđak 4\n",
        "da\t1,200\r\n\r\nđak\t34\r\nnull\t5",
        "Subtitles\nWord;Count\nDa;1.200\nđak;34\nnull;5\n",
        "rank,freq,word\n1,1200,da\n2,34,đak\n3,5,null\n",
        "word count\nda 1200\nđak 34\nnull 5\n",
        "da, 1200\nđak, 34\nnull, 5\n",
        " word , count \nda, 1200\nđak, 34\nnull, 5\n",
        "da;1,200\nđak;34\nnull;5\n",
        "da,1200\nđak,34\nnull,5\n",
    ],
)
def test_ways_of_saving_a_frequency_list_agree(tmp_path, text):
    assert read.frequencies(saved(tmp_path, text), language="sr").to_dict() == {
        "da": 1200,
        "đak": 34,
        "null": 5,
    }


def test_faults_in_a_frequency_list_are_reported(tmp_path):
    with pytest.warns(read.RowsDropped, match="1 entries.*'æe'"):
        read.frequencies(saved(tmp_path, "da 3\næe 2\n"), language="sr")
    with pytest.raises(ValueError, match="line 3"):
        read.frequencies(saved(tmp_path, "da 3\nne 2\nje -1\n"))


def test_outside_data_is_looked_for_in_the_named_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXCUES_DATA", str(tmp_path))
    assert saved(tmp_path, "da 1\n", "sr_50k.txt") == datasets.subtitle_counts_file()
