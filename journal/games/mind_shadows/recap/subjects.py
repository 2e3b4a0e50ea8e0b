"""A Shadow may be someone's real grief. These are its name and the entries that hold its lines."""

from journal.core.entries import Entry
from journal.core.messages import N_, Message
from journal.core.session import Record, Session
from journal.games.mind_shadows import entries
from journal.recap.language import language_of
from journal.recap.story import Subject

_NUMBERED = {1: N_("The first Shadow"), 2: N_("The second Shadow"), 3: N_("The third Shadow")}


def subjects(session: Session) -> list[Subject]:
    matches: list[tuple[Record, int | None, set[int]]] = []
    for record in (record for record in session.records if not record.voided):
        if isinstance(record.entry, entries.Shadow):
            matches.append((record, record.entry.voice, set()))
        elif matches and _is_the_shadows(record.entry):
            matches[-1][2].add(record.id)
    _ = language_of(session)
    return [
        Subject(card.id, card.entry.text, _(stand_in(n, len(matches))), voice, frozenset(lines))
        for n, (card, voice, lines) in enumerate(matches, 1)
    ]


def _is_the_shadows(entry: Entry) -> bool:
    if isinstance(entry, entries.PileCard):
        return entry.sort in ("destruction", "devastation")
    return isinstance(entry, entries.ShadowField | entries.Attack)


def stand_in(number: int, matches: int) -> Message:
    """Return what a Shadow is called when it is not named."""
    if matches == 1:
        return N_("The Shadow")
    return _NUMBERED.get(number) or N_("Shadow {number}", number=number)
