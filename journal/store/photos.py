"""Keeping the folder of photos in step with the rows that name them.

Rows lose a photo only by erasure, since an edit keeps a revision. So a picture that the `photo`
table lists, and that no row names, is erased. A picture that the table does not list is left
alone: it may be a lost journal's, which a restore will want.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from itertools import islice

from sqlalchemy import delete, text, update
from sqlmodel import col, select

from journal.core.errors import UnavailableError
from journal.core.session import Session
from journal.store.database import Database, Tx
from journal.store.folder.pictures import is_whole
from journal.store.tables import PhotoRow, new_uid

MOST_TWINS = 5
"""How many other places of an erased picture are looked for."""
_HOLDERS = {"entry": "payload", "revision": "payload", "keepsake": "details"}
"""Each table with a column of JSON that can have `photos`."""
_NAMED = " UNION ".join(
    f"SELECT json_extract(photo.value, '$.id') FROM {table}, json_each({json}, '$.photos') AS photo"
    f""" WHERE instr({json}, '"photos":')"""
    for table, json in _HOLDERS.items()
)
_ON_ENTRY = " UNION ".join(
    f"SELECT json_extract(photo.value, '$.id') FROM {table},"
    f" json_each(payload, '$.photos') AS photo WHERE session = ? AND {table}.{entry} = ?"
    for table, entry in (("entry", "id"), ("revision", "entry"))
)


def named(tx: Tx) -> set[str]:
    """The id of every photo on an entry, a revision or a deck item."""
    return set(tx.connection().exec_driver_sql(_NAMED).scalars())


def on_entry(tx: Tx, number: int, entry_id: int) -> set[str]:
    """The id of every photo that an entry has or has had."""
    return set(tx.connection().exec_driver_sql(_ON_ENTRY, (number, entry_id) * 2).scalars())


def add(db: Database, tx: Tx, content: bytes) -> str:
    """Store a picture and return its id. It stays if the write is saved, and goes if it is not."""
    photo_id = new_uid()
    db.pictures.add(photo_id, content)
    tx.add(PhotoRow(id=photo_id))
    return photo_id


def take_in(db: Database, tx: Tx, session: Session) -> Session:
    """Store the pictures of a session that is new here, and give it with their new ids.

    A photo whose picture did not come along is dropped.
    """

    @cache
    def stored(photo_id: str) -> str:
        return add(db, tx, session.pictures[photo_id])

    present = session.with_only_photos(session.pictures)
    return present.map_photos(lambda p: p.model_copy(update={"id": stored(p.id)}))


def sweep(db: Database) -> None:
    """Remove the pictures of erased photos from the disk."""
    if not db.pictures:
        return
    with db.writing() as tx:
        erased = {*tx.exec(select(PhotoRow.id))} - named(tx)
        db.pictures.remove(erased)
        for photo_id in erased:
            tx.exec(delete(PhotoRow).filter_by(id=photo_id))


def strip(tx: Tx, photo_ids: Collection[str]) -> int:
    """Take these photos off every entry, revision and deck item, and count the rows."""
    reached = 0
    for photo_id in {*photo_ids} & named(tx) if photo_ids else ():
        values = {"id": photo_id, "quoted": f'"{photo_id}"'}
        tx.connection().execute(text(_COUNT_A_WRITE), values)
        reached += tx.connection().execute(text(_DROP_BARE_CARDS), values).rowcount
        for table, json in _HOLDERS.items():
            statement = text(_STRIP.format(table=table, json=json))
            reached += tx.connection().execute(statement, values).rowcount
    if reached:
        tx.expire_all()
    return reached


_COUNT_A_WRITE = """UPDATE session SET version = version + 1
    WHERE number IN (SELECT session FROM entry WHERE instr(payload, :quoted))"""
_DROP_BARE_CARDS = """DELETE FROM keepsake
    WHERE text = '' AND json_extract(details, '$.photos[0].id') = :id"""
# The last photo takes the key with it: a payload omits its defaults.
_STRIP = """UPDATE {table} SET {json} = json_remove({json}, (
        SELECT iif(json_array_length({json}, '$.photos') > 1, fullkey, '$.photos')
        FROM json_each({json}, '$.photos') WHERE json_extract(value, '$.id') = :id))
    WHERE instr({json}, :quoted) AND EXISTS (
        SELECT 1 FROM json_each({json}, '$.photos') WHERE json_extract(value, '$.id') = :id)"""


def twins(db: Database, tx: Tx, photo_ids: Collection[str]) -> list[tuple[int, int]]:
    """The session and id of each entry that has the same picture, as after an import."""
    others = (other for each in photo_ids for other in db.pictures.like(each))
    same = {*islice((other for other in others if other not in photo_ids), MOST_TWINS)}
    return entries_with(tx, same)


def entries_with(tx: Tx, photo_ids: Collection[str]) -> list[tuple[int, int]]:
    """Return the session and id of each entry that has, or has had, one of these photos."""
    found = (tx.connection().execute(text(_SHOWING), {"quoted": f'"{each}"'}) for each in photo_ids)
    return sorted({(session, entry) for rows in found for session, entry in rows})


_SHOWING = """SELECT session, id FROM entry WHERE instr(payload, :quoted)
    UNION SELECT session, entry FROM revision WHERE instr(payload, :quoted)"""


def pack(backup: Tx, picture: Callable[[str], bytes | None]) -> list[str]:
    """Put the pictures into a snapshot, one at a time, and return the ids of the missing ones."""
    missing = []
    for photo_id in sorted(named(backup)):
        if is_whole(content := picture(photo_id)):
            backup.exec(update(PhotoRow).filter_by(id=photo_id).values(picture=content))
        else:
            missing.append(photo_id)
    return missing


def unpack(db: Database, tx: Tx, picture: Callable[[str], bytes | None]) -> int:
    """Take the pictures that are missing or cut short from a backup, and count those still so."""
    listed, missing = {*tx.exec(select(PhotoRow.id))}, 0
    for photo_id in named(tx):
        if photo_id not in listed:
            tx.add(PhotoRow(id=photo_id))
        if photo_id in db.pictures:
            continue
        if (content := picture(photo_id)) and is_whole(content):
            db.pictures.add(photo_id, content)
        else:
            missing += 1
    return missing


def unpack_own(db: Database) -> None:
    """Take the pictures out of a backup that was copied into the journal's place."""
    is_packed = col(PhotoRow.picture).is_not(None)
    with db.reading() as tx:
        if not tx.exec(select(PhotoRow.id).where(is_packed).limit(1)).first():
            return
    with suppress(UnavailableError):
        with db.writing() as tx:
            unpack(db, tx, lambda id_: tx.exec(select(PhotoRow.picture).filter_by(id=id_)).first())
            tx.exec(update(PhotoRow).values(picture=None))
        db.vacuum()
