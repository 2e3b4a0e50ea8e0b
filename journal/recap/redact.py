"""The first stage: taking out of a session all that a recap must not print.

It runs before the telling, so that no excerpt, picture or message can hold what was taken out.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args
from zlib import crc32

from journal.core import matching
from journal.core.accounts import Account
from journal.core.entries import Reflection, Scene
from journal.core.game import game_of
from journal.core.session import Record, Session
from journal.core.text import counted, fold, tidy, undirected
from journal.recap.dictionary import is_ordinary
from journal.recap.language import language_of
from journal.recap.names import HISSES, is_mid_sentence, names_in, parts_of
from journal.recap.phrases import GAP
from journal.recap.story import RecapOptions, Subject

Telling = Literal["as-is", "renamed", "hidden", "unnamed", "unquoted"]
"""How a subject is told. The last two hide only its name, or only its lines."""
Settled = Literal["kept", "replaced", "blanked"]
"""What becomes of a doubtful place. Each is also the name of a set in `RecapOptions`."""
TELLINGS: tuple[Telling, ...] = get_args(Telling)
SETTLED: tuple[Settled, ...] = ("blanked", "replaced", "kept")

# A letter or digit of a script that puts spaces between its words, or an accent on one.
_LETTER = r"(?:[^\W_\u0e00-\u0eff\u2e80-\ud7ff]|[\u0300-\u036f])"
_UNSEEN = r"[\u00ad\u200b-\u200f\u2060\ufeff]*"
_ALIKE = {" ": r"[\s*_]+"} | {
    mark: f"[{marks}]" for marks in ("'‘’ʼ", "-‐‑‒–—", '"“”„') for mark in marks
}
_CONTEXT = 4
_SHORTEST_INFLECTED = 2
_MOST_QUOTED = 5


@dataclass(frozen=True, slots=True)
class Doubt:
    """A place where a hidden name may be another word: "then I will stop", "toms advice"."""

    key: str
    """Holds no words, and lasts while the word on either side of the place stays the same."""
    entry: int | None
    """None for the title, and for the name of a room or a character."""
    old: str
    new: str
    before: str
    found: str
    after: str
    settled: Settled | None

    @property
    def quotation(self) -> str:
        return f"{self.before}{self.found}{self.after}"


@dataclass(frozen=True, slots=True)
class Redacted:
    session: Session
    doubts: list[Doubt]
    photos_in_question: int
    """How many photos may show a name or lines that are hidden."""
    warnings: tuple[str, ...]


def redact(session: Session, options: RecapOptions) -> Redacted:
    """Take out private and omitted words, hidden names and lines, and the photos that show them."""
    lost = [] if "photos" in options.without else session.lost_photos()
    session = session.seen_by(lambda _: options.include_private)
    subjects = game_of(session).subjects(session)
    silent = [s for s in subjects if telling(s, options) in ("hidden", "unquoted")]
    renamer = Renamer(hidden_names(session, options), options)

    hides = silent or renamer or any("text" in session.record(s.id).withheld for s in subjects)
    in_question = len(session.photos()) if hides and "photos" not in options.without else 0
    holds_photos = in_question and not options.keeps_photos
    shown = () if holds_photos or "photos" in options.without else session.pictures
    session = _without_lines(session.with_only_photos(shown), silent)
    records = [_printable(_undirected(record)) for record in session.records]
    session = replace(session, records=_quoting_what_prints(records))

    session = renamer.session(session)
    held = (
        f"Left out: {counted(in_question, 'photo')}, since a name cannot be replaced inside a "
        "picture. The app can keep them, and so can --with photos."
    )
    warnings = (*_about(renamer.doubts), *([held] if holds_photos else lost))
    return Redacted(session, renamer.doubts, in_question, warnings)


def chosen_telling(subject: Subject, options: RecapOptions) -> Telling | None:
    """Say how the table chose to tell a subject, or None if nobody was asked."""
    is_renamed = bool(options.subjects.get(subject.id, "").strip())
    if subject.id in options.unquoted:
        return "hidden" if subject.id in options.unnamed or is_renamed else "unquoted"
    if is_renamed or subject.id in options.unnamed:
        return "renamed" if is_renamed else "unnamed"
    return "as-is" if subject.id in options.named else None


def telling(subject: Subject, options: RecapOptions) -> Telling:
    return chosen_telling(subject, options) or ("hidden" if options.hides_unasked else "as-is")


def hidden_names(session: Session, options: RecapOptions) -> list[tuple[str, str]]:
    """List each name that the options hide, with what to print for it. The first pair counts.

    The people whom a hidden subject is about become gaps, unless the options say what they become.
    So do the parts of a full name that the session hides, unless a player is called that.
    """
    pairs = [*options.names, *options.others]
    pairs += ((p.name, options.players.get(p.id, "")) for p in session.roster.players.values())
    own = [old for old, new in pairs[len(options.names) :] if new.strip() not in ("", old)]
    taken = {fold(word) for old, _ in pairs for word in ([old] if old in own else old.split())}
    pairs += ((part, GAP) for part in parts_of(session, own) if fold(part) not in taken)
    for subject in game_of(session).subjects(session):
        if telling(subject, options) not in ("as-is", "unquoted"):
            other = options.subjects.get(subject.id, "").strip()
            pairs.append((subject.name, other or subject.stand_in))
            pairs += ((name, GAP) for name in names_to_ask(session, subject, options))
    return [(old, new) for old, new in pairs if old.strip() and new.strip() and old != new]


def names_to_ask(session: Session, subject: Subject, options: RecapOptions) -> list[str]:
    """List the names in a subject for which the options have no other name."""
    answered = {fold(old) for old, new in (*options.names, *options.others) if new.strip()}
    return [name for name in names_in(session, subject) if fold(name) not in answered]


def is_named_in(session: Session, name: str) -> bool:
    """Tell whether replacing a name would change anything in a session."""
    renamed = Renamer([(name, GAP)])
    people = (each for p in session.roster.players.values() for each in (p.name, p.character))
    said = (words for entry in session.entries() for words in entry.words().values())
    captions = (photo.caption for photo in session.photos())
    texts = (session.title, *people, *session.roster.rooms.values(), *said, *captions)
    return any(renamed.text(text) != unicodedata.normalize("NFC", text) for text in texts)


def _without_lines(session: Session, silent: list[Subject]) -> Session:
    """Blank these subjects' lines, also where a retelling or an answer repeats one."""
    entries = {entry for subject in silent for entry in subject.entries}
    if not entries:
        return session
    lines = (r.entry.text.strip(' .!?…"“”') for r in session.records if r.id in entries)
    repeats = Renamer((line, GAP) for line in lines)

    def silenced(record: Record) -> Record:
        entry = record.entry
        if record.id in entries:
            return replace(record, entry=entry.wordless())
        words = {} if entry.is_play else {n: repeats.text(w) for n, w in entry.words().items()}
        return replace(record, entry=entry.model_copy(update=words)) if words else record

    return replace(session, records=[*map(silenced, session.records)])


