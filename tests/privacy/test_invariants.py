"""Random evenings, across sessions and devices, against five invariants.

1. Erased words are in no byte of the data folder, or their places were named.
2. No other words are lost.
3. No reader gets private words that are not theirs.
4. While the journal has a passphrase, no word can be read in its folder.
5. A name that a session hides is in no recap of it, or of any copy of it.

The first three hold for photos too, and for the threads and people that a next evening carries on.

Everything typed is a phrase of four words that occurs nowhere else, known by its `mark`. Where the
marks stand is read with plain SQL, so the model shares no code with the erasure that it checks.
A new way of adding words is one more rule: it takes a `phrase`, and `standing` must find it.
"""

import io
import json
import re
import shutil
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from PIL import Image

from journal.core import pictures, topics
from journal.core.errors import ForbiddenError
from journal.core.merging import Typed
from journal.export.session_json import read_json, write_json
from journal.export.session_zip import read_zip, write_zip
from journal.notation.printer import write_log
from journal.notation.reader import read_log
from journal.recap import choices
from journal.recap.story import RecapOptions
from journal.service import (
    deck,
    deleting,
    erasing,
    exporting,
    locking,
    mending,
    photos,
    recording,
    seasons,
    sessions,
    undoing,
)
from journal.service.access import HOST, Actor, Role
from journal.service.writing import Write
from journal.store.words.texts import Holder, Place
from tests.logs import TABLE, session_of
from tests.store.journals import backup_of, restore_backup, rows_in

MARK = re.compile(r"zq\d+z")
ANY = st.integers(0, 59)
"""Picks one of whatever there is by then."""
DEVICES = {"host": None, "secretary": None, "ana": 1, "ben": 2}
WHO = st.sampled_from(["host", *DEVICES])

_STANDING = {
    Holder.ENTRY: """SELECT session, id, uid, payload FROM entry UNION ALL
        SELECT e.session, e.id, e.uid, r.payload FROM revision r
        JOIN entry e ON e.session = r.session AND e.id = r.entry""",
    Holder.DECK: "SELECT 0, coalesce(parent, id), uid, text FROM keepsake",
    Holder.TITLE: "SELECT number, 0, uid, title FROM session",
}
PHOTO = re.compile(r'"id": ?"([0-9a-f]{24})"')
_HOLDERS = """SELECT uid, payload FROM entry UNION ALL SELECT uid, details FROM keepsake UNION ALL
    SELECT e.uid, r.payload FROM revision r
    JOIN entry e ON e.session = r.session AND e.id = r.entry"""
CODE = "ABCD" * 6
SHADOW = "/shadow emotion pain voice Ana"
HIDING = ("/player Quagga", "/replace Quagga: Ivo", "/hide 1: all")
"""Only sessions that hide this player's name have the player, so no recap may hold it."""


class Stand(NamedTuple):
    place: Place
    uid: str
    """An entry that a restore has doubled is in two places, and is one entry."""
    mark: str


def marks_in(thing):
    return set(MARK.findall(str(thing)))


def pick(things, which):
    return things[which % len(things)] if things else None


def small_picture(width):
    Image.new("RGB", (width, 8)).save(file := io.BytesIO(), "JPEG")
    return pictures.prepare(file.getvalue())


