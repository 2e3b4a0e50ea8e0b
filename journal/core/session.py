"""A session, and the one filter that keeps private words from a reader."""

import datetime
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from journal.core import limits
from journal.core.entries import Entry, Owner, Reflection
from journal.core.errors import ConflictError, NotFoundError
from journal.core.messages import checked_tag
from journal.core.photos import Photo, Picture
from journal.core.roster import Roster
from journal.core.ruleset import Ruleset
from journal.core.text import counted, listed


def is_personal(entry: Entry, writer: int | None) -> bool:
    """Tell whether this is a reflection that a player keeps private on their own phone."""
    is_kept = writer is not None and entry.private.get("text") == writer
    return is_kept and isinstance(entry, Reflection)


@dataclass(slots=True)
class Record:
    """An entry in its session. Its position is its place in `Session.records`."""

    id: int
    entry: Entry
    revision: int = 1
    voided: bool = False
    erased: int = 0
    """The revision that its last erasure made, or 0."""
    writer: int | None = None
    """The player whose own device wrote it."""
    history: tuple[Entry, ...] = ()
    """Its earlier revisions, oldest first, when the whole session was asked for."""
    withheld: frozenset[str] = frozenset()
    """The private text fields that were blanked for this reader."""
    copied_from: tuple[int, ...] = field(default=(), compare=False)
    """The ids of the entries that it took words from with one tap. It comes with `history`."""
    uid: str = field(default="", compare=False)
    """Once it is stored, what it is known by in every journal and backup."""
    sources: frozenset[str] = field(default=frozenset(), compare=False)
    """The uids of the entries and deck items that it ever took words from."""

    @property
    def earlier_words(self) -> list[str]:
        """The open words of its earlier versions that it no longer has."""
        hidden, now = self.entry.private.keys(), self.entry.words().values()
        said = (
            words
            for old in self.history
            for name, words in old.words().items()
            if name not in hidden and name not in old.private
        )
        return [words for words in dict.fromkeys(said) if words not in now]

    @property
    def is_personal(self) -> bool:
        return is_personal(self.entry, self.writer)

    @property
    def effects_withheld(self) -> bool:
        return self.entry.confides in self.withheld


