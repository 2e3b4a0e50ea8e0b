"""Photos are as safe as words: private, hidden in a pause, erased, backed up and restored."""

import io
import shutil
from contextlib import closing

import pytest

from journal.core.errors import ErasedError, ForbiddenError, LimitError, NotFoundError
from journal.core.merging import Typed
from journal.service import deck, deleting, erasing, mending, photos, sessions, undoing
from journal.service.access import HOST, Actor, Role
from journal.service.writing import Write, write
from tests.pictures import PLACE, photographed, picture, red_corner
from tests.store.journals import backup_of, every_byte, restore_backup

pytestmark = pytest.mark.slow

ANA, BEN = (Actor(Role.PLAYER, f"phone {player}", 1, player) for player in (1, 2))


def photo_on(db, entry_id, number=1):
    return sessions.view(db, HOST, number).record(entry_id).entry.photos[0]


def on_disk(folder):
    """The seeds of the test pictures of which any file holds a part."""
    files = [content for content in every_byte(folder).values() if content]
    parts = {seed: picture(seed).content for seed in range(2, 6)}
    parts = {seed: content[len(content) * 6 // 10 :][:80] for seed, content in parts.items()}
    return {seed for seed, part in parts.items() if any(part in file for file in files)}


def restore(db, content):
    return restore_backup(db, content)


@pytest.fixture
def elsewhere(tmp_path):
    with closing(sessions.open_journal(tmp_path / "elsewhere")) as db:
        yield db


def test_attach_stores_every_file_or_none_and_no_place(db, data, stored, run, tmp_path):
    stored("A scene.")
    (good := tmp_path / "good.heic").write_bytes(photographed(file_format="HEIF"))
    (bad := tmp_path / "bad.jpg").write_text("Not a picture")
    refused = run("attach", 1, 1, good, bad)
    assert (refused.exit_code, "bad.jpg" in refused.stderr, [*db.pictures]) == (1, True, [])
    assert run("attach", 1, 1, good, good).exit_code == 0
    assert len(sessions.view(db, HOST, 1).photos()) == 2
    assert not any(PLACE.encode() in file for file in every_byte(data).values() if file)


def test_a_write_that_fails_leaves_no_picture(db, pile):
    with pytest.raises(LimitError):
        photos.attach(pile, 2, [picture(5)] * 100)

    def fail(editor):
        photos.with_pictures(editor, editor.session.record(2).entry, [picture(5)])
        raise ForbiddenError("No.")

    with pytest.raises(ForbiddenError):
        write(pile, fail)
    assert on_disk(db.folder) == {2, 3, 4}


def test_a_private_photo_is_there_only_for_its_owner_and_the_host(db, pile):
    secret, wordless = photo_on(db, 4), photo_on(db, 3)
    photos.change(pile, wordless.id, photos.Change(is_private=True))
    for actor, photo in ((HOST, secret), (BEN, secret), (HOST, wordless), (ANA, photo_on(db, 2))):
        assert photos.find(db, actor, 1, photo.id)[1].id == photo.id
    for actor, photo in ((ANA, secret), (BEN, wordless), (Actor(Role.SECRETARY, "s", 1), secret)):
        assert photo.id not in repr(sessions.view(db, actor, 1, history=True))
        with pytest.raises(NotFoundError):
            photos.find(db, actor, 1, photo.id)
        with pytest.raises(NotFoundError):
            photos.change(Write(db, actor, 1), photo.id, photos.Change(is_private=False))


def test_a_photo_turns_private_with_its_entrys_words_and_is_in_the_way_of_no_edit(db, pile):
    mending.edit(pile, 2, 1, {"text": ["Other words"], "text-owner": ["1"]})
    assert photo_on(db, 2).owner == 1


def test_no_cache_keeps_it_and_a_pause_hides_it(db, client, pile):
    url = f"/s/1/photos/{photo_on(db, 2).id}.jpg"
    shown = client.get(url)
    assert (shown.data, shown.headers["Cache-Control"]) == (picture(2).content, "no-store")
    client.post("/s/1/pause")
    assert client.get(url, headers={"Accept": "image/*"}).status_code == 423


def test_it_is_turned_captioned_and_removed_and_undo_brings_it_back(db, client, pile):
    url = f"/s/1/photos/{photo_on(db, 2).id}"
    client.post(url, data={"turn": "90", "caption": "<b>Ours</b>", "was:caption": ""})
    assert red_corner(client.get(f"{url}.jpg").data) == "top right"
    assert "&lt;b&gt;Ours" in client.get("/s/1/photos").text
    client.post(f"{url}/remove")
    assert client.get(f"{url}.jpg").status_code == 404
    undoing.reverse(pile, undoing.choices(db, HOST, 1).undo.id)
    assert client.get(f"{url}.jpg").status_code == 200


def test_without_scripts_a_refused_file_is_named_and_the_words_are_kept(db, client, pile):
    form = {"entry:sort": "support", "entry:text": "Tea.", "photo": (io.BytesIO(b"x"), "a.jpg")}
    assert "Not saved: a.jpg" in client.post("/s/1/paper", data=form, follow_redirects=True).text
    assert sessions.view(db, HOST, 1).records[-2].entry.text == "Tea."


def test_erasing_an_entry_takes_its_photos_from_the_deck_and_from_its_past(db, pile):
    deck.keep(db, HOST, 1, {"super-3": "super"})
    photos.attach(pile, 3, [picture(5)])
    photos.remove(pile, photo_on(db, 3).id)
    db.back_up()
    earlier = backup_of(db)
    erasing.erase(pile, 3)
    assert (on_disk(db.folder), deck.listing(db, HOST, "deck")) == ({2, 4}, [])
    restore(db, earlier)
    assert (on_disk(db.folder), deck.listing(db, HOST, "deck")) == ({2, 4}, [])
    with pytest.raises(ErasedError):
        photos.attach(pile, 3, [picture(3)], revision=2)


def test_one_photo_is_erased_with_its_caption_and_the_words_stay(db, client, pile, elsewhere):
    photo = photo_on(db, 2)
    photos.change(pile, photo.id, photos.Change(caption=Typed("Zebra crossing")))
    deck.keep(db, HOST, 1, {"support-2": "support"})
    db.back_up()
    restore(elsewhere, backup_of(db))
    client.post(f"/s/1/photos/{photo.id}/erase")
    restore(elsewhere, backup_of(db))
    for journal in (db, elsewhere):
        assert on_disk(journal.folder) == {3, 4}
        assert not any(b"Zebra" in file for file in every_byte(journal.folder).values() if file)
        (kept,) = deck.listing(journal, HOST, "deck")
        assert (kept.item.text, kept.item.photo) == ("We walk it off.", None)
        assert [row.session.number for row in sessions.listing(journal, HOST)] == [1]
        assert sessions.view(journal, HOST, 1).record(2).entry.text == "We walk it off."


def test_the_same_picture_on_another_entry_stays_and_is_named(db, pile, run):
    photos.attach(pile, 1, [picture(3)])
    assert "The same picture is still on entry 1 of session 1." in run("erase", 1, 3).stderr
    assert db.pictures[photo_on(db, 1).id] == picture(3).content


@pytest.mark.parametrize(("keep", "left"), [(True, {2}), (False, set())])
def test_a_deleted_session_has_them_until_it_is_erased(db, client, pile, keep, left):
    deck.keep(db, HOST, 1, {"support-2": "support"})
    url = f"/s/1/photos/{photo_on(db, 2).id}.jpg"
    deleting.delete(db, HOST, 1)
    assert (client.get(url).status_code, on_disk(db.folder)) == (404, {2, 3, 4})
    deleting.erase(db, HOST, 1, keep=keep)
    assert on_disk(db.folder) == left


def test_a_backup_is_one_file_with_everything_and_automatic_ones_hold_no_picture(
    db, pile, elsewhere
):
    automatic = db.back_up()
    assert on_disk(db.backups.folder) == set()
    assert restore(elsewhere, automatic.read_bytes()).missing_photos == 3
    assert restore(elsewhere, backup_of(db)).missing_photos == 0
    assert dict(elsewhere.pictures) == dict(db.pictures)


def test_a_backup_that_is_copied_into_the_journals_place_opens_whole(db, pile, tmp_path):
    (folder := tmp_path / "copied").mkdir()
    (folder / "journal.db").write_bytes(backup_of(db))
    with closing(sessions.open_journal(folder)) as copied:
        assert dict(copied.pictures) == dict(db.pictures)
        erasing.erase(Write(copied, HOST, 1), 2)
    assert on_disk(folder) == {3, 4}


def test_a_new_journal_in_a_lost_ones_folder_leaves_its_photos_for_the_restore(db, pile, tmp_path):
    automatic = db.back_up().read_bytes()
    shutil.copytree(db.pictures.folder, tmp_path / "lost" / "photos")
    with closing(sessions.open_journal(tmp_path / "lost")) as new:
        number = sessions.start(new, HOST, sessions.view(db, HOST, 1).game, ["Cy"])
        deleting.delete(new, HOST, number)
        deleting.erase(new, HOST, number, keep=False)
        assert restore(new, automatic).missing_photos == 0
