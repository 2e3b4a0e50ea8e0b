"""What the running app holds, and how a view gets at it."""

import hashlib
import secrets
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain
from typing import cast

from flask import current_app, g, request

from journal.core.board import Gauge
from journal.service.access import Actor
from journal.service.importing import File
from journal.service.printing import PdfCache
from journal.service.recap_choices import ReadyRecaps
from journal.service.search import Query
from journal.service.writing import Write
from journal.store.database import Database
from journal.web.sharing import Sharing

MOST_SEARCHES = 20


@dataclass(frozen=True)
class Notice:
    """Shown once, on the next page that a device opens."""

    text: str = ""
    moved: dict[str, int] = field(default_factory=dict)
    """What a mend changed: each gauge's id with its old value."""

    def changed(self, gauges: Mapping[str, Gauge]) -> dict[str, Gauge]:
        return {key: g for key, g in gauges.items() if self.moved.get(key, g.value) != g.value}


@dataclass(frozen=True)
class Erased:
    """What a device last erased, without any of its words."""

    message: str
    onward: str
    """The address of the page that follows."""


@dataclass
class Site:
    db: Database
    host_key: str
    sharing: Sharing
    pdfs: PdfCache | None
    """The maker of PDFs and pictures. Where there is none, the browser prints."""
    ready_recaps: ReadyRecaps
    uploads: dict[str, list[File]] = field(default_factory=dict)
    """The last files to import, under the random name in their address. Never on the disk."""
    notices: dict[str, list[Notice]] = field(default_factory=lambda: defaultdict(list))
    """By device. Not in a cookie, where words would be out of an erasure's reach."""
    searches: dict[str, Query] = field(default_factory=dict)
    """The latest ones, each under the random name in its address, so that Back can show it."""
    erased: dict[str, Erased] = field(default_factory=dict)
    last_used: float = field(default_factory=time.time)
    """When someone last did anything."""
    is_alone: bool = False
    """The host said that nobody else uses this computer, and the disk took no note of it."""

    def keep_search(self, query: Query) -> str:
        """Gives the name under which it is kept."""
        name = form_key() or secrets.token_hex(16)
        self.searches[name] = query
        for old in list(self.searches)[:-MOST_SEARCHES]:
            self.searches.pop(old, None)
        return name


def site() -> Site:
    running: Site = current_app.extensions["journal"]
    return running


def db() -> Database:
    return site().db


def actor() -> Actor:
    known: Actor = g.actor
    return known


def notify(text: str, moved: dict[str, int] | None = None) -> None:
    """Say something on the next page. Mends with no page between them are told as one."""
    waiting, moved = site().notices[actor().device], moved or {}
    if waiting and (waiting[-1].moved or not waiting[-1].text):
        earlier = waiting.pop()
        text, moved = f"{earlier.text} {text}".strip(), moved | earlier.moved
    waiting.append(Notice(text, moved))


def notify_of_erasure(text: str) -> None:
    """Every device's waiting notices go, since one of them may quote what was erased."""
    site().notices.clear()
    site().searches.clear()
    notify(text)


def write_to(number: int) -> Write:
    """This request as a write. The same form, sent twice, has the same key."""
    return Write(db(), actor(), number, form_key())


def form_key() -> str:
    """A digest of all that a form sent, or "" if it has no `key`.

    That field is random and is not stored, so the digest cannot confirm a guess at any words.
    """
    if not request.form.get("key"):
        return ""
    sent = repr((request.path, sorted(request.form.lists()))).encode(errors="replace")
    digest = hashlib.sha256(sent + request.query_string)
    for upload in chain.from_iterable(request.files.listvalues()):
        digest.update(hashlib.file_digest(cast("BytesIO", upload.stream), "sha256").digest())
    return digest.hexdigest()[:32]
