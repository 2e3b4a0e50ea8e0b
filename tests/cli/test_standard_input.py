"""Lines and files that come through standard input, and the encoding of what is read."""

import pytest
from click.testing import CliRunner

from journal.cli import main

RUSSIAN = "Корабль пуст, но свет ещё горит."


def piped(data, *words):
    return CliRunner().invoke(main, [*map(str, words)], input=data, catch_exceptions=False)


@pytest.fixture
def log(run, ship):
    return lambda: run("export", ship, "--format", "log", "-o", "-").stdout


def test_add_takes_every_line_and_prints_each_id(run, ship, log):
    last = int(run("add", ship, "Before.").stdout)
    result = piped("/player Zoë\r\n\r\n/say Zoë: Hello.\r\n/clew Ana\r\nAfter.", "add", ship)
    assert result.stdout.split() == [str(last + n) for n in (1, 2, 3)]
    assert "Line 1: Seats Zoë." in result.stderr
    assert "Warning: Line 4: /clew" in result.stderr
    assert log().endswith("/say Zoë: Hello.\n/narrate private: /clew Ana\nAfter.\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("/player Zoë\nKept?\n" + "x" * 20_001, "Line 3: The limit"),
        (" \n", "no line to add"),
        (b"Kept?\n\0\0\0", "binary"),
    ],
    ids=["too long", "blank", "binary"],
)
def test_add_takes_all_lines_or_none(ship, log, data, cause):
    before, result = log(), piped(data, "add", ship)
    assert (result.exit_code, result.stdout, log()) == (1, "", before)
    assert cause in result.stderr


def test_add_names_a_guessed_encoding_and_takes_a_chosen_one(ship, log):
    assert "read as Windows-1251" in piped(RUSSIAN.encode("cp1251"), "add", ship).stderr
    assert piped(RUSSIAN.encode("cp1251"), "add", ship, "--encoding", "cp1251").stderr == ""
    assert log().endswith(f"{RUSSIAN}\n")


@pytest.mark.parametrize("command", [("import",), ("state",), ("export", "--format", "log")])
def test_every_command_that_reads_a_file_takes_an_encoding(run, tmp_path, command):
    (file := tmp_path / "evening.txt").write_bytes(RUSSIAN.encode("cp1251"))
    assert "read as Windows-1251" in run(*command, file).stderr
    chosen = run(*command, file, "--encoding", "windows-1251")
    assert (chosen.exit_code, chosen.stderr) == (0, "")
    assert "no encoding “cyrilic”" in run(*command, file, "--encoding", "cyrilic").stderr
