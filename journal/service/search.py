"""Finding entries and sessions, whatever their case, accents and apostrophes."""

import re
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from journal.core import limits
from journal.core.errors import InputError
from journal.core.session import Record, Session
from journal.core.text import did_you_mean, fold, searchable, shorten
from journal.games import GAMES, find_game
from journal.service.access import Actor, Role
from journal.store import sessions
from journal.store.database import Database
from journal.store.search import Found, scan

MOST_WORDS = 20
_PUNCTUATION = ".:!?'()[]*。"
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
    def terms(self) -> list[list[str]]:
        """What must be found: each phrase in quotation marks, and each other word."""
        parts = searchable(self.text).split('"')
        phrases = [_words(part) for part in parts[1::2]]
        others = [[word] for part in parts[::2] for word in _words(part)]
        marks = [[piece] for piece in searchable(self.text).split()]  # if it is all punctuation
        return [term for term in phrases + others if term] or marks

    @property
    def words(self) -> list[str]:
        return [word.replace("'", "") for term in self.terms for word in term]


@dataclass(frozen=True)
class Results:
    hits: list[Found]
    sessions: list[Session]
    """Those whose title, players, characters and rooms hold all that is looked for."""
    players: list[str]
    """Everyone who has played, to narrow the search by."""


def find(db: Database, actor: Actor, query: Query, most: int | None = None) -> Results:
    """The hits hold every word and phrase, in any order and anywhere in a word.

    An entry holds its own words, and the names of the players, characters and rooms that it is
    about. Its session's title may supply some of what is looked for, but not all of it.
    """
    actor.require(Role.HOST)
    words = query.words
    limits.check(len(words), MOST_WORDS, "words in a search")
    kind, player = fold(query.kind).removeprefix("/"), searchable(query.player)
    if kind and kind not in KINDS:
        fix = did_you_mean(kind, KINDS)
        raise InputError(f"There is no kind of entry “{shorten(kind)}”.{fix}", "kind")
    if not (words or kind or player):
        raise InputError("Give some words to look for, or a kind or a player.", "text")
    game, patterns = find_game(query.game).slug if query.game else "", _patterns(query)
    folded = cache(searchable)  # The same names come up in session after session.
    with db.reading() as tx:
        heads = {session.number: session for session in sessions.heads(tx)}
        texts = {n: "\n".join(map(folded, _head_words(session))) for n, session in heads.items()}
        exempt = {word: [n for n in texts if word in texts[n].replace("'", "")] for word in words}
        found = scan(tx, words, kind, game, private=query.private, exempt=exempt, heads=heads)
        with closing(found):
            shown = (_as_shown(hit, actor, query) for hit in found)
            named = (hit for hit in shown if not player or _names(hit, player))
            hits = list(islice((hit for hit in named if _holds(hit, patterns, folded)), most))
    matching = [
        session
        for number, session in heads.items()
        if game in ("", session.game.slug) and all(p.search(texts[number]) for p in patterns)
    ]
    return Results(hits, [] if kind or player else matching, _players_of(heads.values()))


def players(db: Database, actor: Actor) -> list[str]:
    """Everyone who has played, to search by."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        return _players_of(sessions.heads(tx))


def _players_of(heads: Iterable[Session]) -> list[str]:
    names = dict.fromkeys(p.name for session in heads for p in session.roster.players.values())
    return [name for _, name in sorted({searchable(name): name for name in names}.items())]


def _words(text: str) -> list[str]:
    """Without the punctuation between and around them."""
    pieces = (piece.strip(_PUNCTUATION) for piece in re.split(r"[\s,;、]+", text))
    return [piece for piece in pieces if piece]


def _patterns(query: Query) -> list[re.Pattern[str]]:
    """Within a phrase, any spaces and marks may stand between one word and the next."""
    return [re.compile(r"(?:[^\w\n]|_)+".join(map(_spelt, term))) for term in query.terms]


def _spelt(word: str) -> str:
    """Match a word with its apostrophes or without them."""
    return "'?".join(map(re.escape, word.replace("'", "") or word))


def _head_words(session: Session) -> list[str]:
    people = [name for p in session.roster.players.values() for name in (p.name, p.character)]
    return [session.title, *people, *session.roster.rooms.values()]


def _holds(hit: Found, patterns: list[re.Pattern[str]], folded: Callable[[str], str]) -> bool:
    roster, entry = hit.session.roster, hit.entry
    said = "\n".join(map(searchable, entry.words().values()))
    if not (lacking := [pattern for pattern in patterns if not pattern.search(said)]):
        return True
    people = [name for p in entry.players() for name in (roster.name(p), roster.character(p))]
    about = "\n".join(map(folded, [*people, *(roster.rooms[room] for room in entry.rooms())]))
    lacking = [pattern for pattern in lacking if not pattern.search(about)]
    title = folded(hit.session.title)
    return len(lacking) < len(patterns) and all(pattern.search(title) for pattern in lacking)


def _names(hit: Found, wanted: str) -> bool:
    """Whether the entry is by, to or about a player or a character of this name."""
    players = map(hit.session.roster.players.__getitem__, hit.entry.players())
    return any(wanted in (searchable(p.name), searchable(p.character)) for p in players)


def _as_shown(hit: Found, actor: Actor, query: Query) -> Found:
    """Return a hit without its private words, unless they were asked for and may be read."""
    is_open = query.private and actor.may_open(Record(hit.id, hit.entry, writer=hit.writer))
    if is_open or not hit.entry.private:
        return hit
    return replace(hit, entry=hit.entry.without(hit.entry.private))
