"""Printing other names for people and subjects, wherever in a session they occur."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from zlib import crc32

from journal.core.session import Record, Session
from journal.core.text import fold, tidy
from journal.recap.dictionary import is_ordinary

# A letter or digit of a script that puts spaces between its words, or an accent on one.
_LETTER = r"(?:[^\W_\u0e00-\u0eff\u2e80-\ud7ff]|[\u0300-\u036f])"
_UNSEEN = r"[\u00ad\u200b-\u200f\u2060\ufeff]*"
_ALIKE = {" ": r"[\s*_]+"} | {
    mark: f"[{marks}]" for marks in ("'‘’ʼ", "-‐‑‒–—", '"“”„') for mark in marks
}
_CONTEXT = 4
_MID_SENTENCE = re.compile(r"[\w,;][^\S\n]+[*_(]*\Z")


@dataclass(frozen=True, slots=True)
class Doubt:
    """A place where a name may be an ordinary word: "then I will stop"."""

    key: str
    """Holds no words, and lasts while the word on either side of the place stays the same."""
    entry: int | None
    """None for the title, and for the name of a room or a character."""
    old: str
    new: str
    before: str
    found: str
    after: str
    kept: bool
    """Whether someone said that it is no name here. Until then it is replaced."""

    @property
    def quotation(self) -> str:
        return f"{self.before}{self.found}{self.after}"


class Renamer:
    """Replaces whole words in any letter case, all at once, so two names can change places."""

    def __init__(self, names: Iterable[tuple[str, str]], kept: Container[str] = ()) -> None:
        """`kept` has the keys of the doubtful places to leave as they are."""
        pairs = [(tidy(old), tidy(new)) for old, new in names]
        self._pairs = sorted((pair for pair in pairs if all(pair)), key=lambda pair: -len(pair[0]))
        self._old = re.compile("|".join(f"({_pattern(old)})" for old, _ in self._pairs), re.I)
        self._kept = kept
        self.doubts: list[Doubt] = []
        """The doubtful places in the sessions that it has renamed."""

    def text(self, text: str) -> str:
        """With every place replaced, doubtful or not."""
        if not self._pairs:
            return text
        return self._old.sub(lambda found: self._pair(found)[1], unicodedata.normalize("NFC", text))

    def session(self, session: Session) -> Session:
        """Renamed before it is told, so that no excerpt or picture can hold an old name."""
        if not self._pairs:
            return session
        title, roster = self._told(session.title, "title"), session.roster
        players = {
            p.id: replace(p, name=self.text(p.name), character=self._told(p.character, f"p{p.id}"))
            for p in roster.players.values()
        }
        rooms = {room: self._told(name, f"r{room}") for room, name in roster.rooms.items()}
        return replace(
            session,
            title=title,
            roster=replace(roster, players=players, rooms=rooms),
            records=[self._record(record) for record in session.records],
        )

    def _record(self, record: Record) -> Record:
        entry = record.entry

        def told(text: str, field: str) -> str:
            where = f"{record.id}.{field}"
            return self.text(text) if record.voided else self._told(text, where, record.id)

        words = {field: told(text, field) for field, text in entry.words().items()}
        photos = tuple(
            p.model_copy(update={"caption": told(p.caption, p.id)}) for p in entry.photos
        )
        return replace(
            record, entry=entry.model_copy(update={**words, "photos": photos}), history=()
        )

    def _told(self, text: str, where: str, entry: int | None = None) -> str:
        """With the names replaced, but for the doubtful places that are kept."""
        seen: Counter[int] = Counter()

        def renamed(found: re.Match[str]) -> str:
            old, new = self._pair(found)
            if not _is_doubtful(old, found):
                return new
            before, after = _around(found, 1)
            digest = crc32(fold(f"{before}{old}{after}").encode(errors="replace")) & 0xFFFF
            seen[digest] += 1
            key = f"{where}.{digest:04x}.{seen[digest]}"
            before, after = _around(found, _CONTEXT)
            is_kept = key in self._kept
            self.doubts.append(Doubt(key, entry, old, new, before, found[0], after, is_kept))
            return found[0] if is_kept else new

        return self._old.sub(renamed, unicodedata.normalize("NFC", text))

    def _pair(self, found: re.Match[str]) -> tuple[str, str]:
        return self._pairs[(found.lastindex or 1) - 1]


def _is_doubtful(name: str, found: re.Match[str]) -> bool:
    """An ordinary word is surely the name where it stands alone, or has a name's capitals."""
    typed, before = found[0], found.string[max(0, found.start() - 8) : found.start()]
    if typed == found.string.strip() or not is_ordinary(name):
        return False
    telling = typed if _MID_SENTENCE.search(before) else typed[1:]
    return typed.isupper() or not any(map(str.isupper, telling))


def _around(found: re.Match[str], count: int) -> tuple[str, str]:
    """So many words before a place and after it, each on one line."""
    before = found.string[max(0, found.start() - 40 * count) : found.start()]
    after = found.string[found.end() : found.end() + 40 * count]
    return (
        " ".join(re.split(r"\s+", before)[-count - 1 :]),
        " ".join(re.split(r"\s+", after)[: count + 1]),
    )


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
