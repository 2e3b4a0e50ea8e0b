"""Putting a session's photos into its story, whatever the game.

A card of a pile shows its own. Any other photo follows the passage that tells its entry.
"""

from collections.abc import Iterator
from typing import Any

from journal.core.photos import Photo, Use
from journal.core.replay import Played
from journal.core.session import Session
from journal.recap.language import language_of
from journal.recap.story import (
    Block,
    Figure,
    Passage,
    Photos,
    Pile,
    RecapOptions,
    Section,
    walk,
)


def chosen_for(use: Use, session: Session, options: RecapOptions) -> Photo | None:
    part = "cover" if use == "cover" else "figures"
    chosen = (photo for photo in reversed(session.photos()) if photo.use == use)
    return None if part in options.without else next(chosen, None)


def place(sections: list[Section], played: Played[Any], options: RecapOptions) -> None:
    """Put the photos into the sections. The two-page recap has only its cards' and the map."""
    waiting = {step.record.id: step.entry.photos for step in played.steps if step.entry.photos}
    if not waiting:
        return
    set_apart = {chosen_for("cover", played.session, options)}
    tiles = chosen_for("map", played.session, options)
    for section in _sections(sections):
        for index, block in enumerate(section.blocks):
            if isinstance(block, Figure) and block.name == "map" and tiles:
                section.blocks[index] = Photos([tiles], block.title, is_large=True)
                set_apart.add(tiles)
            for card in block.cards if isinstance(block, Pile) else ():
                card.photos = waiting.pop(card.entries[0], ())
    if options.depth != "keepsake":
        loose = {entry: [p for p in own if p not in set_apart] for entry, own in waiting.items()}
        _place_loose(sections, played, loose)


def _place_loose(
    sections: list[Section], played: Played[Any], loose: dict[int, list[Photo]]
) -> None:
    """The photos of an entry that has no passage go with the entry before it, or else the next."""
    told = {entry for block in walk(sections) for entry in _told_by(block)}
    order = [step.record.id for step in played.steps]
    carrier = next((entry for entry in order if entry in told), 0)
    carried: dict[int, list[Photo]] = {}
    for entry in order:
        carrier = entry if entry in told else carrier
        carried.setdefault(carrier, []).extend(loose.get(entry, ()))

    def after(entries: list[int]) -> Iterator[Photos]:
        if found := [photo for entry in entries for photo in carried.pop(entry, ())]:
            yield Photos(found)

    for section in _sections(sections):
        section.blocks = [each for b in section.blocks for each in (b, *after(_told_by(b)))]
    if rest := [*after([*carried])]:
        _ = language_of(played.session)
        before = sum(section.part != "reflection" for section in sections)
        sections.insert(before, Section(_("Photos"), part="close", blocks=[*rest]))


def _sections(sections: list[Section]) -> list[Section]:
    return [block for block in walk(sections) if isinstance(block, Section)]


def _told_by(block: Block) -> list[int]:
    if isinstance(block, Pile):
        return [entry for card in block.cards for entry in card.entries]
    return block.entries if isinstance(block, Passage) else []
