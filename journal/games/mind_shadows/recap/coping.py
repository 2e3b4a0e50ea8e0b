"""The close of an evening: what each did for the others, and what they tried against the Shadow."""

from collections.abc import Iterator

from journal.core.recap.manuscript import Manuscript
from journal.core.recap.phrases import joined, words
from journal.core.recap.story import Card, Checklist, Heading, Row
from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import counted, fold
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.recap.cards import CardFace, face_of, purpose


def write(book: Manuscript, steps: list[PlayedEntry]) -> None:
    roster, faces = book.roster, _players_cards(steps)
    book.begin("How they coped", part="close", holds="files")
    cards = [card for giver in roster.players if (card := _for_others(roster, faces, giver)).rows]
    if cards:
        book.add(Heading("What each did for the others"), *cards)
    if tried := tried_cards(roster, steps):
        book.add(Heading("What they tried against the Shadow"))
        book.remark("aside", "Tick whatever is worth trying in real life.")
        book.add(tried)


def against_the_shadow(steps: list[PlayedEntry]) -> list[CardFace]:
    """Those cards that have words, and each wording once."""
    faces = (f for f in _players_cards(steps) if f.target == "shadow" and words(f.step))
    once: dict[str, CardFace] = {}
    for face in faces:
        once.setdefault(fold(face.step.entry.text), face)
    return list(once.values())


def tried_cards(roster: Roster, steps: list[PlayedEntry]) -> Checklist | None:
    has_matches = any(step.place.part > 1 for step in steps)
    rows = [
        Row(" · ".join(_origin(roster, face, has_matches=has_matches)), words(face.step))
        for face in against_the_shadow(steps)
    ]
    return Checklist(rows) if rows else None


def _players_cards(steps: list[PlayedEntry]) -> list[CardFace]:
    faces = (face_of(step) for step in steps if not step.entry.omitted)
    return [face for face in faces if face and face.is_players]


def _origin(roster: Roster, face: CardFace, *, has_matches: bool) -> Iterator[str]:
    place = face.step.place
    yield roster.name(face.giver) if face.giver else "From the pile"
    if has_matches:
        yield f"Shadow {place.part}"
    if place.number:
        yield f"turn {place.number}"
    if face.sort == "super":
        yield "a super power"
    if face.is_new:
        yield "written on the spot"


def _for_others(roster: Roster, faces: list[CardFace], giver: int) -> Card:
    """How many cards and to what end, with the words of those that were written for the other."""
    rows = []
    targets: list[int | str] = [*roster.players, "all"]
    for target in targets:
        given = [face for face in faces if (face.giver, face.target) == (giver, target)]
        if given and target != giver:
            told = ", ".join(filter(None, (counted(len(given), "card"), purpose(given))))
            own = joined(*(words(face.step, form="speech") for face in given if face.is_new))
            line = joined((f"{told}.",), ("Written on the spot: ", *own) if own else ())
            rows.append(Row(entries.aimed(target, roster).replace("for", "For", 1), line))
    return Card("coping", (roster.name(giver),), "", rows, giver)
