"""Bad input gets one line that names the cause, and changes nothing.

`run` lets exceptions through, so a traceback fails the test.
"""

import socket
from pathlib import Path

import pytest

from tests.cli.process import call
from tests.store.journals import FIXTURES, every_byte

JSON = (FIXTURES / "among-shadows.v1.json").read_bytes()
FILES = {
    "picture.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0" * 20, "This is a photo"),
    "backup.db": ((FIXTURES / "schema-0002.db").read_bytes(), "journal restore"),
    "data.bin": ((FIXTURES / "schema-0002.db").read_bytes(), "binary"),
    "empty.txt": (b"", "empty"),
    "cut.json": (JSON[:2000], "JSON"),
    "other.json": (b'{"name": "Ana"}', "not a"),
    "newer.json": (JSON.replace(b'"version": 1', b'"version": 99'), "newer"),
}
READERS = [("import",), ("state",), ("export", "--format", "markdown")]


@pytest.fixture
def refused(run, ship, tmp_path):
    """Runs a command that must fail, and gives its one line."""

    def refused(*words):
        before = every_byte(tmp_path)
        result = run(*words)
        assert (result.exit_code, result.stdout) == (1, "")
        assert every_byte(tmp_path) == before
        [line] = result.stderr.splitlines()
        return line

    return refused


@pytest.mark.parametrize("command", [*READERS, ("restore",)])
def test_a_missing_file_or_a_folder(refused, tmp_path, command):
    assert "missing.txt: No such file" in refused(*command, tmp_path / "missing.txt")
    cause = "Cannot read" if command == ("restore",) else "There are no notes in"
    assert f"{cause} {tmp_path}" in refused(*command, tmp_path)


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize("name", FILES)
def test_a_binary_or_damaged_file(refused, tmp_path, command, name):
    content, cause = FILES[name]
    (tmp_path / name).write_bytes(content)
    assert cause in refused(*command, tmp_path / name).partition(f"{name}: ")[2]


def test_a_session_file_is_no_backup(refused):
    assert "not a Shadow Journal backup" in refused("restore", FIXTURES / "among-shadows.v1.json")


@pytest.mark.parametrize("number", [0, 7, 10**25])
@pytest.mark.parametrize(
    "command", ["add {} Words", "erase {} 1", "state {}", "export {} --format log"]
)
def test_an_unknown_session(refused, command, number):
    assert f"no session {number}" in refused(*command.format(number).split())


@pytest.mark.parametrize("entry", [999, 10**25])
def test_an_unknown_entry(refused, entry):
    assert f"no entry {entry}" in refused("erase", 1, entry)


@pytest.mark.parametrize(
    ("line", "cause"), [(" ", "empty"), ("x" * 20_001, "limit is 20,000")], ids=["blank", "long"]
)
def test_a_line_that_cannot_be_kept(refused, line, cause):
    assert cause in refused("add", 1, line)


@pytest.mark.parametrize(
    "command",
    [
        ("add", 1, "\udcff"),
        ("add", 1, "/player Zo\udceb"),
        ("search", "caf\udce9"),
        ("search", "--player", "Zo\udceb"),
        ("export", 1, "--format", "markdown", "--replace", "Ana=Zo\udceb"),
    ],
    ids=ascii,
)
def test_an_argument_that_is_not_valid_text(refused, command):
    assert "is not valid text" in refused(*command)


@pytest.mark.usefixtures("app")  # it has run before, and made its key
def test_a_taken_port(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} of 127.0.0.1: it is taken" in refused("serve", "--port", port)


@pytest.mark.usefixtures("app")
def test_an_address_that_is_none(refused):
    assert "--host takes" in refused("serve", "--port", 0, "--share", "--host", "my laptop")


@pytest.mark.parametrize("command", [("list",), ("serve",), ("demo",)])
def test_a_data_folder_that_is_a_file(refused, tmp_path, command):
    (file := tmp_path / "file").touch()
    for folder in (file, file / "below"):
        assert "not a folder" in refused("--data", folder, *command)


@pytest.mark.parametrize("command", [("backup",), ("export", 1, "--format", "log", "-o")])
def test_a_place_that_cannot_be_written(refused, tmp_path, data, command):
    assert "No such file" in refused(*command, tmp_path / "missing" / "file")
    assert f"Cannot write {tmp_path}" in refused(*command, tmp_path)
    for own in (data / "journal.db", data / "backups" / "2026-11-14-120000Z.db"):
        assert "belongs to the journal" in refused(*command, own)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Uses the device that is always full.")
def test_standard_output_on_a_full_disk(ship):
    with Path("/dev/full").open("w") as full:
        result = call("export", ship, "--format", "log", "-o", "-", stdout=full)
    assert result.returncode == 1
    assert result.stderr == "Error: Cannot write the output: No space left on device.\n"
