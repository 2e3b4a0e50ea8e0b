"""Writing a session up: its words, the order of its lines, retellings and proofreading."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from journal.core.accounts import Retelling, Summary
from journal.core.board import Place
from journal.core.entries import Entry, Narration, Scene, text_fields
from journal.core.errors import InputError
from journal.core.merging import Typed
from journal.core.replay import Played, PlayedEntry, replay
from journal.core.roster import Roster
from journal.core.session import Record, Session
from journal.core.text import cleaned, counted, fold
from journal.notation.fields import Fields, read_fields
from journal.notation.lines import checked_title
from journal.recap import proofreading, retellings
from journal.recap.book import write_story
from journal.recap.proofreading import Offer
from journal.recap.retellings import written_summary
from journal.recap.story import Passage, RecapOptions, Section, Source, Story
from journal.service import mending
from journal.service.access import Actor, Role
from journal.service.writing import SessionEditor, one_write

_AS_WRITTEN = RecapOptions("story", without=frozenset({"rules", "figures", "files", "prompts"}))


def as_written(session: Session) -> Story:
    """Tell a session for those who write it up: with its real names, and its empty lines."""
    return write_story(session, _AS_WRITTEN, with_gaps=True)


@one_write(Role.SECRETARY)
def retitle(editor: SessionEditor, typed: Typed) -> None:
    session = editor.session
    session.title = checked_title(mending.merged(editor, typed, session.title))


@one_write(Role.SECRETARY)
def summarise(editor: SessionEditor, typed: Typed) -> None:
    """Write the evening in short. If someone has just done that too, the two stand together."""
    if written := written_summary(replay(editor.session)):
        record, fields, shown = written.record, {"text": [typed.text]}, {"text": [typed.was]}
        mending.edit_within(editor, record.id, record.revision, fields, shown)
    elif words := cleaned(typed.text):
        editor.add(Summary.checked({"text": words}))


@one_write(Role.SECRETARY)
def add_line(editor: SessionEditor, text: str, after: int | None) -> None:
    """Add narration after an entry, or at the end."""
    if words := cleaned(text):
        before = follower(editor.session, after) if after else None
        editor.add(Narration.checked({"text": words}), before)


@one_write(Role.SECRETARY, mends=True)
def move_after(editor: SessionEditor, entry_id: int, after: int) -> None:
    if entry_id != after:
        record = _movable(editor, editor.own(entry_id))
        _move(editor, record, follower(editor.session, after))


@one_write(Role.SECRETARY, mends=True)
def move_by_one(editor: SessionEditor, entry_id: int, *, up: bool) -> None:
    """Move a line past the next one in the story, or into the next scene or turn."""
    session, record = editor.session, _movable(editor, editor.own(entry_id))
    index, lines = session.records.index(record), _lines(session)
    onwards = reversed(session.records[:index]) if up else session.records[index + 1 :]
    if not (passed := next((other for other in onwards if other.id in lines), None)):
        editor.message = f"That is the {'first' if up else 'last'} line already."
    elif up:
        first_line = _movable(editor, passed) if _opens_in_words(session, passed) else passed
        _move(editor, record, first_line.id)
    else:
        _move(editor, record, follower(session, passed.id))


def _movable(editor: SessionEditor, record: Record) -> Record:
    """Return the line to move. A scene stays where it is, so its opening words become a line."""
    scene = record.entry
    if not isinstance(scene, Scene):
        return record
    if not _opens_in_words(editor.session, record):
        raise InputError("A scene stays where it is. Move its lines instead.")
    line = Narration(text=scene.text, photos=scene.photos)
    editor.revise(record, scene.without(["text"]).with_photos(()))
    return editor.add(line, follower(editor.session, record.id))


def _opens_in_words(session: Session, record: Record) -> bool:
    """Whether this is a scene whose own words are the first line that the story prints of it."""
    if not isinstance(record.entry, Scene):
        return False
    return any(words.source == Source(record.id) for words in as_written(session).words())


def _move(editor: SessionEditor, record: Record, before: int | None) -> None:
    editor.move(record, before)
    editor.keep_in_sight(record)
    editor.entry_id, editor.label = record.id, f"Moving “{record.entry.title}”"


def _lines(session: Session) -> set[int]:
    """List the entries that open a scene or a turn, and those that the story shows as lines."""
    steps = [step for step in replay(session).steps if step.entry.is_play]
    opening = {step.record.id for before, step in pairwise(steps) if step.place != before.place}
    passages = (block for block in as_written(session).blocks() if isinstance(block, Passage))
    retold = {entry for passage in passages for entry in passage.covers}
    return opening | ({step.record.id for step in steps if step.entry.asks} - retold)


@one_write()
def leave_out(editor: SessionEditor, entry_id: int, *, omitted: bool = True) -> None:
    """Take a line out of the story, or put it back. What it did to the boards stays."""
    record = editor.own(entry_id)
    editor.update(record, omitted=omitted)
    editor.label = f"{'Leaving out' if omitted else 'Putting back'} “{record.entry.title}”"


def other_kinds(session: Session, entry: Entry) -> list[type[Entry]]:
    """List the kinds that a line can become: none if it has other words, which would be lost."""
    is_line = entry.is_play and entry.asks and not isinstance(entry, Scene)
    if not is_line or entry.words().keys() - {"text"}:
        return []
    kinds = session.game.entries
    return [kind for kind in kinds if kind.is_play and kind.asks and kind is not type(entry)]


@one_write(Role.SECRETARY, mends=True)
def change_kind(editor: SessionEditor, entry_id: int, kind: str, fields: Fields) -> None:
    """Make a line another kind, with these fields. Its words, privacy and photos stay."""
    record, session = editor.own(entry_id), editor.session
    old = record.entry
    if old.kind == kind:
        return
    if not (wanted := next((k for k in other_kinds(session, old) if k.kind == kind), None)):
        raise InputError(f"“{old.title}” cannot become that.", "kind")
    given = {**fields, "text": [old.text]}
    new = read_fields(wanted, given, session.roster, editor.secret_owner(entry_id))
    new = editor.signed(_without_speakers_name(new, session.roster))
    private = {name: o for name, o in old.private.items() if name in text_fields(wanted)}
    kept = {name: getattr(old, name) for name in ("omitted", "after_retelling", "photos")}
    editor.revise(record, new.model_copy(update=kept | {"private": new.private | private}))
    editor.label = f"Making “{old.title}” “{wanted.title}”"


def follower(session: Session, entry_id: int) -> int | None:
    """Return the id of the next entry of play, passing over what is written about this one."""
    later = session.records[session.records.index(session.record(entry_id)) + 1 :]
    return next((record.id for record in later if record.entry.is_play), None)


def _without_speakers_name(entry: Entry, roster: Roster) -> Entry:
    """Take the name off a note such as "pell: go", since a speech names its speaker itself."""
    label, _, said = entry.text.partition(":")
    if not (entry.names_person and label.strip() and said.strip()):
        return entry
    speaker: str = getattr(entry, entry.names_person)
    players = (name for p in entry.players() for name in (roster.name(p), roster.character(p)))
    names = {word for name in ([speaker] if speaker else players) for word in fold(name).split()}
    is_name = names.issuperset(fold(label).split())
    return entry.model_copy(update={"text": said.strip()}) if is_name else entry


@dataclass(frozen=True)
class Material:
    """What someone who retells a place has before them."""

    place: Place
    words: str
    """Its own words, joined."""
    retellings: list[PlayedEntry]
    printed: PlayedEntry | None


def material(played: Played[Any], at: int) -> Material:
    place, session = played.step(at).place, played.session
    records = [record for record in session.records if not isinstance(record.entry, Retelling)]
    sections = (
        b for b in as_written(replace(session, records=records)).blocks() if isinstance(b, Section)
    )
    own = (
        s
        for s in sections
        if s.place and (s.place.part, s.place.number) == (place.part, place.number)
    )
    told = [step for step in retellings.retellings(played, place) if step.entry.text]
    return Material(
        place, "".join(s.as_text() for s in own), told, retellings.printed(played).get(place)
    )


@one_write()
def retell(editor: SessionEditor, at: int, text: str) -> None:
    """Add a retelling. It never replaces another."""
    played = replay(editor.session)
    place = played.step(at).place
    if not (home := retellings.home(played, place)):
        raise InputError("That scene or turn is no longer in the story.")
    if not (words := cleaned(text)):
        return
    retelling = Retelling.checked({"teller": editor.actor.player, "text": words})
    editor.add(retelling, follower(editor.session, home.id))
    if place in retellings.printed(played):
        editor.message = "Someone has retold this too. Both are kept, and the secretary picks."


@one_write(Role.SECRETARY)
def pick(editor: SessionEditor, entry_id: int) -> None:
    """Print this retelling of its place, whatever others there are or will be."""
    played = replay(editor.session)
    if not isinstance(editor.own(entry_id).entry, Retelling):
        raise InputError("That entry is no retelling.")
    for step in retellings.retellings(played, played.step(entry_id).place):
        is_it = step.record.id == entry_id
        editor.update(step.record, picked=is_it, omitted=step.entry.omitted and not is_it)
    editor.label = "Picking a retelling"


def wordless(played: Played[Any], actor: Actor) -> list[PlayedEntry]:
    """List the entries whose words this actor is asked for.

    A card that is entered twice, say to correct its effect, has its words already.
    """
    steps = [step for step in played.steps if step.entry.is_play and not step.entry.omitted]
    described = {
        (step.place.part, what)
        for step in played.steps
        if (what := step.entry.describes()) and (step.entry.text or step.record.withheld)
    }
    owing = (step for step in steps if actor.owes_words(step.record))
    return [step for step in owing if (step.place.part, step.entry.describes()) not in described]


def proofread(actor: Actor, session: Session) -> list[Offer]:
    actor.require(Role.SECRETARY, session.number)
    return proofreading.offers(session)


@one_write(Role.SECRETARY)
def correct(editor: SessionEditor, keys: Collection[str]) -> None:
    """Take the offered corrections with these keys, unless their words have changed since."""
    taken = [offer for offer in proofreading.offers(editor.session) if offer.key in keys]
    read = {record.id: record.entry for record in editor.session.records}
    for source, own in groupby(taken, lambda offer: offer.source):
        text = proofreading.mended(getattr(read[source.entry], source.field), own)
        editor.update(editor.own(source.entry), **{source.field: text})
    editor.label, editor.entry_id = "Proofreading", None
    editor.message = f"Corrected {counted(len(taken), 'word')}."
