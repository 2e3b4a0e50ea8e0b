"""From a session to its story: redact, narrate and polish. The exports then render it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from journal.core import topics
from journal.core.entries import Reflection
from journal.core.game import game_of
from journal.core.replay import Played, replay
from journal.core.session import Session
from journal.recap import photos
from journal.recap.language import language_of, with_first_room_translated
from journal.recap.narrate import LONGEST_TITLE, MOST_IN_A_MARGIN, Manuscript, unplayed, words
from journal.recap.phrases import excerpt, spread
from journal.recap.polish import Polisher, tidier_for, with_tidy_names
from journal.recap.redact import Renamer, redact
from journal.recap.reflection.choosing import prompts, question_of, sheet
from journal.recap.reflection.steps import BEFORE_PRINTING, STEPS, Prompt
from journal.recap.retellings import written_summary
from journal.recap.story import (
    Block,
    CastMember,
    Checklist,
    Figure,
    Line,
    Passage,
    Pile,
    Prompts,
    RecapOptions,
    Runs,
    Section,
    Story,
    ToldThread,
    Words,
    plain,
    walk,
)

MOST_WORDS = 200
"""In the journal's draft of the evening in short."""
_KEEPSAKE_LINES, _KEEPSAKE_LETTERS = 12, 240


def write_story(session: Session, options: RecapOptions, *, with_gaps: bool = False) -> Story:
    """Tell a session. `with_gaps` keeps the lines that print nothing, for a screen to offer."""
    redacted, _ = redact(session, options), language_of(session)
    session, game = redacted.session, game_of(session)
    session = with_first_room_translated(session)
    tidier = tidier_for(session, options)
    played = replay(with_tidy_names(session, tidier))

    polisher, summary = Polisher(tidier, game.replacements(played)), _summary(played)
    cast = tuple(_cast(played, polisher))
    sections = _narrate(played, summary, cast, options)
    photos.place(sections, played, options)

    polisher.blocks([*sections, *([summary] if summary and "summary" in options.without else [])])
    own_title = game.own_title(played.board)
    title = played.session.title or own_title or _(game.title)
    return Story(
        design=game.slug,
        language=_,
        depth=options.depth,
        game=(game.title if game.credit else own_title) if session.title else "",
        title=title,
        listed_as=Renamer((s.name, s.stand_in) for s in game.subjects(session)).text(title),
        players=tuple(player.name for player in played.session.roster.players.values()),
        date=session.date,
        credit=_(game.credit),
        sections=[section for section in sections if _keeps(section, options, with_gaps)],
        summary=summary,
        cast=cast,
        threads=tuple(_threads(played, polisher)),
        without=options.without,
        warnings=redacted.warnings,
        cover=photos.chosen_for("cover", session, options),
        pictures=session.pictures,
    )


def _narrate(
    played: Played[Any],
    summary: Passage | None,
    cast: tuple[CastMember, ...],
    options: RecapOptions,
) -> list[Section]:
    is_keepsake, _ = options.depth == "keepsake", language_of(played.session)
    book = Manuscript(played, "story" if is_keepsake else options.depth)
    game_of(played.session).tell(book)
    summary = None if "summary" in options.without else summary
    sections = (
        [Section(_("The evening in short"), "", "opening", [summary], "summary")] if summary else []
    )
    sections += _keepsake(book, summary, cast) if is_keepsake else book.sections
    sections = [section for section in sections if section.holds not in options.without]
    if not is_keepsake:
        has_checklist = any(isinstance(block, Checklist) for block in walk(sections))
        afterwards = _reflection(played, options, has_checklist=has_checklist)
        sections.append(Section(_("Afterwards"), "", "reflection", [*afterwards]))
    return sections


def _keeps(block: Block, options: RecapOptions, with_gaps: bool) -> bool:
    """Drop from a block all that is unwanted or empty, and say whether anything of it is left."""
    match block:
        case Section():
            if not with_gaps:
                _gather_notes(block.blocks)
            block.blocks = [each for each in block.blocks if _keeps(each, options, with_gaps)]
            return bool(
                block.blocks or block.source or block.margin or (block.opener and with_gaps)
            )
        case Figure():
            return "figures" not in options.without
        case Passage(style="rules"):
            return "rules" not in options.without
        case Passage() if not (with_gaps or block.label or block.paragraphs):
            block.style, notes, block.margin = "record", " · ".join(block.margin), []
            block.lines = [Line((notes,), tuple(block.entries))]
            return bool(notes)
    return True


def _gather_notes(blocks: list[Block]) -> None:
    """Move the notes of a passage that prints nothing to a neighbour, if its margin has room."""
    for first, second in pairwise(blocks):
        if not (isinstance(first, Passage) and isinstance(second, Passage)):
            continue
        notes = [*first.margin, *second.margin]
        for empty, other in ((first, second), (second, first)):
            if len(notes) <= MOST_IN_A_MARGIN and not (empty.label or empty.paragraphs):
                empty.margin, other.margin = [], notes


def _summary(played: Played[Any]) -> Passage | None:
    """Return the table's own evening in short, or else the fullest draft that is short enough."""
    if step := written_summary(played):
        return Passage("summary", [Line(words(step), (step.record.id,))])
    drafts = game_of(played.session).summarise(played)
    draft = next((each for each in drafts if len(plain(*each).split()) <= MOST_WORDS), [])
    return Passage("summary", [Line(runs) for runs in draft if runs]) if any(draft) else None