@dataclass(slots=True)
class Session:
    game: Ruleset[Any]
    title: str = ""
    date: datetime.date | None = None
    roster: Roster = field(default_factory=Roster)
    records: list[Record] = field(default_factory=list)
    number: int = 0
    """Its number in the journal; 0 for one that was read from a file."""
    uid: str = ""
    """Tells it from a session of the same number in another journal."""
    version: int = 0
    """Counts its writes, so that a screen can ask whether anything has changed."""
    pictures: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    """Each photo's JPEG, by the photo's id."""
    preferences: dict[str, dict[str, Any]] = field(default_factory=dict, repr=False)
    """What is chosen for it beside its entries: a JSON object for each name, such as `recap`.

    Typed text goes only under an object's key `words`, where erasure looks for it.
    """
    is_sample: bool = field(default=False, compare=False)

    @property
    def language(self) -> str:
        """The tag of the language that the table plays in."""
        return str(self.preferences.get("language", {}).get("tag", "en"))

    @language.setter
    def language(self, tag: str) -> None:
        self.preferences = {**self.preferences, "language": {"tag": checked_tag(tag)}}

    def entries(self) -> Iterator[Entry]:
        """The entries that count: those that are not voided."""
        return (record.entry for record in self.records if not record.voided)

    @property
    def was_played(self) -> bool:
        """Whether it holds more than settings, and what it took over from earlier evenings."""
        return not all(entry.carried or entry.setting() for entry in self.entries())

    def is_before(self, other: "Session") -> bool:
        """Compare by date where both have one: an imported game may be older than its number."""
        if self.date and other.date:
            return (self.date, self.number) < (other.date, other.number)
        return self.number < other.number

    def photos(self) -> list[Photo]:
        """Those on the entries that count, in order."""
        return [photo for entry in self.entries() for photo in entry.photos]

    def photo_ids(self) -> set[str]:
        """Return the ids of the photos on its entries as they stand, the voided ones included."""
        return {photo.id for record in self.records for photo in record.entry.photos}

    def map_photos(self, change: Callable[[Photo], Photo | None]) -> "Session":
        """Return this session with each photo changed or, for None, dropped, in revisions too."""

        def entry(old: Entry) -> Entry:
            return old.with_photos(filter(None, map(change, old.photos))) if old.photos else old

        def record(old: Record) -> Record:
            if not (old.entry.photos or old.history):
                return old
            return replace(old, entry=entry(old.entry), history=tuple(map(entry, old.history)))

        return replace(self, records=[*map(record, self.records)])

    def with_only_photos(self, photo_ids: Container[str]) -> "Session":
        return self.map_photos(lambda photo: photo if photo.id in photo_ids else None)

    def lost_photos(self) -> list[str]:
        """Return a warning that names the entries whose pictures are missing or cut short."""
        photos = ((record.id, photo) for record in self.records for photo in record.entry.photos)
        missing = [f"entry {entry}" for entry, photo in photos if photo.id not in self.pictures]
        what = f"{counted(len(missing), 'photo')}, on {listed(dict.fromkeys(missing))}"
        return [f"Left out for want of the picture: {what}."] if missing else []

    def has_private_words(self) -> bool:
        """Whether any version of any entry has private words or a private photo."""
        versions = (entry for record in self.records for entry in (record.entry, *record.history))
        return any(e.has_private_words() or any(p.is_private for p in e.photos) for e in versions)

    def append(self, entry: Entry) -> Record:
        """Add an entry to a session that is not stored yet."""
        if len(self.records) == limits.ENTRIES:
            raise limits.exceeded(limits.ENTRIES, "entries in a session")
        self.records.append(Record(len(self.records) + 1, entry))
        return self.records[-1]

    def carry(self, picture: Picture, caption: str = "") -> Photo:
        """Take a picture into a session that is being read from a file, to put on an entry."""
        photo_id, size = f"{len(self.pictures):024x}", (picture.width, picture.height)
        self.pictures = {**self.pictures, photo_id: picture.content}
        return Photo(id=photo_id, width=size[0], height=size[1], caption=caption[: limits.TEXT])

    def rooms_in_play(self) -> dict[int, str]:
        """The rooms to offer: not one that was merged, or that only undone entries mention."""
        used = {room for entry in self.entries() for room in entry.rooms()}
        used |= self.game.new_roster().rooms.keys()
        return {room: name for room, name in self.roster.rooms.items() if room in used}

    def check_seats(self) -> None:
        """Refuse an entry that counts and names a removed player, so that replay meets none."""
        for entry in self.entries() if self.roster.removed else ():
            for player in self.roster.removed.keys() & entry.players():
                name = self.roster.name(player)
                raise ConflictError(
                    f"“{entry.title}” names {name}, who was removed from the table."
                )

    def record(self, entry_id: int) -> Record:
        for record in reversed(self.records):
            if record.id == entry_id:
                return record
        raise NotFoundError(f"Session {self.number} has no entry {entry_id}.")

    def seen_by(self, may_read: Callable[[Owner], bool]) -> "Session":
        """This session without the private words and photos whose owner `may_read` refuses.

        Replay, the screens and the recaps work on the result, so they have nothing to leak.
        """
        return replace(self, records=[_veiled(record, may_read) for record in self.records])

    def without_personal(self) -> "Session":
        """Return this session without the reflections that players keep to themselves."""
        return replace(self, records=[*map(_without_personal, self.records)])


def _without_personal(record: Record) -> Record:
    """Sharing a reflection shares what it says now, and not what it said before."""
    if record.is_personal:
        return _veiled(record, lambda _: False)
    if not record.history:
        return record
    earlier = (old.wordless() if is_personal(old, record.writer) else old for old in record.history)
    return replace(record, history=tuple(earlier))


def _veiled(record: Record, may_read: Callable[[Owner], bool]) -> Record:
    if not (record.entry.private or record.entry.photos or record.history):
        return record

    def hidden(entry: Entry) -> frozenset[str]:
        return frozenset(name for name, owner in entry.private.items() if not may_read(owner))

    # Words that were made private later are just as private in the revisions before that.
    now = hidden(record.entry)
    seen = {p.id for p in record.entry.photos if p.owner is None or may_read(p.owner)}

    def veiled(entry: Entry, fields: Iterable[str]) -> Entry:
        photos = (
            p for p in entry.photos if p.id in seen and (p.owner is None or may_read(p.owner))
        )
        return entry.without(fields).with_photos(photos)

    return replace(
        record,
        entry=veiled(record.entry, now),
        history=tuple(
            veiled(old, (now | hidden(old)) & old.words().keys()) for old in record.history
        ),
        withheld=record.withheld | now,
    )
