"""The people in a story whom nobody plays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from journal.core.accounts import Person
from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import fold
from journal.recap.phrases import joined, words
from journal.recap.story import Line, Passage, plain


@dataclass(slots=True)
class Unplayed:
    """Someone whom a `/person` line introduces, or who is given words to say."""

    name: Line
    """Empty if it is private."""
    noted: list[PlayedEntry] = field(default_factory=list)
    """The `/person` entries with words about them."""

    @property
    def about(self) -> Line:
        return joined(*map(words, self.noted))


def unplayed(roster: Roster, steps: Iterable[PlayedEntry]) -> list[Unplayed]:
    """In the order of their first mention. A speaker "Pell" is the "Mr Pell" of a `/person`."""
    steps = [s for s in steps if s.entry.names_person and not s.entry.omitted]
    introduced = [fold(s.entry.called) for s in steps if isinstance(s.entry, Person)]
    played = {fold(name) for p in roster.players.values() for name in (p.name, p.character)}
    found: dict[str, Unplayed] = {}
    for step in steps:
        name = words(step, step.entry.names_person, "title")
        key = fold(plain(name))
        if isinstance(step.entry, Person) and (name or words(step)):
            person = found.setdefault(key, Unplayed(name))
            person.name = name
            person.noted += [step] if words(step) else []
        elif name and key not in played:
            fuller = [other for other in introduced if f" {key} " in f" {other} "]
            found.setdefault(fuller[0] if fuller and key not in fuller else key, Unplayed(name))
    return list(found.values())


def passages(people: list[Unplayed]) -> Iterator[Passage]:
    """A passage for each of whom something is noted, and one that names the rest."""
    for person in people:
        if person.noted:
            ids = tuple(step.record.id for step in person.noted)
            yield Passage("person", [person.about], person.name, entries=ids)
    if others := [person.name for person in people if not person.noted]:
        names = tuple(run for name in others for run in (" · ", *name))[1:]
        yield Passage("others", [names], ("Also in the story",))
