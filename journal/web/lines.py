"""Entries as the play screen and the log list them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from journal.core.board import Place
from journal.core.entries import Narration
from journal.core.game import game_of
from journal.core.replay import Played, PlayedEntry
from journal.service.access import Actor


@dataclass(frozen=True)
class Line:
    step: PlayedEntry
    place: Place
    """The heading that it is listed under."""
    asks: str
    """What the text box asks, if this device can give the words that it lacks."""
    replaces: PlayedEntry | None
    """The earlier entry whose words these take the place of."""
    is_replaced: bool

    @property
    def player(self) -> int | None:
        """Whose entry it is."""
        entry = self.step.entry
        doer = getattr(entry, entry.doer) if entry.doer else None
        return doer if isinstance(doer, int) else None

    @property
    def words(self) -> str:
        """Not private ones, even for their owner: the whole table sees a screen."""
        text = "" if self.is_private else self.step.entry.text
        if not self.step.entry.has_rows:
            return text
        return "; ".join(row.strip().removeprefix("- ") for row in text.splitlines() if row.strip())

    @property
    def person(self) -> str:
        """Whom it is about, if nobody plays them, or else what."""
        entry = self.step.entry
        name = entry.name_field
        return "" if name in entry.private else entry.words().get(name, "")

    @property
    def is_private(self) -> bool:
        return "text" in self.step.entry.private

    @property
    def tells(self) -> bool:
        """Whether it says anything. Narration whose words were erased does not."""
        entry, record = self.step.entry, self.step.record
        is_emptied = record.erased and not (entry.text or entry.photos or record.withheld)
        return not (is_emptied and isinstance(entry, Narration))

    @property
    def shows_effects(self) -> bool:
        return self.step.entry.confides not in self.step.entry.private

    @property
    def has_offers(self) -> bool:
        return bool(self.asks) and "text" in self.step.entry.remembered()


def lines(played: Played[Any], steps: Sequence[PlayedEntry], reader: Actor) -> list[Line]:
    replacements = game_of(played.session).replacements(played)
    replaced = set(replacements.values())
    places = dict(_opened_with(played.log))
    return [
        Line(
            step,
            places.get(step.record.id, step.place),
            step.entry.asks if reader.owes_words(step.record) else "",
            played.step(old) if (old := replacements.get(step.record.id)) else None,
            step.record.id in replaced,
        )
        for step in steps
    ]


def _opened_with(log: Sequence[PlayedEntry]) -> Iterator[tuple[int, Place]]:
    """The entries that only bring in the room of the scene after them, each with that scene."""
    for step, following in pairwise(log):
        if step.entry.prepares(following.entry):
            yield step.record.id, following.place
