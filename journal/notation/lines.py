"""What one line does to a session: it is an entry, a piece of set-up, or narration."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from journal.core import limits
from journal.core.entries import HOST_OWNER, Entry, Narration, Owner
from journal.core.errors import InputError
from journal.core.session import Session
from journal.core.text import nearest, shorten, tidy
from journal.games import GAMES, PLAIN_NOTES, find_game
from journal.notation import hiding
from journal.notation.dates import parse_date
from journal.notation.grammar import MARKS, PRIVATE, usage
from journal.notation.lexer import joined, split_arguments, split_kind
from journal.notation.parser import parse_entry
from journal.recap.language import language_of

CUT = "cut"
MARKDOWN_HEADING = re.compile(r"#{1,6}\s+(\S.*)", re.DOTALL)
ORG_HEADING = re.compile(r"\*++\s++(\S.*)", re.DOTALL)
_MARKS = re.compile(rf"(?:/(?:{'|'.join(MARKS)})[\s:]+)*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    """What was made of a line. With no entry, `effect` says what it did instead."""

    entry: Entry | None = None
    warning: str = ""
    effect: str = ""
    is_cut: bool = False


def read_line(
    line: str, session: Session, secret_owner: Owner, heading: re.Pattern[str] = MARKDOWN_HEADING
) -> Line:
    """Set-up lines and new rooms change `session`. An entry is returned, and not added to it."""
    line = trimmed(line)
    if not line.startswith("/"):
        if title := heading.fullmatch(line):
            return Line(session.game.heading(title[1]))
        return Line(Narration.checked({"text": line})) if line else Line(effect="A blank line.")
    if line.startswith("//"):
        return Line(effect="A comment is not stored.")

    name, rest = split_kind(line)
    rooms = dict(session.roster.rooms)
    try:
        if name == CUT:
            return Line(effect="Cut pauses the screens. Nothing is stored.", is_cut=True)
        if name in MARKS:
            return _marked(name, set_up_value(rest), session, secret_owner, heading)
        if name == PRIVATE:
            return Line(_private_narration(set_up_value(rest)))
        if name in SET_UP:
            return Line(effect=SET_UP[name](session, rest))
        return Line(_entry(name, rest, session, secret_owner))
    except InputError as error:
        session.roster.rooms = rooms
        return misread(line, str(error))


def misread(line: str, cause: str) -> Line:
    """Keep a line that cannot be understood whole, and private: it may hold a secret."""
    return Line(_private_narration(line), f"{cause} The line is kept as private narration.")


def _private_narration(words: str) -> Entry:
    return Narration.checked({"text": words, "private": {"text": HOST_OWNER}})


def trimmed(line: str) -> str:
    """Without indentation, or the byte-order mark that joining two files leaves."""
    return line.strip().lstrip("\ufeff").strip()


def set_up_value(rest: str) -> str:
    """What a set-up line says, whether it stands before or after a colon."""
    rest = rest.strip()
    return rest[1:].strip() if rest.startswith((":", "：")) else rest


def _entry(name: str, rest: str, session: Session, secret_owner: Owner) -> Entry:
    kind = session.game.kinds.get(name)
    if kind is None:
        fix = _fix_for_kind(name, session)
        raise InputError(f"/{shorten(name)} is no kind of entry in {session.game.title}.{fix}")
    try:
        return parse_entry(
            kind, rest, session.roster, secret_owner, lambda: session.game.bars(session.entries())
        )
    except InputError as error:
        raise InputError(f"{error} The form is “{usage(kind)}”.") from None


def _marked(
    mark: str, line: str, session: Session, secret_owner: Owner, heading: re.Pattern[str]
) -> Line:
    """Read the entry of the line that follows, with the flags of the marks before it."""
    more = found[0] if (found := _MARKS.match(line)) else ""
    line, marks = line[len(more) :], f"{mark} {more}".lower()
    flags = {flag: True for each, flag in MARKS.items() if each in marks}
    is_entry = not (line.startswith("/") and split_kind(line)[0] in (*SET_UP, CUT, *MARKS))
    read = read_line(line, session, secret_owner, heading) if is_entry else Line()
    if read.entry is None:
        raise InputError(f"/{mark} stands before the line of an entry.")
    return Line(read.entry.model_copy(update=flags), read.warning)


def _fix_for_kind(name: str, session: Session) -> str:
    homes = [game for game in GAMES.values() if name in game.kinds]
    if homes and session.game is PLAIN_NOTES:
        return f" Start the file with {' or '.join(f'/game {game.slug}' for game in homes)}."
    if homes:
        return f" It belongs to {homes[0].title}."
    meant = nearest(name, (*session.game.kinds, *SET_UP, CUT, *MARKS))
    return f" Did you mean /{meant}?" if meant else " To tell it as it is, use /narrate."


def _game(session: Session, rest: str) -> str:
    if find_game(set_up_value(rest)) is not session.game:
        raise InputError(f"This session is already one of {session.game.title}.")
    return "The game stays as it is."


def _title(session: Session, rest: str) -> str:
    session.title = checked_title(set_up_value(rest))
    return "Sets the title."


def checked_title(title: str) -> str:
    title = title.strip() if title.isprintable() else tidy(title)
    limits.check(len(title), limits.TITLE, "characters in a title")
    return title


def _date(session: Session, rest: str) -> str:
    session.date = parse_date(set_up_value(rest), language_of(session))
    return f"Sets the date to {session.date}."


def _language(session: Session, rest: str) -> str:
    session.language = set_up_value(rest)
    return f"Sets the language to {session.language}."


def _player(session: Session, rest: str) -> str:
    tokens, character = split_arguments(rest)
    roster, name = session.roster, joined(tokens)
    seated = roster.named(name)
    if seated and character and not seated.character:
        return f"Names {roster.seat(seated.name, character, player=seated.id).name}’s character."
    return f"Seats {roster.seat(name, character).name}."


def _rename(session: Session, rest: str) -> str:
    tokens, new = split_arguments(rest)
    roster, old = session.roster, joined(tokens)
    if room := roster.find_room(old):
        roster.name_room(new, room=room)
    else:
        player = roster.players[roster.find_player(old)]
        roster.seat(new, player.character, player=player.id)
    return f"Renames {old}."


HIDING = {"replace": hiding.read_replace, "hide": hiding.read_hide}
SET_UP: dict[str, Callable[[Session, str], str]] = {
    "game": _game,
    "title": _title,
    "date": _date,
    "language": _language,
    "player": _player,
    "rename": _rename,
    **HIDING,
}
