"""Changing every photo of a session at once."""

from collections.abc import Callable, Container
from dataclasses import replace

from journal.core.entries import Entry
from journal.core.photos import Photo
from journal.core.session import Record, Session
from journal.core.text import counted, listed


def mapped(session: Session, change: Callable[[Photo], Photo | None]) -> Session:
    """A session with each photo changed or, for None, dropped. Its revisions are too."""

    def entry(old: Entry) -> Entry:
        return old.with_photos(filter(None, map(change, old.photos))) if old.photos else old

    def record(old: Record) -> Record:
        if not (old.entry.photos or old.history):
            return old
        return replace(old, entry=entry(old.entry), history=tuple(map(entry, old.history)))

    return replace(session, records=[*map(record, session.records)])


def only(session: Session, photo_ids: Container[str]) -> Session:
    return mapped(session, lambda photo: photo if photo.id in photo_ids else None)


def ids(session: Session) -> set[str]:
    """Of the photos on its entries as they stand, the voided ones included."""
    return {photo.id for record in session.records for photo in record.entry.photos}


def lost(session: Session) -> list[str]:
    """Return a warning that names the entries whose pictures are missing or cut short."""
    photos = ((record.id, photo) for record in session.records for photo in record.entry.photos)
    missing = [f"entry {entry}" for entry, photo in photos if photo.id not in session.pictures]
    what = f"{counted(len(missing), 'photo')}, on {listed(dict.fromkeys(missing))}"
    return [f"Left out for want of the picture: {what}."] if missing else []
