"""Proofreading a session: taking the offered corrections, as ordinary edits with one Undo."""

from collections.abc import Collection
from itertools import groupby

from journal.core.session import Session
from journal.core.text import counted
from journal.recap import proofreading
from journal.recap.proofreading import Offer
from journal.service.access import Actor, Role
from journal.service.writing import SessionEditor, one_write


def offers(actor: Actor, session: Session) -> list[Offer]:
    actor.require(Role.SECRETARY, session.number)
    return proofreading.offers(session)


@one_write(Role.SECRETARY)
def take(editor: SessionEditor, keys: Collection[str]) -> None:
    """Take the offers with these keys. One whose words have changed since is passed over."""
    taken = [offer for offer in proofreading.offers(editor.session) if offer.key in keys]
    for source, own in groupby(taken, lambda offer: offer.source):
        record = editor.own(source.entry)
        text = proofreading.mended(getattr(record.entry, source.field), own)
        editor.update(record, **{source.field: text})
    editor.label, editor.entry_id = "Proofreading", None
    editor.message = f"Corrected {counted(len(taken), 'word')}."
