"""The readers on damaged and senseless input: a session or a refusal, and no word dropped."""

import json
from contextlib import suppress

from hypothesis import assume, given
from hypothesis import strategies as st

from journal.core.errors import JournalError
from journal.core.replay import replay
from journal.export.session_json import read_json, write_json
from journal.games import GAMES
from journal.notation.decoding import read_text
from journal.notation.grammar import grammar
from journal.notation.printer import write_log
from journal.notation.reader import read_log
from tests.logs import MATCH, SHIP, WORKED, session_of, spelled_out, worked_log
from tests.strategies import AWKWARD_NAMES, BARS, seeded

KINDS = [kind for game in GAMES.values() for kind in game.entries]
KEYWORDS = sorted({word for kind in KINDS for word in grammar(kind).keywords})
PIECES = (*KEYWORDS, *AWKWARD_NAMES, *BARS, "Ben", "1", "9" * 30, '"', "“", ",", "\\", ":")
LINES = [line for game in WORKED for line in worked_log(game).splitlines()[6:] if line[1] != "/"]
LOGS = [worked_log(game) for game in WORKED]
FILES = [write_json(session_of(log)) for log in LOGS]

pieces = st.sampled_from(PIECES) | st.text(st.characters(categories=("L", "P", "S")), max_size=4)
made_up = st.builds(
    lambda kind, words: " ".join([f"/{kind}", *words]),
    st.sampled_from([*(kind.kind for kind in KINDS), "title", "date", "player", "game", "x"]),
    st.lists(pieces, max_size=6),
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from((*PIECES, "\ud800")),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(pieces, inner, max_size=2),
    max_leaves=3,
)


@st.composite
def spliced(draw, originals, inserts):
    """One of the originals with a few stretches replaced."""
    original = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(1, len(original)))
        original = original[:start] + draw(inserts) + original[start + draw(st.integers(0, 6)) :]
    return original


def places(value):
    """Every container in a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def assert_json_is_read_or_refused(text):
    refusal = ""
    try:
        session = read_json(text)
    except JournalError as error:
        refusal = str(error)
    else:
        replay(session).state()
        assert read_json(write_json(session)) == session
        assert read_log(write_log(session)).warnings == []
    assert "\n" not in refusal


@seeded(300)
@given(st.sampled_from([SHIP, MATCH, ""]), made_up | spliced(LINES, pieces))
def test_no_word_after_a_colon_is_dropped(set_up, line):
    assume(not line.startswith("//"))
    line = f"{line}: the last words"
    reading = read_log(set_up + line)
    session = reading.session
    if reading.warnings:
        assert session.records[-1].entry.text == line
        assert "\n" not in reading.warnings[0]
    assert "the last words" in write_log(session)
    assert spelled_out(session_of(write_log(session))) == spelled_out(session)
    replay(session).state()


@seeded(100)
@given(st.lists(st.text(max_size=30).filter(lambda line: "/" not in line), max_size=6))
def test_notes_keep_every_word(lines):
    text = "\n".join(lines)
    kept = " ".join(entry.text for entry in read_log(text).session.entries())
    assert "".join(filter(str.isalnum, kept)) == "".join(filter(str.isalnum, text))


@seeded(100)
@given(spliced([log.encode() for log in LOGS], st.binary(max_size=4)) | st.binary(max_size=40))
def test_damaged_bytes_are_read_or_refused(data):
    with suppress(JournalError):
        session = read_log(read_text(data).text).session
        assert replay(session).state()["game"] in GAMES


@seeded(100)
@given(spliced(FILES, st.sampled_from([*'{}[]",:\\0-', "", "null", "\\ud800", "1e999"])))
def test_damaged_json_is_read_or_refused(text):
    assert_json_is_read_or_refused(text)


@seeded(200)
@given(st.sampled_from(FILES), st.integers(0, 10_000), json_values, st.none() | json_values)
def test_json_with_any_value_in_any_place_is_read_or_refused(text, place, value, new_key):
    data = json.loads(text)
    everywhere = list(places(data))
    container, key = everywhere[place % len(everywhere)]
    is_new = isinstance(new_key, str) and isinstance(container, dict)
    container[new_key if is_new else key] = value
    assert_json_is_read_or_refused(json.dumps(data))
