"""What a session hides stays hidden by every way out, and in every copy of it."""

import json

import pytest

from journal.notation.printer import write_log
from journal.notation.reader import read_log
from journal.recap import choices
from journal.service import deleting, recap_choices
from journal.service.access import HOST
from tests.logs import GAMES, session_of

EVENING = (
    *("/game mind-shadows", "/player Ana", "/player Tom"),
    *("/shadow emotion fear voice Ana: Quagga", "/field 1 +2 fear: Okapi", "/attack Tom field 1"),
    "/support Tom to Ana -3 fear: Tom rings Gudrun.",
)
REAL = ("Tom", "Gudrun", "Quagga", "Okapi")


def export(run, source, file_format="markdown", *options):
    return run("export", source, "--format", file_format, "-o", "-", *options)


def real_in(result):
    assert result.exit_code == 0, result.stderr
    return [word for word in REAL if word in result.stdout]


@pytest.fixture
def hidden(stored, run):
    by = stored(*EVENING)
    recap_choices.choose(by, lambda _, chosen: recap_choices.told_as(chosen, 1, "hidden"))
    for line in ("/replace Tom: Ivo", "/replace gudrun: a friend"):
        assert run("add", 1, line).exit_code == 0


@pytest.mark.usefixtures("hidden")
def test_the_command_line_obeys_unless_it_is_asked_for_the_real_names(run):
    for recap in (export(run, 1), export(run, 1, "chat"), export(run, 1, "html", "--title", "A")):
        assert (real_in(recap), "Ivo" in recap.stdout) == ([], True)
    assert real_in(export(run, 1, "markdown", "--with", "real-names")) == [*REAL]
    assert "Quagga" in export(run, 1, "chat", "--with", "real-names", "--with", "photos").stdout


@pytest.mark.usefixtures("hidden")
@pytest.mark.parametrize("way", ["json", "zip", "log", "backup"])
def test_a_copy_has_the_real_words_and_the_choices(run, tmp_path, way):
    file, elsewhere = tmp_path / f"copy.{way}", ("--data", tmp_path / "elsewhere")
    run(*elsewhere, "import", GAMES / "mind-shadows.txt")  # so that the copy gets another number
    if way == "backup":
        run("backup", file)
        run(*elsewhere, "restore", file)
    else:
        assert "holds the real names" in run("export", 1, "--format", way, "-o", file).stderr
        assert real_in(export(run, file)) == []
        run(*elsewhere, "import", file)

    def there(*words):
        return run(*elsewhere, *words)

    assert export(there, 2).stdout == export(run, 1).stdout
    assert real_in(export(there, 2, "markdown", "--with", "real-names")) == [*REAL]
    assert export(there, 1).stdout == export(run, GAMES / "mind-shadows.txt").stdout


def test_erasing_one_evening_does_not_offer_to_erase_the_names_that_hide_another(stored, db):
    for _ in range(2):
        stored(*EVENING[:3], "/replace Tom: Ivo", "/replace Gudrun: a friend")
    deleting.delete(db, HOST, 1)
    assert deleting.erase(db, HOST, 1, keep=False).leftovers == []


@pytest.mark.parametrize("way", ["as-is", "renamed", "hidden", "unnamed", "unquoted"])
def test_a_log_keeps_each_way_of_telling_a_shadow(way):
    session = session_of(*EVENING, "/shadow emotion fear")
    choices.keep(session, recap_choices.told_as(choices.read(session), 1, way, "The Thing"))
    reading = read_log(write_log(session))
    assert (reading.session.preferences, reading.warnings) == (session.preferences, [])


def test_replace_stands_anywhere_in_a_log_and_an_empty_name_takes_it_back():
    lines = ("/replace Quagga: It", "/replace Gudrun: G", *EVENING[1:], "/replace Gudrun:")
    chosen = choices.read(session_of(EVENING[0], *lines))
    assert (chosen.subjects, chosen.others) == ({1: "It"}, ())


@pytest.mark.parametrize("line", ["/replace Tom", "/replace: Ivo", "/hide 2: all", "/hide 1: some"])
def test_a_faulty_line_hides_nothing_and_says_so(line):
    reading = read_log("\n".join([*EVENING, line]))
    assert (reading.session.preferences, len(reading.warnings)) == ({}, 1)


@pytest.mark.usefixtures("hidden")
def test_a_players_phone_cannot_change_what_is_hidden(phone):
    answer = phone(1).post("/s/1/line", data={"line": "/replace Tom:"})
    assert answer.status_code == 403


@pytest.mark.usefixtures("hidden")
@pytest.mark.parametrize(
    "faulty", [{"words": {"player-x": "A"}}, {"named": "1"}, {"depth": "deep"}]
)
def test_a_file_with_faulty_choices_is_refused(run, tmp_path, faulty):
    file = json.loads(export(run, 1, "json").stdout)
    file["preferences"]["recap"] |= faulty
    (path := tmp_path / "faulty.json").write_text(json.dumps(file))
    assert "is damaged" in run("import", path).stderr


def test_a_replace_that_matches_nobody_says_so(run, stored):
    stored(*EVENING)
    said = export(run, 1, "markdown", "--replace", "Tmo=Ivo", "--replace", "Gudrun=G").stderr
    assert ("matches nobody: “Tmo”" in said, "Gudrun" in said) == (True, False)


def test_the_command_line_says_when_a_file_holds_private_words(run, stored):
    stored(*EVENING)
    stored(*EVENING, "/private A secret.")
    asked = [(1, "json"), (2, "html"), (2, "log"), (2, "html", "--include-private")]
    said = ["holds private words" in export(run, *each).stderr for each in asked]
    assert said == [False, False, True, True]


def test_no_slip_reaches_a_recap_by_a_log_by_add_or_by_the_text_box(run, client, stored):
    lines = (GAMES / "slips.txt").read_text("utf-8").splitlines()
    run("import", GAMES / "slips.txt")
    for _ in range(2):
        stored(*lines[:5])
    for slip in lines[5:]:
        assert "private narration" in run("add", 2, slip).stderr
        client.post("/s/3/line", data={"line": slip})
    for number in (1, 2, 3):
        assert "SECRET" not in export(run, number, "markdown", "--depth", "full").stdout
        assert export(run, number, "log").stdout.count("SECRET") == len(lines[5:])


def test_the_review_of_plain_notes_says_that_a_line_turns_private(client):
    page = client.post(
        "/import/look", data={"text": "We split it\n/ 2 each"}, follow_redirects=True
    )
    assert "kept as private narration" in page.text


def test_no_control_or_direction_mark_reaches_a_terminal_or_reorders_a_recap(run, stored):
    stored("/game notes", "/player An\u202ea", '/thread "Bell\\u001b[2J\u202e\u200f": It rings.')
    asked = [("state", 1), ("list",), ("search", "rings"), ("search", "--kind", "\x1b[2J\u202e")]
    for result in (run(*words) for words in asked):
        assert result.output.replace("\n", "").replace("\t", "").isprintable(), result.output
    assert "Bell" in run("state", 1).stdout
    assert "\u202e" not in export(run, 1, "html").stdout