def _cast(played: Played[Any], polisher: Polisher) -> Iterator[CastMember]:
    roster, roles = played.session.roster, game_of(played.session).roles(played)
    for player in roster.players.values():
        role = plain(polisher.runs(roles.get(player.id, ())))
        played_by = player.name if player.character else ""
        yield CastMember(roster.character(player.id), role, player.id, played_by)
    for person in unplayed(roster, played.steps):
        if person.name:
            about = plain(*(polisher.runs(line.runs) for line in person.about))
            yield CastMember(plain(polisher.runs(person.name)), about)


def _threads(played: Played[Any], polisher: Polisher) -> Iterator[ToldThread]:
    steps = {step.record.id: step for step in played.log}
    for topic in topics.of(played.session).values():
        if topic.sort == topics.THREAD and topic.records:
            question = polisher.runs(words(steps[topic.first.id], "question", "title"))
            told = [polisher.runs(words(steps[record.id])) for record in topic.records]
            yield ToldThread(topic.first.id, question, told, topic.is_closed)


def _keepsake(
    book: Manuscript[Any], summary: Passage | None, cast: tuple[CastMember, ...]
) -> Iterator[Section]:
    """Cut a story down to two pages: the cast, the turns, the ending and a picture."""
    _, players = book.language, Section(book.language("Who was there"), "", "opening", [], "cast")
    for member in (member for member in cast if member.player):
        by = (_("played by {name}", name=member.played_by),) if member.played_by else ()
        about = Line((excerpt(member.about, 60),) if member.about else ())
        players.blocks.append(Passage("cast", [about], (member.name, *by), player=member.player))
    yield players

    in_summary = {run.source for line in (summary.lines if summary else ()) for run in line.words}
    body = walk(section for section in book.sections if section.part == "body")
    told = [each for block in body if isinstance(block, Passage) for each in _excerpts(block)]
    pictured = {step.record.id for step in book.played.steps if step.entry.photos}
    turns = spread([n for n, passage in enumerate(told) if passage.is_turn], _KEEPSAKE_LINES)
    others = [
        n
        for n, passage in enumerate(told)
        if not passage.is_turn and passage.style != "drawn"
        if pictured.intersection(passage.entries)
        or any(run.source not in in_summary for line in passage.lines for run in line.words)
    ]
    evening = Section(_("From the evening"))
    for passage in (told[n] for n in sorted(turns + spread(others, _KEEPSAKE_LINES - len(turns)))):
        match evening.blocks[-1:]:
            case [Pile(cards=cards)] if passage.number:
                cards.append(passage)
            case _:
                evening.blocks.append(Pile([passage]) if passage.number else passage)
    evening.blocks += [b for b in walk(book.sections) if isinstance(b, Figure)][:1]
    yield evening


def _excerpts(passage: Passage) -> Iterator[Passage]:
    """Yield a passage with its words cut short or, of a paragraph or a list, each of its lines."""
    lines = [replace(line, runs=_cut(line.runs, _KEEPSAKE_LETTERS)) for line in passage.lines]
    if passage.columns:
        rows = (lines[n : n + passage.columns] for n in range(0, len(lines), passage.columns))
        lines = [Line(tuple(r for cell in row for r in (" · ", *cell.runs))[1:]) for row in rows]
    is_turn = passage.is_turn or passage.style == "epilogue"
    if passage.label or is_turn:
        yield replace(
            passage, lines=lines, label=_cut(passage.label, LONGEST_TITLE), is_turn=is_turn
        )
    else:
        yield from (Passage("prose", [line]) for line in lines)


def _cut(runs: Runs, most: int) -> Runs:
    return tuple(
        replace(r, text=excerpt(r.text, most)) if isinstance(r, Words) else r for r in runs
    )


def _reflection(
    played: Played[Any], options: RecapOptions, *, has_checklist: bool
) -> Iterator[Block]:
    """Yield the prompts that are still open, and then what was answered."""
    roster, _ = played.session.roster, language_of(played.session)
    answers = [(s, s.entry) for s in played.steps if isinstance(s.entry, Reflection) and words(s)]
    answered = {(answer.prompt, answer.author) for _step, answer in answers}

    def is_open(prompt: Prompt) -> bool:
        is_answered = any((prompt.key, author) in answered for author in (prompt.player, None))
        is_repeat = has_checklist and bool(prompt.choices)
        return not (is_answered or is_repeat or prompt.key == BEFORE_PRINTING.key)

    shown = [] if "prompts" in options.without else sheet(played, options.picks)
    if still_open := [*filter(is_open, shown)]:
        advice = _("Ten minutes, aloud or with a pen. Skip whatever you like.")
        yield from (Passage("aside", [Line((advice,))]), Prompts(still_open))
    written = Section(_("What was written down"), part="reflection")
    offered = prompts(played) if answers else []
    for step, answer in answers:
        who = roster.name(answer.author) if answer.author else _("The group")
        question = question_of(answer, offered)
        asked = (Words(question, form="phrase", cited=True),) if question else ()
        label = (f"{who} · {_(STEPS[answer.step - 1])}", *asked)
        written.blocks.append(Passage("answer", [Line(words(step), (step.record.id,))], label))
    yield written
