"""The close of an evening: what each did for the others, and what they tried against the Shadow."""

from collections.abc import Iterator
from itertools import groupby

from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import fold
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.recap.cards import CardFace, face_of, purpose
from journal.recap.manuscript import Manuscript
from journal.recap.phrases import joined, ordinal, words
from journal.recap.story import Card, Checklist, Heading, Row


def write(book: Manuscript, steps: list[PlayedEntry]) -> None:
    roster, faces, matches = book.roster, _players_cards(steps), by_match(steps)
    book.begin("How they coped", part="close", holds="files")
    cards = [card for giver in roster.players if (card := _for_others(roster, faces, giver)).rows]
    if cards:
        book.add(Heading("What each did for the others"), *cards)
    lists = {n: tried for n, own in matches.items() if (tried := tried_cards(roster, own))}
    for number, tried in lists.items():
        which = f"{ordinal(number)} " if number and max(matches) > 1 else ""
        book.add(Heading(f"What they tried against the {which}Shadow"))
        if number == min(lists):
            book.remark("aside", "Tick whatever is worth trying in real life.")
        book.add(tried)


def by_match(steps: list[PlayedEntry]) -> dict[int, list[PlayedEntry]]:
    return {part: list(own) for part, own in groupby(steps, lambda step: step.place.part)}


def against_the_shadow(steps: list[PlayedEntry]) -> list[CardFace]:
    """Those cards that have words, and each wording once."""
    faces = (f for f in _players_cards(steps) if f.target == "shadow" and words(f.step))
    once: dict[str, CardFace] = {}
    for face in faces:
        once.setdefault(fold(face.step.entry.text), face)
    return list(once.values())


def tried_cards(roster: Roster, steps: list[PlayedEntry]) -> Checklist | None:
    rows = [
        Row(" · ".join(_origin(roster, face)), words(face.step))
        for face in against_the_shadow(steps)
    ]
    return Checklist(rows) if rows else None


def _players_cards(steps: list[PlayedEntry]) -> list[CardFace]:
    faces = (face_of(step) for step in steps if not step.entry.omitted)
    return [face for face in faces if face and face.is_players]


def _origin(roster: Roster, face: CardFace) -> Iterator[str]:
    place = face.step.place
    yield roster.name(face.giver) if face.giver else "From the pile"
    if place.number:
        yield f"turn {place.number}"
    if face.sort == "super":
        yield "a super power"
    if face.is_new:
        yield "written on the spot"


def _for_others(roster: Roster, faces: list[CardFace], giver: int) -> Card:
    """What their cards were for, with the words of those written on the spot, or else of the last.

    The cards are not counted, so that this reads as no score.
    """
    rows = []
    targets: list[int | str] = [*roster.players, "all"]
    for target in targets:
        given = [face for face in faces if (face.giver, face.target) == (giver, target)]
        worded = [face for face in given if words(face.step)]
        quoted = [face for face in worded if face.is_new] or worded[-1:]
        why = purpose(given)
        lead = (f"{'Cards' if given[1:] else 'A card'} {why}.",) if why else ()
        line = joined(lead, *(words(face.step, form="speech") for face in quoted))
        if line and target != giver:
            rows.append(Row(entries.aimed(target, roster).replace("for", "For", 1), line))
    return Card("coping", (roster.name(giver),), "", rows, giver)
