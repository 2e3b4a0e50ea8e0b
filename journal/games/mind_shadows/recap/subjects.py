"""A Shadow may be someone's real grief. These are its name and the entries that hold its words."""

from journal.core.entries import Entry
from journal.core.session import Record, Session
from journal.games.mind_shadows import entries
from journal.recap.phrases import ordinal
from journal.recap.story import Subject


def subjects(session: Session) -> list[Subject]:
    matches: list[tuple[Record, int | None, set[int]]] = []
    for record in (record for record in session.records if not record.voided):
        if isinstance(record.entry, entries.Shadow):
            matches.append((record, record.entry.voice, set()))
        elif matches and _is_the_shadows(record.entry):
            matches[-1][2].add(record.id)
    return [
        Subject(card.id, card.entry.text, stand_in(number, len(matches)), voice, frozenset(words))
        for number, (card, voice, words) in enumerate(matches, 1)
    ]


def _is_the_shadows(entry: Entry) -> bool:
    if isinstance(entry, entries.PileCard):
        return entry.sort in ("destruction", "devastation")
    return isinstance(entry, entries.ShadowField | entries.Attack)


def stand_in(number: int, matches: int) -> str:
    return f"The {ordinal(number)} Shadow" if matches > 1 else "The Shadow"
