"""Which words are ordinary English, so that a name such as Will can be told from one like Pell."""

import gzip
import re
from functools import cache
from importlib.resources import files

_WORD = re.compile(r"[^\W_]+")


def is_ordinary(name: str) -> bool:
    """Whether every word of a name is also an ordinary word."""
    words = _WORD.findall(name.lower())
    return bool(words) and all(word in _words() or _is_one_letter(word) for word in words)


def _is_one_letter(word: str) -> bool:
    """Such as "a", or the end of "ship’s"."""
    return len(word) == 1 and word.isascii()


@cache
def _words() -> frozenset[str]:
    packed = files("journal.recap").joinpath("english-words.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().split())
