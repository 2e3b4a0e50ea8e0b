"""Start or test Shadow Journal on a machine that has only Python.

    python scripts/bootstrap.py start [arguments for journal]
    python scripts/bootstrap.py test [arguments for pytest]
    python scripts/bootstrap.py pocket DIR
    python scripts/bootstrap.py lowest

The first three make .venv from the versions in uv.lock, with a copy of uv that they keep in .tools.
`pocket` builds the phone edition into DIR.
`lowest` tries the lowest versions that pyproject.toml allows, in an environment of its own.
"""

from __future__ import annotations  # so that an older Python gets as far as being told

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from ctypes.util import find_library
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV, TOOLS = ROOT / ".venv", ROOT / ".tools"
LINT = ROOT / "scripts" / "lint"
PANGO_FOLDERS = (
    *("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib"),
    *("C:/msys64/ucrt64/bin", "C:/msys64/mingw64/bin"),
)
FIREFOX = (
    *("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"),
    "C:/Program Files/Mozilla Firefox/firefox.exe",
)
GECKODRIVER = ("geckodriver", str(TOOLS / "geckodriver/bin/geckodriver"))
CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


@dataclass(frozen=True)
class Need:
    """Something that only the system can supply: Debian's packages, or a command elsewhere."""

    what: str
    debian: str
    macos: str = ""
    windows: str = ""


PANGO = Need(
    "Pango (for PDFs)",
    "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "brew install pango",
    "winget install MSYS2.MSYS2\nC:\\msys64\\usr\\bin\\pacman -S mingw-w64-ucrt-x86_64-pango",
)
CHROMIUM = Need(
    "Chromium",
    "chromium-headless-shell",
    "brew install --cask google-chrome",
    "winget install Google.Chrome",
)
NODE = Need("Node.js", "npm", "brew install node", "winget install OpenJS.NodeJS")
DEJAVU = Need("a font for right-to-left text", "fonts-dejavu-core")
OTHER_BROWSERS = {
    "webkit": Need("WebKit's test browser", "webkit2gtk-driver xvfb"),
    "firefox": Need(
        "Firefox with geckodriver",
        "firefox-esr",
        "brew install firefox geckodriver",
        "winget install Mozilla.Firefox Mozilla.GeckoDriver",
    ),
}
ENSUREPIP = Need("Python's venv module", "python3-venv")


def start(arguments: list[str]) -> int:
    make_environment("--no-dev", "--inexact")
    if not has_pango() and not install(PANGO):
        say("Starting without Pango: everything works but the PDF.")
    command = [program(VENV, "journal"), *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)
    return wait_for(command)


def wait_for(command: list[str]) -> int:
    """Ctrl+C reaches the journal too, which then backs up. `subprocess.call` would kill it."""
    journal = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):
            return journal.wait()


def test(arguments: list[str]) -> int:
    """Every check runs, whatever became of those before it."""
    make_environment()
    found = {
        PANGO: has_pango(),
        CHROMIUM: find_chromium(),
        NODE: shutil.which("npm"),
        DEJAVU: sys.platform != "linux" or any(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")),
    }
    missing = [need for need in found if not found[need]]
    if missing and not install(*missing):
        return 1
    os.environ["CHROMIUM"] = find_chromium()
    get_other_browsers()
    failed = [" ".join(check) for check in CHECKS if not passes(*check)]
    failed += [] if javascript_passes() else ["eslint"]
    if failed:
        say(f"FAILED: {', '.join(failed)}. The tests run all the same.")
    is_good = passes("pytest", "-q", "-n", "auto", *arguments) and not failed
    for engine, need in OTHER_BROWSERS.items():
        if not find_browser(engine):
            say(f"SKIPPED: the tests in {need.what}, which this machine lacks.")
    return 0 if is_good else 1


def get_other_browsers() -> None:
    """As far as they can be had. WebKit's is for Linux alone, where Debian has no geckodriver."""
    if sys.platform != "linux":
        if not find_browser("firefox"):
            install(OTHER_BROWSERS["firefox"])
        return
    found = {"webkit": find_browser("webkit"), "firefox": find_program(*FIREFOX)}
    if missing := [OTHER_BROWSERS[engine] for engine in found if not found[engine]]:
        install(*missing)
    if find_program(*GECKODRIVER):
        return
    if conda := find_program("micromamba", "mamba", "conda"):
        create = ["create", "-q", "-y", "-p", str(TOOLS / "geckodriver"), "--override-channels"]
        subprocess.call([conda, *create, "-c", "conda-forge", "geckodriver"], stdout=sys.stderr)
    else:
        say("Firefox's tests need geckodriver on the PATH: `cargo install geckodriver` builds it.")


def pocket(arguments: list[str]) -> int:
    if len(arguments) != 1:
        say(__doc__)
        return 2
    make_environment()
    if not shutil.which("npm") and not install(NODE):
        return 1
    build = ["-m", "scripts.pocket.build", str(Path(arguments[0]).resolve())]
    return subprocess.call([program(VENV, "python"), *build], cwd=ROOT)


def lowest(_arguments: list[str]) -> int:
    if not has_pango() and not install(PANGO):
        return 1
    uv, home = own_uv(), TOOLS / "lowest"
    python = program(home, "python")
    for command in (
        ["venv", "--quiet", "--clear", "--python", sys.executable, str(home)],
        ["pip", "install", "--quiet", "--python", python, "--resolution=lowest-direct", "-e", "."],
    ):
        subprocess.run([uv, *command], cwd=ROOT, check=True)
    return subprocess.call([python, "-m", "scripts.smoke"], cwd=ROOT)


def passes(name: str, *arguments: str) -> bool:
    say(f"$ {name} {' '.join(arguments)}")
    return subprocess.call([program(VENV, name), *arguments], cwd=ROOT) == 0


def javascript_passes() -> bool:
    """Install ESLint at its locked version, and lint the browser's modules."""
    say("$ eslint")
    npm = [shutil.which("npm") or "npm", "--prefix", str(LINT), "--silent"]
    lint = ["--config", str(LINT / "eslint.config.js"), "journal"]
    commands = [*npm, "ci", "--ignore-scripts"], [*npm, "exec", "--no", "--", "eslint", *lint]
    return all(subprocess.call(command, cwd=ROOT) == 0 for command in commands)


def make_environment(*options: str) -> None:
    """Bring .venv in line with uv.lock. When it already is, this needs no network."""
    python = [] if Path(program(VENV, "python")).exists() else ["--python", sys.executable]
    command = [own_uv(), "sync", "--frozen", "--no-python-downloads", *python, *options]
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": str(VENV)}
    subprocess.run(command, cwd=ROOT, env=environment, stdout=sys.stderr, check=True)


def own_uv() -> str:
    """The uv that uv.lock names, installed on first use."""
    import tomllib

    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
    version = next(package["version"] for package in lock["package"] if package["name"] == "uv")
    home = TOOLS / f"uv-{version}"
    if not Path(program(home, "uv")).exists():
        say("Setting up. This needs the network, once.")
        subprocess.run([sys.executable, "-m", "venv", *pip_options(), home], check=True)
        python = program(home, "python")
        pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "install", "--ignore-installed", f"uv=={version}"], check=True)
    return program(home, "uv")


