"""Printing other names for people and subjects, wherever in a session they occur."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from journal.core.roster import Player, Roster
from journal.core.session import Record, Session
from journal.core.text import tidy

# A letter or digit of a script that puts spaces between its words, or an accent on one.
_LETTER = r"(?:[^\W_\u0e00-\u0eff\u2e80-\ud7ff]|[\u0300-\u036f])"
_UNSEEN = r"[\u00ad\u200b-\u200f\u2060\ufeff]*"
_ALIKE = {" ": r"[\s*_]+"} | {
    mark: f"[{marks}]" for marks in ("'‘’ʼ", "-‐‑‒–—", '"“”„') for mark in marks
}


class Renamer:
    """Replaces whole words in any letter case, all at once, so two names can change places."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        pairs = [(tidy(old), tidy(new)) for old, new in names]
        pairs = sorted((pair for pair in pairs if all(pair)), key=lambda pair: -len(pair[0]))
        self._new = [new for _, new in pairs]
        self._old = re.compile("|".join(f"({_pattern(old)})" for old, _ in pairs), re.IGNORECASE)

    def text(self, text: str) -> str:
        if not self._new:
            return text
        composed = unicodedata.normalize("NFC", text)
        return self._old.sub(lambda found: self._new[(found.lastindex or 1) - 1], composed)

    def session(self, session: Session) -> Session:
        """Renamed before it is told, so that no excerpt or picture can hold an old name."""
        if not self._new:
            return session
        players = {
            p.id: Player(p.id, self.text(p.name), self.text(p.character))
            for p in session.roster.players.values()
        }
        rooms = {room: self.text(name) for room, name in session.roster.rooms.items()}
        return replace(
            session,
            title=self.text(session.title),
            roster=Roster(players, rooms),
            records=[self._record(record) for record in session.records],
        )

    def _record(self, record: Record) -> Record:
        words = {field: self.text(text) for field, text in record.entry.words().items()}
        return replace(record, entry=record.entry.model_copy(update=words), history=())


def _pattern(name: str) -> str:
    """A name as it may have been typed: STRASSE for Straße, with either kind of apostrophe."""
    spellings = (
        _UNSEEN.join(_ALIKE.get(letter) or re.escape(letter) for letter in spelling)
        for spelling in dict.fromkeys((name, name.casefold(), _without_tonos(name)))
    )
    before = f"(?<!{_LETTER})" if re.match(_LETTER, name[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, name[-1]) else ""
    return f"{before}(?:{'|'.join(spellings)}){after}"


def _without_tonos(name: str) -> str:
    """Greek drops its accents in capitals."""
    return name.lower().translate(str.maketrans("άέήίόύώ", "αεηιουω"))
