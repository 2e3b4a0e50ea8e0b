"""Rich Text, as far as striprtf reads it: the words of the body, line by line."""

import re

from striprtf.striprtf import PATTERN, rtf_to_text, specialchars

from journal.core import limits
from journal.core.errors import InputError
from journal.importers.markup import STRUCK_OUT

_PASSED_OVER = {"pict": "pictures", "footnote": "footnotes", "shptxt": "text boxes"}
_HIDDEN, _STRUCK = {"v", "deleted"}, {"strike", "striked"}
_PICTURE_DATA = re.compile(r"(?:[0-9a-f]{60,}+\s*+){4,}+")


def read_rich_text(rtf: str) -> tuple[str, list[str]]:
    """Return the text that is shown, and a warning for each kind of thing that is not read."""
    rtf = _PICTURE_DATA.sub("", rtf)
    limits.check(len(rtf), limits.WORD_MARKUP, "characters in a Rich Text file")
    try:
        text = rtf_to_text(_as_shown(rtf), errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, ValueError, TypeError, OverflowError):
        raise InputError("The Rich Text cannot be read. Save it as a Word document.") from None
    warnings = [
        f"Its {what} are not read. To bring them, save it as a Word document (.docx)."
        for code, what in _PASSED_OVER.items()
        if re.search(rf"\\{code}\b", rtf)
    ]
    # An emoji comes as the two halves that UTF-16 writes.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), warnings


def _as_shown(rtf: str) -> str:
    """Drop hidden and deleted characters and mark struck ones. To striprtf all are alike."""
    groups, is_mark_due = [set[str]()], False

    def shown(token: re.Match[str]) -> str:
        nonlocal is_mark_due
        word, number, _, symbol, brace, _ = token.groups()
        if brace == "{":
            groups.append({*groups[-1]})
        elif brace and groups[1:]:
            groups.pop()
        elif word in _HIDDEN | _STRUCK:
            groups[-1] = groups[-1] - {word} if number == "0" else groups[-1] | {word}
        elif word == "plain":
            groups[-1].clear()
        is_code = brace or symbol == "*" or word == "par" or word not in (None, "u", *specialchars)
        if not is_code and groups[-1] & _HIDDEN:
            return ""
        is_struck = bool(groups[-1] & _STRUCK)
        if is_mark_due and (word == "par" or not is_struck):
            is_mark_due = False
            return f"{{{STRUCK_OUT}}}{token[0]}"
        is_mark_due |= is_struck and not is_code and not token[0].isspace()
        return token[0]

    return str(PATTERN.sub(shown, rtf))
