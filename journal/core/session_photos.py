"""Changing every photo of a session at once."""

from collections.abc import Callable, Container
from dataclasses import replace

from journal.core.entries import Entry
from journal.core.photos import Photo
from journal.core.session import Record, Session
from journal.core.text import counted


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
    """A warning, if any photo's picture is not at hand."""
    missing = [photo_id for photo_id in ids(session) if photo_id not in session.pictures]
    return [f"Left out for want of the picture: {counted(len(missing), 'photo')}."] * bool(missing)
