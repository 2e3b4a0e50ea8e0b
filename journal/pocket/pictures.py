"""What `core.pictures` does with Pillow, done on the browser's canvas.

A canvas answers later, and a view cannot wait. So a picture that has not been drawn yet is noted
in `wanted`, and the request is made again once the worker has put it in `drawn`.
"""

import hashlib
import re
import struct
from collections.abc import Iterator, Sequence
from typing import IO

from journal.core import limits
from journal.core.errors import InputError, JournalError
from journal.core.photos import BARE_JPEG, JPEG_QUALITY, Picture

_START = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_FRAMES, _SCAN, _METADATA = (0xC0, 0xC1, 0xC2), 0xDA, 0xE0
_EXIF_TIME = re.compile(rb"([12]\d{3}):(\d\d):(\d\d) (\d\d):(\d\d):(\d\d)\0")

wanted: dict[str, dict[str, object]] = {}
"""The jobs for `shell/canvas.js`, by key."""
drawn: dict[str, bytes] = {}
"""The JPEG that each job gave. It is empty if the browser could not read the picture."""


class NotDrawnYet(BaseException):
    """Ends a request before it stores anything. It is no `Exception`, so Flask lets it pass."""


def prepare(source: bytes | IO[bytes], name: str = "", crop: Sequence[float] = ()) -> Picture:
    """Return a picture as it is stored: upright, scaled for print, and with no metadata."""
    content = source if isinstance(source, bytes) else source.read()
    try:
        limits.check(len(content), limits.PHOTO_BYTES, "bytes in a photo")
        size = _size(content) if BARE_JPEG.fullmatch(content) else (0, 0)
        if min(size) and max(size) <= limits.PHOTO_SIDE and not any(crop):
            return Picture(content, *size)
        if (jpeg := _draw(content, crop, 0, limits.PHOTO_SIDE, JPEG_QUALITY)) is None:
            raise NotDrawnYet
    except JournalError as error:
        raise type(error)(f"{name}: {error}" if name else str(error)) from None
    times = (b"".join(parts).decode() for parts in _EXIF_TIME.findall(content, 0, 2**16))
    return Picture(jpeg, *_size(jpeg), min(times, default=""))


def shown(content: bytes, turn: int, side: int, quality: int = JPEG_QUALITY) -> bytes:
    """Return a stored picture, turned clockwise and no longer than `side` either way.

    One that is not drawn yet is empty, so that a page asks for all of its pictures at once.
    """
    if not turn and max(_size(content)) <= side and quality == JPEG_QUALITY:
        return content
    return _draw(content, (), turn, side, quality) or b""


def _draw(
    content: bytes, crop: Sequence[float], turn: int, side: int, quality: int
) -> bytes | None:
    job = {"crop": list(crop), "turn": turn, "side": side, "quality": quality}
    key = f"{hashlib.sha256(content).hexdigest()} {job}"
    if key not in drawn:
        wanted[key] = job | {"content": content}
        return None
    if not drawn[key]:
        raise InputError("This browser cannot read the picture, or it is damaged.")
    # Browsers add a colour profile or Exif of their own.
    return _START + b"".join(part for part in _segments(drawn[key]) if part[1] < _METADATA)


def _size(jpeg: bytes) -> tuple[int, int]:
    """Return a JPEG's width and height, or zeros if it has none."""
    for part in _segments(jpeg):
        if part[1] in _FRAMES and len(part) > 9:
            height, width = struct.unpack_from(">HH", part, 5)
            return width, height
    return 0, 0


def _segments(jpeg: bytes) -> Iterator[bytes]:
    """Yield a JPEG's segments, each with its marker. The last one holds the pixels."""
    start = 2
    while start + 4 <= len(jpeg):
        length = int.from_bytes(jpeg[start + 2 : start + 4])
        end = len(jpeg) if jpeg[start + 1] == _SCAN else start + 2 + length
        yield jpeg[start:end]
        start = end
