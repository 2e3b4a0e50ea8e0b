"""Receipts for forms. Photos."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "receipt", sa.Column("key", sa.String, primary_key=True), sqlite_with_rowid=False
    )
    op.create_table(
        "photo",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("picture", sa.LargeBinary),
    )
