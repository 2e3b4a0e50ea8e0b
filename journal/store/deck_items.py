"""Storing what is kept from one evening for the next, whatever the game."""

import datetime
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import bindparam, func, select, update
from sqlmodel import col

from journal.core.arguments import Effect
from journal.core.deck import DeckItem, DeckItemKind
from journal.core.errors import NotFoundError
from journal.core.game import Game
from journal.core.photos import Photo
from journal.core.ruleset import Ruleset
from journal.core.session import Session
from journal.games import GAMES
from journal.store.database import Tx
from journal.store.tables import DeckItemRow, SessionRow

_ALL = (
    select(DeckItemRow, col(SessionRow.number))
    .outerjoin(SessionRow, (col(SessionRow.uid) == DeckItemRow.origin) & ~col(SessionRow.deleted))
    .order_by(col(DeckItemRow.id).desc())
)
_OF_GAME = _ALL.where(col(DeckItemRow.game) == bindparam("game"))


@dataclass(frozen=True, slots=True)
class Kept:
    """A deck item in the journal, and where it came from."""

    id: int
    uid: str
    game: Game[Any]
    item: DeckItem
    retired: bool
    source: str | None
    """The uid of the entry whose words it keeps."""
    session: int | None
    """None once that session is deleted."""
    date: datetime.date | None
    parts: list["Kept"] = field(default_factory=list)

    @property
    def kind(self) -> DeckItemKind:
        return self.game.deck.kind(self.item.kind)

    @property
    def copy(self) -> str:
        """Names its words for a form: see `service.editing.copies`."""
        return f"k{self.id}"


def add(
    tx: Tx, session: Session, item: DeckItem, source: str | None, parent: int | None = None
) -> int:
    row = DeckItemRow(
        parent=parent,
        game=session.game.slug,
        source=source,
        origin=session.uid,
        date=session.date,
        **_columns(item),
    )
    tx.add(row)
    tx.flush()
    return row.id


def listing(tx: Tx, game: Ruleset[Any] | None = None) -> list[Kept]:
    """The newest first, each with its parts."""
    if game:
        return _read(tx.connection().execute(_OF_GAME, {"game": game.slug}))
    return _read(tx.connection().execute(_ALL.where(col(DeckItemRow.game).in_(GAMES))))


def find(tx: Tx, item_id: int) -> Kept:
    with_parts = (col(DeckItemRow.id) == item_id) | (col(DeckItemRow.parent) == item_id)
    for kept in _read(tx.connection().execute(_ALL.where(with_parts))):
        return kept
    raise NotFoundError("That card or Shadow is no longer in the journal.")


def change(tx: Tx, item_id: int, item: DeckItem, *, retired: bool) -> None:
    row = update(DeckItemRow).where(col(DeckItemRow.id) == item_id)
    tx.connection().execute(row.values(retired=retired, **_columns(item)))


def follow_photo(tx: Tx, photo: Photo) -> None:
    """Give the cards that show a photo its turn and its privacy mark."""
    details = col(DeckItemRow.details)
    followed = func.json_set(details, "$.photos[0]", func.json(json.dumps(_without_words(photo))))
    rows = update(DeckItemRow).where(func.json_extract(details, "$.photos[0].id") == photo.id)
    tx.connection().execute(rows.values(details=followed))


def _without_words(photo: Photo) -> dict[str, Any]:
    return photo.model_dump(exclude={"caption", "use"}, exclude_defaults=True)


def make_private(tx: Tx, uid: str) -> None:
    row = update(DeckItemRow).where(col(DeckItemRow.uid) == uid)
    tx.connection().execute(row.values(private=True))


def _read(rows: Iterable[Any]) -> list[Kept]:
    """A part is newer than its whole, so it is met first."""
    parts: dict[int | None, list[Kept]] = defaultdict(list)
    for row in rows:
        details = json.loads(row.details)
        effects = tuple(Effect(**effect) for effect in details.pop("effects", ()))
        photo = next((Photo(**photo) for photo in details.pop("photos", ())), None)
        item = DeckItem(row.kind, row.text, row.private, effects, details, photo)
        came_from = (row.source, row.number, row.date)
        own = parts[row.id][::-1]
        kept = Kept(row.id, row.uid, GAMES[row.game], item, row.retired, *came_from, own)
        parts[row.parent].append(kept)
    return parts[None]


def _columns(item: DeckItem) -> dict[str, Any]:
    details = {**item.details, "effects": [effect.model_dump() for effect in item.effects]}
    if item.photo:
        details["photos"] = [_without_words(item.photo)]
    words = {"text": item.text, "private": item.private}
    return {"kind": item.kind, "details": json.dumps(details), **words}
