"""Keepsakes, preferences and joined devices; deleted sessions; searchable words."""

import json

import sqlalchemy as sa
from alembic import op

from journal.core.text import searchable

revision = "0002"
down_revision = "0001"

# As they were in schema 0001, whatever becomes of the entry kinds.
_TEXT_FIELDS = ("text", "question", "followup", "speaker", "stakes", "detail", "note", "feeling")


def upgrade() -> None:
    op.add_column("session", sa.Column("deleted", sa.Boolean, nullable=False, server_default="0"))
    for name in ("searchable", "searchable_private"):
        op.add_column("entry", sa.Column(name, sa.String, nullable=False, server_default=""))
    _fill_in_searchable_words()
    op.create_table(
        "keepsake",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uid", sa.String, nullable=False, unique=True),
        sa.Column("parent", sa.Integer, sa.ForeignKey("keepsake.id", ondelete="CASCADE")),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("details", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.Column("source", sa.String),
        sa.Column("origin", sa.String),
        sa.Column("date", sa.Date),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "preference",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    owner = sa.ForeignKey("session.number", ondelete="CASCADE")
    op.create_table(
        "device",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.String, nullable=False, unique=True),
        sa.Column("session", sa.Integer, owner, nullable=False),
        sa.Column("role", sa.Integer, nullable=False),
        sa.Column("player", sa.Integer),
        sqlite_autoincrement=True,
    )


def _fill_in_searchable_words() -> None:
    connection = op.get_bind()
    for row, payload in connection.exec_driver_sql("SELECT rowid, payload FROM entry").all():
        entry = json.loads(payload)
        words = {name: searchable(entry[name]) for name in _TEXT_FIELDS if name in entry}
        private = [words.pop(name) for name in entry.get("private", ()) if name in words]
        connection.exec_driver_sql(
            "UPDATE entry SET searchable = ?, searchable_private = ? WHERE rowid = ?",
            ("\n".join(words.values()), "\n".join(private), row),
        )
