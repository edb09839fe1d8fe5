"""Real data that may not be bundled: found in the folder named by ``LEXCUES_DATA``, or fetched."""

import os
from pathlib import Path

_GITHUB = "https://raw.githubusercontent.com"

# Each file's address and SHA-256 hash.
SOURCES = {
    "sr_50k.txt": (
        f"{_GITHUB}/hermitdave/FrequencyWords/525f9b560de45753a5ea01069454e72e9aa541c6"
        "/content/2018/sr/sr_50k.txt",
        "c84eaf5e324fe5deb0aa491935bff5e9338b6cd687f6f7aacc56988594a39859",
    ),
    "sr_priming.csv": (
        f"{_GITHUB}/SemanticPriming/priming-llms/45d41878c52af0a0d469819e88c31a90cae46822"
        "/data/priming_data/sr_priming.csv",
        "936a16039205e19b0919dcc8f79d8e34c9875be1008e674990451cfaab81df57",
    ),
}


def is_at_hand(name: str) -> bool:
    """Whether `fetch` can give this file with no network."""
    return _given(name) is not None or (_cache() / name).is_file()


def fetch(name: str) -> Path:
    """The user's copy if there is one, and otherwise a download, which is checked and kept."""
    if path := _given(name):
        return path
    by_hand = f"Put {name} in a folder, and name that in the environment variable LEXCUES_DATA."
    if name not in SOURCES:
        raise FileNotFoundError(f"{by_hand} The book's data page says how to get the file.")
    import pooch  # slow to import

    url, sha256 = SOURCES[name]
    try:
        return Path(pooch.retrieve(url, f"sha256:{sha256}", name, _cache()))
    except OSError as error:
        raise OSError(f"Could not download {url}. {by_hand}") from error


def _given(name: str) -> Path | None:
    folder = os.environ.get("LEXCUES_DATA")
    return Path(folder, name) if folder and Path(folder, name).is_file() else None


def _cache() -> Path:
    import pooch

    return Path(pooch.os_cache("lexcues"))
