"""The random evenings of `test_invariants`, with photos, against the same three invariants.

Every photo is a picture that occurs nowhere else. Where they stand is read with plain SQL.
"""

import io
import re
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

from journal.export.session_zip import read_zip, write_zip
from journal.recap.story import RecapOptions
from journal.service import erasing, exporting, photos, sessions
from journal.service.access import HOST
from tests.pictures import picture
from tests.privacy.test_invariants import ANY, WHO, Evenings, pick
from tests.store.journals import sql

PHOTO = re.compile(r'"id": ?"([0-9a-f]{24})"')
_HOLDERS = """SELECT uid, payload FROM entry UNION ALL SELECT uid, details FROM keepsake UNION ALL
    SELECT e.uid, r.payload FROM revision r
    JOIN entry e ON e.session = r.session AND e.id = r.entry"""


class EveningsWithPhotos(Evenings):
    def __init__(self):
        self.seeds = count()
        self.pictures = {}
        """The bytes of every photo that was ever stored, by its id."""
        self.erased_photos, self.private_photos = set(), {}
        super().__init__()
        for session in range(2):
            self.attach(session, "host", 0, private=False)
        self.keep(1)

    def holders(self):
        rows = sql(self.db.path, _HOLDERS)
        return {(uid, photo) for uid, column in rows for photo in PHOTO.findall(column)}

    def held(self):
        return {photo for _, photo in self.holders()}

    def photo(self, by, which):
        """One that this device may see and change."""
        records = sessions.view(self.db, by.actor, by.number).records
        return pick([p for r in records if by.actor.may_mend(r) for p in r.entry.photos], which)

    @contextmanager
    def step(self, **options):
        before = self.holders()
        with super().step(**options):
            yield
        assert before <= self.holders()

    @rule(session=ANY, who=WHO, card=ANY, private=st.booleans())
    def attach(self, session, who, card, private):
        by, before, new = self.writing(session, who), self.held(), picture(next(self.seeds))
        record = self.record(by, card)
        with self.step():
            photos.attach(by, record.id, [new], private=private)
        for photo_id in self.held() - before:
            self.pictures[photo_id] = new.content
            owner = photos.find(self.db, HOST, by.number, photo_id)[1].owner
            assert owner is not None or not (private or "text" in record.entry.private)
            if owner is not None:
                self.private_photos[photo_id] = owner

    @rule(session=ANY, who=WHO, which=ANY, removed=st.booleans())
    def turn_or_remove(self, session, who, which, removed):
        by = self.writing(session, who)
        if photo := self.photo(by, which):
            with self.step():
                if removed:
                    photos.remove(by, photo.id)
                else:
                    photos.change(by, photo.id, photos.Change(turn=photo.turn + 90))

    @rule(session=ANY, who=WHO, which=ANY)
    def erase_a_photo(self, session, who, which):
        by, before = self.writing(session, who), self.held()
        if photo := self.photo(by, which):
            erasing.erase(by, erasing.OnePhoto(photo.id))
            assert self.held() == before - {photo.id}

    @rule(session=ANY, card=ANY)
    def erase_a_card_with_its_photos(self, session, card):
        by, before = self.writing(session), self.holders()
        entry = f"session = {by.number} AND id = {self.record(by, card).id}"
        [(erased,)] = sql(self.db.path, f"SELECT uid FROM entry WHERE {entry}")
        self.erase(session, "host", card, everywhere=False)
        own = {photo for uid, photo in before if uid == erased}
        assert self.held() == {photo for _, photo in before} - own

    @rule(session=ANY)
    def carry_in_a_zip(self, session):
        """Its recap has no private photo, and its import has each picture under a new id."""
        whole = sessions.view(self.db, HOST, self.writing(session).number, history=True)
        beside = exporting.render(whole, "markdown", RecapOptions(keeps_photos=True)).beside
        assert {name.removesuffix(".jpg") for name in beside}.isdisjoint(self.private_photos)
        carried = read_zip(io.BytesIO(write_zip(whole)))
        carried.title = ""
        carried.records = [
            replace(r, entry=r.entry.wordless().with_photos(r.entry.photos), history=(), revision=1)
            for r in carried.records
        ]
        copy = sessions.view(self.db, HOST, sessions.store(self.db, HOST, carried))
        for old, new in zip(whole.records, copy.records, strict=True):
            for was, now in zip(old.entry.photos, new.entry.photos, strict=True):
                self.pictures[now.id] = self.pictures[was.id]
                if was.id in self.private_photos:
                    self.private_photos[now.id] = self.private_photos[was.id]

    @invariant()
    def the_disk_has_the_photos_that_stand_and_no_erased_one_comes_back(self):
        held = self.held()
        files = {path.stem: path.read_bytes() for path in (self.folder / "photos").rglob("*.*")}
        assert files == {photo_id: self.pictures[photo_id] for photo_id in held}
        assert held.isdisjoint(self.erased_photos)
        self.erased_photos |= self.pictures.keys() - held

    @invariant()
    def nobody_sees_a_photo_that_is_not_theirs(self):
        for number in self.live():
            whole = sessions.view(self.db, HOST, number, history=True)
            for who in ("secretary", "ana", "ben"):
                reader = replace(self.writing(0, who).actor, session=number)
                seen = str(reader.view_of(whole).records)
                owners = {owner for photo, owner in self.private_photos.items() if photo in seen}
                assert owners <= {reader.player}


@pytest.mark.slow
def test_the_invariants_hold_for_photos():
    seeded = settings(
        max_examples=8,
        stateful_step_count=40,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(EveningsWithPhotos, settings=seeded)
