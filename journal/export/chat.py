"""An evening as plain text for a group chat.

Chats agree on no way to escape a mark, so each mark that one of them acts on is replaced by a
character that looks like it. No line starts with a player's words, so none becomes a list or a
command.
"""

import re

from journal.export import prose
from journal.export.templating import long_date
from journal.recap.digest import Digest
from journal.recap.phrases import excerpt
from journal.recap.story import CastMember

LONGEST = 2_000
"""In UTF-16 units, which is the strictest way in which chats count."""

_LOOKALIKES = str.maketrans("@#*_~`|<>[]\\", "＠＃∗ˍ∼ˋ∣‹›⁅⁆⧵")
_ACTIVE_COLON = re.compile(r":(?=//|[\w+-]+:)")  # in an address, or before an emoji's name


def write_chat(digest: Digest) -> str:
    """The evening in short gives way last, and is cut between words if it must."""
    story = digest.story
    about = (story.game, long_date(story.date) if story.date else "")
    heading = " · ".join(filter(None, (f"“{excerpt(story.title, 120)}”", *about)))
    cast = excerpt(", ".join(map(_member, story.cast)), 300)
    opening = [_inert(heading) + (f"\nWith {_inert(cast)}" if cast else "")]
    quotes = [_inert(f"“{q.text}” — {excerpt(q.source, 60)}") for q in digest.quotes]
    closing = ["\n".join(quotes)] if quotes else []
    summary = "\n".join(digest.summary)
    room = LONGEST - _length("\n\n".join([*opening, "In short:  …", *closing]))
    told = _inert(summary)
    while (excess := _length(told) - room) > 0 and told != "…":
        told = excerpt(told, max(0, len(told) - 2 - (excess + 1) // 2)).strip()
    return "\n\n".join([*opening, *([f"In short: {told}"] if told else []), *closing]) + "\n"


def _member(member: CastMember) -> str:
    return f"{member.name} ({member.played_by})" if member.played_by else member.name


def _inert(text: str) -> str:
    """On one line, without its emphasis, and with nothing that pings or formats."""
    return _ACTIVE_COLON.sub("꞉", prose.unemphasised(text).translate(_LOOKALIKES))


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
