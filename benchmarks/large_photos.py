"""Photos near the limits on pixels, for `benchmarks.limits`: whole, cut short and damaged."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pillow_heif
from PIL import Image

FORMATS: dict[str, dict[str, Any]] = {
    "baseline.jpg": {"quality": 90},
    "progressive.jpg": {"quality": 90, "progressive": True, "subsampling": 0},
    "transparent.png": {"compress_level": 1},
    "lossy.webp": {"quality": 85, "method": 0},
    "lossless.webp": {"lossless": True, "quality": 0, "method": 0},
    "tiled.heic": {"quality": 45, "tile_size": 512, "enc_params": {"preset": "ultrafast"}},
}
_DAMAGE = 4096


def _overwritten(file: bytes, at: int) -> bytes:
    return file[:at] + random.Random(0).randbytes(_DAMAGE) + file[at + _DAMAGE :]


HARM: dict[str, Callable[[bytes], bytes]] = {
    "whole": lambda file: file,
    "cut short": lambda file: file[: len(file) * 9 // 10],
    "zeroed": lambda file: file[: len(file) * 9 // 10].ljust(len(file), b"\0"),
    "start hit": lambda file: _overwritten(file, len(file) // 50),
    "middle hit": lambda file: _overwritten(file, len(file) // 2),
}


def write(folder: Path, name: str) -> list[Path]:
    """A grainy picture in one of the formats, once for each kind of harm."""
    pillow_heif.register_heif_opener()
    chance, tile = random.Random(0), (2040, 1530)
    shapes = Image.frombytes("RGB", (204, 153), chance.randbytes(204 * 153 * 3)).resize(tile)
    grain = Image.frombytes("L", tile, chance.randbytes(tile[0] * tile[1])).convert("RGB")
    image, part = Image.new("RGB", (4 * tile[0], 4 * tile[1])), Image.blend(shapes, grain, 0.06)
    for n in range(16):
        image.paste(part, (n % 4 * tile[0], n // 4 * tile[1]))
    if name.endswith(".png"):  # fewer colours keep it within the limit on bytes
        image = image.point(lambda value: value & 0xF0).convert("RGBA")
    if FORMATS[name].get("lossless"):
        image = image.crop((0, 0, image.width // 2, image.height))
    image.save(folder / name, **FORMATS[name])
    whole, paths = (folder / name).read_bytes(), [folder / f"{how}, {name}" for how in HARM]
    for path, harm in zip(paths, HARM.values(), strict=True):
        path.write_bytes(harm(whole))
    return paths
