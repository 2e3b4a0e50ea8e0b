"""Start the app under Pyodide, and compile what it loads. The rest is compiled if it is ever used.

This also shows that the build lacks no module.
"""

import importlib
import pkgutil
import py_compile
import sys
import zipfile
from pathlib import Path

CODE, STDLIB = Path("/pocket"), Path("/stdlib/python_stdlib.zip")
LOADED_LATE = ("journal.games", "journal.recap", "journal.importers")
LIBRARIES_LOADED_LATE = ("babel.dates", "babel.lists", "babel.messages.pofile", "markdown")
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH


def load_the_app() -> None:
    from journal.pocket.start import COMPILED_TEMPLATES, start

    COMPILED_TEMPLATES.mkdir()
    jinja = start("/data", "https://localhost/app").app.jinja_env
    for name in jinja.list_templates(["html"]):
        if name.startswith(("screens/", "games/")):
            jinja.get_template(name)
    for library in LIBRARIES_LOADED_LATE:
        importlib.import_module(library)
    for package in map(importlib.import_module, LOADED_LATE):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)


def compile_modules() -> None:
    """Replace each loaded module with its bytecode. The standard library's stays in its archive."""
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    source, bytecode = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    with zipfile.ZipFile(STDLIB, "a", zipfile.ZIP_DEFLATED) as stdlib:
        for path in sorted(Path(file) for file in files if file.endswith(".py")):
            if path.is_relative_to(CODE):
                py_compile.compile(str(path), f"{path}c", doraise=True, invalidation_mode=UNCHECKED)
                path.unlink()
            elif (name := str(path).partition(".zip/")[2]) in stdlib.namelist():
                source.write_bytes(stdlib.read(name))
                py_compile.compile(str(source), str(bytecode), name, invalidation_mode=UNCHECKED)
                stdlib.writestr(
                    zipfile.ZipInfo(f"{name}c"), bytecode.read_bytes(), stdlib.compression
                )


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.append(str(CODE))
    load_the_app()
    compile_modules()
