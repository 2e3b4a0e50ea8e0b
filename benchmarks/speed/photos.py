"""Storing a photo, and what many of them cost everything else."""

import io
import random
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw

from benchmarks.speed import journals, servers
from benchmarks.speed.journals import EVENING, MIND
from benchmarks.speed.timing import Row, Work, in_turn
from journal.core import limits, pictures
from journal.core.game import game_of
from journal.core.photos import Picture
from journal.recap.story import RecapOptions
from journal.service import erasing, exporting, photos, sessions
from journal.service.access import HOST
from journal.service.writing import SessionEditor, Write, write
from journal.store.database import Database

MANY, A_SESSION, IN_A_RECAP = 1000, 40, 40
SESSIONS = MANY // A_SESSION
ROUNDS, SAVES, BACKUPS = 15, 200, 4


def photos_and_their_cost(folder: Path) -> Iterator[Row]:
    """Two journals have the same entries and as many backups. One has a photo on 1,000 entries."""
    camera = _photograph(0)
    evenings = [journals.under_way(MIND, EVENING)] * (SESSIONS + 2)
    plain, pictured = (journals.store(folder / name, evenings) for name in ("plain", "pictured"))
    with ExitStack() as stack:
        dbs = [stack.enter_context(closing(sessions.open_journal(f))) for f in (pictured, plain)]
        picture, sizes = pictures.prepare(camera), count()
        for number in range(1, SESSIONS + 1):
            # Padded, so that they differ as photos do without being made one by one.
            padded = (picture.content + bytes(next(sizes)) for _ in range(A_SESSION))
            _attach(dbs[0], number, [replace(picture, content=content) for content in padded])
        for db in dbs:
            _back_up(db)
        stored = _megabytes(pictured) - _megabytes(plain)
        yield Row(
            "Disk for 1,000 photos, with backups",
            stored,
            MANY * len(picture.content) / 1e6,
            1.1,
            "MB",
        )
        with_them, without = in_turn(ROUNDS, *map(_eraser, dbs))
        yield Row("Erase an entry with its photo, among 1,000", with_them, without, 2)
        yield _storing(dbs[1], camera, folder)
        yield from _recaps(dbs[1])
    with servers.ours(pictured) as many, servers.ours(plain) as none:
        with_them, without = in_turn(SAVES, _saver(many), _saver(none))
    yield Row("Save with 1,000 photos in the journal", with_them, without, 1.2)


def _storing(db: Database, camera: bytes, folder: Path) -> Row:
    entries, by = count(1), Write(db, HOST, SESSIONS + 1)

    def pillow_alone() -> None:
        with Image.open(io.BytesIO(camera)) as image:
            image.thumbnail((limits.PHOTO_SIDE, limits.PHOTO_SIDE))
            image.save(folder / "scaled.jpg", quality=84)

    def ours() -> None:
        photos.attach(by, next(entries), [pictures.prepare(camera)])

    with_journal, alone = in_turn(ROUNDS, ours, pillow_alone)
    return Row("Store a 12-megapixel photo", with_journal, alone, 2)


def _recaps(db: Database) -> Iterator[Row]:
    """Each photo differs, since a PDF would hold equal ones once."""
    number = SESSIONS + 2
    _attach(db, number, [pictures.prepare(_photograph(seed)) for seed in range(IN_A_RECAP)])
    session, options = sessions.view(db, HOST, number), RecapOptions(include_private=True)
    for name, title in (("pdf", "PDF"), ("html", "HTML")):
        size = len(exporting.render(session, name, options).content) / 1e6
        yield Row(f"{title} recap with 40 photos", size, None, 10, "MB")


def _photograph(seed: int) -> bytes:
    """12 megapixels with the grain of a dim room, which is what makes a JPEG large."""
    chance, size = random.Random(seed), (4032, 3024)
    grain = Image.frombytes("RGB", (1008, 756), chance.randbytes(1008 * 756 * 3)).resize(size)
    image = Image.blend(Image.new("RGB", size, "wheat"), grain, 0.2)
    for _ in range(60):
        stroke = [(chance.randrange(size[0]), chance.randrange(size[1])) for _ in range(2)]
        ImageDraw.Draw(image).line(stroke, "navy", 9)
    image.save(file := io.BytesIO(), "JPEG", quality=92)
    return file.getvalue()


def _attach(db: Database, number: int, each: list[Picture]) -> None:
    by = Write(db, HOST, number)

    def change(editor: SessionEditor) -> None:
        for record, picture in zip(editor.session.records[::-1], each, strict=False):
            editor.revise(record, photos.with_pictures(editor, record.entry, [picture]))

    write(by, change)


def _back_up(db: Database) -> None:
    for day in range(BACKUPS):
        sessions.start(db, HOST, game_of(MIND), ["Ana"])
        db.back_up(datetime.now(UTC) - timedelta(days=BACKUPS - day))


def _eraser(db: Database) -> Work:
    numbers = count(1)
    return lambda: erasing.erase(Write(db, HOST, next(numbers)), EVENING)


def _saver(app: servers.Server) -> Work:
    saves = count()
    return lambda: app.save(1 + next(saves) % SESSIONS)


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
