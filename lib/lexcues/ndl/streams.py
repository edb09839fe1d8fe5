"""Reading text a block at a time, keeping only a number for each token."""

import gzip
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np
import regex
from numpy.typing import NDArray

File = str | PathLike[str]
MOST_EVENTS = 4_000_000_000
BLOCK = 2**22  # characters

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\p{Cf}]*(?:['’-]\p{L}[\p{L}\p{M}\p{Cf}]*)*")


class Numbering(dict[Any, int]):
    """Numbers things in order of appearance. Those with the same ``meaning`` share a number."""

    def __init__(self, meaning: Callable[[Any], Hashable] = lambda key: key) -> None:
        self.meaning = meaning
        self.meanings: dict[Any, int] = {}

    def __missing__(self, key: Any) -> int:
        number = self[key] = self.meanings.setdefault(self.meaning(key), len(self.meanings))
        return number

    def of(self, keys: Iterable[Any]) -> NDArray[np.unsignedinteger]:
        numbers = np.fromiter(map(self.__getitem__, keys), np.uint32)
        return numbers.astype(np.min_scalar_type(len(self.meanings)))


def opened(path: File, mode: str, encoding: str) -> IO[str]:
    # The default level of 9 writes several times slower, for files a little smaller.
    opener: Any = (
        partial(gzip.open, compresslevel=4) if Path(path).suffix.lower() == ".gz" else open
    )
    return opener(path, mode, encoding=encoding)


def blocks(path: File, encoding: str, ends: str) -> Iterator[str]:
    """A file's text in pieces that each stop after one of the characters in ``ends``."""
    try:
        with opened(path, "rt", encoding) as file:
            rest = file.read(1).removeprefix("\ufeff")
            while block := file.read(BLOCK):
                text = rest + block
                cut = max(map(text.rfind, ends)) + 1
                rest = text[cut:]
                yield text[:cut]
            yield rest
    except UnicodeError:
        raise ValueError(
            f"{Path(path).name} is not {encoding} text. Give its encoding, as in encoding='cp1250' "
            "or 'cp1251'. If it is compressed, its name must end in .gz."
        ) from None
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"{Path(path).name} is not a whole gzip file: {error}.") from None


def corpus_words(path: File, encoding: str) -> Iterator[list[str]]:
    return (_WORD.findall(block) for block in blocks(path, encoding, " \n\t"))
