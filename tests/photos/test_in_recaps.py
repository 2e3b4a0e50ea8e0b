"""Each photo is in the recap once, where its entry is told, unless it may not be."""

import base64
import io
import re
from urllib.parse import unquote

import pypdfium2
import pytest
from PIL import Image

from journal.core.merging import Typed
from journal.core.photos import Photo
from journal.export import photos as exported
from journal.export.chat import digest, picture_job
from journal.recap.book import write_story
from journal.recap.story import Figure, RecapOptions
from journal.service import photos, sessions
from journal.service.access import HOST
from tests.logs import WORKED, worked_log
from tests.pictures import card, photographed, picture, red_corner

pytestmark = pytest.mark.slow

MIND = "/game mind-shadows\n/player Ana\n/player Ben\n"


def shown(db, **options):
    story = write_story(sessions.view(db, HOST, 1), RecapOptions(**options))
    return [photo.id for photo, _ in exported.in_story(story)]


def ids(db):
    return [photo.id for photo in sessions.view(db, HOST, 1).photos()]


def embedded(html):
    return [
        base64.b64decode(each) for each in re.findall(r'src="data:image/jpeg;base64,(.*?)"', html)
    ]


@pytest.mark.parametrize("game", WORKED)
@pytest.mark.parametrize("depth", ["story", "full"])
def test_a_photo_on_any_entry_is_shown_once(db, stored, game, depth):
    by, one = stored(worked_log(game)), [picture()]
    for record in sessions.view(db, HOST, 1).records:
        photos.attach(by, record.id, one)
    assert sorted(shown(db, depth=depth, include_private=True)) == sorted(ids(db))


def test_a_private_photo_is_absent_unless_it_is_asked_for(db, pile):
    assert (shown(db), shown(db, include_private=True)) == (ids(db)[:2], ids(db))
    assert shown(db, without=frozenset({"photos"})) == []


@pytest.mark.parametrize(
    "hiding", [{"names": (("Ana", "Kim"),)}, {"unnamed": {1}}, {"unquoted": {1}}]
)
def test_they_are_left_out_with_a_name_unless_they_are_kept(db, pile, hiding):
    assert (shown(db, **hiding), shown(db, keeps_photos=True, **hiding)) == ([], ids(db)[:2])


def test_the_command_line_says_so(pile, run):
    export = ("export", 1, "--format", "html", "-o", "-", "--replace", "Ana=Kim")
    held, kept = run(*export), run(*export, "--with", "photos")
    assert ("Left out: 2 photos" in held.stderr, embedded(held.stdout)) == (True, [])
    assert (kept.stderr, len(embedded(kept.stdout))) == ("", 2)


def test_a_caption_is_text_with_its_names_replaced_and_a_photo_is_turned(db, pile, run):
    photos.change(pile, ids(db)[0], photos.Change(90, Typed('Ana wrote "<i>')))
    html = run(
        *("export", 1, "--format", "html", "-o", "-", "--as-typed"),
        *("--replace", "Ana=Kim", "--with", "photos"),
    ).stdout
    assert "Kim wrote &#34;&lt;i&gt;" in html
    assert red_corner(embedded(html)[0]) == "top right"


def test_one_photo_has_the_cover_and_one_stands_in_for_the_map(db, stored):
    by = stored(worked_log("among-shadows"))
    photos.add_alone(by, [picture(seed) for seed in range(3)])
    first, cover, tiles = ids(db)
    for photo_id, use in ((first, "cover"), (cover, "cover"), (tiles, "map")):
        photos.change(by, photo_id, photos.Change(use=use))
    story = write_story(sessions.view(db, HOST, 1), RecapOptions())
    assert (story.cover.id, shown(db)) == (cover, [cover, tiles, first])
    blocks = story.blocks()
    assert "map" not in [block.name for block in blocks if isinstance(block, Figure)]


def test_markdown_has_them_beside_it_and_keeps_none_of_an_earlier_export(pile, run, tmp_path):
    export = ("export", 1, "--format", "markdown", "-o", file := tmp_path / "our evening.md")
    for flags, count in ((["--include-private"], 3), ([], 2)):
        run(*export, *flags)
        links = re.findall(r"!\[.*?\]\(<(.*?)>\)", file.read_text(encoding="utf-8"))
        assert {tmp_path / unquote(link) for link in links} == {*tmp_path.glob("our*/*.jpg")}
        assert len(links) == count


def test_a_photo_whose_file_is_lost_is_left_out_with_a_warning(db, pile, run):
    db.pictures.remove(ids(db)[:1])
    result = run("export", 1, "--format", "html", "-o", "-")
    assert (len(embedded(result.stdout)), "1 photo" in result.stderr) == (1, True)


def test_the_pdf_has_them_and_claims_no_number(pile, run, tmp_path):
    file = tmp_path / "recap.pdf"
    run("export", 1, "--format", "pdf", "--depth", "full", "--without", "rules", "-o", file)
    pages = [*pypdfium2.PdfDocument(file)]
    images = [
        each for page in pages for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    ]
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert len(images) == 2
    assert not re.search(r"Resistance|Significance|\blevel\b|[Tt]urn \d|\d turn", text)


def test_grainy_photos_are_scaled_to_their_share_of_the_budget(monkeypatch):
    monkeypatch.setattr(exported, "BUDGET", 200_000)
    grainy = photographed(Image.blend(card("Tea"), card("Toast", seed=1), 0.5), quality=95)
    wanted = [(Photo(id=digit * 24, width=1600, height=1200), 2000) for digit in "123"]
    jpegs = exported.fitted(wanted, {photo.id: grainy for photo, _ in wanted}).values()
    assert 100_000 < sum(map(len, jpegs)) <= 200_000
    assert all(Image.open(io.BytesIO(jpeg)).width > 600 for jpeg in jpegs)


def test_a_season_asks_about_them_when_another_evening_withholds_a_name(client, stored):
    photos.attach(stored(f"{MIND}/pile support"), 1, [picture()])
    stored(f"{MIND}/shadow voice Ana: Dusk")
    assert "Print the photos" not in client.get("/season/1").text
    plan = client.post("/season/1/evenings", data={"in": 2}, follow_redirects=True).text
    assert ("Print the photos" in plan, "--with" in plan) == (True, False)
    for answer, count in (({}, 0), ({"with": "photos"}, 1)):
        book = client.post("/season/1/book", data={"format": "html", **answer})
        assert len(embedded(book.text)) == count


def test_the_chats_picture_shows_a_card_of_the_shadows_only_from_the_cover(db, stored):
    def in_picture():
        short = digest(sessions.view(db, HOST, 1), RecapOptions())
        return picture_job(short).html.count("data:image/jpeg")

    photos.attach(by := stored(f"{MIND}/pile devastation"), 1, [picture()])
    assert in_picture() == 0
    photos.change(by, ids(db)[0], photos.Change(use="cover"))
    assert in_picture() == 1


def test_the_story_that_answers_a_change_still_has_its_photos(db, pile):
    saved = photos.change(pile, ids(db)[0], photos.Change(caption=Typed("Ours")))
    story = write_story(saved.session, RecapOptions())
    assert [photo.id for photo, _ in exported.in_story(story)] == ids(db)[:2]
