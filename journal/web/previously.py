"""What a table that comes back is reminded of. Each game's template adds its board."""

from dataclasses import dataclass, replace
from typing import Any

from journal.core import topics
from journal.core.game import game_of
from journal.core.replay import Played, replay
from journal.core.roster import Roster
from journal.core.session import Session
from journal.recap import choices
from journal.recap.book import write_story
from journal.recap.story import plain
from journal.service import seasons
from journal.service.access import Actor
from journal.store.database import Database
from journal.web.lines import Line, lines

MOST_LINES = 6


@dataclass(frozen=True)
class Previously:
    summary: list[str]
    """Before an evening has begun: the last one in short."""
    place: str
    lines: list[Line]
    """How the last scene or turn that has any words opened, and how it ended."""
    roster: Roster
    """Of the session that the lines are from."""
    still_open: list[str]
    is_new: bool
    """Whether this is a next evening that has not begun."""


def previously(
    db: Database, reader: Actor, played: Played[Any], *, asked: bool
) -> Previously | None:
    """Work out the reminder for a game that is under way, or for a story's next evening."""
    session = played.session
    last = None if session.was_played else seasons.evening_before(db, reader, session)
    known = topics.of(session).values()
    threads = (t for t in known if t.sort == topics.THREAD and t.records and t.owner is None)
    still_open = [thread.name for thread in threads if not thread.is_closed]
    is_new = not session.was_played and bool(last or still_open)
    if not (asked or is_new or (played.has_begun and not played.board.finished)):
        return None
    told = replay(last) if last else played
    # Another evening's last lines may be a Shadow's, which only its summary knows how to tell.
    is_delicate = last is not None and game_of(last).subjects(last)
    place, shown = ("", []) if is_delicate else _last_lines(told, reader)
    summary = _in_short(last) if last else []
    return Previously(summary, place, shown, told.session.roster, still_open, is_new)


def _last_lines(played: Played[Any], reader: Actor) -> tuple[str, list[Line]]:
    steps = [s for s in played.steps if s.entry.is_play and s.entry.asks and not s.entry.carried]
    steps = [step for step in steps if step.place.number] or steps
    place = next((s.place for s in reversed(steps) if s.entry.text), played.board.place)
    steps = [step for step in steps if step.place == place]
    told = [line for line in lines(played, steps, reader) if line.tells and not line.is_replaced]
    shown = [line for line in told if line.words] or told
    return place.title if place.number else "", shown[:1] + shown[1:][1 - MOST_LINES :]


def _in_short(session: Session) -> list[str]:
    """Return an evening in short, without the list of its open questions."""
    options = replace(choices.read(session), players={}, others=(), hides_unasked=True)
    summary = write_story(session, replace(options, without=frozenset({"photos"}))).summary
    return [plain(line.runs) for line in (summary.lines if summary else ()) if not line.only_asks]
