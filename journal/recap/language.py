"""The language that a story is told in. It belongs to the story, and never to the process.

Each of the journal's sentences is one whole message with named places:

    _ = language_of(session)
    _("{name} dies.", name="Lune")
    _.ngettext("{count} card", "{count} cards", 3)
    weave(_("At stake: {words}"), words=runs)  # where a place holds a player's words

`N_` marks a message that is translated later. Babel is imported only when it is needed, since
most commands tell no story.
"""

import datetime
import gettext
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from journal import paths
from journal.core.messages import N_ as N_
from journal.core.messages import Message, filled
from journal.core.session import Session

if TYPE_CHECKING:
    from babel import Locale

CATALOGUES = paths.PACKAGE / "languages"
INNER_MARKS = N_("‘{words}’")
_QUOTATION = re.compile(r'(?<!\S)["“”„«]([^\s"“”„«»][^"“”„«»]*)["“”»]')
_SOUNDS_LIKE_Y = re.compile(r"\W*h?[ií](?![aeoáéó])", re.IGNORECASE)


@dataclass(frozen=True)
class Language:
    tag: str
    catalogue: gettext.NullTranslations | None = None
    """Without one, the messages stay English."""

    def __call__(self, message: str, /, **places: object) -> str:
        """Translate a message and fill its places. Given none, it leaves them for `weave`."""
        if isinstance(message, Message):
            places = {**message.places, **places}
            if message.plural:
                count = message.places["count"]
                return self.ngettext(message.form, message.plural, count, **places)
            message = message.form
        form = self.catalogue.gettext(message) if self.catalogue and message else message
        return filled(form, places, self, self.listed) if places else form

    def ngettext(self, one: str, several: str, count: int, /, **places: object) -> str:
        """Translate the form that fits `count`, which is also a place."""
        form = (self.catalogue or gettext.NullTranslations()).ngettext(one, several, count)
        return filled(form, {"count": count, **places}, self, self.listed)

    def listed(self, items: Iterable[str], last: str = "") -> str:
        """Join items as the sentence around them would. `last` is how the last one will read."""
        from babel.lists import format_list

        items, locale = list(items), self.locale if self.has_rules else ENGLISH.locale
        joined = format_list(items, locale=locale)
        if locale.language == "es" and items[1:] and _SOUNDS_LIKE_Y.match(last or items[-1]):
            return f"{joined.removesuffix(f' y {items[-1]}')} e {items[-1]}"  # which Babel lacks
        return joined

    def quoted(self, text: str) -> str:
        """Put text in quotation marks, with its full stop on the side where it belongs.

        A quotation within it gets the inner marks.
        """
        if self.has_rules:
            text = _QUOTATION.sub(lambda found: self(INNER_MARKS, words=found[1]), text)
        if text.endswith(".") and not text.endswith(".."):
            return self(N_("“{words}.”"), words=text[:-1])
        return self(N_("“{words}”"), words=text)

    def date(self, day: datetime.date) -> str:
        from babel.dates import format_date

        return format_date(day, "long", self.locale)

    @cached_property
    def locale(self) -> "Locale":
        """Babel's data for it. Plain English is British, as the journal's own sentences are."""
        from babel import Locale, UnknownLocaleError

        for tag in () if self.tag == "en" else (self.tag, self.tag.partition("-")[0]):
            with suppress(UnknownLocaleError, ValueError):
                return Locale.parse(tag, sep="-")
        return Locale("en", "GB")

    @property
    def is_english(self) -> bool:
        """Whether the English dictionary applies."""
        return self.tag.partition("-")[0] == "en"

    @property
    def spoken(self) -> str:
        """The tag of the language that the journal's own sentences come in."""
        return self.tag if self.has_rules else "en"

    @property
    def has_rules(self) -> bool:
        """Whether the journal speaks it, and so knows how to tidy it."""
        return self.is_english or self.catalogue is not None


def shipped() -> list[str]:
    """List the tags of the catalogues."""
    return sorted(path.stem for path in CATALOGUES.glob("*.po"))


@cache
def load(tag: str) -> Language:
    """Return a language with the catalogue of its region, or else that of the whole language."""
    for path in (CATALOGUES / f"{name}.po" for name in (tag, tag.partition("-")[0])):
        if path.is_file():
            from babel.messages import mofile, pofile

            compiled = io.BytesIO()
            mofile.write_mo(compiled, pofile.read_po(io.BytesIO(path.read_bytes())))
            return Language(tag, gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))
    return Language(tag)


ENGLISH = load("en")


def language_of(session: Session) -> Language:
    """Return the language that a session was played in."""
    return load(session.language)


def with_first_room_translated(session: Session) -> Session:
    """The game names its first room, until the table renames it."""
    _, roster, first = language_of(session), session.roster, session.game.first_room
    rooms = {room: _(name) if name == first else name for room, name in roster.rooms.items()}
    return replace(session, roster=replace(roster, rooms=rooms))


@cache
def choices(chosen: str = "en") -> tuple[tuple[str, str], ...]:
    """List the tag and the name of each language: first those that the journal speaks."""
    names = {str(tag): name for tag, name in ENGLISH.locale.languages.items()}
    others = sorted((tag for tag in names if len(tag) == 2), key=names.__getitem__)
    tags = dict.fromkeys(("en", *shipped(), chosen, *others))
    return tuple((tag, names.get(tag.replace("-", "_"), tag)) for tag in tags)
