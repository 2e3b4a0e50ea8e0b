"""From a session to its story: what may be printed, the game's telling, then the reflection."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from journal.core.accounts import Account
from journal.core.entries import Reflection, Scene
from journal.core.game import game_of
from journal.core.replay import Played, replay
from journal.core.session import Record, Session
from journal.core.text import counted, fold
from journal.recap import cast, finishing, photos
from journal.recap.names import Doubt, Renamer
from journal.recap.phrases import typed, words
from journal.recap.reflection.choosing import prompts, sheet
from journal.recap.reflection.steps import BEFORE_PRINTING, STEPS, Prompt
from journal.recap.story import (
    Block,
    CastMember,
    Chapter,
    Checklist,
    Figure,
    Heading,
    Passage,
    Prompts,
    RecapOptions,
    Story,
    Words,
    plain,
)
from journal.recap.summary import summary
from journal.recap.tidying import Tidier, as_name

_MOST_QUOTED = 5


def printable(session: Session, options: RecapOptions) -> Session:
    """The session without what the options leave out, and under the names that they give."""
    return _renamed(session, options)[0]


def doubtful_places(session: Session, options: RecapOptions) -> list[Doubt]:
    """Where a name that is replaced may be an ordinary word, the places that are kept included."""
    return _renamed(session, options)[1]


def write_story(session: Session, options: RecapOptions) -> Story:
    about_photos = photos.warnings(session, options)
    session, doubts = _renamed(session, options)
    tidier = None if options.as_typed else _tidier(session)
    session = _with_tidy_names(session, tidier) if tidier else session
    game, played = game_of(session), replay(session)
    finish = finishing.finisher(tidier, game.replacements(played))
    in_short = summary(played)
    told = photos.place([*_chapters(played, in_short, options)], played, options)
    chapters = [_finished(each, finish) for each in told]
    own_title = game.own_title(played.board)
    title = session.title or own_title or game.title
    return Story(
        design=game.slug,
        depth=options.depth,
        game=(game.title if game.credit else own_title) if session.title else "",
        title=title,
        listed_as=Renamer((s.name, s.stand_in) for s in game.subjects(session)).text(title),
        players=tuple(player.name for player in session.roster.players.values()),
        date=session.date.isoformat() if session.date else "",
        credit=game.credit,
        chapters=chapters,
        summary=finishing.changed_passage(in_short, finish) if in_short else None,
        cast=tuple(_cast(played, finish)),
        without=options.without,
        warnings=(*_warnings(doubts), *about_photos),
        cover=photos.chosen_for("cover", session, options),
        pictures=session.pictures,
    )


def _renamed(session: Session, options: RecapOptions) -> tuple[Session, list[Doubt]]:
    session = photos.printable(session, options).seen_by(lambda _: options.include_private)
    subjects = game_of(session).subjects(session)
    silent = {entry for s in subjects if s.id in options.unquoted for entry in s.entries}
    records = [
        replace(record, entry=record.entry.wordless()) if record.id in silent else _shown(record)
        for record in session.records
    ]
    given = {fold(old) for old, new in options.names if new.strip()}
    stand_ins = [
        (s.name, s.stand_in)
        for s in subjects
        if s.id in options.unnamed and fold(s.name) not in given
    ]
    renamer = Renamer([*options.names, *stand_ins], options.kept)
    return renamer.session(replace(session, records=records)), renamer.doubts


def _shown(record: Record) -> Record:
    """An entry that is left out or held has no words here, so that no part can quote them."""
    entry = record.entry
    if not (entry.omitted or (isinstance(entry, Account) and entry.held)):
        return record
    own = {"heading": entry.heading} if isinstance(entry, Scene) else {}
    blank = entry.wordless().model_copy(update=own)
    return replace(
        record, entry=blank, withheld=record.withheld | ({"text"} & entry.words().keys())
    )


def _tidier(session: Session) -> Tidier:
    players = (name for p in session.roster.players.values() for name in (p.name, p.character))
    people = (getattr(e, e.names_person) for e in session.entries() if e.names_person)
    return Tidier(players, people)


def _with_tidy_names(session: Session, tidier: Tidier) -> Session:
    """Tidied before the telling, because the journal's own sentences and pictures hold them."""
    roster = session.roster
    players = {
        p.id: replace(p, name=as_name(p.name), character=as_name(p.character))
        for p in roster.players.values()
    }
    rooms = {room: tidier.text(name, "title") for room, name in roster.rooms.items()}
    roster = replace(roster, players=players, rooms=rooms)
    return replace(session, title=tidier.text(session.title, "title"), roster=roster)


