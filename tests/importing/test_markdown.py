"""Markdown notes, as editors save them."""

import base64
import datetime
import re

import pytest

from journal.games import PLAIN_NOTES
from journal.notation.lexer import quote
from journal.notation.printer import write_log
from journal.recap.story import RecapOptions
from journal.service.exporting import render
from tests.importing.files import VAULT, imported, lines, opened, picture, recap, understood
from tests.logs import WORKED, session_of, worked_log


def test_the_vault_note_is_titled_dated_and_cast_and_has_two_scenes():
    session = imported(VAULT)
    assert (session.title, str(session.date)) == ("The Lighthouse: night one", "2026-10-09")
    assert [player.name for player in session.roster.players.values()] == ["Ana", "Ben", "Cy"]
    scenes = [entry.heading for entry in session.entries() if entry.kind == "scene"]
    assert scenes == ["The empty stair", "The lamp room"]


def test_its_recap_has_its_shapes_and_none_of_its_markup():
    html = recap(imported(VAULT), "html").partition("<body")[2]
    assert re.search(r"<li>Cy counts the steps\s*<ul>\s*<li>One more than yesterday", html)
    assert re.search(r"<th>Who</th><th>Secret</th>.*<td>Ana</td><td>Sold the oil", html, re.S)
    assert "at Ben’s and played until the<br>candles" in html
    assert "<strong>wet</strong>" in html
    for markup in ("[[", "%%", "[!", "**", "---", "storygames", "example.org", "went quiet"):
        assert markup not in html


def test_its_comment_is_private_and_its_other_fields_are_in_the_full_record():
    full = recap(imported(VAULT), depth="full")
    assert ("storygames" in full, "went quiet" in full) == (True, False)
    assert "went quiet" in recap(imported(VAULT), include_private=True)


