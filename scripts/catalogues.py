"""Bring the catalogues in journal/languages/ in line with the source. A tag starts a new one.

python -m scripts.catalogues [TAG]
"""

import ast
import io
import sys
from collections.abc import Iterator
from string import Formatter

from babel.messages import Catalog, pofile
from jinja2 import Environment, nodes

from journal import paths
from journal.recap.language import CATALOGUES, shipped

MARKS = ("_", "N_", "ngettext", "language", "Hint", "Misspelling", "Remark")
"""The calls whose leading strings are a message, and its plural if there are two."""

Forms = tuple[str, ...]


def messages() -> set[Forms]:
    """Collect every message of the code and the templates."""
    return {forms for forms in (*_in_code(), *_in_templates()) if forms}


def _in_code() -> Iterator[Forms]:
    for path in paths.PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name(name) | ast.Attribute(attr=name), args) if name in MARKS:
                    yield _texts([a.value for a in args if isinstance(a, ast.Constant)])


def _in_templates() -> Iterator[Forms]:
    for path in (*paths.TEMPLATES.rglob("*.html"), *paths.TEMPLATES.rglob("*.svg")):
        for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", getattr(call.node, "attr", "")) in MARKS:
                yield _texts([a.value for a in call.args if isinstance(a, nodes.Const)])


def _texts(values: list[object]) -> Forms:
    return tuple(value for value in values if isinstance(value, str))


def read(tag: str) -> dict[Forms, Forms]:
    """Return a catalogue's translations by message."""
    path = CATALOGUES / f"{tag}.po"
    catalogue = pofile.read_po(io.BytesIO(path.read_bytes() if path.exists() else b""))
    return {_forms(m.id): _forms("" if m.fuzzy else m.string or "") for m in catalogue if m.id}


def _forms(value: str | list[str] | Forms) -> Forms:
    return (value,) if isinstance(value, str) else tuple(value)


def write(tag: str, translations: dict[Forms, Forms]) -> None:
    """Write a catalogue sorted, unwrapped and without line numbers or dates, so that it merges."""
    catalogue, file = Catalog(tag.replace("-", "_")), io.BytesIO()
    for forms, said in translations.items():
        message = catalogue.add(*((forms, said) if forms[1:] else (forms[0], said[0])))
        message.flags.clear()
    pofile.write_po(file, catalogue, width=0, omit_header=True, sort_output=True)
    wanted = ("Language", "Plural-Forms", "Content-Type")
    header = "".join(f'"{k}: {v}\\n"\n' for k, v in catalogue.mime_headers if k in wanted)
    (CATALOGUES / f"{tag}.po").write_bytes(
        f'msgid ""\nmsgstr ""\n{header}\n'.encode() + file.getvalue()
    )


def faults(translations: dict[Forms, Forms], wanted: set[Forms]) -> Iterator[str]:
    """Yield a line for each message that is missing, stale, or has other places than its own."""
    yield from (f"stale: {forms[0]}" for forms in translations.keys() - wanted)
    for forms in sorted(wanted):
        if not all(said := translations.get(forms, ("",))):
            yield f"missing: {forms[0]}"
        elif any(_places(each) != _places(forms[-1]) for each in said):
            yield f"wrong places: {forms[0]}"


def _places(form: str) -> set[str]:
    """A plural may spell its count out."""
    return {name for _, name, _, _ in Formatter().parse(form) if name} - {"count"}


def main(new: list[str]) -> int:
    wanted, found = messages(), []
    for tag in dict.fromkeys((*shipped(), *new)):
        known = read(tag)
        write(tag, {forms: known.get(forms, ("",)) for forms in wanted})
        found += [f"{tag}.po, {fault}" for fault in faults(read(tag), wanted)]
    print(*found or ["The catalogues are complete."], sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
