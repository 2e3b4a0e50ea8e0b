"""Matching what people type, and putting a few words together."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚‛ʼ", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
)
# Letters that Unicode does not take apart into a base and an accent.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_DIRECTING = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
_COMPARED = 24  # Likeness costs the square of the length, and the beginning is enough.


def tidy(name: str) -> str:
    """A name as it is kept: composed, on one line, with single spaces."""
    return unicodedata.normalize("NFC", " ".join(_CONTROL.sub(" ", undirected(name)).split()))


def undirected(text: str) -> str:
    """Return text without the marks that set the direction of whatever follows it."""
    return text if text.isascii() else _DIRECTING.sub("", text)


def cleaned(text: str) -> str:
    """Words from a form, as they are stored."""
    return text.strip().replace("\r\n", "\n")


def fold(name: str) -> str:
    """The form in which kinds, keywords and names are compared."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name.translate(_LOOKALIKES))
        name = unicodedata.normalize("NFKC", name.casefold()).translate(_LOOKALIKES)
    return " ".join(name.lower().split())


def searchable(text: str) -> str:
    """The form in which words are searched: folded, and without accents."""
    folded = fold(text.replace("\0", " "))
    if folded.isascii():
        return folded
    letters = unicodedata.normalize("NFD", folded)
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_STROKED)


def nearest(typed: str, options: Iterable[str]) -> str | None:
    """The option that was most likely meant, if any is near."""
    spelled = {searchable(option[:_COMPARED]): option for option in options}
    found = get_close_matches(searchable(typed[:_COMPARED]), spelled, n=1)
    return spelled[found[0]] if found else None


def did_you_mean(typed: str, options: Iterable[str]) -> str:
    """A sentence that offers the nearest option, or nothing if none is near."""
    return f" Did you mean {option}?" if (option := nearest(typed, options)) else ""


def shorten(text: str, length: int = 40) -> str:
    """Text on one line, cut to fit into a message."""
    line = tidy(text[: length * 4])
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`Ana, Ben and Cy`."""
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(amount: int, noun: str, plural: str = "") -> str:
    """`1 token`, `2 tokens`."""
    return f"{amount} {noun if amount == 1 else plural or noun + 's'}"


def signed(amount: int) -> str:
    """`+2`, `−3`: with a real minus sign, for reading."""
    return f"{amount:+}".replace("-", "−")
