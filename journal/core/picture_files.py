"""What a picture's file gives away before any pixel is decoded.

The decoders fill in whatever is missing, and spend their memory before they fail.
"""

import re
import struct

_MOST_PARTS = 2_000
_HOLE = bytes(64 * 1024)
"""What a copy leaves if it reserves its space and then breaks off. No metadata is this long."""
_MARKER = re.compile(rb"\xff([^\x00\xd0-\xd7\xff])")
"""In a JPEG. The others belong to a scan's data."""
_SCAN, _END = 0xDA, 0xD9
_SCAN_HEADERS = (8, 10, 12, 14)
"""Their lengths, for one to four colours."""
_BETWEEN_SCANS = {0xC4, 0xCC, 0xDB, 0xDC, 0xDD, 0xFE, *range(0xE0, 0xF0)}
_PLAIN_START = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00"
_METADATA_OR_END = re.compile(rb"\xff[\xe0-\xef\xfe\xd9]")


def is_whole_jpeg(jpeg: bytes) -> bool:
    """Whether its markers lead to its end. Foreign bytes in a scan soon spell a false one."""
    position, has_scan, is_in_scan = 2, False, False
    for _ in range(_MOST_PARTS):
        if not (found := _MARKER.search(jpeg, position)):
            return False
        if has_scan and not is_in_scan and jpeg[position : found.start()].strip(b"\0\xff"):
            return False
        if (marker := ord(found[1])) == _END:
            return has_scan
        length = int.from_bytes(jpeg[found.end() : found.end() + 2])
        is_in_scan = marker == _SCAN and length in _SCAN_HEADERS
        if has_scan and not is_in_scan and marker not in _BETWEEN_SCANS:
            return False
        has_scan |= is_in_scan
        position = found.end() + length
    return False


def is_bare_jpeg(jpeg: bytes) -> bool:
    """Whether it has no segment of metadata, and nothing after its end."""
    marker = jpeg.startswith(_PLAIN_START) and _METADATA_OR_END.search(jpeg, len(_PLAIN_START))
    return bool(marker and marker.end() == len(jpeg))


def is_whole_heic(heic: bytes) -> bool:
    """Whether its boxes of pixels are all there. Missing tiles would be left blank."""
    start = 0
    for _ in range(_MOST_PARTS):
        size, kind, long_size = struct.unpack(">I4sQ", heic[start : start + 16].ljust(16))
        end = start + (long_size if size == 1 else size or len(heic) - start)
        if kind == b"mdat" and (end > len(heic) or _has_hole(heic, start, end)):
            return False
        if (start := end) >= len(heic):
            break
    return True


def is_whole_webp(webp: bytes) -> bool:
    """Whether its lossy pixels are all there. In the lossless kind, zeros can be a picture."""
    return not _has_hole(webp, *_chunks(webp).get(b"VP8 ", (0, 0)))


def is_plain_webp(webp: bytes) -> bool:
    """Whether it is one lossy picture without transparency, which takes half the memory."""
    chunks = _chunks(webp)
    return b"VP8 " in chunks and b"ALPH" not in chunks


def _chunks(webp: bytes) -> dict[bytes, tuple[int, int]]:
    """Where each kind of chunk first starts and ends."""
    chunks: dict[bytes, tuple[int, int]] = {}
    start = 12
    for _ in range(_MOST_PARTS):
        if start + 8 > len(webp):
            break
        kind, size = struct.unpack_from("<4sI", webp, start)
        chunks.setdefault(kind, (start, start + 8 + size))
        start += 8 + size + size % 2
    return chunks


def _has_hole(file: bytes, start: int, end: int) -> bool:
    return file.find(_HOLE, start, end) >= 0
