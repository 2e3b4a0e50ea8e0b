"""A story of several evenings, which the code calls a season.

Its sessions have the same id under their preference `season`. What one carries over from the
others is a copy that names its source, so it stands alone, and an erasure still follows it.
"""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace

from journal.core import topics
from journal.core.accounts import Person
from journal.core.entries import HOST_OWNER, Entry
from journal.core.errors import ConflictError, InputError, NotFoundError
from journal.core.roster import Roster
from journal.core.session import Record, Session
from journal.core.text import fold, tidy
from journal.core.topics import Topic
from journal.recap import choices
from journal.recap.redact import hidden_names
from journal.recap.story import MOST_OTHER_NAMES, RecapOptions
from journal.service import remembered, renaming
from journal.service.access import Actor, Role
from journal.service.writing import SessionEditor, Write, write
from journal.store import sessions
from journal.store.database import Database, Tx
from journal.store.tables import new_uid


def evenings(db: Database, actor: Actor, number: int) -> list[Session]:
    """Return the evenings of this session's season, in order. Each topic has one name in all."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        loaded = _load(tx, number)
    return [actor.view_of(replace(each, pictures=db.pictures)) for each in loaded]


def others(heads: Sequence[Session]) -> list[tuple[Session, int]]:
    """Of heads, the newest first, list each season's newest with its number of evenings.

    The season of the very newest is left out, since the home page begins with that.
    """
    found: dict[str, list[Session]] = {}
    for head in heads:
        found.setdefault(sessions.season_id(head), []).append(head)
    return [(own[0], len(own)) for key, own in found.items() if key and own[0] is not heads[0]]


def evening_before(db: Database, actor: Actor, session: Session) -> Session | None:
    """Return the last evening that was played before this one, unless it is paused.

    A joined phone gets none.
    """
    if not (actor.is_host and sessions.season_id(session)):
        return None
    with db.reading() as tx:
        numbers = [each.number for each in sessions.season(tx, session)]
        earlier = (sessions.load(tx, n) for n in reversed(numbers[: numbers.index(session.number)]))
        last = next((each for each in earlier if each.was_played), None)
    return actor.view_of(last) if last and not db.pauses.of(last.uid) else None


def start_next(db: Database, actor: Actor, number: int) -> int:
    """Start the next evening of this session's season, and return its number."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        earlier = _load(tx, number)
        if paused := [each.number for each in earlier if db.pauses.of(each.uid)]:
            raise ConflictError(f"Session {paused[0]} is paused. Resume it first.")
        last = earlier[-1]
        session = Session(
            last.game,
            date=max(datetime.date.today(), last.date or datetime.date.min),
            roster=Roster(dict(last.roster.players), last.game.new_roster().rooms),
            preferences={sessions.SEASON: {"id": _season_id(tx, number)}},
        )
        session.language = last.language
        choices.keep(session, _carried_choices(earlier))
        for entry, sources in _carried(earlier):
            session.append(entry).sources = frozenset(source.uid for source in sources)
        return sessions.create(tx, session)


def hide_in_other_evenings(editor: SessionEditor, before: RecapOptions) -> None:
    """Pass this evening's hidden names on to the rest of its season, and any that it corrected."""
    here = editor.session
    now, shared = dict(hidden_names(here, choices.read(here))), _names_to_pass_on(here)
    outdated = {(old, new) for old, new in hidden_names(here, before) if now.get(old, new) != new}
    for head in (each for each in sessions.season(editor.tx, here) if each.uid != here.uid):
        other = sessions.load(editor.tx, head.number)
        own, names = choices.read(other), {p.id: p.name for p in other.roster.players.values()}
        players = {p: new for p, new in own.players.items() if (names.get(p), new) not in outdated}
        others = tuple(pair for pair in own.others if pair not in outdated)
        rest = replace(own, players=players, others=others)
        if (hiding := _hiding_too(rest, other.roster, shared)) != own:
            choices.keep(other, hiding)
            sessions.save_head(editor.tx, other)


def put_in(db: Database, actor: Actor, number: int, beside: int) -> None:
    """Make a session an evening of another one's season."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        _set_season(tx, sessions.load(tx, number), _season_id(tx, beside))


def take_out(db: Database, actor: Actor, number: int) -> None:
    """Make a session stand alone again. It keeps what was carried into it."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        _set_season(tx, sessions.head(tx, number), "")


def rename(db: Database, actor: Actor, number: int, entry_id: int, name: str) -> None:
    """Rename the thread or person of this entry in every evening, or merge it with another."""
    if not fold(name := tidy(name)).rstrip("?.! "):
        raise InputError("Give it a name.", "name")
    season = evenings(db, actor, number)
    here = next(each for each in season if each.number == number)
    key = topics.key_of(here.record(entry_id).entry)
    if not (found := topics.across(season).get(key or ("", ""))):
        raise NotFoundError("That thread or person is no longer in the story.")
    for session, topic in found:

        def change(editor: SessionEditor, topic: Topic = topic) -> None:
            first, *own = (editor.session.record(r.id) for r in (topic.first, *topic.records))
            renaming.rename(editor, Topic(first, own), name)

        write(Write(db, actor, session.number), change, Role.HOST)


