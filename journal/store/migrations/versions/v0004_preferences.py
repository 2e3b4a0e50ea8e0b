"""A session's preferences move into its row. One receipt, one shape of tombstone, and offers.

A thread's question and a person's name are stored once, and other entries refer to them.
"""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

from journal.core.text import fold, searchable

revision = "0004"
down_revision = "0003"

_NAMES = {"thread": "question", "person": "called", "say": "speaker", "action": "speaker"}


def upgrade() -> None:
    op.add_column("session", sa.Column("is_sample", sa.Boolean, nullable=False, server_default="0"))
    op.add_column(
        "session", sa.Column("preferences", sa.String, nullable=False, server_default="{}")
    )
    op.create_table(
        "offer",
        sa.Column("device", sa.String, primary_key=True),
        sa.Column("uid", sa.String, primary_key=True),
        sa.Column("field", sa.String, primary_key=True),
        sa.Column("since", sa.Integer, primary_key=True),
        sa.Column("erased", sa.String, primary_key=True),
        sqlite_with_rowid=False,
    )
    connection = op.get_bind()
    _move_preferences(connection)
    _join_receipts(connection)
    _reshape_tombstones(connection)
    _link_topics(connection)


def _move_preferences(connection: sa.Connection) -> None:
    """Their keys were `recap UID`, `reflection UID`, `plans UID` and `leftovers of ID in UID`."""
    run = connection.exec_driver_sql
    for key, value in run("SELECT key, value FROM preference").all():
        if key == "samples":
            for uid in json.loads(value):
                run("UPDATE session SET is_sample = 1 WHERE uid = ?", (uid,))
        elif found := re.fullmatch(r"(recap|reflection|plans) (\w+)", key):
            moved = "UPDATE session SET preferences = json_set(preferences, ?, json(?))"
            run(f"{moved} WHERE uid = ?", (f"$.{found[1]}", value, found[2]))
            renamed = (f'["remember", "{key}"', f'["remember", "{found[1]}"', found[2])
            of_session = "session = (SELECT number FROM session WHERE uid = ?)"
            run(f"UPDATE write SET reversal = replace(reversal, ?, ?) WHERE {of_session}", renamed)
        elif found := re.fullmatch(r"leftovers of (\d+) in (\w+)", key):
            for uid, since, field in (text.split("/") for text in json.loads(value)["keys"]):
                run(
                    "INSERT OR IGNORE INTO offer SELECT 'host', ?, ?, ?, entry.uid FROM entry"
                    " JOIN session ON number = entry.session WHERE id = ? AND session.uid = ?",
                    (uid, field, int(since), int(found[1]), found[2]),
                )
        else:
            continue
        run("DELETE FROM preference WHERE key = ?", (key,))


def _join_receipts(connection: sa.Connection) -> None:
    """A write's key was its receipt too. From now on it only tells the write from others."""
    op.add_column("receipt", sa.Column("entry", sa.Integer))
    op.add_column("receipt", sa.Column("location", sa.String))
    connection.exec_driver_sql(
        "REPLACE INTO receipt SELECT key, coalesce(entry, 0), '' FROM write WHERE key NOT NULL"
    )
    op.drop_index("ix_write_key")
    op.alter_column("write", "key", new_column_name="uid")


def _link_topics(connection: sa.Connection) -> None:
    """The first entry of a thread or a person keeps the name, as `topics.Linker` has it."""
    run, openers = connection.exec_driver_sql, dict[object, tuple[int, int | None] | None]()
    query = "SELECT session, id, kind, payload, voided FROM entry WHERE kind IN (?, ?, ?, ?)"
    rows = run(f"{query} AND json_valid(payload) ORDER BY session, position", (*_NAMES,)).all()
    for session, entry_id, kind, payload, voided in rows:
        values, field = json.loads(payload), _NAMES[kind]
        owner, name = values.get("private", {}).get(field), _folded(values.get(field, ""))
        key = (session, kind == "thread", name)
        if name and (opener := openers.get(key)):
            which, linked = (session, entry_id), _referring(values, field, *opener)
            text = searchable(linked.get("text", ""))
            columns = ("", text) if "text" in linked.get("private", {}) else (text, "")
            changed = "UPDATE entry SET payload = ?, searchable = ?, searchable_private = ?"
            run(f"{changed} WHERE session = ? AND id = ?", (_packed(linked), *columns, *which))
            of_entry = "WHERE session = ? AND entry = ? AND kind = ? AND json_valid(payload)"
            earlier = f"SELECT revision, payload FROM revision {of_entry}"
            for number, old in run(earlier, (*which, kind)).all():
                if _folded((values := json.loads(old)).get(field, "")) == name:
                    changed = f"UPDATE revision SET payload = ? {of_entry} AND revision = ?"
                    run(
                        changed, (_packed(_referring(values, field, *opener)), *which, kind, number)
                    )
        elif name and not voided:
            if kind in ("thread", "person") and (owner is None or key not in openers):
                openers[key] = (entry_id, owner)
            elif owner is None:
                openers[key] = None


def _folded(name: str) -> str:
    return fold(name.strip()).rstrip("?.! ")


def _referring(
    values: dict[str, Any], field: str, opener: int, owner: int | None
) -> dict[str, Any]:
    """Return a payload without its name. Its keys are in the order that the journal writes."""
    private = {n: own for n, own in values.get("private", {}).items() if (n, own) != (field, owner)}
    common = {name: values.get(name) for name in ("text", "private", "omitted", "photos")}
    first = {**common, "private": private, "refers_to": opener}
    own = {name: value for name, value in values.items() if name not in (*first, field)}
    return {name: value for name, value in first.items() if value} | own


def _packed(values: dict[str, Any]) -> str:
    return json.dumps(values, ensure_ascii=False, separators=(",", ":"))


def _reshape_tombstones(connection: sa.Connection) -> None:
    old = connection.exec_driver_sql("SELECT uid, revision, scrubbed FROM tombstone").all()
    op.drop_table("tombstone")
    op.create_table(
        "tombstone",
        sa.Column("uid", sa.String, primary_key=True),
        sa.Column("field", sa.String, primary_key=True),
        sa.Column("since", sa.Integer, primary_key=True),
        sa.Column("until", sa.Integer, primary_key=True),
        sa.Column("scrubbed", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    for key, number, scrubbed in old:
        row = (*reshape_tombstone(key, number), scrubbed)
        connection.exec_driver_sql("REPLACE INTO tombstone VALUES (?, ?, ?, ?, ?)", row)


def reshape_tombstone(key: str, number: int) -> tuple[str, str, int, int]:
    """Return the uid, field and range of versions that an older key and revision name."""
    match key.removeprefix("photo-").split("/"):
        case [uid, version, field]:
            return uid, field, int(version), int(version)
        case [uid, "title"]:
            return uid, "title", 0, number - 1
        case [holder, word] if " " in holder:
            name, uid = holder.rsplit(" ", 1)
            return uid, f"{name}/{word}", 0, number - 1
        case parts:
            return parts[0], "".join(parts[1:]), 0, number
