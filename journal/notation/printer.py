"""Entries as lines. Reading a printed log gives the same entries back."""

from collections.abc import Iterator
from typing import Any

from journal.core.arguments import Argument, Shape, arguments
from journal.core.entries import HOST_OWNER, Entry, Narration, Owner, text_fields
from journal.core.roster import Roster
from journal.core.session import Session
from journal.notation import hiding
from journal.notation.grammar import MARKS, PRIVATE, SHARED, grammar
from journal.notation.lexer import fits_after_colon, quote, spell_name


def write_log(session: Session) -> str:
    """The session's set-up, every entry that is not voided, and what its recaps hide."""
    roster, secret_owner = session.roster, HOST_OWNER
    out = [f"/game {session.game.slug}"]
    if session.title:
        out.append(f"/title: {session.title}")
    if session.language != "en":
        out.append(f"/language {session.language}")
    if session.date:
        out.append(f"/date {session.date}")
    for player in roster.players.values():
        character = f": {player.character}" if player.character else ""
        out.append(f"/player {spell_name(player.name, frozenset())}{character}")
    if (first := session.game.first_room) and roster.rooms[1] != first:
        out.append(f"/rename {first}: {roster.rooms[1]}")
    for entry in session.entries():
        out.append(write_line(entry, roster, secret_owner))
        secret_owner = entry.next_secret_owner(secret_owner)
    return "\n".join([*out, *hiding.write_lines(session)]) + "\n"


def write_line(entry: Entry, roster: Roster, secret_owner: Owner = HOST_OWNER) -> str:
    text, kind = entry.text, type(entry)
    at_end = fits_after_colon(text)
    marks = [f"/{mark}" for mark, flag in MARKS.items() if getattr(entry, flag)]
    is_prose = isinstance(entry, Narration) and at_end and text[:1] not in ("", "/", "#", "*")
    if is_prose and not (entry.private or marks):
        return text

    keywords = grammar(kind).keywords
    parts = [*marks, f"/{entry.kind}"]
    for argument in arguments(kind):
        value = getattr(entry, argument.name)
        if value != argument.default and not (argument.name == "text" and at_end):
            parts += [argument.keyword, _spelled(argument, value, roster, keywords)]
    for mark, owner in _marks(_with_seated_owners(entry, roster), secret_owner):
        parts += [mark, spell_name(roster.name(owner), keywords) if owner else ""]
    return " ".join(filter(None, parts)) + (f": {text}" if text and at_end else "")


def write_effects(effects: Any, keywords: frozenset[str] = frozenset()) -> str:
    return " ".join(
        f"{effect.amount:+} {spell_name(effect.bar, keywords, 1)}" for effect in effects
    )


def _spelled(argument: Argument, value: Any, roster: Roster, keywords: frozenset[str]) -> str:
    match argument.shape:
        case Shape.PLAYER if isinstance(value, int):
            return spell_name(roster.name(value), keywords)
        case Shape.PLAYERS:
            return ", ".join(spell_name(roster.name(player), keywords, 1) for player in value)
        case Shape.ROOM:
            return spell_name(roster.rooms[value], keywords)
        case Shape.NAME:
            return spell_name(value, keywords, 1)
        case Shape.EFFECTS:
            return write_effects(value, keywords)
        case Shape.TEXT if not argument.keyword and value == " ".join(value.split()):
            return spell_name(value, keywords)
        case Shape.TEXT:
            return quote(value)
        case _:
            return "" if argument.shape is Shape.FLAG or value == argument.bare else str(value)


def _with_seated_owners(entry: Entry, roster: Roster) -> Entry:
    """Give the host the private words of a removed player, whom a log cannot name."""
    owners = {name: o if o in roster.players else HOST_OWNER for name, o in entry.private.items()}
    return entry if owners == entry.private else entry.model_copy(update={"private": owners})


def _marks(entry: Entry, secret_owner: Owner) -> Iterator[tuple[str, Owner | None]]:
    """The fewest marks that say how the entry's privacy differs from its kind's default."""
    usual, fields = entry.private_by_default(secret_owner), text_fields(type(entry))
    owners = {entry.private.get(name) for name in fields}
    if entry.private == usual:
        return
    if len(owners) == 1:
        owner = owners.pop()
        yield SHARED if owner is None else PRIVATE, owner
        return
    for name in fields:
        if (owner := entry.private.get(name)) != usual.get(name):
            yield f"{name}-{SHARED if owner is None else PRIVATE}", owner