SAVED = {
    **{f"line ends {e!a}": VAULT.replace("\n", e).encode() for e in ("\r\n", "\r", "\u2028")},
    **{name: VAULT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    "capital keys": re.sub(r"(?m)^\w+:", lambda key: key[0].upper(), VAULT),
    "no-break spaces": VAULT.replace(" ", "\u00a0"),
    "a terminal's colours": VAULT.replace("## ", "\x1b[32m## "),
    "blank lines above": "\n\n" + VAULT,
    "a title that is not YAML": VAULT.replace(
        '"The Lighthouse: night one"', "The Lighthouse: night one"
    ),
    **{
        f"date {date}": VAULT.replace("2026-10-09T19:30:00", date)
        for date in ("2026-10-09", "9 October 2026", "Oct 9th, 2026 7:30 pm", '"[[2026-10-09]]"')
    },
    **{
        f"players {names!r}": VAULT.replace(" [Ana, Ben, Cy]", names)
        for names in (
            " Ana, Ben and Cy",
            "\n  - Ana\n  - Ben\n  - Cy",
            "\n\t- Ana\n\t- Ben\n\t- Cy",
        )
    },
    "linked players": VAULT.replace("[Ana, Ben, Cy]", '["[[Ana]]", "[[People/Ben]]", [[Cy]]]'),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_another_way_it_is_the_same_session(form):
    assert imported(SAVED[form]) == imported(VAULT)


def test_an_ambiguous_date_is_named_and_kept():
    read = understood("---\ndate: 3/4/2026\n---\nWords.")
    assert "could be 2026-03-04 or 2026-04-03" in read.all_warnings[0]
    assert "3/4/2026" in recap(read.readings[0].session, depth="full")


def test_a_header_in_the_text_serves_as_front_matter_does():
    session = imported("# Night\n**Date:** 9 Oct 2026\n**Players:** No (Wick), Ben\n\nGame: over.")
    assert session.date == datetime.date(2026, 10, 9)
    assert [(p.name, p.character) for p in session.roster.players.values()] == [
        ("No", "Wick"),
        ("Ben", ""),
    ]


@pytest.mark.parametrize(
    ("note", "title", "scenes"),
    [
        ("# Night\n## One\n## Two", "Night", 2),
        ("Night\n=====\nWords.", "Night", 0),
        ("# Night\nWords.\n# Scene 1\n# Scene 2", "Night", 2),
        ("## Dock\nWords.\n## Hold\nWords.", "note", 2),
        ("# Scene 1\nWords.", "note", 1),
        ("We wake.\n# of guards: 4", "note", 1),
        ("#rpg\n# Note\nWords.", "Note", 0),
        ("---\ntitle: Given\n---\n# Other\n## One", "Given", 1),
    ],
)
def test_the_title_and_the_scenes(note, title, scenes):
    session = imported(note)
    assert (session.title, [e.kind for e in session.entries()].count("scene")) == (title, scenes)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("one\ntwo", [r'/narrate text "one\ntwo"']),
        ("2*3 and then 4*5", ["2*3 and then 4*5"]),
        ("# Night\nGM: Dark.\nPlayer: A torch.", [r'/narrate text "GM: Dark.\nPlayer: A torch."']),
        ("1) a\n3) b\n7) c", [r'/list text "1. a\n3. b\n7. c"']),
        ("1. a\n1. b", [r'/list text "1. a\n2. b"']),
        ("cafe\u0301\u00a0?", ["café\u00a0?"]),
        ("Ana: hi\nBen: ho", [r'/narrate text "Ana: hi\nBen: ho"']),
        ("    indented prose", ["indented prose"]),
        ("a _b_ __c__ ==d== `e`", ["a *b* **c** **d** e"]),
        ("a <b>b</b> <whispers> 1 < 2", ["a **b** <whispers> 1 < 2"]),
        ("[Ana]: hello", ["[Ana]: hello"]),
        ("the [[Keeper]] is #late", ["the Keeper is #late"]),
        ("3. a\n4. b", [r'/list text "3. a\n4. b"']),
        ("- [x] a\n- [ ] b", [r'/list text "- [x] a\n- [ ] b"']),
        ("> a\n>\n> b", [r'/quote text "a\n\nb"']),
        ("> [!warning]-\n> a", ['/quote title "Warning": a']),
        ("|a|b|\n|-|-|\n|c|d|e|", [r'/table text "a | b\nc | d\\|e"']),
        ("a %%b%% c", ["a c", "/narrate private: b"]),
        ("<!-- a\n\n# b -->", [r'/narrate text "a\n\n# b" private']),
        ("```iron-vault-mechanics\nmove\n```", [r'/aside text "iron-vault-mechanics\nmove"']),
        ("```\n%% a\n```\n%% b %%", [r'/aside text "\u0025% a"', "/narrate private: b"]),
        ("a `iv-move:Face Danger` b", ["a b", "/aside: iv-move:Face Danger"]),
        ("---\n\nA rule first.\n\n---\n", ["A rule first."]),
    ],
)
def test_what_each_piece_becomes(note, expected):
    assert lines(note) == expected


def test_a_title_that_is_also_the_first_session_heading_does_not_stop_splitting():
    note = "---\ntitle: Session 1\n---\n# Session 1\nOne.\n# Session 2\nTwo."
    assert len(understood(note, split=True).readings) == 2


def test_a_comment_that_is_never_closed_hides_the_rest_and_says_so():
    assert lines("a %% b\n\nc") == ["a", r'/narrate text "b\n\nc" private']
    assert "never closed" in understood("a %% b").all_warnings[0]


def test_words_typed_at_the_table_stay_literal():
    html = recap(session_of("- a [[b]] %% c %%", "> d | e"), "html", as_typed=True)
    assert ("- a [[b]] %% c %%" in html, "&gt; d | e" in html) == (True, True)


def test_the_authors_own_scene_number_is_the_only_one():
    assert "## Scene 7: The stair" in recap(session_of("# One", "Words.", "# Scene 7: The stair"))


@pytest.mark.parametrize("game", WORKED)
def test_a_log_saved_as_markdown_is_still_a_log(game):
    assert imported(worked_log(game)) == session_of(worked_log(game))


