"""Finding entries in all sessions, whatever their case and accents."""

from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice

from journal.core import limits
from journal.core.errors import InputError
from journal.core.text import did_you_mean, fold, searchable, shorten
from journal.games import GAMES, find_game
from journal.service.access import Actor, Role
from journal.store import sessions
from journal.store.database import Database
from journal.store.search import Found, scan

MOST_WORDS = 20
KINDS = {name: kind.title for game in GAMES.values() for name, kind in game.kinds.items()}


@dataclass(frozen=True)
class Query:
    """A part that is left empty holds for every entry."""

    text: str = ""
    kind: str = ""
    player: str = ""
    game: str = ""
    private: bool = False
    """Whether to search, and to give, private words too."""

    @property
    def words(self) -> list[str]:
        return searchable(self.text).split()


def search(db: Database, actor: Actor, query: Query, most: int | None = None) -> list[Found]:
    """The entries that hold every word, in any order and anywhere in a word."""
    actor.require(Role.HOST)
    limits.check(len(query.words), MOST_WORDS, "words in a search")
    kind, player = fold(query.kind).removeprefix("/"), searchable(query.player)
    if kind and kind not in KINDS:
        fix = did_you_mean(kind, KINDS)
        raise InputError(f"There is no kind of entry “{shorten(kind)}”.{fix}", "kind")
    if not (query.words or kind or player):
        raise InputError("Give some words to look for, or a kind or a player.", "text")
    game = find_game(query.game).slug if query.game else ""
    with (
        db.reading() as tx,
        closing(scan(tx, query.words, kind, game, private=query.private)) as found,
    ):
        hits = list(islice((hit for hit in found if not player or _names(hit, player)), most))
    return hits if query.private else [_without_secrets(hit) for hit in hits]


def players(db: Database, actor: Actor) -> list[str]:
    """Everyone who has played, to search by."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        seated = [p for session in sessions.heads(tx) for p in session.roster.players.values()]
    return [name for _, name in sorted({searchable(p.name): p.name for p in seated}.items())]


def _names(hit: Found, wanted: str) -> bool:
    """Whether the entry is by, to or about a player or a character of this name."""
    players = map(hit.session.roster.players.__getitem__, hit.entry.players())
    return any(wanted in (searchable(p.name), searchable(p.character)) for p in players)


def _without_secrets(hit: Found) -> Found:
    return replace(hit, entry=hit.entry.without(hit.entry.private))
