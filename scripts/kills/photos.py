"""Kills of a server that is also storing and erasing photos."""

import io
import json
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from journal.core import pictures
from journal.store.folder import layout
from scripts.kills.play import Table
from scripts.kills.victim import demand, query


class TableWithPhotos(Table):
    """A photo goes on an entry that is next to be erased, so that erasures meet photos too."""

    def __init__(self, journal: Sequence[str], folder: Path) -> None:
        self.sent: dict[str, bytes] = {}
        """The picture that was sent for each word's entry, as it is to be stored."""
        self.attached: set[str] = set()
        super().__init__(journal, folder)
        with self.reopened():
            for _ in range(4):
                self.photograph()

    def photograph(self) -> None:
        self.save()
        word = next(w for w in list(self.saved) if w not in self.sent and w not in self.erasing)
        self.sent[word] = _picture_of(word)
        self._attach(word)

    def check(self) -> None:
        """An upload that got no answer is sent again first, as its page offers to."""
        for word in self.sent.keys() - self.attached:
            self._attach(word)
        super().check()
        sql = "SELECT id, payload, erased FROM entry WHERE session = 1"
        rows = {row[0]: row for row in query(self.folder / layout.DATABASE, sql)}
        files = {p.stem: p.read_bytes() for p in (self.folder / layout.PHOTOS).rglob("*.*")}
        for word, picture in self.sent.items():
            _, payload, is_erased = rows[self.saved[word]]
            stored = [files.pop(each["id"], None) for each in json.loads(payload).get("photos", ())]
            demand(stored == [picture] * (not is_erased), f"the photo of {word} is lost or doubled")
        demand(not files, "a photo that was erased or never saved is on the disk")

    def _attach(self, word: str) -> None:
        key = f'name="key"\r\n\r\n{word}'.encode()
        photo = b'name="photo"; filename="card.jpg"\r\n\r\n' + self.sent[word]
        start = b"--edge\r\nContent-Disposition: form-data; "
        body = b"".join(start + part + b"\r\n" for part in (key, photo)) + b"--edge--\r\n"
        path = f"/s/1/photos?entry={self.saved[word]}"
        self._post(path, body, "multipart/form-data; boundary=edge")
        self.attached.add(word)


def _picture_of(word: str) -> bytes:
    image, file = Image.new("RGB", (160, 40), "white"), io.BytesIO()
    ImageDraw.Draw(image).text((8, 8), word, "black")
    image.save(file, "PNG")
    return pictures.prepare(file.getvalue()).content
