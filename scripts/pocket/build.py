"""`python -m scripts.pocket.build DIR` builds the phone edition, as static files for any path."""

import base64
import gzip
import hashlib
import json
import mimetypes
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from journal import paths
from journal.export.fonts import FACES
from scripts.bootstrap import ROOT, VENV, program

HERE = Path(__file__).parent
SHELL = paths.PACKAGE / "pocket" / "shell"
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PLATFORM = "wasm32-pyemscripten_2026_0"
LEFT_OUT = ("weasyprint", "pillow", "pillow-heif", "pypdfium2", "waitress", "ifaddr")
"""With whatever only they need. The lock's libraries are left out by their markers."""
WITHOUT_A_WHEEL = ("markupsafe", "pyyaml")
"""These run as plain Python, once a wheel for Linux has lost its compiled part."""
OF_DATES = ("months", "days", "eras", "date_formats")
"""All that is read of Babel's data for a language that the journal does not speak."""
LIST = "files.json"
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


def build(target: Path) -> None:
    """Build into a folder that is empty, or that holds an earlier build."""
    if target.exists() and not (target.is_dir() and _is_ours(target)):
        sys.exit(f"{target} holds other things. Name a new or empty folder.")
    with tempfile.TemporaryDirectory() as scratch:
        code, site = Path(scratch, "code"), Path(scratch, "site")
        _install_libraries(code)
        _copy_journal(code / "journal")
        _trim(code)
        shutil.copytree(SHELL, site)
        shutil.copytree(paths.PACKAGE / "web" / "static", site / "app" / "static")
        _copy_pyodide(site / "pyodide")
        _run("node", HERE / "precompile.js", code, site / "pyodide")
        (site / "code.bin").write_bytes(_packed(code))
        write_list(site)
        shutil.copytree(site, target, dirs_exist_ok=True)


def write_list(site: Path) -> None:
    """List the files for `shell/versions.js`. The version is a digest of them all."""
    files = [
        {
            "path": path.relative_to(site).as_posix(),
            "size": path.stat().st_size,
            "type": _TYPES.get(path.suffix) or mimetypes.MimeTypes().guess_type(path)[0] or "",
            "sha256": base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode(),
        }
        for path in _files(site)
        if path.name not in (LIST, "service_worker.js")
    ]
    version = hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16]
    (site / LIST).write_text(json.dumps({"version": version, "files": files}))


def _is_ours(folder: Path) -> bool:
    return (folder / "code.bin").exists() or not any(folder.iterdir())


def _install_libraries(code: Path) -> None:
    """Install what uv.lock names, checked against its hashes."""
    uv = program(VENV, "uv")
    export = (uv, "export", "--frozen", "--no-dev", "--no-emit-project", "--no-annotate")
    locked = _run(*export, "--no-header", *(f"--prune={name}" for name in LEFT_OUT))
    by_platform: dict[str, list[str]] = {PLATFORM: [], "linux": []}
    for line in locked.replace("\\\n", "").splitlines():
        by_platform["linux" if line.split("==")[0] in WITHOUT_A_WHEEL else PLATFORM].append(line)
    for platform, lines in by_platform.items():
        _run(
            *(uv, "pip", "install", "--quiet", "--target", code, "--requirements", "-"),
            *("--python-platform", platform, "--python-version", "3.14", "--link-mode=copy"),
            *("--no-deps", "--require-hashes", "--only-binary=:all:", "--no-compile-bytecode"),
            given="\n".join(lines),
        )


def _copy_journal(package: Path) -> None:
    """Lay the package out as a wheel does, without what the site serves by itself."""
    unused = shutil.ignore_patterns("__pycache__", "cli", "shell", "static")
    shutil.copytree(paths.PACKAGE, package, ignore=unused)
    shutil.copytree(paths.TEMPLATES, package / "templates")
    shutil.copytree(paths.DOCS, package / "docs")


def _trim(code: Path) -> None:
    """Delete what is large and never read."""
    faces = {face.file for face in FACES}
    for path in (
        *code.glob("bin/*"),
        *code.glob("*.dist-info/RECORD"),
        *code.rglob("*-linux-gnu.so"),
        *(font for font in code.glob("fontpkg_*/files/*.ttf") if font.name not in faces),
        *(words for words in code.glob("spellchecker/resources/*.gz") if _language(words) != "en"),
    ):
        path.unlink()
    spoken = {"root", "en", *map(_language, paths.PACKAGE.rglob("*.po"))}
    for path in code.glob("babel/locale-data/*.dat"):
        if _language(path) not in spoken:
            data = pickle.loads(path.read_bytes())
            path.write_bytes(pickle.dumps({key: data[key] for key in OF_DATES if key in data}))


def _language(path: Path) -> str:
    return path.name.split(".")[0].split("_")[0]


def _copy_pyodide(folder: Path) -> None:
    _run("npm", "--prefix", HERE, "--silent", "ci", "--ignore-scripts")
    folder.mkdir()
    for name in (*PYODIDE, "python_stdlib.zip"):
        shutil.copyfile(HERE / "node_modules" / "pyodide" / name, folder / name)


def _packed(code: Path) -> bytes:
    """Pack a folder as `shell/worker.js` reads it, which is quicker than unpacking a zip."""
    contents = {path.relative_to(code).as_posix(): path.read_bytes() for path in _files(code)}
    index = json.dumps([(name, len(content)) for name, content in contents.items()])
    return gzip.compress(b"".join((index.encode(), b"\n", *contents.values())), 6, mtime=0)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _run(name: str, *arguments: str | Path, given: str = "") -> str:
    command = [shutil.which(name) or name, *arguments]
    done = subprocess.run(
        command, cwd=ROOT, input=given, stdout=subprocess.PIPE, text=True, check=True
    )
    return done.stdout


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())