def _undirected(record: Record) -> Record:
    """Take out the marks that would reorder the journal's words after a player's."""
    words = record.entry.words()
    plain = {name: undirected(text) for name, text in words.items()}
    return (
        record if plain == words else replace(record, entry=record.entry.model_copy(update=plain))
    )


def _printable(record: Record) -> Record:
    """An entry that is left out or held has no words here, so that no part can quote them."""
    entry = record.entry
    if not (entry.omitted or (isinstance(entry, Account) and entry.held)):
        return record
    own = {"heading": entry.heading} if isinstance(entry, Scene) else {}
    withheld = record.withheld | ({"text"} & entry.words().keys())
    return replace(record, entry=entry.wordless().model_copy(update=own), withheld=withheld)


def _quoting_what_prints(records: list[Record]) -> list[Record]:
    """Take from an answer's question any quotation that the story itself may not print."""
    if not any(isinstance(r.entry, Reflection) and r.entry.quote for r in records):
        return records
    told = (record.entry for record in records if record.entry.is_play and not record.voided)
    printed = matching.Words(text for entry in told for text in entry.words().values())
    return [
        replace(record, entry=record.entry.without(["quote"]))
        if isinstance(record.entry, Reflection) and not printed.make_up(record.entry.quote)
        else record
        for record in records
    ]


def _about(doubts: list[Doubt]) -> Iterator[str]:
    """Yield a warning for each name that has doubtful places which nobody has settled."""
    by_name: dict[str, list[str]] = {}
    for doubt in doubts:
        if not doubt.settled:
            by_name.setdefault(doubt.old, []).append(f"“{doubt.quotation}”")
    for name, places in by_name.items():
        more = [f"and {len(places) - _MOST_QUOTED} more"] if places[_MOST_QUOTED:] else []
        yield (
            f"“{name}” may be another word in {counted(len(places), 'doubtful place')}: "
            f"{', '.join(places[:_MOST_QUOTED] + more)}. It is hidden there too. "
            "Send and Print, in the app, ask about each."
        )