def pip_options() -> list[str]:
    """How a new environment gets pip. Debian's Python comes without ensurepip."""
    if find_spec("ensurepip"):
        return []
    if find_spec("pip"):
        return ["--without-pip", "--system-site-packages"]
    if not install(ENSUREPIP):
        sys.exit(1)
    return []


def program(environment: Path, name: str) -> str:
    is_windows = sys.platform == "win32"
    return str(environment / (f"Scripts/{name}.exe" if is_windows else f"bin/{name}"))


def has_pango() -> bool:
    return all(
        find_library(name) or any(any(Path(each).glob(f"lib{name}*")) for each in PANGO_FOLDERS)
        for name in ("pangoft2-1.0", "harfbuzz-subset")
    )


def find_chromium() -> str:
    """Find Chromium. Its headless shell comes first, as the tests take a third less time in it."""
    return find_program(
        os.environ.get("CHROMIUM", "chromium-headless-shell"),
        *("chromium", "chromium-browser", "google-chrome"),
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "C:/Program Files/Google/Chrome/Application/chrome.exe",
    )


def find_browser(engine: str) -> tuple[str, ...]:
    """The programs that it takes to drive one of the other browsers, or none if any is missing."""
    names = (FIREFOX, GECKODRIVER) if engine == "firefox" else (("WebKitWebDriver",), ("Xvfb",))
    programs = tuple(find_program(*each) for each in names)
    return programs if all(programs) else ()


def find_program(*names: str) -> str:
    return next(filter(None, map(shutil.which, names)), "")


def install(*needs: Need) -> bool:
    """Install as root or after asking. Otherwise, or if that fails, print the command."""
    say(f"This machine lacks {', '.join(need.what for need in needs)}.")
    is_root = sys.platform != "win32" and os.geteuid() == 0
    commands = install_commands(needs, sys.platform, is_root=is_root)
    shown = "".join(f"\n    {command}" for command in commands)
    can_run = sys.platform != "win32" and shutil.which(commands[0].removeprefix("sudo ").split()[0])
    if can_run and (is_root or agrees(f"Run this now?{shown}\n[y/N] ")):
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        ends = [subprocess.call(c.split(), env=environment, stdout=sys.stderr) for c in commands]
        if ends[-1] == 0:
            return True
    say(f"Install with{' (on Debian or Ubuntu)' if sys.platform == 'linux' else ''}:{shown}")
    return False


def install_commands(needs: tuple[Need, ...], platform: str, *, is_root: bool) -> list[str]:
    if platform == "darwin":
        return [need.macos for need in needs]
    if platform == "win32":
        return [command for need in needs for command in need.windows.splitlines()]
    apt = "apt-get" if is_root else "sudo apt-get"
    packages = " ".join(need.debian for need in needs)
    return [f"{apt} update -qq", f"{apt} install -qq -y --no-install-recommends {packages}"]


def agrees(question: str) -> bool:
    if not sys.stdin or not sys.stdin.isatty():
        return False
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def main(command: str = "", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Shadow Journal needs Python 3.11 or later.")
    commands = {"start": start, "test": test, "pocket": pocket, "lowest": lowest}
    if command not in commands:
        say(__doc__)
        return 2
    try:
        return commands[command](list(arguments))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed, for the reason above. Run this again to go on from there.")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
