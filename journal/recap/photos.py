"""Putting a session's photos into its story, whatever the game.

A card of a pile shows its own. Any other photo follows the passage that tells its entry.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from journal.core import session_photos
from journal.core.game import game_of
from journal.core.photos import Photo, Use
from journal.core.replay import Played
from journal.core.session import Session
from journal.core.text import counted
from journal.recap.story import Block, Chapter, Figure, Passage, Photos, Pile, RecapOptions


def in_question(session: Session, options: RecapOptions) -> list[Photo]:
    """The photos that could give away a name, or words, which this recap replaces or withholds."""
    if "photos" in options.without or not session.photos():
        return []
    session = session.seen_by(lambda _: options.include_private)
    is_replaced = any(new.strip() and new != old for old, new in options.names)
    is_withheld = any(
        (subject.name.strip() and subject.id in options.unnamed)
        or subject.id in options.unquoted
        or "text" in session.record(subject.id).withheld
        for subject in game_of(session).subjects(session)
    )
    return session.photos() if is_replaced or is_withheld else []


def printable(session: Session, options: RecapOptions) -> Session:
    """A session with only the photos that its recap can show."""
    is_held = not options.keeps_photos and in_question(session, options)
    wanted = () if is_held or "photos" in options.without else session.pictures
    return session_photos.only(session, wanted)


def warnings(session: Session, options: RecapOptions) -> list[str]:
    if not options.keeps_photos and (held := in_question(session, options)):
        return [
            f"Left out: {counted(len(held), 'photo')}, since a name cannot be replaced inside a "
            "picture. The preview can keep them, and so can --with photos."
        ]
    return [] if "photos" in options.without else session_photos.lost(session)


def chosen_for(use: Use, session: Session, options: RecapOptions) -> Photo | None:
    part = "cover" if use == "cover" else "figures"
    chosen = (photo for photo in reversed(session.photos()) if photo.use == use)
    return None if part in options.without else next(chosen, None)


def place(chapters: list[Chapter], played: Played[Any], options: RecapOptions) -> list[Chapter]:
    """The chapters with their photos. The two-page recap has only its cards' and the map."""
    waiting = {step.record.id: step.entry.photos for step in played.steps if step.entry.photos}
    if not waiting:
        return chapters
    set_apart = {chosen_for("cover", played.session, options)}
    tile_map = chosen_for("map", played.session, options)
    for chapter in chapters:
        for index, block in enumerate(chapter.blocks):
            if isinstance(block, Figure) and block.name == "map" and tile_map:
                chapter.blocks[index] = Photos([tile_map], block.title, is_large=True)
                set_apart.add(tile_map)
            for card in block.cards if isinstance(block, Pile) else ():
                card.photos = waiting.pop(card.entries[0], ())
    if options.depth == "keepsake":
        return chapters
    loose = {entry: [p for p in photos if p not in set_apart] for entry, photos in waiting.items()}
    return _with_loose(chapters, [step.record.id for step in played.steps], loose)


def _with_loose(
    chapters: list[Chapter], order: list[int], loose: dict[int, list[Photo]]
) -> list[Chapter]:
    """The photos of an entry that has no passage go with the entry before it, or else the next."""
    told = {entry for chapter in chapters for entry in _told_in(chapter)}
    carrier = next((entry for entry in order if entry in told), 0)
    carried: dict[int, list[Photo]] = {}
    for entry in order:
        carrier = entry if entry in told else carrier
        carried.setdefault(carrier, []).extend(loose.get(entry, ()))

    def after(*entries: int) -> Iterator[Photos]:
        if found := [photo for entry in entries for photo in carried.pop(entry, ())]:
            yield Photos(found)

    def blocks(chapter: Chapter) -> Iterator[Block]:
        if chapter.scene and chapter.scene not in {e for b in chapter.blocks for e in _told_by(b)}:
            yield from after(chapter.scene)
        for block in chapter.blocks:
            yield block
            yield from after(*_told_by(block))

    placed = [replace(chapter, blocks=[*blocks(chapter)]) for chapter in chapters]
    if rest := [*after(*carried)]:
        before = sum(chapter.part != "reflection" for chapter in placed)
        placed.insert(before, Chapter("Photos", part="close", blocks=[*rest]))
    return placed


def _told_in(chapter: Chapter) -> Iterator[int]:
    yield from filter(None, [chapter.scene])
    for block in chapter.blocks:
        yield from _told_by(block)


def _told_by(block: Block) -> tuple[int, ...]:
    if isinstance(block, Pile):
        return tuple(entry for card in block.cards for entry in card.entries)
    return block.entries if isinstance(block, Passage) else ()