class Renamer:
    """Replaces whole words in any letter case, all at once, so two names can change places."""

    def __init__(
        self, names: Iterable[tuple[str, str]], options: RecapOptions | None = None
    ) -> None:
        """`options` say how the doubtful places were settled."""
        pairs = [(tidy(old), tidy(new)) for old, new in names]
        self._pairs = sorted((pair for pair in pairs if all(pair)), key=lambda pair: -len(pair[0]))
        self._old = re.compile("|".join(f"({_pattern(old)})" for old, _ in self._pairs), re.I)
        self._options = options or RecapOptions()
        self._is_english = True
        self.doubts: list[Doubt] = []
        """The doubtful places in the sessions that it has renamed."""

    def __bool__(self) -> bool:
        return bool(self._pairs)

    def text(self, text: str) -> str:
        """Replace every place, doubtful or not."""
        if not self:
            return text
        return self._old.sub(
            lambda f: "".join(self._read(f)[1:]), unicodedata.normalize("NFC", text)
        )

    def session(self, session: Session) -> Session:
        if not self:
            return session
        self._is_english = language_of(session).is_english
        title, roster = self._told(session.title, "title"), session.roster
        players = {
            p.id: replace(p, name=self.text(p.name), character=self._told(p.character, f"p{p.id}"))
            for p in roster.players.values()
        }
        rooms = {room: self._told(name, f"r{room}") for room, name in roster.rooms.items()}
        roster = replace(roster, players=players, rooms=rooms)
        records = [self._record(record) for record in session.records]
        return replace(session, title=title, roster=roster, records=records)

    def _record(self, record: Record) -> Record:
        def told(text: str, field: str) -> str:
            where = f"{record.id}.{field}"
            return self.text(text) if record.voided else self._told(text, where, record.id)

        entry = record.entry
        words = {field: told(text, field) for field, text in entry.words().items()}
        photos = (p.model_copy(update={"caption": told(p.caption, p.id)}) for p in entry.photos)
        return replace(record, entry=entry.model_copy(update=words).with_photos(photos), history=())

    def _told(self, text: str, where: str, entry: int | None = None) -> str:
        """Replace the names, and print each doubtful place as it was settled."""
        seen: Counter[int] = Counter()

        def renamed(found: re.Match[str]) -> str:
            old, new, ending = self._read(found)
            if not (ending or _may_be_a_word(old, found, self._is_english)):
                return new
            before, after = _around(found, 1)
            digest = crc32(fold(f"{before}{old}{ending}{after}").encode(errors="replace")) & 0xFFFF
            seen[digest] += 1
            key = f"{where}.{digest:04x}.{seen[digest]}"
            settled = next((way for way in SETTLED if key in getattr(self._options, way)), None)
            before, after = _around(found, _CONTEXT)
            new += ending
            self.doubts.append(Doubt(key, entry, old, new, before, found[0], after, settled))
            is_outright = any(tidy(name) == old for name, _ in self._options.names)
            way = settled or ("replaced" if is_outright else "blanked")
            return {"kept": found[0], "replaced": new, "blanked": GAP}[way]

        return self._old.sub(renamed, unicodedata.normalize("NFC", text))

    def _read(self, found: re.Match[str]) -> tuple[str, str, str]:
        """Return the name that was found, the other name, and any ending. Each has two groups."""
        group = found.lastindex or 1
        return *self._pairs[group // 2], found[group + 1] or ""


def _may_be_a_word(name: str, found: re.Match[str], is_english: bool) -> bool:
    """An ordinary word is surely the name where it stands alone, or has a name's capitals.

    The dictionary is English. In another language, whatever is typed in small letters may be one.
    """
    typed = found[0]
    if typed == found.string.strip() or not (is_ordinary(name) if is_english else typed.islower()):
        return False
    capitals = typed if is_mid_sentence(found) else typed[1:]
    return typed.isupper() or not any(map(str.isupper, capitals))


def _around(found: re.Match[str], count: int) -> tuple[str, str]:
    """Return so many words before a place and after it, each on one line."""
    before = found.string[max(0, found.start() - 40 * count) : found.start()]
    after = found.string[found.end() : found.end() + 40 * count]
    return (
        " ".join(re.split(r"\s+", before)[-count - 1 :]),
        " ".join(re.split(r"\s+", after)[: count + 1]),
    )


def _pattern(name: str) -> str:
    """Match a name as it may have been typed: STRASSE for Straße, or toms for Tom’s."""
    spellings = (
        _UNSEEN.join(_ALIKE.get(letter) or re.escape(letter) for letter in spelling)
        for spelling in dict.fromkeys((name, name.casefold(), _without_tonos(name)))
    )
    before = f"(?<!{_LETTER})" if re.match(_LETTER, name[0]) else ""
    ending = "" if len(name) < _SHORTEST_INFLECTED else "es" if HISSES.search(name) else "s"
    after = f"({ending})?(?!{_LETTER})" if re.match(_LETTER, name[-1]) else "()"
    return f"{before}(?:{'|'.join(spellings)}){after}"


def _without_tonos(name: str) -> str:
    """Greek drops its accents in capitals."""
    return name.lower().translate(str.maketrans("άέήίόύώ", "αεηιουω"))
