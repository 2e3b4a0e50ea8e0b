"""What the two set-up commands decide. Nothing is installed or run: the machine is a mock."""

import io
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from journal.export.pango import INSTALL_PANGO
from scripts import bootstrap

APT = f"apt-get install -qq -y --no-install-recommends {bootstrap.PANGO.debian}"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@dataclass
class Machine:
    """It stands in for the modules through which the script reaches the system."""

    platform: str = "linux"
    uid: int = 1000
    stdin: io.StringIO = field(default_factory=lambda: io.StringIO("y\n"))
    stderr: io.StringIO = field(default_factory=io.StringIO)
    lacks: tuple[str, ...] = ()
    fails: tuple[str, ...] = ()
    ran: list[str] = field(default_factory=list)
    environ: dict[str, str] = field(default_factory=dict)
    version_info = (3, 11)

    def geteuid(self):
        return self.uid

    def which(self, name):
        return None if name in self.lacks else name

    def call(self, command, **_):
        self.ran.append(" ".join([Path(command[0]).stem, *command[1:]]))
        return int(self.ran[-1].startswith(self.fails))

    def execv(self, _, command):
        raise SystemExit(self.call(command))

    def exit(self, status):
        raise SystemExit(status)

    @property
    def said(self):
        return self.stderr.getvalue()


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    for module in ("sys", "os", "shutil", "subprocess"):
        monkeypatch.setattr(bootstrap, module, machine)
    monkeypatch.setattr(bootstrap, "make_environment", lambda *_: None)
    monkeypatch.setattr(bootstrap, "javascript_passes", lambda: "eslint" not in machine.fails)
    monkeypatch.setattr(bootstrap, "has_pango", lambda: "pango" not in machine.lacks)
    machine.CalledProcessError = subprocess.CalledProcessError
    return machine


def test_root_installs_without_asking(machine):
    machine.uid = 0
    assert bootstrap.install(bootstrap.PANGO)
    assert machine.ran == ["apt-get update -qq", APT]
    assert "[y/N]" not in machine.said


@pytest.mark.parametrize(
    ("platform", "command"), [("linux", f"sudo {APT}"), ("darwin", "brew install pango")]
)
def test_anyone_else_is_shown_the_command_and_asked(machine, platform, command):
    machine.platform, machine.stdin = platform, Terminal("Yes\n")
    assert bootstrap.install(bootstrap.PANGO)
    assert machine.said.endswith(f"{command}\n[y/N] ")
    assert machine.ran[-1] == command


@pytest.mark.parametrize(
    ("circumstances", "command"),
    [
        pytest.param({"stdin": Terminal("\n")}, f"sudo {APT}", id="refused"),
        pytest.param({}, f"sudo {APT}", id="no terminal to ask in"),
        pytest.param({"uid": 0, "lacks": ("apt-get",)}, APT, id="not Debian"),
        pytest.param({"platform": "darwin"}, "brew install pango", id="macOS"),
        pytest.param(
            {"platform": "win32", "stdin": Terminal("y\n")}, "MSYS2\n    C:", id="Windows"
        ),
    ],
)
def test_otherwise_the_command_is_printed(machine, circumstances, command):
    vars(machine).update(circumstances)
    assert not bootstrap.install(bootstrap.PANGO)
    assert machine.ran == []
    assert command in machine.said.partition("Install with")[2]


def test_it_is_printed_too_if_it_fails(machine):
    machine.uid, machine.fails = 0, ("apt-get install",)
    assert not bootstrap.install(bootstrap.PANGO)
    assert machine.said.endswith(f"{APT}\n")


def test_the_app_advises_the_same_packages():
    assert INSTALL_PANGO["linux"].endswith(bootstrap.PANGO.debian)
    assert INSTALL_PANGO["darwin"] == bootstrap.PANGO.macos
    assert INSTALL_PANGO["win32"] == bootstrap.PANGO.windows


def test_the_app_starts_without_pango(machine):
    machine.lacks = ("pango",)
    with pytest.raises(SystemExit):
        bootstrap.main("start", "serve", "--share")
    assert "everything works but the PDF" in machine.said
    assert machine.ran == ["journal serve --share"]


def test_the_tests_do_not(machine):
    machine.lacks = ("pango", "npm")
    assert bootstrap.main("test") == 1
    assert f"{APT} npm" in machine.said
    assert machine.ran == []


@pytest.mark.parametrize("fails", [(), ("ruff check",), ("eslint",), ("pytest",)])
def test_every_check_runs_and_any_failure_is_the_result(machine, fails):
    machine.platform, machine.fails = "darwin", fails
    assert bootstrap.main("test", "-k", "cut") == len(fails)
    checks = ["ruff check", "ruff format --check", "mypy", "lint-imports"]
    assert machine.ran == [*checks, "pytest -q -n auto -k cut"]


def test_the_other_browsers_are_installed_or_said_to_be_skipped(machine):
    machine.uid, machine.lacks = 0, ("WebKitWebDriver", *bootstrap.GECKODRIVER)
    assert bootstrap.main("test") == 0
    assert machine.ran[1].endswith("webkit2gtk-driver xvfb")
    assert machine.ran[2].endswith("-c conda-forge geckodriver")
    assert machine.said.count("SKIPPED") == 2


def test_an_older_python_is_told_so(machine):
    machine.version_info = (3, 10)
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        bootstrap.main("start")


def test_wrong_usage_prints_the_commands(machine):
    assert bootstrap.main() == 2
    assert "bootstrap.py start" in machine.said
