"""No reader drops a word, shows a comment, crashes or takes more than its limits."""

import random
import re
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from journal.core import limits
from journal.core.errors import JournalError, LimitError
from journal.notation.reader import read_log
from tests.importing.files import (
    PARTY,
    VAULT,
    imported,
    paragraph,
    recap,
    run,
    table,
    understood,
    word_file,
)
from tests.strategies import seeded

pytestmark = pytest.mark.slow

# Each W becomes a word of its own, and each C one that must stay private.
FIELDS = (
    "title: W",
    "date: W",
    "players: W (W), W",
    "game: W",
    "W: [W, W]",
    "W: W: W",
    "# C\nW: W # W",
)
MARKDOWN = (
    *("W", "W *W* **W**", "# W", "## W", "### Scene 9: W", "## Session 2: W", "W\n===", "---"),
    *("- W", "  - W", "1. W", "- [x] W", "> W", "> [!note] W", "> - W", "    W", "~~W~~ ==W=="),
    *("|W|W|\n|-|-|\n|W|W|W|", "|W|", "[W](W 'W')", "[[W/W#W|W]]", "![W](W.png)", "![[W]]"),
    *("[W]: W", "[W]: a/W", "[W][W]", "W[^W]", "[^W]: W", "#W #W", "W ^W", "`W`", "`iv-move:W`"),
    *("```W\nW\n```", "<W>", "<div>W", "</div>", "<table>W<tr>W<td>W", "<ul>W<li>W", "Date: W"),
    *("%% C %%", "W %% C\n\n# C %% W", "<!-- C -->", "[W](%%C%%)", "## W %%C%%"),
)
PARTYLOG = (
    *("@(W) W", "@ W -> W", "! W", "=> W [Clock:W 1/4]", "? W", "-> W", "d(W): W -> W", "tbl: W"),
    *('N(W): "W"', "PC(W): [W] W", "[N:W|W]", "W [#N:W] W", "[Thread:W|W]", "[PC:W|Player:W]"),
    *("(note: W)", "[OOC: W]", "S3 *W*", "S4 @(W)W d:W => W", "=== Session 3 ===", "[Recap] W"),
    *("\\---\nW\n---\\", "[L:W\n |W\n]", "### S5 *W* [E:W]", "```\n@(W) W %%C%%\n  W\n```"),
)
WORD = (
    *(paragraph("W", style=style) for style in ("Title", "Heading 1", "Quote", "List Bullet 2")),
    *(paragraph("W ", run("W", "<w:i/>"), run(" C", "<w:vanish/>")), table(("W", "W"), ("W",))),
    *(paragraph("@(W) W"), paragraph("[N:W|W]"), paragraph("Players: W")),
)


def with_words(text):
    numbers = count()
    return re.sub(r"\b([WC])\b", lambda found: f"{found[1].lower()}q{next(numbers)}z", text)


def check(text, readings):
    def printed(**options):
        sessions = (reading.session for reading in readings)
        return "".join(recap(s, depth="full", as_typed=True, **options) for s in sessions).lower()

    whole = printed(include_private=True)
    assert [word for word in re.findall(r"[wc]q\d+z", text) if word not in whole] == []
    assert re.findall(r"cq\d+z", printed()) == []


@seeded(200)
@given(
    st.lists(st.sampled_from(FIELDS), max_size=3),
    st.sampled_from([MARKDOWN, MARKDOWN + PARTYLOG * 2]).flatmap(
        lambda pieces: st.lists(
            st.tuples(st.sampled_from(pieces), st.sampled_from(["\n", "\n\n"])),
            min_size=1,
            max_size=10,
        )
    ),
    st.booleans(),
)
def test_markdown_and_partylog_drop_no_word_and_show_no_comment(fields, pieces, split):
    front = "\n".join(["---", *fields, "---", ""]) if fields else "W\n\n"
    text = with_words(front + "".join(map("".join, pieces)))
    check(text, understood(text, split=split).readings)


@seeded(40)
@given(st.lists(st.sampled_from(WORD), min_size=1, max_size=8))
def test_word_drops_no_word_and_shows_no_hidden_text(blocks):
    body = with_words("".join(blocks))
    check(body, understood(word_file(body), "note.docx").readings)


PLAIN = (
    *("W", "GM: W", "Player: W", "Date: W", "- 2 W", "+ 3 W", "* W", "1) W", "7) W", "> W", "#W"),
    *("2*3 W 4*5", "[3](W)", "![W](W)", "[[W]]", "W | W", "<b>W", "W &amp; W", "W\\", "~~W~~"),
    *("`W`", "==W==", "W:: W", "[W]: W/W", "// W", "@(W) W", "=> W", "[N:W|W]", "W_W", "5% W"),
)


