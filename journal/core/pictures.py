"""A photo's pixels: from a camera's file to the JPEG that is stored, and from that to smaller ones.

All use of Pillow is here. It is slow to load, so other modules import this when they need it.
The phone edition replaces this module with `pocket/pictures.py`.
"""

import io
import re
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from journal.core import limits
from journal.core.errors import InputError, JournalError
from journal.core.photos import BARE_JPEG, JPEG_QUALITY, Picture

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF")
_TURNS = {
    90: Image.Transpose.ROTATE_270,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}
_STRIP = 64
# What a decoder can raise over garbage.
_GARBAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = None  # Pillow's one limit is below some phones. Ours go by the format.


def prepare(source: bytes | IO[bytes], name: str = "", crop: Sequence[float] = ()) -> Picture:
    """Return a picture as it is stored: a JPEG that is upright, in sRGB and scaled for print.

    Only its pixels are copied, so no metadata comes along. A picture that has been prepared
    before stays the same, byte for byte. An error begins with `name`. `crop` gives the shares
    to cut off at the left, top, right and bottom.
    """
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    with _refusing(name), _opened(file) as original:
        size = original.size
        image = _scaled(_cropped(original, *crop) if any(crop) else original, limits.PHOTO_SIDE)
        if original.format == "JPEG" and image.size == size and image.mode == "RGB":
            file.seek(0)
            if BARE_JPEG.fullmatch(content := file.read()):
                return Picture(content, *size)
        ImageOps.exif_transpose(image, in_place=True)
        return Picture(_as_jpeg(_in_srgb(image), JPEG_QUALITY), *image.size, _taken(original))


def shown(content: bytes, turn: int, side: int, quality: int = JPEG_QUALITY) -> bytes:
    """A stored picture, turned clockwise and no longer than `side` either way."""
    with _refusing(""), Image.open(io.BytesIO(content), formats=["JPEG"]) as stored:
        if not turn and max(stored.size) <= side and quality == JPEG_QUALITY:
            return content
        image = _scaled(stored, side)
        return _as_jpeg(image.transpose(_TURNS[turn]) if turn else image, quality)


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    start = f"{name}: " if name else ""
    try:
        with warnings.catch_warnings(action="ignore"):  # of faulty metadata, which is dropped
            yield
    except JournalError as error:
        raise type(error)(f"{start}{error}") from None
    except _GARBAGE:
        raise InputError(f"{start}The picture is damaged or cut short.") from None


def _opened(file: IO[bytes]) -> Image.Image:
    """Open a picture, and refuse one that is past a limit before any pixel is read."""
    if not (length := file.seek(0, io.SEEK_END)):
        raise InputError("The file is empty.")
    limits.check(length, limits.PHOTO_BYTES, "bytes in a photo")
    try:
        image = Image.open(file, formats=_FORMATS)
    except UnidentifiedImageError:
        formats = "JPEG, PNG, WebP, HEIC, AVIF, GIF or TIFF"
        raise InputError(f"This is not a {formats} picture, or is damaged.") from None
    # Only a JPEG in one scan, as cameras write it, can be scaled while it is read.
    if image.format in ("JPEG", "MPO") and "progressive" not in image.info:
        limits.check(image.width * image.height, limits.JPEG_PIXELS, "pixels in a JPEG photo")
    else:
        limits.check(image.width * image.height, limits.PHOTO_PIXELS, "pixels in such a photo")
    return image


def _cropped(
    image: Image.Image, left: float, top: float, right: float, bottom: float
) -> Image.Image:
    width, height = image.size
    return image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))


def _scaled(image: Image.Image, side: int) -> Image.Image:
    scale = side / max(side, *image.size)
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    image.draft(None, size)
    image.load()
    factor = max(image.size) // max(size)
    smaller = _reduced(image, factor) if factor > 2 else _scalable(image)
    return smaller.resize(size, Image.Resampling.BICUBIC)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Strip by strip, since Pillow copies whatever has transparency or a palette to scale it."""
    width, height = image.size
    whole = _scalable(image.crop((0, 0, -(-width // factor), -(-height // factor))))
    for top in range(0, height, _STRIP * factor):
        strip = image.crop((0, top, width, min(height, top + _STRIP * factor)))
        whole.paste(_scalable(strip).reduce(factor), (0, top // factor))
    return whole


def _scalable(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which a conversion would clip to white
        return image.convert("I").point(lambda value: value / 256).convert("L")
    if image.mode in ("P", "1") or "transparency" in image.info:
        return image.convert("RGBA")
    return image


def _in_srgb(image: Image.Image) -> Image.Image:
    """Lay the picture on white, and apply its colour profile unless that is faulty."""
    profile = image.info.get("icc_profile")
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    if profile and image.mode in ("RGB", "CMYK"):
        with suppress(OSError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.buildTransform(source, srgb, image.mode, "RGB").apply(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _as_jpeg(image: Image.Image, quality: int) -> bytes:
    image.info.clear()  # or Pillow would write a comment back
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality, optimize=True)
    return file.getvalue()


def _taken(image: Image.Image) -> str:
    exif = image.getexif()
    details = exif.get_ifd(ExifTags.IFD.Exif)
    time = str(details.get(ExifTags.Base.DateTimeOriginal) or exif.get(ExifTags.Base.DateTime))
    digits = re.sub("[^0-9]", "", time)[:14]
    fraction = re.sub("[^0-9]", "", str(details.get(ExifTags.Base.SubsecTimeOriginal)))
    return f"{digits}{fraction:0<3.3}" if len(digits) == 14 and int(digits) else ""