def _season_id(tx: Tx, number: int) -> str:
    """Return the id of a session's season, which it begins if it is in none."""
    if not sessions.season_id(session := sessions.head(tx, number)):
        _set_season(tx, session, new_uid())
    return sessions.season_id(session)


def _set_season(tx: Tx, session: Session, season_id: str) -> None:
    session.preferences[sessions.SEASON] = {"id": season_id}
    sessions.save_head(tx, session)


def _load(tx: Tx, number: int) -> list[Session]:
    """Load a season. A topic that was carried on and renamed gets its latest name throughout."""
    heads = sessions.season(tx, sessions.head(tx, number))
    season = [sessions.load(tx, head.number) for head in heads]
    lines: dict[str, list[Record]] = {}
    for session in season:
        for record in session.records:
            if record.entry.kind == record.entry.topic and topics.key_of(record.entry):
                known = (lines[uid] for uid in sorted(record.sources) if uid in lines)
                lines[record.uid] = line = next(known, [])
                line += [record] if topics.owner_of_name(record.entry) is None else []
    for line in {id(line): line for line in lines.values() if line[1:]}.values():
        typed = [record for record in line if not record.entry.carried or record.revision > 1]
        name = topics.name_in((typed or line)[-1].entry)
        for record in line:
            record.entry = topics.named(record.entry, name, None)
    for session in season:
        topics.rewrite(session, topics.filled)
    return season


def _carried(earlier: list[Session]) -> Iterator[tuple[Entry, Sequence[Record]]]:
    """Yield the last evening's settings and game's name, the people, and the open threads.

    Each entry comes with the records that it takes its words from.
    """
    last = earlier[-1]
    yield from ((entry, ()) for entry in remembered.settings_of(last))
    names = [
        (session, record)
        for session in earlier
        for record in session.records
        if record.entry.kind == last.game.naming_kind and record.entry.text and not record.voided
    ]
    for session, record in [each for each in names if not each[1].entry.private][-1:]:
        yield _copy(record.entry, is_last=session is last), [record]
    for (sort, _), seen in topics.across(earlier).items():
        now = seen[-1][1]
        if sort not in last.game.kinds or now.is_closed or not now.records:
            continue
        session, topic = next((each for each in reversed(seen) if each[1].steps), seen[-1])
        sources = [t.first for _, t in seen if t is topic or not t.first.entry.carried]
        notes = [record for record in topic.steps if record.entry.text and sort == Person.kind]
        for record in notes or [topic.first]:
            # A first speech carries its speaker's name, and an opening step its question.
            copy = record.entry if notes else last.game.kinds[sort](omitted=record.entry.omitted)
            copy = topics.named(copy, topic.name, topic.owner)
            yield _copy(copy, is_last=session is last), [*sources, record]


def _copy(entry: Entry, *, is_last: bool) -> Entry:
    """The last evening's players keep their ids. Anyone else's private words are the host's."""
    private = entry.private if is_last else dict.fromkeys(entry.private, HOST_OWNER)
    alone = {"carried": True, "refers_to": None, "after_retelling": False, "photos": ()}
    return entry.model_copy(update={"private": private, **alone})


def _carried_choices(earlier: list[Session]) -> RecapOptions:
    """Return the last evening's choices for recaps, with every name that any evening hides."""
    last = choices.read(earlier[-1])
    options = RecapOptions(last.depth, last.paper, last.without, last.as_typed)
    for session in reversed(earlier):
        options = _hiding_too(options, earlier[-1].roster, _names_to_pass_on(session))
    return options


def _names_to_pass_on(session: Session) -> list[tuple[str, str]]:
    """List the names that an evening hides, except any that only its private words hold."""
    return hidden_names(session.seen_by(lambda _: False), choices.read(session))


def _hiding_too(
    options: RecapOptions, roster: Roster, hidden: list[tuple[str, str]]
) -> RecapOptions:
    """Add the names that another evening hides, except those that the options already replace."""
    seated = {fold(player.name): player.id for player in roster.players.values()}
    players, others = dict(options.players), list(options.others)
    for old, new in hidden:
        if fold(old) in seated:
            players.setdefault(seated[fold(old)], new)
        elif not any(fold(name) == fold(old) and other for name, other in others):
            others.append((old, new))
    if len(others) > MOST_OTHER_NAMES:
        raise ConflictError(f"These evenings hide more than {MOST_OTHER_NAMES} other names.")
    return replace(options, players=players, others=tuple(others))