@seeded(100)
@given(st.lists(st.lists(st.sampled_from(PLAIN), min_size=1, max_size=3).map(" ".join), min_size=1))
def test_plain_lines_are_in_the_full_record_sign_for_sign_and_in_order(pieces):
    lines = with_words("\n".join(pieces)).split("\n")
    session = imported("\n".join(lines), "")
    assert [entry.text for entry in session.entries()] == lines
    told = Markup(recap(session, "html", depth="full", as_typed=True)).striptags()
    assert re.search(".*".join(map(re.escape, lines)), told)


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 8)):
        at, start = chance.randrange(len(data)), chance.randrange(len(data))
        marks = chance.choice(b'[]()|*>#`%-:!@\\<\n "&{').to_bytes() * chance.choice((1, 2, 60))
        data[at : at + chance.randint(0, 4)] = chance.choice((marks, data[start : start + 30], b""))
    return bytes(data)


@pytest.mark.parametrize("sample", ["vault", "party", "word", "word's XML"])
def test_a_mangled_note_is_read_or_refused(sample):
    chance, body, read = random.Random(15), "".join(WORD), 0
    name = "note.docx" if "word" in sample else "note.md"
    for _ in range(80):
        if sample == "word's XML":
            tags = re.findall(r"<([\w:]+)", body)
            data = word_file(re.sub(rf"\b{chance.choice(tags)}\b", chance.choice(tags), body))
        elif sample == "word":  # anywhere in the zip file, which mostly has checksums
            data = bytearray(word_file(body))
            data[chance.randrange(4, len(data))] ^= 1 << chance.randrange(8)
        else:
            whole = {
                "vault": VAULT.encode(),
                "party": PARTY.encode(),
            }
            data = mutated(whole[sample], chance)
        try:
            readings = understood(bytes(data), name, split=True).readings
        except JournalError as refusal:
            assert "\n" not in str(refusal)  # noqa: PT017
        else:
            read += all(recap(reading.session, "html") for reading in readings)
            if sample == "word":
                assert readings[0].session == imported(word_file(body), name)
    assert read


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: ">" * 5000 + " deep", limits.NOTE_DEPTH),
        (lambda: "".join(f"{'  ' * n}- deep\n" for n in range(50)), limits.NOTE_DEPTH),
        (lambda: "<b>" * 5000, limits.NOTE_DEPTH),
        (lambda: word_file("<w:sdt><w:sdtContent>" * 3000 + "</w:sdtContent></w:sdt>" * 3000), 40),
        (lambda: word_file(paragraph("x" * limits.NOTE)), limits.NOTE),
        (lambda: word_file(big=b"\0" * limits.WORD_BYTES), limits.WORD_BYTES),
        (lambda: word_file(" " * limits.WORD_MARKUP), limits.WORD_MARKUP),
    ],
)
def test_what_is_past_a_limit_is_refused(make, limit):
    with pytest.raises(LimitError, match=f"The limit is {limit:,} "):
        understood(make())


def test_a_note_too_long_for_markdown_is_read_line_by_line():
    line = "The *outer* door is open. " * 400
    note = "# Night\n" + f"{line.strip()}\n" * 101
    read = understood(note)
    assert [*read.readings[0].session.entries()] == [*read_log(note).session.entries()]
    assert "over 1,000,000 characters, so it is taken as plain lines" in read.warnings[0]


@pytest.mark.parametrize(
    "markup",
    ["![a](" * 60, "*" * 600, ("- " * 15 + "a\n") * 3, "|a" * 20 + "\n" + "|-" * 20 + "\na" * 9],
    ids=["links", "stars", "lists", "cells"],
)
def test_so_is_one_with_too_much_markup_and_its_comments_stay_private(markup, monkeypatch):
    monkeypatch.setattr(limits, "NOTE_STEPS", 100)
    read = understood(f'Told. %% The "mole"\r\nis Ben. %% Too.\n// Also.\n\n{markup}\n<!-- Cy -->')
    entries = [*read.readings[0].session.entries()]
    assert [e.text for e in entries if e.private] == ['The "mole"', "is Ben.", "Cy"]
    told = " ".join(entry.text for entry in entries if not entry.private)
    assert told.split() == f"Told. Too. // Also. {markup}".split()
    assert "more markup than can be read" in read.warnings[0]


@pytest.mark.parametrize("value", ["[*a, *a]", "[" * 5000], ids=["aliases", "nesting"])
def test_front_matter_that_would_grow_is_read_as_words(value):
    session = imported(f"---\none: &a [x, x]\ntwo: {value}\n---\nWords.")
    assert session.records[0].entry.text.startswith("One: &a [x, x]\nTwo: ")


def test_a_paragraph_too_long_for_an_entry_is_divided_between_words():
    entries = imported("word " * limits.TEXT).entries()
    assert " ".join(entry.text for entry in entries).split() == ["word"] * limits.TEXT
