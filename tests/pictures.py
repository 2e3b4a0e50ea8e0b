"""Test pictures, made here: cards as a phone would photograph them."""

import io
import random

from PIL import ExifTags, Image, ImageDraw, ImageFont

from journal.core import pictures

RED, BLUE = (220, 30, 30), (30, 30, 220)
PLACE = "Storgatan 12"


def marked(size=(600, 400), seed=0):
    """Blue with a red corner at the top left, and blots that no other seed has."""
    image, chance = Image.new("RGB", size, BLUE), random.Random(seed)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, size[0] // 3, size[1] // 3), RED)
    for _ in range(12):
        x, y = (chance.randrange(2 * side // 5, 3 * side // 5 + 1) for side in size)
        draw.ellipse((x, y, x + 9, y + 9), tuple(chance.randrange(256) for _ in "rgb"))
    return image


def card(words, size=(1600, 1200), seed=0):
    """A card on a table, with the grain of a dim room."""
    chance, (width, height) = random.Random(seed), size
    paper = Image.new("RGBA", (width * 8 // 10, height * 7 // 10), (246, 240, 224))
    font = ImageFont.load_default(width // 14)
    ImageDraw.Draw(paper).multiline_text((width // 16, height // 9), words, (40, 50, 120), font)
    paper = paper.rotate(chance.uniform(-4, 4), Image.Resampling.BICUBIC, expand=True)
    table = Image.new("RGB", size, (122, 88, 58))
    table.paste(paper, ((width - paper.width) // 2, (height - paper.height) // 2), paper)
    grain = Image.frombytes("L", size, chance.randbytes(width * height)).convert("RGB")
    return Image.blend(table, grain, 0.1)


def photographed(image=None, file_format="JPEG", *, taken="", orientation=1, **options):
    """A file with the place, the camera and the time in it."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, PLACE
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = PLACE
    if taken:
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = taken
    file = io.BytesIO()
    (image or marked()).save(file, file_format, exif=exif.tobytes(), **options)
    return file.getvalue()


def picture(seed=0):
    return pictures.prepare(photographed(marked((120, 80), seed)))


def red_corner(content):
    """Where the red corner of a marked picture is."""
    image = Image.open(io.BytesIO(content)).convert("RGB")
    xs, ys = {"left": 3, "right": image.width - 4}, {"top": 3, "bottom": image.height - 4}
    corners = {f"{v} {h}": image.getpixel((x, y)) for h, x in xs.items() for v, y in ys.items()}
    (corner,) = [name for name, (red, _, blue) in corners.items() if red > blue]
    return corner
