"""Sessions, their entries and revisions, writes and tombstones."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _session(*, primary_key: bool) -> sa.Column[int]:
    owner = sa.ForeignKey("session.number", ondelete="CASCADE")
    return sa.Column("session", sa.Integer, owner, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "session",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("uid", sa.String, nullable=False, unique=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("date", sa.Date),
        sa.Column("roster", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entry",
        _session(primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uid", sa.String, nullable=False, index=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("payload", sa.String, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("voided", sa.Boolean, nullable=False),
        sa.Column("erased", sa.Integer, nullable=False),
        sa.Column("writer", sa.Integer),
        sa.Column("source", sa.String),
    )
    op.create_table(
        "revision",
        _session(primary_key=True),
        sa.Column("entry", sa.Integer, primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("payload", sa.String, nullable=False),
    )
    op.create_table(
        "write",
        sa.Column("id", sa.Integer, primary_key=True),
        _session(primary_key=False),
        sa.Column("key", sa.String),
        sa.Column("device", sa.String, nullable=False),
        sa.Column("entry", sa.Integer),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("reversal", sa.String, nullable=False),
        sa.Column("undone", sa.Boolean),
        sa.Index("ix_write_key", "session", "key", unique=True),
        sa.Index("ix_write_device", "session", "device", "undone"),
    )
    op.create_table(
        "tombstone",
        sa.Column("uid", sa.String, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("scrubbed", sa.Boolean, nullable=False),
    )
