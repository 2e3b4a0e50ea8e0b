"""The manual hangs together, in the repository and in the app."""

import re
from textwrap import dedent
from typing import Annotated

import pytest
from markdown import markdown

from journal import paths
from journal.core.arguments import Arg, PlayerId, RoomId
from journal.core.entries import HOST_OWNER, Entry
from journal.notation.lexer import split_kind
from journal.notation.parser import parse_entry
from tests.logs import SHIP, session_of

pytestmark = pytest.mark.slow

README = paths.DOCS.parent / "README.md"
PAGES = sorted(paths.DOCS.glob("*.md"))
FOR_MAINTAINERS = ["architecture.md", "pocket.md", "testing.md"]


def html(page):
    return markdown(page.read_text(encoding="utf-8"), extensions=["tables", "fenced_code", "toc"])


def links(page):
    return re.findall(r'(?:href|src)="([^"#]*)#?([^"]*)"', html(page))


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, heading in links(page):
        target = page.parent / (file or page.name)
        assert target.is_file()
        assert not heading or f'id="{heading}"' in html(target)


@pytest.mark.parametrize(
    ("contents", "unnamed"),
    [
        (README, ["index.md"]),
        (paths.DOCS / "index.md", sorted(["index.md", *FOR_MAINTAINERS])),
    ],
    ids=["readme", "help"],
)
def test_the_contents_name_every_page_for_their_readers(contents, unnamed):
    named = {contents.parent / file for file, _ in links(contents)}
    assert [page.name for page in PAGES if page not in named] == unnamed


def test_the_app_serves_every_page_and_what_it_links_to(client):
    files = {page.name for page in PAGES} | {file for page in PAGES for file, _ in links(page)}
    assert [file for file in files if client.get(f"/help/{file}").status_code != 200] == []


def test_the_example_of_a_new_kind_reads_its_line():
    page = (paths.DOCS / "architecture.md").read_text(encoding="utf-8")
    source, line = re.search(r"```python\n(.*?)```\s+That reads `(.*?)`", page, re.DOTALL).groups()
    names = {"Annotated": Annotated, "Arg": Arg, "Entry": Entry}
    names |= {"PlayerId": PlayerId, "RoomId": RoomId, "__name__": __name__}
    exec(dedent(source), names)
    roster = session_of(SHIP).roster
    rest = parse_entry(names["Rest"], split_kind(line)[1], roster, HOST_OWNER)
    assert (roster.name(rest.player), roster.rooms[rest.room]) == ("Ana", "Galley")
    assert rest.text == "She sleeps."


def test_every_picture_is_shown():
    shown = {page.parent / file for page in (README, *PAGES) for file, _ in links(page)}
    assert [picture.name for picture in paths.DOCS.glob("images/*") if picture not in shown] == []
