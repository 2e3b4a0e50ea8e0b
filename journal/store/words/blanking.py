"""Taking words out of the tables. `erasure` decides which, and sees to their bytes."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby

from sqlalchemy import delete, update
from sqlmodel import col

from journal.core.entries import Entry
from journal.games import GAMES
from journal.store import preferences
from journal.store.database import Tx
from journal.store.payloads import pack, pack_for_search, unpack
from journal.store.tables import DeckItemRow, EntryRow, SessionRow
from journal.store.words import texts
from journal.store.words.texts import CHOSEN_WORDS, Holder, Place, Text


def blank(tx: Tx, doomed: Iterable[Text]) -> set[Place]:
    """Remove these texts and nothing else, and tell where they were."""
    places = set()
    for place, group in groupby(sorted(doomed, key=_place), _place):
        places.add(place)
        if place.holder is Holder.ENTRY:
            _blank_fields(tx, place, list(group))
        else:
            for text in group:
                _blank_elsewhere(tx, text)
        if place.session:
            tx.get_one(SessionRow, place.session).version += 1
    return places


def rewrite(tx: Tx, entry: EntryRow, change: Callable[[Entry, int], Entry]) -> None:
    """Change each version of an entry where it lies, given its revision. No old one is kept."""
    game = GAMES[tx.get_one(SessionRow, entry.session).game]
    for row in texts.versions(tx, entry):
        changed = change(unpack(game, row.kind, row.payload), row.revision)
        row.sqlmodel_update(pack_for_search(changed) if row is entry else pack(changed))


def _place(text: Text) -> Place:
    return text.place


def _blank_fields(tx: Tx, place: Place, doomed: Collection[Text]) -> None:
    def blanked(version: Entry, revision: int) -> Entry:
        fields = {text.field for text in doomed if text.revision == revision}
        photos = (
            p.model_copy(update={"caption": ""}) if p.id in fields else p for p in version.photos
        )
        return version.without(fields & version.words().keys()).with_photos(photos)

    entry = tx.get_one(EntryRow, (place.session, place.id))
    rewrite(tx, entry, blanked)
    if any(text.is_current for text in doomed):  # so that no stale form brings them back
        entry.erased = entry.revision = entry.revision + 1


def _blank_elsewhere(tx: Tx, text: Text) -> None:
    holder, _, name = text.key.partition("/")
    if text.place.holder is Holder.TITLE:
        tx.get_one(SessionRow, text.place.session).title = ""
    elif text.place.holder is Holder.CHOICES:
        chosen = preferences.recall(tx, holder)
        chosen[CHOSEN_WORDS].pop(name, None)
        preferences.remember(tx, holder, chosen)
    elif name:
        tx.exec(update(DeckItemRow).where(col(DeckItemRow.uid) == holder).values(text=""))
    else:
        tx.exec(delete(DeckItemRow).where(col(DeckItemRow.uid) == holder))
