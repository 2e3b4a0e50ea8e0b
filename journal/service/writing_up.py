"""Writing a session up: its words, the order of its lines, and retellings."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from journal.core.accounts import Retelling, Summary
from journal.core.board import Place
from journal.core.entries import Entry, Narration, Scene, text_fields
from journal.core.errors import InputError
from journal.core.merging import Typed
from journal.core.replay import Played, PlayedEntry, replay
from journal.core.roster import Roster
from journal.core.session import Record, Session
from journal.core.text import cleaned, fold
from journal.notation.fields import PRIVATE_TO, Fields, read_fields
from journal.notation.grammar import SHARED
from journal.notation.lines import checked_title
from journal.recap import retellings
from journal.recap.retellings import written_summary
from journal.service import mending
from journal.service.access import Actor, Role
from journal.service.writing import Saved, SessionEditor, Write, write

FEW_WORDS = 25
"""A scene or a turn with fewer is thin, even if each of its entries has some."""
_LIKE_NOTATION = re.compile(r"/[^\W\d_]+(?:[ :]|$)")


def retitle(by: Write, typed: Typed) -> Saved:
    def change(editor: SessionEditor) -> None:
        session = editor.session
        session.title = checked_title(mending.merged(editor, typed, session.title))

    return write(by, change, Role.SECRETARY)


def summarise(by: Write, typed: Typed) -> Saved:
    """Write the evening in short. If someone has just done that too, the two stand together."""

    def change(editor: SessionEditor) -> None:
        if written := written_summary(replay(editor.session)):
            record, fields, shown = written.record, {"text": [typed.text]}, {"text": [typed.was]}
            mending.edit_within(editor, record.id, record.revision, fields, shown)
        elif words := cleaned(typed.text):
            editor.add(Summary.checked({"text": words}))

    return write(by, change, Role.SECRETARY)


def share(by: Write, entry_id: int) -> Saved:
    """Let the table and the recap have an entry's private words."""

    def change(editor: SessionEditor) -> None:
        record = editor.own(entry_id)
        mending.edit_within(editor, entry_id, record.revision, {PRIVATE_TO: [SHARED]})
        editor.label = f"Sharing “{record.entry.title}”"

    return write(by, change, Role.HOST)


def add_line(by: Write, text: str, after: int | None) -> Saved:
    """Narration after an entry, or at the end."""

    def change(editor: SessionEditor) -> None:
        if words := cleaned(text):
            before = follower(editor.session, after) if after else None
            editor.add(Narration.checked({"text": words}), before)

    return write(by, change, Role.SECRETARY)


def move_after(by: Write, entry_id: int, after: int) -> Saved:
    def change(editor: SessionEditor) -> None:
        _move(editor, editor.own(entry_id), follower(editor.session, after))

    return write(by, change, Role.SECRETARY, mends=True)


def move_by_one(by: Write, entry_id: int, *, up: bool) -> Saved:
    """Past the next line of the story, or into the next scene or turn. Bookkeeping is no line."""

    def change(editor: SessionEditor) -> None:
        record, records = editor.own(entry_id), editor.session.records
        index, lines = records.index(record), _lines(editor.session)
        onwards = reversed(records[:index]) if up else records[index + 1 :]
        if passed := next((other.id for other in onwards if other.id in lines), None):
            _move(editor, record, passed if up else follower(editor.session, passed))
        else:
            editor.message = f"That is the {'first' if up else 'last'} line already."

    return write(by, change, Role.SECRETARY, mends=True)


def leave_out(by: Write, entry_id: int, *, omitted: bool = True) -> Saved:
    """Take a line out of the story, or put it back. What it did to the boards stays."""

    def change(editor: SessionEditor) -> None:
        record = editor.own(entry_id)
        editor.revise(record, record.entry.model_copy(update={"omitted": omitted}))
        editor.label = f"{'Leaving out' if omitted else 'Putting back'} “{record.entry.title}”"

    return write(by, change)


def other_kinds(session: Session, entry: Entry) -> list[type[Entry]]:
    """What a line can become. One with words besides its own stays as it is, lest they be lost."""
    is_line = entry.is_play and entry.asks and not isinstance(entry, Scene)
    if not is_line or entry.words().keys() - {"text"}:
        return []
    kinds = session.game.entries
    return [kind for kind in kinds if kind.is_play and kind.asks and kind is not type(entry)]


def change_kind(by: Write, entry_id: int, kind: str, fields: Fields) -> Saved:
    """`fields` are those of the new kind. The words, their privacy and the photos stay."""

    def change(editor: SessionEditor) -> None:
        record, session = editor.own(entry_id), editor.session
        old = record.entry
        if old.kind == kind:
            return
        if not (wanted := next((k for k in other_kinds(session, old) if k.kind == kind), None)):
            raise InputError(f"“{old.title}” cannot become that.", "kind")
        given = {**fields, "text": [old.text]}
        new = read_fields(wanted, given, session.roster, editor.secret_owner(entry_id))
        new = _without_speakers_name(new, session.roster)
        private = {name: o for name, o in old.private.items() if name in text_fields(wanted)}
        kept = {"private": new.private | private, "omitted": old.omitted, "photos": old.photos}
        editor.revise(record, editor.signed(new.model_copy(update=kept)))
        editor.label = f"Making “{old.title}” “{wanted.title}”"

    return write(by, change, Role.SECRETARY, mends=True)


