"""The schema. Table classes validate nothing: the entry models do that.

Any change here, or to the payload of an entry kind, needs a migration.
"""

import datetime
import secrets

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

_UNORDERED = {"sqlite_with_rowid": False}
"""For a table that must not keep the order in which its rows came."""


def new_uid() -> str:
    """An identity that holds across backups, restores and journals."""
    return secrets.token_hex(12)


class SessionRow(SQLModel, table=True):
    __tablename__ = "session"
    __table_args__ = {"sqlite_autoincrement": True}  # a number is never reused

    number: int = Field(default=None, primary_key=True)
    uid: str = Field(default_factory=new_uid, unique=True)
    game: str
    title: str = ""
    date: datetime.date | None = None
    roster: str
    version: int = 0
    deleted: bool = False
    """Set aside, and still whole until it is erased."""
    is_sample: bool = False
    preferences: str = "{}"
    """See `Session.preferences`. In this row they are deleted and restored with the session."""


class EntryRow(SQLModel, table=True):
    __tablename__ = "entry"

    session: int = Field(primary_key=True, foreign_key="session.number", ondelete="CASCADE")
    id: int = Field(primary_key=True)
    uid: str = Field(default_factory=new_uid, index=True)
    position: int
    kind: str
    payload: str
    revision: int = 1
    voided: bool = False
    erased: int = 0
    writer: int | None = None
    source: str | None = None
    """The uids of the entries and deck items that it took words from: see `words.lineage`."""
    searchable: str = ""
    """Its words without case or accents. Scanned, because FTS5 keeps deleted words."""
    searchable_private: str = ""


class RevisionRow(SQLModel, table=True):
    """What an entry was before an edit."""

    __tablename__ = "revision"

    session: int = Field(primary_key=True, foreign_key="session.number", ondelete="CASCADE")
    entry: int = Field(primary_key=True)
    revision: int = Field(primary_key=True)
    kind: str
    payload: str


class WriteRow(SQLModel, table=True):
    """A write that was made, and how to undo it.

    It holds no entry's words. For earlier titles and names, see `writes.forget_earlier_names`.
    """

    __tablename__ = "write"
    __table_args__ = (Index("ix_write_device", "session", "device", "undone"),)

    id: int = Field(default=None, primary_key=True)
    session: int = Field(foreign_key="session.number", ondelete="CASCADE")
    uid: str | None = None
    """A restore knows the write by it. Before schema 0003, the command line's had none."""
    device: str
    entry: int | None = None
    label: str = ""
    reversal: str = "[]"
    undone: bool | None = None
    """None for a write that can be neither undone nor redone."""


class TombstoneRow(SQLModel, table=True):
    """Something was erased for good: see `texts.Tombstone`. It does not say when or by whom."""

    __tablename__ = "tombstone"
    __table_args__ = _UNORDERED

    uid: str = Field(primary_key=True)
    field: str = Field(primary_key=True)
    since: int = Field(primary_key=True)
    until: int = Field(primary_key=True)
    scrubbed: bool = False
    """Whether the bytes are gone too, from the database file and the automatic backups."""


class OfferRow(SQLModel, table=True):
    """A text that holds erased words, and waits for a device's answer: see `texts.Key`."""

    __tablename__ = "offer"
    __table_args__ = _UNORDERED

    device: str = Field(primary_key=True)
    uid: str = Field(primary_key=True)
    field: str = Field(primary_key=True)
    since: int = Field(primary_key=True)
    erased: str = Field(primary_key=True)
    """The uid of what was erased."""


class DeckItemRow(SQLModel, table=True):
    """Something kept from a session for later ones, such as a card or a Shadow."""

    __tablename__ = "keepsake"
    __table_args__ = {"sqlite_autoincrement": True}  # a stale page never names another card

    id: int = Field(default=None, primary_key=True)
    uid: str = Field(default_factory=new_uid, unique=True)
    parent: int | None = Field(default=None, foreign_key="keepsake.id", ondelete="CASCADE")
    """The deck item that this is a part of, as a field is of a Shadow's card."""
    game: str
    kind: str
    details: str = "{}"
    """JSON that its game understands. It holds no words."""
    text: str = ""
    private: bool = False
    retired: bool = False
    source: str | None = None
    """The uid of the entry whose words it keeps."""
    origin: str | None = None
    """The uid of the session that it came from."""
    date: datetime.date | None = None
    """The date of that session, which outlives the session itself."""


class PhotoRow(SQLModel, table=True):
    """A picture that this journal has taken in. Its file is in the folder of photos."""

    __tablename__ = "photo"

    id: str = Field(primary_key=True)
    picture: bytes | None = None
    """Filled only in a backup that leaves the data folder, which must hold everything."""


class PreferenceRow(SQLModel, table=True):
    """Something that this journal remembers, outside any session. A restore leaves it alone."""

    __tablename__ = "preference"

    key: str = Field(primary_key=True)
    value: str


class DeviceRow(SQLModel, table=True):
    """A phone that has joined a session."""

    __tablename__ = "device"
    __table_args__ = {"sqlite_autoincrement": True}  # a new phone never inherits an undo

    id: int = Field(default=None, primary_key=True)
    digest: str = Field(unique=True)
    """Of the secret in its cookie."""
    session: int = Field(foreign_key="session.number", ondelete="CASCADE")
    role: int
    """A `Role`, or one of the two states in `service.devices`."""
    player: int | None = None


class ReceiptRow(SQLModel, table=True):
    """A form has changed the journal: see `writes.Receipt`. It does not say when."""

    __tablename__ = "receipt"
    __table_args__ = _UNORDERED

    key: str = Field(primary_key=True)
    entry: int | None = None
    location: str | None = None