def _chapters(
    played: Played[Any], in_short: Passage | None, options: RecapOptions
) -> Iterator[Chapter]:
    """Those that the options ask for, and that say more than the evening in short."""
    has_summary = in_short is not None and "summary" not in options.without
    if in_short and has_summary:
        yield Chapter("The evening in short", "", "opening", [in_short], "summary")
    is_drafted = has_summary and in_short is not None and not in_short.entries
    has_checklist = False
    for chapter in game_of(played.session).tell(played, options.depth):
        if "figures" in options.without:
            chapter.blocks = [block for block in chapter.blocks if not isinstance(block, Figure)]
        is_wanted = chapter.holds not in options.without and (chapter.blocks or chapter.scene)
        if is_wanted and not (chapter.repeats_summary and is_drafted):
            has_checklist |= any(isinstance(block, Checklist) for block in chapter.blocks)
            yield chapter
    if options.depth == "keepsake":
        return
    if afterwards := list(_reflection(played, options, has_checklist=has_checklist)):
        yield Chapter("Afterwards", "", "reflection", afterwards)


def _finished(chapter: Chapter, finish: finishing.Change) -> Chapter:
    def title(text: str) -> str:
        return plain(finish((Words(text, form="title"),)))

    blocks = [
        replace(block, text=title(block.text))
        if isinstance(block, Heading) and block.source
        else finishing.changed(block, finish)
        for block in chapter.blocks
    ]
    return replace(
        chapter, title=title(chapter.title) if chapter.source else chapter.title, blocks=blocks
    )


def _cast(played: Played[Any], finish: finishing.Change) -> Iterator[CastMember]:
    roster, roles = played.session.roster, game_of(played.session).roles(played)
    for player in roster.players.values():
        role, played_by = plain(finish(roles.get(player.id, ()))), player.name
        yield CastMember(
            roster.character(player.id), role, player.id, played_by * bool(player.character)
        )
    for person in cast.unplayed(roster, played.steps):
        if person.name:
            yield CastMember(plain(finish(person.name)), plain(finish(person.about)))


def _reflection(
    played: Played[Any], options: RecapOptions, *, has_checklist: bool
) -> Iterator[Block]:
    """The prompts that are still open, and then what was answered, if it may be printed."""
    roster = played.session.roster
    answers = [(s, s.entry) for s in played.steps if isinstance(s.entry, Reflection) and words(s)]
    answered = {(answer.prompt, answer.author) for _, answer in answers}

    def is_open(prompt: Prompt) -> bool:
        is_answered = any((prompt.key, author) in answered for author in (prompt.player, None))
        is_repeat = has_checklist and bool(prompt.choices)
        return not (is_answered or is_repeat or prompt.key == BEFORE_PRINTING.key)

    shown = [] if "prompts" in options.without else sheet(played, options.picks)
    if still_open := [*filter(is_open, shown)]:
        yield Passage("aside", [("Ten minutes, aloud or with a pen. Skip whatever you like.",)])
        yield Prompts(still_open)
    if not answers:
        return
    yield Heading("What was written down")
    asked = {prompt.key: prompt.text for prompt in prompts(played)}
    for step, answer in answers:
        who = roster.name(answer.author) if answer.author else "The group"
        question = typed(asked.get(answer.prompt or "", ""), cited=True)
        label = (f"{who} · {STEPS[answer.step - 1]}", *question)
        yield Passage("answer", [words(step)], label, entries=(step.record.id,))


def _warnings(doubts: list[Doubt]) -> Iterator[str]:
    """One for each name that was replaced where it may be an ordinary word."""
    by_name: dict[str, list[Doubt]] = {}
    for doubt in doubts:
        if not doubt.kept:
            by_name.setdefault(doubt.old, []).append(doubt)
    for name, places in by_name.items():
        quoted = [f"“{doubt.quotation}”" for doubt in places[:_MOST_QUOTED]]
        more = [f"and {len(places) - _MOST_QUOTED} more"] if places[_MOST_QUOTED:] else []
        yield (
            f"“{name}” is also an ordinary word, and was replaced in "
            f"{counted(len(places), 'doubtful place')}: {', '.join(quoted + more)}. "
            "The recap’s preview can keep them."
        )
