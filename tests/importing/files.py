"""Notes to import: the samples, and Word files made on the spot."""

import io
import zipfile
from pathlib import Path

from PIL import Image

from journal.notation.printer import write_line
from journal.recap.story import RecapOptions
from journal.service.exporting import render
from journal.service.importing import Choices, File, open_files, review

NOTES = Path(__file__).parent / "notes"
VAULT, PARTY = ((NOTES / name).read_text("utf-8") for name in ("vault-note.md", "party-log.md"))

_SCHEMAS = "http://schemas.openxmlformats.org"
_NAMESPACES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:r="{_SCHEMAS}/officeDocument/2006/relationships"'
)


def understood(content, name="note.md", **choices):
    data = content.encode() if isinstance(content, str) else content
    return _only([File(name, data)], choices)


def opened(path, **choices):
    return _only(open_files(path), choices)


def _only(files, choices):
    read = review(files, Choices(**choices))
    assert read.sessions()
    [file] = read.files
    return file


def imported(content, name="note.md", **choices):
    [reading] = understood(content, name, **choices).readings
    return reading.session


def lines(content, name="note.md"):
    """The entries that a note gives, in the notation."""
    session = imported(content, name)
    return [write_line(entry, session.roster) for entry in session.entries()]


def recap(session, file_format="markdown", **options):
    options = RecapOptions(without=frozenset({"prompts"}), **options)
    return render(session, file_format, options).content.decode()


def picture():
    Image.new("RGB", (30, 20), "teal").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def run(text, marks=""):
    return f'<w:r><w:rPr>{marks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style="Normal"):
    inside = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f'<w:p><w:pPr><w:pStyle w:val="{style.replace(" ", "")}"/></w:pPr>{inside}</w:p>'


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def part(root, inside):
    return f'<?xml version="1.0"?><w:{root} {_NAMESPACES}>{inside}</w:{root}>'


def word_file(*blocks, **others):
    """`others` are more parts below word/, by their names."""
    names = ("Title", "Date", "Heading 1", "Heading 2", "Quote", "List Bullet", "List Bullet 2")
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name.replace(" ", "")}">'
        f'<w:name w:val="{name}"/></w:style>'
        for name in names
    )
    parts = {
        "document.xml": part("document", f"<w:body>{''.join(blocks)}</w:body>"),
        "styles.xml": part("styles", styles),
        "_rels/document.xml.rels": (
            f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
            '<Relationship Id="picture" Type="image" Target="picture.png"/></Relationships>'
        ),
        "picture.png": picture(),
        **{f"{name}.xml": content for name, content in others.items()},
    }
    return zipped({f"word/{name}": content for name, content in parts.items()})


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()
