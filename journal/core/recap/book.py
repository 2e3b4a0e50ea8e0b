"""From a session to its story: what may be printed, the game's telling, then the reflection."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from journal.core.entries import Reflection
from journal.core.game import game_of
from journal.core.recap.names import Renamer
from journal.core.recap.phrases import typed
from journal.core.recap.story import Block, Chapter, Heading, Passage, Prompts, RecapOptions, Story
from journal.core.reflection.choosing import prompts, sheet
from journal.core.reflection.steps import STEPS, Picks
from journal.core.replay import Played, replay
from journal.core.session import Session
from journal.core.text import fold


def printable(session: Session, options: RecapOptions) -> Session:
    """The session without what the options leave out, and under the names that they give."""
    session = session.seen_by(lambda _: options.include_private)
    subjects = game_of(session).subjects(session)
    silent = {entry for s in subjects if s.id in options.unquoted for entry in s.entries}
    records = [
        replace(record, entry=record.entry.wordless()) if record.id in silent else record
        for record in session.records
    ]
    given = {fold(old) for old, new in options.names if new.strip()}
    stand_ins = [
        (s.name, s.stand_in)
        for s in subjects
        if s.id in options.unnamed and fold(s.name) not in given
    ]
    return Renamer([*options.names, *stand_ins]).session(replace(session, records=records))


def write_story(session: Session, options: RecapOptions) -> Story:
    session = printable(session, options)
    game, played = game_of(session), replay(session)
    chapters = game.tell(played, options.depth)
    if options.depth != "keepsake":
        afterwards = list(_reflection(played, options.picks))
        chapters.append(Chapter("Afterwards", "", "reflection", afterwards))
    title = session.title or game.title
    return Story(
        design=game.slug,
        depth=options.depth,
        game=game.title if game.credit and session.title else "",
        title=title,
        listed_as=Renamer((s.name, s.stand_in) for s in game.subjects(session)).text(title),
        players=tuple(player.name for player in session.roster.players.values()),
        date=session.date.isoformat() if session.date else "",
        credit=game.credit,
        chapters=chapters,
    )


def _reflection(played: Played[Any], picks: Picks) -> Iterator[Block]:
    """The prompts, and then what was answered in writing, if it may be printed."""
    roster = played.session.roster
    asked = {prompt.key: prompt.text for prompt in prompts(played)}
    yield Passage("aside", [("Ten minutes, aloud or with a pen. Skip whatever you like.",)])
    yield Prompts(sheet(played, picks))
    answers = [e for e in played.session.entries() if isinstance(e, Reflection) and e.text.strip()]
    if answers:
        yield Heading("What was written down")
    for answer in answers:
        who = roster.name(answer.author) if answer.author else "The group"
        question = typed(asked.get(answer.prompt or "", ""), cited=True)
        label = (f"{who} · {STEPS[answer.step - 1]}", *question)
        yield Passage("answer", [typed(answer.text)], label)
