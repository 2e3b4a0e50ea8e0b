"""The language that a story is told in. It belongs to the story, and never to the process.

Each of the journal's sentences is one whole message with named places:

    _ = language_of(session)
    _("{name} dies.", name="Lune")
    _.ngettext("{count} card", "{count} cards", 3)
    weave(_("At stake: {words}"), words=runs)  # where a place holds a player's words

`N_` marks a message that is translated later. These are the names that Babel extracts by default.
"""

import datetime
import gettext
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from journal import paths
from journal.core.session import Session
from journal.core.text import listed


def N_(message: str) -> str:  # noqa: N802
    return message


@dataclass(frozen=True)
class Language:
    tag: str
    catalogue: gettext.NullTranslations

    def __call__(self, message: str, /, **places: object) -> str:
        """Translate a message and fill its places. Given none, it leaves them for `weave`."""
        translated = self.catalogue.gettext(message)
        return translated.format_map(places) if places else translated

    def ngettext(self, one: str, several: str, count: int, /, **places: object) -> str:
        """Translate the form that fits `count`, which is also a place."""
        return self.catalogue.ngettext(one, several, count).format(count=count, **places)

    def listed(self, items: Iterable[str]) -> str:
        return listed(items)

    def quoted(self, text: str) -> str:
        return f"“{text}”"

    def date(self, day: datetime.date) -> str:
        return f"{day.day} {day:%B} {day.year}"

    @property
    def is_english(self) -> bool:
        """Whether the English rules for tidying and proofreading apply."""
        return self.tag.partition("-")[0] == "en"


@cache
def language(tag: str) -> Language:
    """Load a language's catalogue. Where there is none, the messages stay English."""
    folder, names = paths.PACKAGE / "locale", [tag.replace("-", "_")]
    return Language(tag, gettext.translation("journal", folder, names, fallback=True))


ENGLISH = language("en")


def language_of(session: Session) -> Language:
    """Return the language that a session was played in."""
    return ENGLISH
