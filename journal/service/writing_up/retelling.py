"""Retelling a scene or a turn, and picking among several retellings.

A scene or a turn is named by any entry in it, since its number can change meanwhile.
"""

from dataclasses import dataclass
from typing import Any

from journal.core.accounts import Retelling
from journal.core.board import Place
from journal.core.errors import InputError
from journal.core.replay import Played, PlayedEntry, replay
from journal.core.text import cleaned
from journal.recap import retellings
from journal.service.access import Actor, Role
from journal.service.editing.writing import Saved, SessionEditor, Write, write
from journal.service.writing_up.arranging import follower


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