def spelled(mark):
    return " ".join(f"{mark}{ending}" for ending in ("", "b", "c", "d"))


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.db = sessions.open_journal(self.folder)
        locking.say_alone(self.db, HOST)
        self.numbers = count(1)
        self.typed = set()
        """Each uid with a mark that was typed there, and did not come by a tap."""
        self.gone = set()
        self.replaced = set()
        """Marks that were typed over where no earlier version is kept."""
        self.secrets = {}
        """The owner of each mark that was private from the start."""
        self.withdrawn = {}
        """The owner of each that was made private, until Undo or a second copy may uncover it."""
        self.files, self.backups = [], []
        self.pictures = {}
        """The bytes of every photo that was ever stored, by its id."""
        self.erased_photos, self.private_photos = set(), {}
        sessions.store(self.db, HOST, session_of(TABLE, SHADOW))
        sessions.store(self.db, HOST, session_of(TABLE, SHADOW, *HIDING))
        for session in range(4):
            self.type_a_card(session, "host", is_private=False, again=None)
        sessions.store(self.db, HOST, session_of("/player Ana", "/player Ben"))
        for sort in ("thread", "person"):
            self.open_a_topic(0, sort, is_private=False)
        self.start_the_next_evening()
        self.tangle()

    def tangle(self):
        """Words that have already travelled, so that a short run meets the hard cases."""
        for session in range(2):
            self.attach(session, "host", 0, private=False)
        self.keep(0)
        for card in range(2):
            self.tap(1, "host", source=2, card=card, onto=None)
            self.retype(1, "host", card=-1, field="text")
            self.tap(1, "host", source=0, card=card, onto=None)
        for again in range(4):
            self.type_a_card(0, "ben", is_private=False, again=again)
            self.retype(0, "ben", card=-1, field="text")
        self.type_a_card(0, "ana", is_private=True, again=None)
        self.tap(0, "host", source=2, card=-1, onto=None)
        self.back_up()

    @initialize(card=st.sampled_from([0, 1, None, None]), is_locked=st.booleans())
    def erase_one_that_has_travelled(self, card, is_locked):
        if is_locked:
            self.lock_or_unlock(change=False)
            self.back_up()
        if card is not None:
            self.erase(0, "host", card, everywhere=False)

    def teardown(self):
        self.a_hidden_name_stays_hidden_in_every_copy()
        if self.db.cipher:
            self.lock_or_unlock(change=False)
            self.erased_words_are_in_no_byte()
        self.db.close()
        shutil.rmtree(self.folder)

    # Looking

    def standing(self):
        return {
            Stand(Place(holder, session, number), uid, mark)
            for holder, query in _STANDING.items()
            for session, number, uid, text in rows_in(self.db, query)
            for mark in marks_in(text)
        }

    def on_disk(self):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return {mark for path in files for mark in marks_in(path.read_bytes().decode("latin-1"))}

    def live(self, game="mind-shadows"):
        heads = (row.session for row in sessions.listing(self.db, HOST))
        return sorted(head.number for head in heads if head.game.slug == game)

    def writing(self, session, who="host"):
        number = pick(self.live(), session)
        role = Role.PLAYER if DEVICES[who] else Role.SECRETARY
        actor = HOST if who == "host" else Actor(role, who, number, DEVICES[who])
        return Write(self.db, actor, number)

    def record(self, by, which):
        """A card. A player's phone picks among its own, if it has any."""
        cards = sessions.view(self.db, HOST, by.number).records[1:]
        return pick([card for card in cards if by.actor.may_mend(card)] or cards, which)

    def phrase(self, again=None):
        """Fresh words, perhaps after open ones that already stand somewhere."""
        hidden = self.secrets.keys() | self.withdrawn.keys()
        earlier = sorted({stand.mark for stand in self.standing()} - hidden)
        repeated = [] if again is None or not earlier else [pick(earlier, again)]
        return " ".join(map(spelled, [*repeated, f"zq{next(self.numbers)}z"]))

    @contextmanager
    def step(self, *, typing=False, replaces=None):
        """Nothing is lost in it, but for the one text without versions that it replaces."""
        before, holders = self.standing(), self.holders()
        with suppress(ForbiddenError):
            yield
        assert holders <= self.holders()
        after = self.standing()
        assert {stand for stand in before - after if stand.place != replaces} == set()
        self.replaced |= {stand.mark for stand in before - after}
        self.typed = {(s.uid, s.mark) for s in after} & self.typed
        if typing:
            self.typed |= {(stand.uid, stand.mark) for stand in after - before}

    def check_erasure(self, before, uids, done, *, everywhere):
        """The words of `uids` were erased, and `done` says where they still are."""
        erased = {stand.mark for stand in before if stand.uid in uids}
        offered = [*done.leftovers, *done.for_the_host]
        after = self.standing()
        for lost in (stand for stand in before - after if stand.uid not in uids):
            assert lost.mark in erased
            assert (lost.uid, lost.mark) not in self.typed or lost.place.holder is Holder.DECK
        assert {s.place for s in after if s.mark in erased} == {each.place for each in offered}
        if everywhere:
            erasing.erase(Write(self.db, HOST), erasing.Leftovers(offered))
            asked = {stand.uid for stand in after if stand.mark in erased}
            assert {stand.uid for stand in after - self.standing()} == asked
            assert {stand for stand in self.standing() if stand.mark in erased} == set()
        self.gone |= {stand.mark for stand in before} - {stand.mark for stand in self.standing()}

    # Typing, tapping and keeping

    @rule(session=ANY, who=WHO, is_private=st.booleans(), again=st.none() | ANY)
    def type_a_card(self, session, who, is_private, again):
        by, words = self.writing(session, who), self.phrase(None if is_private else again)
        giver, target = ("Ben", "Ana") if who == "ben" else ("Ana", "Ben")
        privacy = f" private {giver}" if is_private else ""
        with self.step(typing=True):
            recording.add_line(by, f"/support {giver} to {target} -3 fear new{privacy}: {words}")
        if is_private:
            self.secrets[words.split()[0]] = DEVICES[giver.lower()]

    @rule(session=ANY, who=WHO, source=ANY, card=ANY, onto=st.none() | ANY)
    def tap(self, session, who, source, card, onto):
        """From the deck or a session: as a new card, or as the words of an open one."""
        by, origin = self.writing(session, who), self.writing(source if who == "host" else session)
        kept = pick(deck.listing(self.db, HOST, "deck"), card) if source % 3 == 0 else None
        played = self.record(origin, card)
        copy = {"copy": [kept.copy if kept else f"{origin.number}.{played.id}"]}
        record = None if onto is None else self.record(by, onto)
        with self.step():
            if record and not record.entry.private:
                mending.edit(by, record.id, record.revision, copy)
            else:
                new = {"kind": ["support"], "target": ["2"], "effects": ["-3 fear"]}
                recording.add(by, [new | {"giver": [str(by.actor.player or 1)]} | copy])

    @rule(session=ANY)
    def keep(self, session):
        number = self.writing(session).number
        offers = [candidate.offer for candidate in deck.candidates(self.db, HOST, number)]
        with self.step():
            deck.keep(self.db, HOST, number, {o.key: "support" for o in offers})

    # Changing

    @rule(session=ANY, who=WHO, card=ANY, field=st.sampled_from(["text", "note"]))
    def retype(self, session, who, card, field):
        by = self.writing(session, who)
        record, words = self.record(by, card), self.phrase()
        with self.step(typing=True):
            mending.edit(by, record.id, record.revision, {field: [words]})
        if field in record.entry.private:
            self.secrets[words.split()[0]] = record.entry.private[field]

    @rule(card=ANY)
    def retype_in_the_deck(self, card):
        if kept := pick(deck.listing(self.db, HOST, "deck"), card):
            with self.step(typing=True, replaces=Place(Holder.DECK, id=kept.id)):
                deck.edit(self.db, HOST, kept.id, {"text": Typed(self.phrase(), kept.item.text)})

    @rule(session=ANY, again=ANY)
    def give_a_title(self, session, again):
        by = self.writing(session)
        with self.step(typing=True, replaces=Place(Holder.TITLE, by.number)):
            recording.add_line(by, f"/title {self.phrase(again)}")

    @rule(session=ANY, who=WHO, redo=st.booleans())
    def undo(self, session, who, redo):
        by = self.writing(session, who)
        choices = undoing.choices(self.db, by.actor, by.number)
        if write := choices.redo if redo else choices.undo:
            self.withdrawn.clear()
            with self.step(replaces=Place(Holder.TITLE, by.number)):
                undoing.reverse(by, write.id, redo=redo)

    @rule(session=ANY, card=ANY, owner=st.sampled_from([0, 1, 2]))
    def make_private(self, session, card, owner):
        by = self.writing(session)
        record, stands = self.record(by, card), self.standing()
        if record.entry.private:
            return
        with self.step():
            mending.edit(by, record.id, record.revision, {"text-owner": [str(owner)]})
        here = Place(Holder.ENTRY, by.number, record.id)
        for stand in (s for s in stands if s.place == here and s.mark in record.entry.text):
            typed = [s for s in stands if s.mark == stand.mark and (s.uid, s.mark) in self.typed]
            if typed == [stand]:  # every other place has it from here
                self.withdrawn[stand.mark] = owner

    # Erasing

    @rule(session=ANY, who=WHO, card=ANY, everywhere=st.booleans())
    def erase(self, session, who, card, everywhere):
        by, before = self.writing(session, who), self.standing()
        record = self.record(by, card)
        uids = {s.uid for s in before if s.place == Place(Holder.ENTRY, by.number, record.id)}
        if by.actor.may_mend(record):
            done = erasing.erase(by, record.id)
            shown = erasing.waiting_offers(self.db, by.actor)
            self.check_reader(by.actor, [text.words for offer in shown for text in offer.texts])
            self.check_erasure(before, uids, done, everywhere=everywhere)

    @rule(card=ANY, everywhere=st.booleans())
    def erase_from_the_deck(self, card, everywhere):
        if kept := pick(deck.listing(self.db, HOST, "deck"), card):
            before = self.standing()
            done = erasing.erase(Write(self.db, HOST), erasing.DeckItem(kept.id))
            self.check_erasure(before, {kept.uid}, done, everywhere=everywhere)

    @rule(session=ANY, for_good=st.booleans(), everywhere=st.booleans())
    def delete(self, session, for_good, everywhere):
        """One that is only deleted still holds its words, and erasure has to reach them."""
        if len(self.live()) < 3:
            return
        number, before = self.writing(session).number, self.standing()
        kept = {k.uid for k in deck.listing(self.db, HOST, "deck") if k.session == number}
        own = {stand.uid for stand in before if stand.place.session == number}
        is_doubled = any(s.uid in own and s.place.session != number for s in before)
        with self.step():
            deleting.delete(self.db, HOST, number)
        if for_good and not is_doubled:
            done = deleting.erase(self.db, HOST, number, keep=False)
            self.check_erasure(before, own | kept, done, everywhere=everywhere)

    # The evenings of one story

    def topic(self, evening, which):
        by = Write(self.db, HOST, pick(self.live("notes"), evening))
        return by, pick([*topics.of(sessions.view(self.db, HOST, by.number)).values()], which)

    @rule(evening=ANY, sort=st.sampled_from(["thread", "person"]), is_private=st.booleans())
    def open_a_topic(self, evening, sort, is_private):
        by, words = self.topic(evening, 0)[0], self.phrase()
        with self.step(typing=True):
            recording.add_line(by, f"/{sort} {words}{' private Ana' * is_private}")
            recording.add_line(by, f"/thread {words}" if sort == "thread" else f'/say as "{words}"')
        if is_private:
            self.secrets[words.split()[0]] = 1

    @rule()
    def start_the_next_evening(self):
        with self.step():
            seasons.start_next(self.db, HOST, self.live("notes")[0])

    @rule(evening=ANY, which=ANY)
    def make_a_topic_private(self, evening, which):
        (by, topic), stands = self.topic(evening, which), self.standing()
        if topic and topic.owner is None:
            with self.step():
                mending.edit(by, topic.first.id, topic.first.revision, {"private-to": ["0"]})
            [mark] = marks_in(topic.name)
            typed = [s.place for s in stands if s.mark == mark and (s.uid, mark) in self.typed]
            if typed == [Place(Holder.ENTRY, by.number, topic.first.id)]:
                self.withdrawn[mark] = 0

    @rule(evening=ANY, which=ANY, everywhere=st.booleans())
    def erase_a_topic(self, evening, which, everywhere):
        (by, topic), before = self.topic(evening, which), self.standing()
        if topic:
            here = Place(Holder.ENTRY, by.number, topic.first.id)
            uids, done = {s.uid for s in before if s.place == here}, erasing.erase(by, here.id)
            self.check_erasure(before, uids, done, everywhere=everywhere)
            if not topic.first.entry.carried:  # so none of its copies is left to be offered
                assert not {each.place for each in done.leftovers} & self.carried()

    def carried(self):
        query = """SELECT session, id FROM entry WHERE payload LIKE '%"carried":true%'"""
        return {Place(Holder.ENTRY, *row) for row in rows_in(self.db, query)}

    # Files

    @rule(session=ANY)
    def export(self, session):
        whole = sessions.view(self.db, HOST, self.writing(session).number, history=True)
        self.files.append(write_json(whole))
        recap = exporting.render(whole, "markdown", RecapOptions(depth="full")).content
        assert marks_in(recap).isdisjoint({*self.secrets, *self.withdrawn})

    @rule(which=ANY)
    def import_a_file(self, which):
        """An exported file is out of an erasure's reach, so its words may come back."""
        if not self.files:
            self.export(which)
        file = pick(self.files, which)
        self.gone -= marks_in(file)
        self.withdrawn.clear()
        before = self.standing()
        with self.step():
            number = sessions.store(self.db, HOST, read_json(file))
        tapped = {entry["id"] for entry in json.loads(file)["entries"] if "copied_from" in entry}
        new = (stand for stand in self.standing() - before if stand.place.session == number)
        self.typed |= {(stand.uid, stand.mark) for stand in new if stand.place.id not in tapped}

    @rule(session=ANY, other=st.sampled_from(["Ivo", "Uma"]))
    def replace_a_name(self, session, other):
        by = self.writing(session)
        with self.step():
            recording.add_line(by, f"/replace Quagga: {other}")

    @rule()
    def back_up(self):
        self.db.back_up()
        self.backups.append(backup_of(self.db))

    @rule(which=ANY, earlier=st.booleans())
    def restore(self, which, earlier):
        """Only a saved backup knows of what was typed over, so no erasure could name it."""
        self.gone -= self.replaced if earlier else set()
        if self.backups:
            with self.step():
                restore_backup(self.db, pick(self.backups, which), CODE, earlier=earlier)
            if earlier:
                self.withdrawn.clear()

    # The lock

    @rule(change=st.booleans())
    def lock_or_unlock(self, change):
        """Taking the lock off also shows what the encrypted files held."""
        with self.step():
            if self.db.cipher and not change:
                locking.remove_passphrase(self.db, HOST)
            else:
                locking.set_passphrase(
                    self.db, HOST, secret := f"phrase {next(self.numbers)}", CODE
                )
                locking.lock_now(self.db)
                locking.unlock(self.db, secret)

    # Photos, each a picture that occurs nowhere else

    def holders(self):
        rows = rows_in(self.db, _HOLDERS)
        return {(uid, photo) for uid, column in rows for photo in PHOTO.findall(column)}

    def held(self):
        return {photo for _, photo in self.holders()}

    def photo(self, by, which):
        """One that this device may see and change."""
        records = sessions.view(self.db, by.actor, by.number).records
        return pick([p for r in records if by.actor.may_mend(r) for p in r.entry.photos], which)

    @rule(session=ANY, who=WHO, card=ANY, private=st.booleans())
    def attach(self, session, who, card, private):
        by, before, new = self.writing(session, who), self.held(), small_picture(next(self.numbers))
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
        [(erased,)] = rows_in(self.db, f"SELECT uid FROM entry WHERE {entry}")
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
        files = {p.stem: self.db.pictures[p.stem] for p in (self.folder / "photos").rglob("*.*")}
        assert files == {photo_id: self.pictures[photo_id] for photo_id in held}
        assert held.isdisjoint(self.erased_photos)
        self.erased_photos |= self.pictures.keys() - held

    # What always holds

    @invariant()
    def erased_words_are_in_no_byte(self):
        assert not self.on_disk() if self.db.cipher else self.gone.isdisjoint(self.on_disk())

    @invariant()
    def nobody_reads_what_is_not_theirs(self):
        for number in (*self.live(), *self.live("notes")):
            whole = sessions.view(self.db, HOST, number, history=True)
            for who in ("secretary", "ana", "ben"):
                reader = replace(self.writing(0, who).actor, session=number)
                seen = reader.view_of(whole).records
                self.check_reader(reader, seen)
                shown = str(seen)
                owners = {owner for photo, owner in self.private_photos.items() if photo in shown}
                assert owners <= {reader.owner}
                not_theirs = {m for m, owner in self.withdrawn.items() if owner != reader.player}
                assert marks_in([record.entry for record in seen]).isdisjoint(not_theirs)

    @rule()
    def a_hidden_name_stays_hidden_in_every_copy(self):
        """Too slow for every step, so it is a step of its own, and the last of each run."""
        for number in self.live():
            whole = sessions.view(self.db, HOST, number)
            if len(whole.roster.players) > 2:
                for copy in (whole, read_log(write_log(whole)).session):
                    options = choices.obeying(copy, RecapOptions(without=frozenset({"photos"})))
                    recap = exporting.render(copy, "markdown", options).content.decode()
                    assert ("Quagga" in recap, options.unquoted) == (False, {1})
                    assert "Ivo" in recap or "Uma" in recap

    def check_reader(self, reader, shown):
        not_theirs = {mark for mark, owner in self.secrets.items() if owner != reader.player}
        assert reader.is_host or marks_in(shown).isdisjoint(not_theirs)


@pytest.mark.slow
def test_the_invariants_hold_over_random_evenings():
    seeded = settings(
        max_examples=8,
        stateful_step_count=30,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Evenings, settings=seeded)
