import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from lexcues import datasets, downloads

TABLE = "sr_target,avgZ_RT_unrelated,avgRT_unrelated\nђак,-0.5,600\nђак,-0.25,700\nвук,1.5,900\n"


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Points the library at a local server, with an empty cache and no folder of the user's."""
    (tmp_path / "table.csv").write_text(TABLE, encoding="utf-8")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.delenv("LEXCUES_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "_cache", lambda: tmp_path / "cache")

    def point(name="table.csv", content=TABLE):
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        source = url, hashlib.sha256(content.encode()).hexdigest()
        monkeypatch.setitem(downloads.SOURCES, "sr_priming.csv", source)

    yield point
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once(serve, tmp_path):
    serve()
    assert not downloads.is_at_hand("sr_priming.csv")
    first = datasets.serbian_decisions()
    assert first.to_numpy().tolist() == [["vuk", 1.5, 900], ["đak", -0.375, 650]]
    (tmp_path / "table.csv").unlink()
    assert downloads.is_at_hand("sr_priming.csv") and datasets.serbian_decisions().equals(first)


def test_a_wrong_hash_is_refused_and_nothing_is_kept(serve):
    serve(content="something else")
    with pytest.raises(ValueError, match="does not match the known hash"):
        datasets.serbian_decisions()
    assert not downloads.is_at_hand("sr_priming.csv")


def test_a_failed_download_says_what_to_do(serve):
    serve("gone.csv")
    with pytest.raises(OSError, match="LEXCUES_DATA"):
        datasets.serbian_decisions()


def test_the_users_copy_comes_first(serve, tmp_path, monkeypatch):
    serve("gone.csv")
    (tmp_path / "table.csv").rename(tmp_path / "sr_priming.csv")
    monkeypatch.setenv("LEXCUES_DATA", str(tmp_path))
    assert len(datasets.serbian_decisions()) == 2
    with pytest.raises(FileNotFoundError, match=r"Put elp_items\.csv in a folder"):
        datasets.english_naming()
