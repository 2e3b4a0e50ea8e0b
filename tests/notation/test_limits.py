"""At a limit a file is read, and past it refused. benchmarks/limits.py measures how fast."""

import json

import pytest

from journal.core import limits
from journal.core.entries import Narration, text_fields
from journal.core.errors import LimitError
from journal.core.session import Record
from journal.export.session_json import read_json, write_json
from journal.notation.decoding import read_text
from journal.notation.printer import write_log
from journal.notation.reader import read_log
from tests.importing.files import imported
from tests.logs import MATCH, SHIP, last_entry, session_of

pytestmark = pytest.mark.slow

GAME = "/game among-shadows\n"


def numbered(line, count):
    return "".join(line.format(n) + "\n" for n in range(count))


def as_json(**values):
    return json.dumps({"format": "shadow-journal", "version": 1, "game": "notes", **values})


def told(text):
    return as_json(entries=[{"id": 1, "entry": {"kind": "narrate", "text": text}}])


AT_AND_PAST = {
    "narration": (limits.TEXT, lambda n: read_log("x" * n)),
    "heading": (limits.TEXT, lambda n: read_log("## " + "x" * n)),
    "words": (limits.TEXT, lambda n: read_log(f"{SHIP}/say Ana: {'x' * n}")),
    "quoted words": (limits.TEXT, lambda n: read_log('/narrate text "' + r"\n" * n + '"')),
    "misread line": (limits.TEXT, lambda n: read_log("/" + "x" * (n - 1))),
    "name": (limits.NAME, lambda n: read_log("/player " + "x" * n)),
    "character": (limits.NAME, lambda n: read_log("/player Ana: " + "x" * n)),
    "room name": (limits.NAME, lambda n: read_log(f"{GAME}/room {'x' * n}")),
    "title": (limits.TITLE, lambda n: read_log("/title: " + "x" * n)),
    "players": (limits.PLAYERS, lambda n: read_log(numbered("/player P{}", n))),
    "rooms": (limits.ROOMS, lambda n: read_log(GAME + numbered("/room R{}", n - 1))),
    "entries": (limits.ENTRIES, lambda n: read_log("x\n" * n)),
    "lines": (limits.LINES, lambda n: read_log("\n" * n)),
    "line": (limits.LINE, lambda n: read_log(" " * n)),
    "set-up lines": (limits.SET_UP_LINES, lambda n: read_log(GAME * n)),
    "bytes": (limits.FILE_BYTES, lambda n: read_text(b"x" * n)),
    "JSON words": (limits.TEXT, lambda n: read_json(told("🌒" * n))),
    "JSON title": (limits.TITLE, lambda n: read_json(as_json(title="x" * n))),
}


@pytest.mark.parametrize(("limit", "read"), AT_AND_PAST.values(), ids=list(AT_AND_PAST))
def test_a_limit_is_exact(limit, read):
    read(limit)
    with pytest.raises(LimitError, match=rf"^(Line \d+: )?The limit is {limit:,} .*\.\Z"):
        read(limit + 1)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "[" * 100_000, limits.JSON_DEPTH),
        (lambda: '{"a":' * 100_000, limits.JSON_DEPTH),
        (lambda: "[" + "0," * limits.JSON_VALUES, limits.JSON_VALUES),
        (lambda: "[" + "{}," * limits.JSON_CONTAINERS, limits.JSON_CONTAINERS),
        (lambda: '["' + "x" * 1_000_000, limits.TEXT),
        (lambda: as_json(entries=[{"entry": {}}] * (limits.ENTRIES + 1)), limits.ENTRIES),
    ],
)
def test_json_past_a_limit_is_refused_before_it_is_parsed(make, limit):
    with pytest.raises(LimitError, match=f"The limit is {limit:,} "):
        read_json(make())


def test_brackets_and_quotation_marks_in_words_are_not_counted():
    words = '[{"\\' * 4000
    assert read_json(told(words)).records[0].entry.text == words


def test_a_refusal_names_its_line():
    with pytest.raises(LimitError, match=r"^Line 5: .* and this has 20,001\."):
        read_log(SHIP + "x" * 20_001)


def test_a_name_is_measured_as_it_is_kept():
    with pytest.raises(LimitError):
        read_log("/player " + "\ufb2c" * limits.NAME)
    assert "at most 200" in read_log(f"{MATCH}/event positive {'ﬃ' * 100}").warnings[0]


def test_too_many_effects_are_not_understood():
    card = "/support Ana to Ben" + " +1 joy" * limits.EFFECTS
    assert len(last_entry(MATCH, card).effects) == limits.EFFECTS
    assert "at most 12" in read_log(f"{MATCH}{card} +1 joy").warnings[0]


def test_the_longest_entries_and_the_fullest_table_are_imported_again():
    session = session_of(GAME, numbered("/player P{}" + " x" * 98, limits.PLAYERS))
    kinds, everyone = session.game.kinds, list(session.roster.players)
    words = dict.fromkeys(text_fields(kinds["challenge"]), "\0" * limits.TEXT)
    owners = dict(zip(words, everyone, strict=False))
    session.records = [
        Record(1, kinds["challenge"](invoker=1, actor=2, private=owners, **words)),
        Record(2, kinds["scene"](framer=1, room=1, present=everyone, private={"text": 1})),
        Record(3, Narration(text="/" * limits.TEXT)),
    ]
    assert session_of(write_log(session)) == session
    assert read_json(write_json(session)) == session


def test_the_longest_session_is_imported_again_as_json():
    session = session_of(MATCH)
    card = last_entry(MATCH, '/support Ana to Ben -1 fear -1 guilt +1 joy feeling "Calm": "Tea."')
    session.records = [Record(n + 1, card) for n in range(limits.ENTRIES)]
    assert read_json(write_json(session)) == session


@pytest.mark.parametrize("words", [0, 400])
def test_the_most_cards_with_the_most_effects_are_exported_and_read_back(monkeypatch, words):
    """At a hundredth of each limit. With the words, the file fits only without its layout."""
    for name in ("ENTRIES", "FILE_BYTES", "JSON_VALUES", "JSON_CONTAINERS"):
        monkeypatch.setattr(limits, name, getattr(limits, name) // 100)
    effects = "-1 sorrow " * limits.EFFECTS
    session = session_of(MATCH, f"/support Ana to Ben {effects}: {'w' * words}")
    card = session.records[-1].entry
    session.records += [Record(number, card) for number in range(3, limits.ENTRIES + 1)]
    read = imported(write_json(session), "most.json")
    assert len(card.effects) == limits.EFFECTS
    assert (len(read.records), read.records[-1].entry) == (limits.ENTRIES, card)
