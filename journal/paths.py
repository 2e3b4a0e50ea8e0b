"""Where things are, in a checkout and in an installed package."""

import os
from importlib.util import find_spec
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and docs/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
_ROOT = PACKAGE.parent if IN_CHECKOUT else PACKAGE
TEMPLATES = _ROOT / "templates"
DOCS = _ROOT / "docs"


def data_folder(chosen: Path | None = None) -> Path:
    """The folder that holds the database and its automatic backups."""
    if named := chosen or os.environ.get("JOURNAL_DATA"):
        return Path(os.path.expanduser(named))  # noqa: PTH111 - Path's own can raise
    if IN_CHECKOUT:
        return _ROOT / "instance"
    return platformdirs.user_data_path("shadow-journal", appauthor=False)


def exports_folder() -> Path:
    """Where a file goes when the user names no place for it."""
    return _ROOT / "exports" if IN_CHECKOUT else Path.cwd()


def font_folder(package: str) -> Path:
    """The font files of a `fontpkg-*` dependency, found without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent / "files"
