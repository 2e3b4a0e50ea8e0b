"""What each command prints, and where. Scripts rely on it."""

import json

import pytest

from journal.export.formats import Exported
from tests.disk import files_holding
from tests.logs import GAMES, WORKED, holds
from tests.store.journals import FIXTURES


def outcome(result):
    return result.exit_code, result.stdout, result.stderr


def last_entry(run, number):
    whole = json.loads(run("export", number, "--format", "json", "-o", "-").stdout)
    return whole["entries"][-1]["entry"]


def test_import_prints_the_number_alone(run):
    assert outcome(run("import", GAMES / "among-shadows.txt")) == (0, "1\n", "")
    assert run("import", FIXTURES / "mind-shadows.v1.json").stdout == "2\n"


def test_import_sends_warnings_and_hints_to_standard_error(run, tmp_path):
    (log := tmp_path / "log.txt").write_text("/player Ana\n/player Ben\n/clew\n/solve Ana for Ben")
    result = run("import", log, "--game", "among-shadows")
    assert (result.exit_code, result.stdout) == (0, "1\n")
    warning, *hints = result.stderr.splitlines()
    assert warning.startswith("Warning: Line 3")
    assert hints
    assert all(hint.startswith("Hint: Line 4") for hint in hints)


def test_plain_notes_need_no_game(run, tmp_path):
    (notes := tmp_path / "notes.md").write_text("# The door\nIt was open.")
    assert outcome(run("import", notes)) == (0, "1\n", "")
    assert run("list").stdout.split("\t")[2:4] == ["notes", "1 entry"]


@pytest.mark.parametrize("line", ["Nobody moves.", "-3 degrees, and falling", "Förlåt 🙂"])
def test_add_prints_the_id_alone(run, ship, line):
    assert outcome(run("add", ship, line)) == (0, "47\n", "")
    assert last_entry(run, ship)["text"] == line


@pytest.mark.parametrize(
    ("line", "told"), [("/solve Ana for Ana: Me.", "Hint: "), ("/clew Ana: Hm.", "Warning: ")]
)
def test_add_keeps_a_line_that_breaks_a_rule_or_is_not_understood(run, ship, line, told):
    result = run("add", ship, line)
    assert (result.exit_code, result.stdout) == (0, "47\n")
    assert result.stderr.startswith(told)


def test_add_prints_no_id_for_a_line_that_is_no_entry(run, ship, data):
    assert outcome(run("add", ship, "/title: Renamed"))[:2] == (0, "")
    assert run("list").stdout.endswith("\tRenamed\n")
    before = (data / "journal.db").read_bytes()
    assert outcome(run("add", ship, "/cut"))[:2] == (0, "")
    assert (data / "journal.db").read_bytes() == before


def test_erase_takes_the_words_and_leaves_the_board(run, ship, data):
    entry = run("add", ship, "/clue Ana for Cy: A marigold.").stdout.strip()
    board = run("state", ship, "--json").stdout
    assert files_holding("marigold", data)
    assert outcome(run("erase", ship, entry))[:2] == (0, "")
    assert files_holding("marigold", data) == []
    assert run("state", ship, "--json").stdout == board


def test_list_prints_a_line_for_each_session_the_newest_first(run):
    assert outcome(run("list")) == (0, "", "")
    for game in WORKED:
        run("import", GAMES / f"{game}.txt")
    assert run("list").stdout.splitlines() == [
        "2\t2026-11-17\tmind-shadows\t49 entries\tAna and Ben\tTuesday at the kitchen table",
        "1\t2026-11-14\tamong-shadows\t46 entries\tAna, Ben and Cy\tThe Warm Ship",
    ]


def test_search_prints_a_line_for_each_entry(run, ship):
    run("add", ship, "/event: A Márigold \x1b[31mblooms.")
    found = "1\t47\t2026-11-14\tEvent\tA Márigold  [31mblooms.\n"
    assert outcome(run("search", "BLOOMS", "marigold")) == (0, found, "")
    assert outcome(run("search", "tulip")) == (0, "", "Nothing was found.\n")


@pytest.mark.parametrize("game", WORKED)
def test_state_reads_a_file_without_storing_it_or_a_stored_session(run, data, game):
    from_file = run("state", GAMES / f"{game}.txt", "--json")
    assert not data.exists()
    expected = json.loads((GAMES / f"{game}.state.json").read_text(encoding="utf-8"))
    assert holds(json.loads(from_file.stdout), expected)
    run("import", GAMES / f"{game}.txt")
    assert outcome(run("state", 1, "--json")) == (0, from_file.stdout, "")


def test_state_is_an_outline_for_people(run, ship):
    assert {"game: among-shadows", "players:", "  Ana:"} < set(
        run("state", ship).stdout.split("\n")
    )


@pytest.mark.parametrize("command", [("state", 1), ("list",), ("search", "arrives")])
def test_no_escape_sequence_in_a_name_reaches_the_terminal(run, ship, command):
    run("add", ship, "/player Di\x1b]0;na\x07")
    run("add", ship, "/say Di: She arrives.")
    printed = run(*command).stdout
    assert "0;na" in printed
    assert "\x1b" not in printed


def test_demo_stores_each_sample_once_and_writes_its_recap(run, tmp_path, monkeypatch):
    monkeypatch.setattr("journal.service.exporting.render", lambda *_: Exported(b"A recap."))
    written = [line for _ in range(2) for line in run("demo").stdout.splitlines()]
    assert sorted(written) == sorted(map(str, tmp_path.glob("*.pdf")))
    assert len(written) == 4
    assert len(run("list").stdout.splitlines()) == 2


def test_backup_prints_nothing_and_restore_prints_what_it_did(run, ship, tmp_path):
    file = tmp_path / "backup.db"
    assert outcome(run("backup", file))[:2] == (0, "")
    assert outcome(run("restore", file)) == (0, "Already here: 1 session.\n", "")
    run("add", ship, "Later.")
    assert "restore again with --earlier" in run("restore", file).stdout
    assert "beside it as session 2" in run("restore", file, "--earlier").stdout


@pytest.mark.parametrize(
    "words",
    [
        "bogus",
        "import",
        "import log.txt --game chess",
        "add",
        "add one Words",
        "erase 1",
        "search",
        "state",
        "export 1",
        "export 1 --format docx",
        "export 1 --format pdf --paper a0",
        "export 1 --format pdf --replace Ana",
        "export 1 --format json --replace Ana=Kim",
        "serve --port 70000",
        "serve --host 127.0.0.1",
        "backup",
        "restore",
    ],
)
def test_wrong_usage_exits_with_2(run, ship, words):
    result = run(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Usage: ")
