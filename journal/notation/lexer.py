"""Splitting a `/kind arguments: text` line into its parts, and quoting words to go into one."""

import re
from typing import NamedTuple

from journal.core.errors import InputError
from journal.core.text import fold

MOST_TOKENS = 128
"""Enough for a line that names every player. More is prose that has lost its colon."""
_MOST_WORDS_UNQUOTED = 4

# A straight quotation mark is closed by another. Phones substitute the rest, in any pairing.
_CURLY = "“”„‟«»"
_KIND = re.compile(r"/([^\s:：]*)")
_TOKEN = re.compile(
    rf"""\s*+(?:
        "(?P<straight>(?:[^"\\]++|\\.)*+)"
      | [{_CURLY}](?P<curly>(?:[^"{_CURLY}\\]++|\\.)*+)["{_CURLY}]
      | (?P<word>,|[^\s,:："{_CURLY}][^\s,:：]*+)
      | (?P<end>[:：]|\Z)
    )""",
    re.VERBOSE,
)
_SIGNED = re.compile(r"[+-][0-9]+")
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|[nrt\\\"])")
_UNESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", '"': '"'}
_ESCAPED = {character: "\\" + letter for letter, character in _UNESCAPED.items()}
_UNFIT = r"\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ufeff"
# Written as it stands, such a character would begin a comment when the log is imported.
_HIDES = r"%(?=%)|<(?=!--|\w++\s[^<>]*(?i:hidden|none))|\A\[(?=[^\]]*+\]:\s*[#<])"
_NEEDS_QUOTES = re.compile(f"[{_UNFIT}]|{_HIDES}")
_NEEDS_ESCAPE = re.compile(rf'[{_UNFIT}\\"]|{_HIDES}')
_PLAIN_NAME = re.compile(rf'[^,:："{_CURLY}]+')


class Token(NamedTuple):
    text: str
    key: str = ""
    """What it is matched against keywords by. A quoted token has none."""
    quoted: bool = False

    @property
    def is_signed(self) -> bool:
        return _SIGNED.fullmatch(self.key) is not None


def split_kind(line: str) -> tuple[str, str]:
    """The folded kind of a line that starts with a slash, and the rest of the line."""
    kind = _KIND.match(line)
    return (fold(kind[1]), line[kind.end() :]) if kind else ("", line)


def split_arguments(rest: str) -> tuple[list[Token], str]:
    """The tokens before the first colon outside quotation marks, and the text after it."""
    tokens: list[Token] = []
    position = 0
    while (found := _TOKEN.match(rest, position)) and len(tokens) < MOST_TOKENS:
        position = found.end()
        if found.lastgroup == "end":
            return tokens, rest[position:].strip()
        if found.lastgroup == "word":
            tokens.append(Token(found["word"], fold(found["word"])))
        else:
            tokens.append(Token(_unescape(found["straight"] or found["curly"] or ""), quoted=True))
    if found:
        raise InputError("The words of an entry come after a colon.")
    raise InputError("A quotation mark is never closed.")


def joined(tokens: list[Token]) -> str:
    """The name that these tokens spell."""
    spaced = (token.text if token.key == "," else f" {token.text}" for token in tokens)
    return "".join(spaced).removeprefix(" ")


def quote(text: str) -> str:
    escaped = _NEEDS_ESCAPE.sub(lambda m: _ESCAPED.get(m[0]) or f"\\u{ord(m[0]):04x}", text)
    return f'"{escaped}"'


def fits_after_colon(text: str) -> bool:
    """Whether these words would be read back unchanged from the end of a line."""
    return text == text.strip() and not _NEEDS_QUOTES.search(text)


def spell_name(name: str, keywords: frozenset[str], most_words: int = _MOST_WORDS_UNQUOTED) -> str:
    """A name as it goes into a line: in quotation marks if it would be misread without."""
    keys = [fold(word) for word in name.split()]
    is_plain = _PLAIN_NAME.fullmatch(name) and fits_after_colon(name) and len(keys) <= most_words
    if is_plain and not any(k in keywords or k in ("", ",") or _SIGNED.fullmatch(k) for k in keys):
        return name
    return quote(name)


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda m: _UNESCAPED.get(m[1]) or chr(int(m[1][1:], 16)), text)
