"""Photos as a printed or exported page holds them."""

import base64
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from journal.core.photos import Photo
from journal.recap.story import Photos, Pile, Story

BUDGET = 6_500_000
"""Bytes for all of a document's photos. A third larger in HTML, they stay under 10 MB."""
_LEAST_SHARE = 60_000
"""With very many photos, the document grows and the photos stay legible."""
_FULL_WIDTH, _ALONE, _IN_A_ROW = 2000, 1400, 900
"""A photo's longest side in pixels, for some 300 to the inch as it is printed."""
_QUALITY = 78
_SMALLER = 0.85


def in_story(story: Story) -> Iterator[tuple[Photo, int]]:
    """Each photo that a story shows, in order, with the longest side that it needs."""
    if story.cover:
        yield story.cover, _FULL_WIDTH
    for block in story.blocks():
        if isinstance(block, Pile):
            yield from ((photo, _IN_A_ROW) for card in block.cards for photo in card.photos)
        elif isinstance(block, Photos):
            side = _FULL_WIDTH if block.is_large else _IN_A_ROW if block.photos[1:] else _ALONE
            yield from ((photo, side) for photo in block.photos)


def embedded(story: Story) -> Callable[[Photo], str]:
    """Gives a photo as a `data:` address. None is scaled until the first is asked for."""
    jpegs = cache(lambda: fitted(in_story(story), story.pictures))
    return lambda photo: data_url(jpegs()[photo.id])


def fitted(wanted: Iterable[tuple[Photo, int]], stored: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each photo's JPEG by its id: turned, no longer than the side given, and within the budget.

    Each has a share of it that follows its area. One whose picture is lost is left out.
    """
    from journal.core import pictures

    sides: dict[str, tuple[Photo, int]] = {}
    for photo, side in sorted(wanted, key=lambda each: each[1]):
        if photo.id in stored:
            sides[photo.id] = photo, side
    area = sum(side**2 for _, side in sides.values())
    found = {}
    for photo, side in sides.values():
        share, content = max(_LEAST_SHARE, BUDGET * side**2 // area), stored[photo.id]
        side = min(side, max(photo.size))
        while len(jpeg := pictures.shown(content, photo.turn, side, _QUALITY)) > share:
            side = int(side * min(_SMALLER, (share / len(jpeg)) ** 0.4))
        found[photo.id] = jpeg
    return found


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