def follower(session: Session, entry_id: int) -> int | None:
    """The next entry of the game itself. What is written about an entry stays beside it."""
    later = session.records[session.records.index(session.record(entry_id)) + 1 :]
    return next((record.id for record in later if record.entry.is_play), None)


def _without_speakers_name(entry: Entry, roster: Roster) -> Entry:
    """A note such as "pell: go" names its speaker, which a speech does by itself."""
    label, _, said = entry.text.partition(":")
    if not (entry.names_person and label.strip() and said.strip()):
        return entry
    speaker: str = getattr(entry, entry.names_person)
    players = (name for p in entry.players() for name in (roster.name(p), roster.character(p)))
    names = {word for name in ([speaker] if speaker else players) for word in fold(name).split()}
    is_name = names.issuperset(fold(label).split())
    return entry.model_copy(update={"text": said.strip()}) if is_name else entry


def _move(editor: SessionEditor, record: Record, before: int | None) -> None:
    editor.move(record, before)
    editor.label = f"Moving “{record.entry.title}”"


def _lines(session: Session) -> set[int]:
    """The entries that can have words, and those that open a scene or a turn."""
    steps = [step for step in replay(session).steps if step.entry.is_play]
    opening = {step.record.id for before, step in pairwise(steps) if step.place != before.place}
    return opening | {step.record.id for step in steps if step.entry.asks}


@dataclass(frozen=True)
class Material:
    """What someone who retells a place has before them."""

    place: Place
    fragments: list[PlayedEntry]
    retellings: list[PlayedEntry]
    printed: PlayedEntry | None
    own: PlayedEntry | None
    """The latest retelling by this device's player or, if it has none, by the table."""


def material(played: Played[Any], actor: Actor, at: int, until: int | None = None) -> Material:
    """`played` is the session as the actor may read it.

    `until` is the place's last entry in the story, if a chapter of epilogues or the like follows.
    """
    place = played.step(at).place
    here = [step for step in played.steps if step.place == place and step.entry.is_play]
    here = here[: next((n for n, step in enumerate(here, 1) if step.record.id == until), None)]
    told = retellings.retellings(played, place)
    own = [
        step
        for step in told
        if isinstance(step.entry, Retelling) and step.entry.teller == actor.player
        if actor.may_mend(step.record) and not step.record.withheld
    ]
    return Material(
        place,
        fragments=[s for s in here if (s.entry.asks or s.moments) and not s.entry.omitted],
        retellings=[step for step in told if step.entry.text],
        printed=retellings.printed(played).get(place),
        own=own[-1] if own else None,
    )


def retell(by: Write, at: int, text: str) -> Saved:
    """Add a retelling. It never replaces another."""

    def change(editor: SessionEditor) -> None:
        played = replay(editor.session)
        place = played.step(at).place
        if not (home := retellings.home(played, place)):
            raise InputError("That scene or turn is no longer in the story.")
        if not (words := cleaned(text)):
            return
        before = follower(editor.session, home.id)
        editor.move(
            editor.add(Retelling.checked({"teller": by.actor.player, "text": words})), before
        )
        if place in retellings.printed(played):
            editor.message = "Someone has retold this too. Both are kept, and the secretary picks."

    return write(by, change)


def pick(by: Write, entry_id: int) -> Saved:
    """Print this retelling of its place, whatever others there are or will be."""

    def change(editor: SessionEditor) -> None:
        played = replay(editor.session)
        if not isinstance(editor.own(entry_id).entry, Retelling):
            raise InputError("That entry is no retelling.")
        for step in retellings.retellings(played, played.step(entry_id).place):
            is_it = step.record.id == entry_id
            choice = {"picked": is_it, "omitted": step.entry.omitted and not is_it}
            editor.revise(step.record, step.entry.model_copy(update=choice))
        editor.label = "Picking a retelling"

    return write(by, change, Role.SECRETARY)


@dataclass(frozen=True)
class Thin:
    place: Place
    words: int
    wordless: int


def wordless(played: Played[Any], actor: Actor) -> list[PlayedEntry]:
    """The entries whose words this actor is asked for.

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


def misread(played: Played[Any], actor: Actor) -> list[PlayedEntry]:
    """Mistyped lines of the notation, which were kept as narration and would print as such."""
    return [
        step
        for step in played.steps
        if isinstance(step.entry, Narration) and _LIKE_NOTATION.match(step.entry.text)
        if not (step.entry.omitted or step.entry.private) and actor.may_mend(step.record)
    ]


def thin(played: Played[Any], actor: Actor) -> list[Thin]:
    """The places that nobody has retold, and that lack words or have few."""
    words: dict[Place, int] = defaultdict(int)
    for step in played.steps:
        if step.entry.is_play and not step.entry.omitted:
            words[step.place] += len(step.entry.text.split())
    lacking: dict[Place, int] = defaultdict(int)
    for step in wordless(played, actor):
        lacking[step.place] += 1
    retold = retellings.printed(played)
    return [
        Thin(place, count, lacking[place])
        for place, count in words.items()
        if place not in retold and (lacking[place] or (place.number and count < FEW_WORDS))
    ]
