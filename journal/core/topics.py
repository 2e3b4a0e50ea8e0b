"""Threads, and the people whom nobody plays. Each has the id of the entry that opens it.

Only that entry stores the question or the name, so it is corrected, made private and erased in one
place. The others refer to it. In memory they have the name filled in, as private as it is there.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from journal.core.entries import Entry, Owner
from journal.core.session import Record, Session
from journal.core.text import fold

PERSON, THREAD = "person", "thread"
Key = tuple[str, str]
"""A topic's sort, and its name without case or closing marks."""


@dataclass
class Topic:
    """A thread or a person, in one session."""

    first: Record
    """The entry that opens it or, for someone whom none introduces, their first speech."""
    records: list[Record] = field(default_factory=list)
    """The entries about it that count."""

    @property
    def sort(self) -> str:
        return self.first.entry.topic

    @property
    def name(self) -> str:
        return name_in(self.first.entry)

    @property
    def owner(self) -> Owner | None:
        """Whose its name is, if that is private."""
        return owner_of_name(self.first.entry)

    @property
    def steps(self) -> list[Record]:
        """Its entries without a person's speeches and actions."""
        return [record for record in self.records if record.entry.kind == self.sort]

    @property
    def is_closed(self) -> bool:
        return bool(self.records) and getattr(self.records[-1].entry, "closed", False)


def name_in(entry: Entry) -> str:
    return str(getattr(entry, entry.name_field)).strip() if entry.topic else ""


def owner_of_name(entry: Entry) -> Owner | None:
    return entry.private.get(entry.name_field)


def key_of(entry: Entry) -> Key | None:
    """Return what an entry is about. A question is the same with or without its question mark."""
    name = fold(name_in(entry)).rstrip("?.! ")
    return (entry.topic, name) if name else None


def named(entry: Entry, name: str, owner: Owner | None) -> Entry:
    """Return the entry with this name, which is private if it has an owner."""
    private = {each: own for each, own in entry.private.items() if each != entry.name_field}
    private |= {} if owner is None else {entry.name_field: owner}
    return entry.model_copy(update={entry.name_field: name, "private": private})


def by_id(session: Session) -> dict[int, Record]:
    return {record.id: record for record in session.records}


def opener_of(entry: Entry, records: Mapping[int, Record]) -> Record | None:
    """Find the entry that holds this one's name. One that was merged refers on to another."""
    path: dict[int, Record] = {}
    while (found := records.get(entry.refers_to or 0)) and found.entry.kind == entry.topic:
        if found.id in path:
            return None
        path[found.id], entry = found, found.entry
    return next(reversed(path.values()), None)


def filled(entry: Entry, records: Mapping[int, Record]) -> Entry:
    """Return an entry with the name that it refers to."""
    if not (entry.refers_to and (opener := opener_of(entry, records))):
        return entry
    owner = owner_of_name(opener.entry)
    return named(entry, name_in(opener.entry), owner_of_name(entry) if owner is None else owner)


def stripped(entry: Entry, records: Mapping[int, Record]) -> Entry:
    """Return an entry as it is stored: without what `filled` gives it."""
    if not (entry.refers_to and (opener := opener_of(entry, records))):
        return entry
    own = owner_of_name(entry)
    return named(entry, "", None if own == owner_of_name(opener.entry) else own)


def rewrite(session: Session, change: Callable[[Entry, Mapping[int, Record]], Entry]) -> None:
    """Have every entry that refers to another `filled` or `stripped`, where it lies."""
    referring = [record for record in session.records if record.entry.refers_to]
    records = by_id(session) if referring else {}
    for record in referring:
        record.entry = change(record.entry, records)
        record.history = tuple(change(old, records) for old in record.history)


def of(session: Session) -> dict[Key, Topic]:
    """List a session's topics in the order in which they came up.

    One that was carried in and then deleted is among them, with no entries.
    """
    found: dict[Key, Topic] = {}
    records = by_id(session)
    for record in session.records:
        key = key_of(entry := record.entry)
        if key is None or (record.voided and not entry.carried):
            continue
        first = opener_of(entry, records) or record
        if key in found or first.entry.kind == entry.topic or entry.names_person:
            topic = found.setdefault(key, Topic(first))
            topic.first = max(topic.first, first, key=_fitness)
            topic.records += [] if record.voided else [record]
    return found


def _fitness(record: Record) -> tuple[bool, bool]:
    """A private note on someone who is known already does not make their name a secret."""
    return owner_of_name(record.entry) is None, record.entry.kind == record.entry.topic


def across(sessions: Iterable[Session]) -> dict[Key, list[tuple[Session, Topic]]]:
    """List the topics of several sessions, each with the sessions that have it."""
    found: dict[Key, list[tuple[Session, Topic]]] = {}
    for session in sessions:
        for key, topic in of(session).items():
            found.setdefault(key, []).append((session, topic))
    return found


class Linker:
    """Knows the topics of some entries, and makes a new entry refer to the one that it names."""

    def __init__(self, records: Sequence[Record] = ()) -> None:
        self._openers: dict[Key, int | None] = {}
        self._records = {record.id: record for record in records}
        for record in records:
            self.note(record)

    def note(self, record: Record) -> None:
        """A private name opens a topic only if nobody has said it openly before."""
        entry, self._records[record.id] = record.entry, record
        if record.voided or not (key := key_of(entry)) or self._openers.get(key):
            return
        is_open = owner_of_name(entry) is None
        if opener := opener_of(entry, self._records):
            self._openers[key] = opener.id
        elif entry.kind == entry.topic and (is_open or key not in self._openers):
            self._openers[key] = record.id
        elif is_open:
            self._openers[key] = None

    def link(self, entry: Entry) -> Entry:
        key = None if entry.refers_to else key_of(entry)
        opener = self._openers.get(key) if key else None
        return entry.model_copy(update={"refers_to": opener}) if opener else entry


def linked(session: Session) -> Session:
    """Return a session from a file, whose entries spell their topics out, with references."""
    linker, session = Linker(), replace(session, records=[*map(replace, session.records)])
    for record in session.records:
        if (entry := linker.link(record.entry)) is not record.entry:
            key, record.entry = key_of(entry), entry
            record.history = tuple(
                linker.link(old) if key_of(old) == key else old for old in record.history
            )
        linker.note(record)
    rewrite(session, filled)
    return session
