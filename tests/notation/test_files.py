"""Files as people really save and type them, and plain notes."""

import codecs
import json
import re
import unicodedata

import pytest

from journal.core.errors import InputError
from journal.core.replay import replay
from journal.core.text import fold
from journal.games import GAMES, PLAIN_NOTES
from journal.notation.decoding import ENCODINGS, read_text
from journal.notation.reader import read_log
from tests.logs import SHIP, WORKED, session_of, state, worked_log

pytestmark = pytest.mark.slow


def decode(data, encoding=""):
    return read_text(data, encoding).text


def before_the_colon(change):
    """Retypes the kinds and arguments of a log, but not its words or the lines that give names."""
    pattern = re.compile(r"^/(?!/|player|room)[^:\n]*", re.MULTILINE)
    return lambda log: pattern.sub(lambda found: change(found[0]), log).encode()


def accented(game):
    return worked_log(game).replace("Ana", "Åsa").replace("Cargo Bay", "Café d'Été")


def phone_quotes(head):
    return re.sub(r"\b(Åsa|Ben|Café d'Été)", r"“\1”", head).replace("'", "’")


SAVED = {
    "UTF-8 with a mark": lambda log: log.encode("utf-8-sig"),
    "UTF-16 LE with a mark": lambda log: codecs.BOM_UTF16_LE + log.encode("utf-16-le"),
    "UTF-16 BE with a mark": lambda log: codecs.BOM_UTF16_BE + log.encode("utf-16-be"),
    "UTF-16 LE": lambda log: log.encode("utf-16-le"),
    "UTF-16 BE": lambda log: log.encode("utf-16-be"),
    "UTF-32": lambda log: log.encode("utf-32"),
    "Windows-1252": lambda log: log.encode("cp1252"),
    **{
        f"line ends {end!a}": lambda log, end=end: log.replace("\n", end).encode()
        for end in ("\r\n", "\r", "\r\r\n", "\u2028", "\x85", "\n\n", " \t\n", "\n\ufeff")
    },
    "no last line end": lambda log: log.rstrip().encode(),
    "an end-of-file mark": lambda log: log.encode() + b"\x1a",
    "indented": lambda log: re.sub(r"(?m)^", " \t\u00a0", log).encode(),
    "its title above": lambda log: f"{session_of(log).title.upper()}\n\n{log}".encode(),
    "its title only above": lambda log: re.sub(r"(.*\n)/title:(.*\n)", r"#\2\1", log).encode(),
    "upper case": before_the_colon(str.upper),
    "lower case": before_the_colon(str.lower),
    "title case": before_the_colon(str.title),
    "decomposed accents": before_the_colon(lambda head: unicodedata.normalize("NFD", head)),
    "no-break spaces": before_the_colon(lambda head: head.replace(" ", "\u00a0") + "\u202f"),
    "doubled spaces": before_the_colon(lambda head: head.replace(" ", " \t")),
    **{
        f"dash {dash}": before_the_colon(lambda head, dash=dash: head.replace("-", dash))
        for dash in "‑–—−"
    },
    "curled quotation marks": before_the_colon(phone_quotes),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("game", WORKED)
def test_a_worked_game_saved_another_way_is_the_same_session(game, form):
    clean, saved = accented(game), SAVED[form](accented(game))
    assert saved != clean.encode()
    assert session_of(decode(saved)) == session_of(clean)


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.lower,
        lambda log: unicodedata.normalize("NFD", log),
        lambda log: log.replace(" ", "\u00a0"),
        lambda log: log.replace("-", "–").replace("'", "’"),
    ],
)
@pytest.mark.parametrize("game", WORKED)
def test_a_game_retyped_throughout_gives_the_same_board_and_its_words_as_typed(game, retype):
    clean, retyped = session_of(accented(game)), session_of(retype(accented(game)))
    boards = [fold(json.dumps(replay(s).state(), ensure_ascii=False)) for s in (clean, retyped)]
    assert boards[0] == boards[1]
    assert [e.text for e in retyped.entries()] == [retype(e.text) for e in clean.entries()]


