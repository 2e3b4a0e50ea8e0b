"""From a note's blocks to one session, or to one for each of its session headings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from journal.core import limits
from journal.core.entries import SCENE_NUMBER, Narration
from journal.core.errors import InputError, JournalError
from journal.core.session import Record, Session
from journal.core.text import fold, shorten, tidy
from journal.games import PLAIN_NOTES
from journal.importers import headers
from journal.importers.blocks import (
    Address,
    Block,
    Draft,
    Fact,
    Fence,
    Heading,
    Image,
    Note,
    Paragraph,
    private,
    untold,
)
from journal.importers.pictures import FindPicture
from journal.notation.dates import parse_date
from journal.notation.reader import Reading
from journal.recap.language import language_of

_INTERLUDE = re.compile(r"interlude\b", re.IGNORECASE)


def count_sessions(note: Note) -> int:
    """How many sessions splitting would give."""
    return max(1, sum(map(_opens_session, note.blocks)))


def make_sessions(note: Note, name: str, find: FindPicture, *, split: bool) -> list[Reading]:
    """`name` is the title of a note that gives none."""
    blocks = list(note.blocks)
    starts = [n for n, block in enumerate(blocks) if _opens_session(block)]
    facts = list(note.facts)
    for n, block in enumerate(blocks[: starts[0] if starts else None]):
        if isinstance(block, Fact) and block.name not in headers.TOLD:  # a campaign's header
            facts.append(block)
            blocks[n] = untold("")
    title = _take_title(facts, blocks, name)
    if not split or len(starts) < 2:
        return [_Writer(note, find, title).write(facts, blocks)]
    limits.check(len(starts), limits.SESSIONS_IN_FILE, "sessions in a file")
    readings = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        heading = note.blocks[start]  # in `blocks` it is gone, if it says what the title does
        assert isinstance(heading, Heading)
        own = [*(blocks[:start] if start == starts[0] else ()), *blocks[start + 1 : end]]
        writer = _Writer(note, find, ", ".join(filter(None, (title, heading.text))))
        readings.append(writer.write(_not_restated(facts, own), own))
    return readings


def _opens_session(block: Block) -> bool:
    return isinstance(block, Heading) and bool(headers.SESSION_HEADING.match(block.text))


def _not_restated(facts: list[Fact], blocks: list[Block]) -> list[Fact]:
    """A session's own date counts for more than the file's, which goes into the record."""
    has_date = any(isinstance(b, Fact) and b.name in headers.DATE for b in blocks)
    dates = headers.DATE if has_date else ()
    return [replace(f, name=f"{f.name} of the file") if f.name in dates else f for f in facts]


def _take_title(facts: list[Fact], blocks: list[Block], name: str) -> str:
    """Take the title out of the facts, and the heading that says the same out of the blocks."""
    given = next((fact for fact in facts if fact.name in headers.TITLE and fact.values), None)
    title = tidy(headers.unlinked(", ".join(given.values))) if given else ""
    if given and len(title) <= limits.TITLE:
        facts.remove(given)
    headings = [block for block in blocks if isinstance(block, Heading)]
    if headings and len(headings[0].text) <= limits.TITLE:
        first, at = headings[0], blocks.index(headings[0])
        is_on_top = not any(isinstance(block, Paragraph) for block in blocks[:at])
        is_bare = any(isinstance(block, Heading) for block in blocks[at + 1 : at + 2])
        may_be_title = is_on_top or not first.level or fold(first.text) == fold(name)
        is_title = may_be_title and _heads_the_note(first, headings[1:], is_bare)
        if fold(first.text) == fold(title) or (is_title and not title):
            title, blocks[at] = title or first.text, untold("")
            if not first.level and headings[1:] and fold(headings[1].text) == fold(title):
                blocks[blocks.index(headings[1])] = untold("")  # Word's title, said again
        elif is_title and len(headings) > 1:
            blocks[at] = untold(first.text)
    return title or tidy(name)


def _heads_the_note(first: Heading, others: list[Heading], is_bare: bool) -> bool:
    """A first heading is a scene like the others if it is numbered, or they are of its rank."""
    peers = [other for other in others if other.level <= first.level]
    if SCENE_NUMBER.match(first.text) or (
        _opens_session(first) and any(map(_opens_session, others))
    ):
        return False
    are_numbered = all(SCENE_NUMBER.match(peer.text) or _opens_session(peer) for peer in peers)
    return are_numbered or (is_bare and others[0].level <= first.level)


class _Writer:
    """Writes one session."""

    def __init__(self, note: Note, find: FindPicture, title: str) -> None:
        self.session = Session(PLAIN_NOTES, shorten(title, limits.TITLE))
        self.reading = Reading(self.session)
        self.find: FindPicture = lambda address: note.pictures.get(address) or find(address)
        self.crops = note.crops
        self.scenes = 0
        self.has_game = False
        self.last_told: Record | None = None

    def write(self, facts: list[Fact], blocks: list[Block]) -> Reading:
        for fact in (*facts, *blocks):  # first, since a date is read in it
            if isinstance(fact, Fact) and fact.name in headers.LANGUAGE:
                with suppress(InputError):
                    self.session.language = "".join(fact.values)
        others = [fact for fact in facts if not self._take(fact)]
        for aside in _set_aside(others):
            self._add(aside)
        # A header is read first, so that its players are seated wherever it stands.
        blocks = [b for b in blocks if not (isinstance(b, Fact) and self._take(b))]
        for fact in others:
            if fact.name in headers.OTHER_DATES and not self.session.date:
                self._take_date(fact, warns=False)
        for draft in self._drafts(blocks):
            self._attach(draft) if isinstance(draft, Image) else self._add(draft)
        addresses = dict.fromkeys(block.text for block in blocks if isinstance(block, Address))
        if addresses:
            self._add(untold("\n".join(["Links in the note:", *addresses])))
        return self.reading

    def _take(self, fact: Fact) -> bool:
        """Whether the session now says all that the fact does."""
        if fact.name in headers.DATE and not self.session.date:
            return self._take_date(fact, warns=True)
        if fact.name in headers.LANGUAGE:
            return "language" in self.session.preferences
        if fact.name in headers.PLAYERS:
            return False not in [self._seat(*seat) for seat in headers.seats(fact.values)]
        if fact.name in headers.GAME and fact.values and not self.has_game:
            self._add(Draft("playing", headers.unlinked(", ".join(fact.values))))
            self.has_game = True
            return True
        return False

    def _take_date(self, fact: Fact, *, warns: bool) -> bool:
        try:
            if typed := " ".join(fact.values).strip():
                self.session.date = parse_date(headers.unlinked(typed), language_of(self.session))
        except InputError as error:
            self.reading.warnings += [f"The date was not taken: {error}"] * warns
            return False
        return True

    def _seat(self, name: str, character: str) -> bool:
        roster = self.session.roster
        seated = roster.named(name)
        if seated and (seated.character or not character):
            return fold(character) in ("", fold(seated.character))
        try:
            roster.seat(name, character, player=seated.id if seated else None)
        except JournalError:
            return False
        return True

    def _drafts(self, blocks: list[Block]) -> Iterator[Draft | Image]:
        headings = (block for block in blocks if isinstance(block, Heading))
        next(headings, None)
        for block in blocks:
            match block:
                case Heading():
                    yield self._heading(block, next(headings, None))
                case Paragraph():
                    yield Draft("narrate", block.text)
                case Fence():
                    yield untold(f"{block.language}\n{block.text}".strip("\n"))
                case Fact(name, values) if name in headers.TOLD and any(values):
                    yield Draft("narrate", _spelled(block))
                case Fact():
                    yield from _set_aside([block])
                case Draft() | Image():
                    yield block

    def _heading(self, heading: Heading, following: Heading | None) -> Draft:
        """A session's heading is a scene only where it has no scenes below it."""
        self.last_told = None
        divides = _opens_session(heading) or _INTERLUDE.match(heading.text)
        has_scenes = following and (
            following.level > heading.level or SCENE_NUMBER.match(following.text)
        )
        if divides and has_scenes:
            return Draft("part", heading.text)
        self.scenes += 1
        numbered = SCENE_NUMBER.match(heading.text)
        is_counted = numbered and numbered[2] == str(self.scenes)
        text = heading.text[numbered.end() :] if numbered and is_counted else heading.text
        return (
            Draft("scene", text)
            if len(text) > limits.TITLE
            else Draft("scene", "", {"heading": text})
        )

    def _add(self, draft: Draft) -> None:
        if draft.kind in ("narrate", "aside") and not draft.text.strip():
            return
        values = draft.values | self._who(draft.who)
        for number, text in enumerate(_within_limit(draft.text)):
            kind = "narrate" if number and draft.kind == "scene" else draft.kind
            record = self.session.append(PLAIN_NOTES.kinds[kind].checked({**values, "text": text}))
            if draft.is_told and kind in ("narrate", "scene", "list", "quote", "table"):
                self.last_told = record

    def _who(self, typed: str) -> dict[str, Any]:
        """A player, by their character, their name or its initial. Anyone else stays a name."""
        wanted, players = fold(typed), self.session.roster.matching(typed)
        if len(players) == 1:
            names = fold(f"{players[0].name}\n{players[0].character}").split()
            if len(wanted) == 1 or set(wanted.split()) <= set(names):
                return {"player": players[0].id}
        together = re.sub(r" ?> ?", ", helping ", re.sub(r" ?\+ ?", " and ", typed.strip()))
        return {"speaker": together} if together else {}

    def _attach(self, image: Image) -> None:
        """A picture goes on the words before it. One that cannot be had is named."""
        from journal.core.pictures import prepare

        name = shorten(image.address, 200)
        try:
            limits.check(len(self.session.pictures) + 1, limits.PHOTOS, "photos in a session")
            if (content := self.find(image.address)) is None:
                raise InputError("It did not come with the note, and nothing is fetched.")
            picture = prepare(content, crop=self.crops.get(image.address, ()))
            photo = self.session.carry(picture, image.caption)
        except JournalError as error:
            self.reading.warnings.append(f"The picture “{name}” is missing. {error}")
            self._add(untold(f"A missing picture: {image.address} {image.caption}".strip()))
            return
        record = self.last_told = self.last_told or self.session.append(Narration())
        record.entry = record.entry.with_photos((*record.entry.photos, photo))


def _set_aside(facts: list[Fact]) -> Iterator[Draft]:
    """Facts that are no part of the story are for the full record, unless they are private."""
    facts = [fact for fact in facts if fact.name not in headers.COORDINATES]
    shared = (_spelled(fact) for fact in facts if fact.name not in headers.PRIVATE)
    yield untold("\n".join(filter(None, shared)))
    yield private("\n".join(_spelled(fact) for fact in facts if fact.name in headers.PRIVATE))


def _spelled(fact: Fact) -> str:
    return ": ".join(filter(None, (fact.name.capitalize(), ", ".join(fact.values))))


def _within_limit(text: str) -> Iterator[str]:
    """Words too long for one entry, divided at the end of a line or else of a word."""
    start = 0
    while len(text) - start > limits.TEXT:
        end = start + limits.TEXT
        cuts = (text.rfind(gap, start + 1, end) for gap in "\n ")
        end = next((cut for cut in cuts if cut > 0), end)
        yield text[start:end]
        start = end + text[end].isspace()
    yield text[start:]