HIDDEN = (
    *("%% SECRET %%", "Seen %% SECRET\n\n/event: SECRET %% too.", "<!-- SECRET -->"),
    *("[//]: # (SECRET)", "[SECRET]: #", '[comment]: <> "SECRET\nSECRET"'),
    *(
        "<div hidden><div>SECRET</div>\n\nSECRET</div>",
        '<b id="a" style="display: none">SECRET</b>',
    ),
)


@pytest.mark.parametrize("hidden", HIDDEN)
@pytest.mark.parametrize(
    ("name", "more", "choices"),
    [
        ("a.md", "", {}),
        ("a.md", "/scene: The bank", {}),
        ("a.md", "", {"game": PLAIN_NOTES}),
        ("a.md", "", {"switched": {0}}),
        ("a.txt", "", {}),
        ("", "/game notes", {}),
    ],
)
def test_a_comment_is_private_however_the_note_is_read(hidden, name, more, choices):
    front = "---\nlatitude: 59.3\nprivate: SECRET\n---\n" * (name == "a.md")
    session = imported(f"{front}We met.\n\n{hidden}\n\nWe left.\n\n{more}", name, **choices)
    told = recap(session, depth="full")
    assert ("We met" in told, "We left" in told, "SECRET" in told) == (True, True, False)
    assert ("SECRET" in write_log(session), "59.3" in write_log(session)) == (True, False)


def test_a_comment_does_not_divide_a_private_line():
    read = lines("/narrate private: a %% b %% c", "a.txt")
    assert read == ["/narrate private: a  c", "/narrate private: b"]


@pytest.mark.parametrize("words", [*HIDDEN, "100%% sure"])
def test_words_that_look_like_a_comment_come_through_a_log(words):
    session = session_of("/game notes", f"/narrate text {quote(words)}")
    assert imported(write_log(session)) == session


def test_in_plain_lines_a_sign_that_nothing_closes_is_no_comment():
    told = [entry.text for entry in imported("100%% sure\n<a hidden door>", "a.txt").entries()]
    assert told == ["100%% sure", "<a hidden door>"]


def test_a_line_of_tildes_opens_no_fence_in_plain_lines():
    assert lines("a\n~~~\nb <!-- c -->", "a.txt") == ["a", "~~~", "b", "/narrate private: c"]


def test_a_log_takes_its_front_matter_and_its_warnings_name_the_files_own_lines():
    read = understood("---\ntitle: Night\nplayers: Ana\n---\n%% a\nb %%\n/say Ana: Hi\n/clew")
    assert (read.readings[0].session.title, read.all_warnings[0][:7]) == ("Night", "Line 8:")


def test_the_first_releases_name_for_the_game_still_serves():
    assert session_of("/game Plain notes").game is PLAIN_NOTES


def test_an_imported_note_comes_through_its_log():
    session = imported(VAULT)
    assert imported(write_log(session)) == session


@pytest.fixture
def vault(tmp_path):
    (folder := tmp_path / "vault" / "attachments").mkdir(parents=True)
    for path in (folder / "the stair.png", tmp_path / "outside.png"):
        path.write_bytes(picture())
    (folder / "link.png").symlink_to(tmp_path / "outside.png")

    def read(text):
        (note := folder.parent / "note.md").write_text(text, "utf-8")
        return opened(note).readings[0]

    return read


@pytest.mark.parametrize(
    "shown",
    [
        "![[The Stair.png|300]]",
        "![](attachments/the%20stair.png)",
        '<img src="attachments/the stair.png">',
        f"![](data:image/png;base64,{base64.b64encode(picture()).decode()})",
    ],
    ids=["by name", "by path", "in HTML", "embedded"],
)
def test_a_picture_in_the_folder_or_below_comes_along(vault, shown):
    reading = vault(f"The stair.\n\n{shown}")
    [entry] = reading.session.entries()
    assert (reading.warnings, entry.text) == ([], "The stair.")
    assert [(photo.size, photo.caption) for photo in entry.photos] == [((30, 20), "")]


