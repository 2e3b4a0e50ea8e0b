"""A camera's file becomes an upright JPEG with nothing in it but pixels, or is refused."""

import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms, ImageOps

from journal.core import limits, pictures
from journal.core.errors import InputError, LimitError
from journal.export import pango
from tests.pictures import PLACE, marked, photographed, red_corner

pytestmark = pytest.mark.slow

every_format = pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])


def opened(picture):
    return Image.open(io.BytesIO(picture.content))


def saved(image, file_format="PNG", **options):
    image.save(file := io.BytesIO(), file_format, **options)
    return file.getvalue()


@every_format
def test_nothing_but_the_pixels_is_kept(file_format):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"comment": PLACE, "xmp": PLACE.encode(), "icc_profile": profile}
    file = photographed(marked((96, 64)), file_format, taken="2026:03:01 20:15:09", **extras)
    assert PLACE.encode() in file
    picture = pictures.prepare(file + PLACE.encode() * (file_format == "JPEG"))
    assert [segment for segment, _ in opened(picture).applist] == ["APP0"]
    assert PLACE.encode() not in picture.content
    assert picture.taken == "20260301201509000"


@every_format
@pytest.mark.parametrize("orientation", range(1, 9))
def test_it_is_upright_as_the_camera_meant(file_format, orientation):
    meant = Image.open(io.BytesIO(photographed(marked((96, 64)), orientation=orientation)))
    meant = ImageOps.exif_transpose(meant)
    picture = pictures.prepare(photographed(marked((96, 64)), file_format, orientation=orientation))
    assert (picture.width, picture.height) == meant.size
    assert red_corner(picture.content) == red_corner(saved(meant))


def test_fifty_megapixels_are_scaled_for_print():
    picture = pictures.prepare(photographed(marked((8192, 6144)), orientation=6))
    assert opened(picture).size == (picture.width, picture.height) == (1500, limits.PHOTO_SIDE)
    assert red_corner(picture.content) == "top right"


@pytest.mark.parametrize(
    ("image", "file_format", "grey"),
    [
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "PNG", 255),
        (Image.new("LA", (8, 8), (0, 0)), "PNG", 255),
        (Image.new("I;16", (8, 8), 0x8000), "PNG", 128),
        (Image.new("1", (8, 8), 1), "PNG", 255),
        (Image.new("L", (8, 8), 90).convert("P"), "PNG", 90),
        (Image.new("CMYK", (8, 8), (0, 0, 0, 255)), "JPEG", 0),
        (Image.new("L", (9000, 1), 60), "JPEG", 60),
    ],
)
def test_a_scan_or_a_screenshot_looks_as_it_did_on_white(image, file_format, grey):
    pixel = opened(pictures.prepare(saved(image, file_format))).getpixel((0, 0))
    assert pixel == pytest.approx((grey,) * 3, abs=3)


@every_format
@pytest.mark.parametrize("progressive", [False, True])
def test_a_file_that_is_cut_short_is_refused_by_name(file_format, progressive):
    file = photographed(marked(), file_format, progressive=progressive)
    assert pictures.prepare(file).width == 600
    for length in (20, len(file) // 2, len(file) * 9 // 10):
        with pytest.raises(InputError, match=r"^card\.jpg: .*damaged"):
            pictures.prepare(file[:length], "card.jpg")


@pytest.mark.parametrize("file_format", ["GIF", "TIFF"])
def test_a_scanners_formats_are_read(file_format):
    assert red_corner(pictures.prepare(saved(marked(), file_format)).content) == "top left"


def test_a_phones_panorama_is_within_the_limit():
    assert pictures.prepare(saved(Image.new("1", (16_382, 3_850)))).width == limits.PHOTO_SIDE


def test_a_picture_with_transparency_keeps_its_colours():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    file = saved(Image.new("RGBA", (8, 8), "red"), icc_profile=swapped)
    assert opened(pictures.prepare(file)).getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=5)


def test_a_jpeg_can_hold_a_second_picture_or_a_film_after_its_own():
    file = saved(marked(), "MPO", save_all=True, append_images=[marked()])
    assert pictures.prepare(file + random.Random(14).randbytes(4096)).width == 600


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "1", "I;16"])
def test_a_large_scan_is_scaled_whole_and_upright(mode, monkeypatch):
    monkeypatch.setattr(limits, "PHOTO_SIDE", 150)
    image = Image.new("L", (601, 403), 255)
    image.paste(0, (0, 300, 601, 403))
    image = image.convert("I").point(lambda v: v * 257) if mode == "I;16" else image
    picture = opened(pictures.prepare(photographed(image.convert(mode), "PNG", orientation=6)))
    assert picture.size == (101, 150)
    assert [round(picture.getpixel((x, 149))[0] / 255) for x in (0, 20, 30, 100)] == [0, 0, 1, 1]


@pytest.mark.parametrize("content", [b"<svg onload='x'/>", b"%PDF-1.7", saved(marked(), "BMP")])
def test_a_disguised_file_is_refused(content):
    with pytest.raises(InputError, match="not a JPEG, PNG, WebP, HEIC, AVIF, GIF or TIFF"):
        pictures.prepare(content, "card.jpg")


def test_a_claim_of_too_many_pixels_is_refused_before_any_is_read():
    file = saved(marked((8, 8)))
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + file[24:29]
    bomb = file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]
    with pytest.raises(LimitError, match="65,000,000 pixels"):
        pictures.prepare(bomb)


def test_too_many_bytes_are_refused(tmp_path):
    with (tmp_path / "large.jpg").open("w+b") as file:
        file.truncate(limits.PHOTO_BYTES + 1)
        with pytest.raises(LimitError, match="bytes in a photo"):
            pictures.prepare(file)


def test_it_is_still_refused_once_a_pdf_has_been_made():
    pango.weasyprint()
    with pytest.raises(InputError, match="cut short"):
        pictures.prepare((file := photographed())[: len(file) * 9 // 10])


def test_only_a_prepared_picture_passes_again_unchanged():
    content = pictures.prepare(file := photographed()).content
    assert pictures.prepare(content).content == content
    for other in (file, content + PLACE.encode()):
        assert PLACE.encode() not in pictures.prepare(other).content
    with pytest.raises(InputError):
        pictures.prepare(content[:900] + content[-2:].replace(b"\xd9", b"\x00"))


@pytest.mark.parametrize(
    ("turn", "corner"), [(0, "top left"), (90, "top right"), (270, "bottom left")]
)
def test_it_is_turned_clockwise(turn, corner):
    content = pictures.prepare(photographed()).content
    assert red_corner(pictures.shown(content, turn, 100)) == corner
