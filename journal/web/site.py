"""What the running app holds, and how a view gets at it."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field

from flask import current_app, g, request

from journal.service.access import Actor
from journal.service.editing.writing import Write
from journal.store.database import Database
from journal.web.invitations import Sharing


@dataclass(frozen=True)
class Notice:
    """Shown once, on the next page that a device opens."""

    text: str = ""
    moved: dict[str, int] = field(default_factory=dict)
    """What a mend changed: each gauge's key with its old value."""
    draft: str = ""
    """The name of a draft that is now saved, which the browser can forget."""


@dataclass
class Site:
    db: Database
    sharing: Sharing
    paused: set[int] = field(default_factory=set)
    """The sessions in which Cut was called. In memory alone, so that it is never on record."""
    notices: dict[str, list[Notice]] = field(default_factory=lambda: defaultdict(list))
    """By device. Not in a cookie, where words would be out of an erasure's reach."""


def site() -> Site:
    running: Site = current_app.extensions["journal"]
    return running


def db() -> Database:
    return site().db


def actor() -> Actor:
    known: Actor = g.actor
    return known


def notify(text: str = "", moved: dict[str, int] | None = None) -> None:
    """Say something on the next page, and let the browser drop the draft of this form."""
    notice = Notice(text, moved or {}, request.form.get("draft", ""))
    site().notices[actor().device].append(notice)


def notify_of_erasure(text: str) -> None:
    """Every device's waiting notices go, since one of them may quote what was erased."""
    site().notices.clear()
    notify(text)


def write_to(number: int) -> Write:
    """This request as a write. The same form, sent twice, has the same key.

    The form's random `key` is not stored, so the digest cannot confirm a guess at its words.
    """
    key = ""
    if request.form.get("key"):
        sent = repr((request.path, sorted(request.form.lists()))).encode(errors="replace")
        key = hashlib.sha256(sent).hexdigest()[:32]
    return Write(db(), actor(), number, key)