@pytest.mark.parametrize(
    "address", ["../outside.png", "{}/outside.png", "link.png", "https://a.invalid/the%20stair.png"]
)
def test_any_other_picture_is_named_and_not_read(vault, tmp_path, address):
    reading = vault(f"![]({address.format(tmp_path)})")
    assert (reading.session.photos(), reading.session.pictures) == ([], {})
    assert "png” is missing" in reading.warnings[0]


def test_a_picture_in_a_comment_stays_out(vault):
    assert vault("Words. %% ![[the stair.png]] %%").session.pictures == {}


def test_a_field_with_two_colons_stays_out_of_the_story_and_does_not_end_the_header():
    session = imported("# Boomtown\n\nprev:: [[Third night]]\nPlayers: Ana\n\nThe mine fell in.")
    assert [player.name for player in session.roster.players.values()] == ["Ana"]
    assert "Third night" not in recap(session)
    assert "Third night" in recap(session, depth="full")


@pytest.mark.parametrize("field", ["---\nPrivate: Ana cried\n---", "secret:: Ana cried"])
def test_a_field_that_calls_itself_private_is(field):
    session = imported(f"{field}\n\nThe mine fell in.")
    assert "Ana cried" not in recap(session, depth="full")
    assert "Ana cried" in recap(session, include_private=True)


def test_private_words_leave_no_filler_in_the_story_and_are_named_in_the_full_record():
    session = session_of(
        *("/game notes", "/player Eli", "The mine fell in."),
        *('/say Eli private text "Hush"', '/narrate private text "Hush"'),
    )
    assert "speaks" not in recap(session)
    full = recap(session, depth="full")
    assert (full.count("private words left out"), "Hush" in full) == (2, False)


def test_an_authors_own_scene_number_needs_no_colon():
    told = recap(imported("## Scene 7 The mine\n\nIt fell in."))
    assert ("Scene 7" in told, "Scene 1" in told) == (True, False)


@pytest.mark.parametrize(
    "note",
    [
        "- Ben robs the stage\n  - the mine falls in",
        "> Ben robs the stage\n\n> The mine falls in",
        "| What |\n|---|\n| Ben robs the stage |\n| The mine falls in |",
    ],
)
def test_a_note_with_no_paragraph_still_has_a_keepsake(note):
    keepsake = recap(imported(note), depth="keepsake")
    assert re.search(r"Ben robs the stage.*The mine falls in", keepsake, re.S)


def test_a_keepsake_samples_a_long_list_and_leaves_out_a_private_one():
    items = "\\n".join(f"- step {n}" for n in range(1, 41))
    session = session_of(f'/game notes\n/list text "{items}"\n/list private: - a secret')
    keepsake = recap(session, depth="keepsake")
    assert (keepsake.count("Step "), "Step 40" in keepsake) == (12, True)
    assert "a secret" not in keepsake.lower()


@pytest.mark.slow
def test_a_numbered_list_goes_on_counting_in_print():
    import pypdfium2

    session = imported("1. The bank\n\nA pause.\n\n7. The church\n8. The mine")
    page = pypdfium2.PdfDocument(render(session, "pdf", RecapOptions()).content)[0]
    assert sorted(re.findall(r"\b(\d)\.", page.get_textpage().get_text_range())) == ["1", "7", "8"]


def test_a_private_line_is_private_where_no_other_line_has_a_slash():
    session = imported("# The well\n\nWe went down.\n\n/private Bo cut the rope.\n")
    assert [entry.text for entry in session.entries() if entry.private] == ["Bo cut the rope."]


@pytest.mark.parametrize(
    "top", ["/language sv\n", "---\nlanguage: sv\n---\n/player Ana\n", "---\nlanguage: sv\n---\n"]
)
def test_the_language_at_the_top_of_a_file_holds_for_each_of_its_sessions(top):
    read = understood(f"{top}# Session 1\nEtt.\n# Session 2\nTvå.\n", split=True)
    assert [reading.session.language for reading in read.readings] == ["sv", "sv"]
    assert [entry.text for entry in read.readings[0].session.entries()] == ["Ett."]