@pytest.mark.parametrize("game", WORKED)
def test_a_second_title_above_the_first_line_is_kept_and_starts_no_scene(game):
    log = worked_log(game)
    first, *rest = session_of("# Game night", log).entries()
    assert (first.kind, first.text) == ("narrate", "# Game night")
    assert rest == list(session_of(log).entries())
    assert state("# Game night", log) == state(log)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Корабль пуст. Где-то внизу работает насос, и никто не знает почему.", "cp1251"),
        ("Statek jest pusty. Gdzieś na dole pracuje pompa, choć załoga już śpi.", "cp1250"),
        ("船は空っぽだった。どこか下の方でポンプが動いている。", "cp932"),
        ("“The café is empty,” said Zoë. We didn’t believe her – not at first.", "cp1252"),
    ],
    ids=["Cyrillic", "Polish", "Japanese", "Western"],
)
def test_a_code_page_is_detected_and_named_with_the_way_to_change_it(text, encoding):
    read = read_text(text.encode(encoding))
    assert read.text == text
    assert re.search(f"{re.escape(read.encoding)}.*--encoding", read.warning)


@pytest.mark.parametrize("start", ["BM", "MZ", "ID3", "OTTO"])
def test_text_may_start_as_a_binary_format_does(start):
    assert decode(f"{start}: Zoë’s keys".encode()) == f"{start}: Zoë’s keys"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"PK\x03\x04", "binary"),
        (b"Words. " * 100 + b"\0", "binary"),
        (b"%PDF-1.7\n", "binary"),
        (b"SQLite format 3\0\x10\0\1\1\0@  \0\0", "binary"),
        ("Åsa på ön".encode()[:-2], "damaged: byte 10 is not utf-8"),
        ("Ana".encode("utf-16")[:-1], "damaged: byte 7 is not utf-16"),
    ],
)
def test_a_binary_or_damaged_file_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["Nothing but ASCII here.", "BMW, said Zoë. Корабль пуст."])
def test_unicode_gets_no_warning(text, encoding):
    assert read_text(text.encode(encoding))[::2] == (text, "")


@pytest.mark.parametrize("encoding", [*ENCODINGS, "Windows-1251", "Shift JIS", "latin1"])
def test_a_chosen_encoding_is_used_without_a_warning(encoding):
    text = "é ł ж λ ğ ש ش ก 船 배".encode(encoding, "ignore").decode(encoding)
    assert read_text(text.encode(encoding), encoding)[::2] == (text, "")


@pytest.mark.parametrize("encoding", ["klingon", "zip", "rot13", "undefined", "\0"])
def test_an_encoding_that_is_none_is_refused(encoding):
    with pytest.raises(InputError, match="There is no encoding"):
        decode(b"Ana", encoding)


MARKDOWN = """# The Warm Ship
We met at *eight*: Ana, Ben & Cy.

## Later
#3 airlock
* a list item
> a quote
// not a comment
| a | table |
"""
ORG = """#+TITLE: The Warm Ship
* TODO The airlock :ship:
** Later
*Bold* words
# an Org comment
"""


def told(reading):
    return [(entry.kind, entry.text) for entry in reading.session.entries()]


def test_markdown_notes_become_scenes_and_narration():
    reading = read_log(MARKDOWN)
    assert (reading.session.game, reading.warnings) == (PLAIN_NOTES, [])
    assert told(reading) == [
        ("scene", "The Warm Ship"),
        ("narrate", "We met at *eight*: Ana, Ben & Cy."),
        ("scene", "Later"),
        *(("narrate", line) for line in MARKDOWN.splitlines()[4:]),
    ]


def test_org_notes_take_org_headings():
    assert told(read_log(ORG, org=True)) == [
        ("narrate", "#+TITLE: The Warm Ship"),
        ("scene", "TODO The airlock :ship:"),
        ("scene", "Later"),
        ("narrate", "*Bold* words"),
        ("narrate", "# an Org comment"),
    ]


def test_only_a_file_without_a_game_line_takes_the_game_that_is_given():
    game = GAMES["mind-shadows"]
    assert read_log("/count", game).session.game is game
    assert read_log(SHIP, game).session.game is GAMES["among-shadows"]


def test_above_the_game_line_a_comment_is_narration_and_a_later_heading_a_scene():
    reading = read_log(f"// Above.\n# One\n{SHIP}// Below.")
    assert told(reading) == [("narrate", "// Above."), ("scene", "One")]


def test_an_empty_file_is_an_empty_session():
    assert told(read_log(decode(b""))) == []


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_code_page_chosen_for_another_file_leaves_unicode_as_it_is(saved):
    text = "“It was not my mule” — Zoë"
    assert decode(text.encode(saved), "windows-1251") == text
