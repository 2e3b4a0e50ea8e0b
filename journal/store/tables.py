"""The schema. Table classes validate nothing: the entry models do that.

Any change here, or to the payload of an entry kind, needs a migration.
"""

import datetime
import secrets

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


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
    """A write that was made: its key stops a retry from doubling it.

    It holds no entry's words. For earlier titles and names, see `writes.forget_earlier_names`.
    """

    __tablename__ = "write"
    __table_args__ = (
        Index("ix_write_key", "session", "key", unique=True),
        Index("ix_write_device", "session", "device", "undone"),
    )

    id: int = Field(default=None, primary_key=True)
    session: int = Field(foreign_key="session.number", ondelete="CASCADE")
    key: str | None = None
    device: str
    entry: int | None = None
    label: str = ""
    reversal: str = "[]"
    undone: bool | None = None
    """None for a write that can be neither undone nor redone."""


class TombstoneRow(SQLModel, table=True):
    """Something was erased for good. It says nothing of what, when or by whom."""

    __tablename__ = "tombstone"

    uid: str = Field(primary_key=True)
    revision: int = 0
    """Of an entry: the words from before this revision are erased."""
    scrubbed: bool = False
    """Whether the bytes are gone too, from the database file and the automatic backups."""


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
    """A choice that is remembered, for the journal or for one session.

    Typed text goes only under the value's key `words`, where erasure looks for it.
    """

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
    player: int | None = None


class ReceiptRow(SQLModel, table=True):
    """A form has changed the journal. It says nothing of which form, how or when."""

    __tablename__ = "receipt"
    __table_args__ = {"sqlite_with_rowid": False}  # or the rows' order would be kept

    key: str = Field(primary_key=True)
