"""Each line of the notation, and how names and words are read."""

import datetime

import pytest

from journal.core.entries import HOST_OWNER
from journal.notation.lines import read_line
from journal.notation.reader import read_log
from tests.logs import MATCH, SHIP, last_entry, session_of, state

ANA, BEN, CY = 1, 2, 3
BAY, HOLD = 2, 3
CAST = """/game among-shadows
/player Ana: Professor Ilse Varga
/player Ana Maria: Private Jones
/player Ben: Captain Teo Marsh
/player Carl
"""


def said(set_up, line):
    """What a line gives besides its kind's defaults."""
    return last_entry(set_up, line).model_dump(mode="json", exclude_defaults=True)


def effect(amount, bar):
    return {"amount": amount, "bar": bar}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/card Ben mystery: Why?", {"player": BEN, "type": "mystery", "text": "Why?"}),
        ("/bond Ana with Cy: Kin.", {"player": ANA, "other": CY, "text": "Kin."}),
        ("/room Bay from Hold passages 3", {"room": BAY, "origin": HOLD, "passages": 3}),
        ("/passage Bay to Hold", {"room": BAY, "other": HOLD}),
        ("/scene", {}),
        ("/scene Ben in Bay present Ana, Cy", {"framer": BEN, "room": BAY, "present": [ANA, CY]}),
        ("/say Cy: Hush.", {"player": CY, "text": "Hush."}),
        ('/say as "The ship" Cy: Hello.', {"player": CY, "speaker": "The ship", "text": "Hello."}),
        ("/event: Smoke.", {"text": "Smoke."}),
        ("/creature: Frost.", {"text": "Frost."}),
        ("/dream Ana", {"player": ANA}),
        ("/clue Cy for Ana,Ben", {"giver": CY, "owners": [ANA, BEN]}),
        ("/solve Cy for Ana close Bay", {"solver": CY, "owner": ANA, "close": BAY}),
        ("/fate Ben close Bay", {"player": BEN, "close": BAY}),
        ("/death Ben close Bay", {"player": BEN, "close": BAY}),
        ("/close Bay", {"room": BAY}),
        ("/detail Ana to Ben", {"invoker": ANA, "narrator": BEN}),
        ("/harder Ana to Ben offer", {"invoker": ANA, "narrator": BEN, "offer": True}),
        ("/different Ana to Ben replaces", {"invoker": ANA, "narrator": BEN, "replaces": True}),
        (
            "/challenge Ana to Ben answer yes, but skilled 2 slot 4",
            {"invoker": ANA, "actor": BEN, "slot": 4, "skilled": 2, "answer": "yes-but"},
        ),
        (
            '/challenge Ana to Ben stakes "A: b , c" question “Does she?”: She does.',
            {"invoker": ANA, "actor": BEN, "stakes": "A: b , c", "question": "Does she?"}
            | {"text": "She does."},
        ),
        ("/endgame", {}),
        ("/escape Cy answer no alive", {"player": CY, "answer": "no", "fate": "alive"}),
        ("/ending Cy slot 2 answer perhaps", {"player": CY, "slot": 2, "answer": "perhaps"}),
        ("/set Cy tokens 4", {"player": CY, "tokens": 4}),
        ("/set slot 2 tokens 4", {"slot": 2, "tokens": 4}),
        ("/leave Cy", {"player": CY}),
        ("/rule map off", {"name": "map", "value": "off"}),
        (r'/narrate text "One\nTwo \"2\" \\ \u00e9"', {"text": 'One\nTwo "2" \\ é'}),
    ],
)
def test_a_line_aboard_the_ship(line, expected):
    assert said(SHIP + "/room Bay\n/room Hold", line) == expected
    assert last_entry(SHIP, line).kind == line.split()[0].strip("/:")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "/gift Ana to Ben new: Calm",
            {"giver": ANA, "receiver": BEN, "new": True, "text": "Calm"},
        ),
        (
            "/shadow emotion fear voice Ben level 9 significance 8: Dusk",
            {"emotion": "fear", "voice": BEN, "level": 9, "significance": 8, "text": "Dusk"},
        ),
        ("/field 2 +2 guilt", {"number": 2, "effects": [effect(2, "guilt")]}),
        ("/event negative anger", {"type": "negative", "emotion": "anger"}),
        ("/event gifts", {"type": "gifts"}),
        ("/attack Ben field 3", {"target": BEN, "field": 3}),
        (
            '/attack Ben devastation fear note "Ow"',
            {"target": BEN, "devastation": "fear", "note": "Ow"},
        ),
        (
            "/support Ana to shadow -3 pain new",
            {"giver": ANA, "target": "shadow", "effects": [effect(-3, "pain")], "new": True},
        ),
        (
            "/super Ana to all -2 fear, +2 inner peace",
            {
                "giver": ANA,
                "target": "all",
                "effects": [effect(-2, "fear"), effect(2, "inner peace")],
            },
        ),
        ("/count", {}),
        ("/stop", {}),
        ("/set Ben resistance 4", {"target": BEN, "bar": "resistance", "value": 4}),
        ("/set shadow level 4", {"target": "shadow", "bar": "level", "value": 4}),
        ("/roles counter Ana storyteller Ben", {"counter": ANA, "storyteller": BEN}),
        ("/trail 6 resistance 1 cards 2", {"position": 6, "resistance": 1, "cards": 2}),
        (
            "/reflect Ben step 6 prompt plan remind shared",
            {"author": BEN, "step": 6, "prompt": "plan", "remind": True},
        ),
    ],
)
def test_a_line_in_mind_shadows(line, expected):
    assert said(MATCH, line) == expected


@pytest.mark.parametrize(
    "text", ["At 10:30: “run”  — NOW", '"Half a quote', r"C:\new", "to Ben private", "/count"]
)
def test_the_text_runs_to_the_end_of_the_line_as_typed(text):
    assert last_entry(SHIP, f"/say Ana: {text}").text == text


@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("ANA", "Ana"),
        ("ana  maria", "Ana Maria"),
        ("Ana M", "Ana Maria"),
        ("B", "Ben"),
        ("Captain Teo Marsh", "Ben"),
        ("prof", "Ana"),
        ("Varga", "Ana"),
        ("Private Jones", "Ana Maria"),
    ],
)
def test_a_player_is_named_by_name_character_or_beginning(name, player):
    session = session_of(CAST, f"/say {name}: Here.")
    assert session.roster.name(session.records[0].entry.player) == player


@pytest.mark.parametrize(("name", "could_be"), [("An", "Ana or Ana Maria"), ("Ca", "Ben or Carl")])
def test_an_ambiguous_beginning_is_not_guessed(name, could_be):
    assert f"could be {could_be}" in read_log(f"{CAST}/dream {name}").warnings[0]


@pytest.mark.parametrize("name", ["Deck 2: Aft", "Hold, Lower", "Road from Hell", "a , b"])
def test_a_name_with_a_colon_comma_or_keyword_goes_in_quotes(name):
    assert list(state(SHIP, f'/room "{name}" from Primary Airlock')["rooms"])[1] == name


@pytest.mark.parametrize(
    "name", ["Private Quarters", "Shared Mess", "Crew Private Mess", "Text Lab"]
)
def test_a_room_needs_no_quotes_for_a_capitalised_mark(name):
    assert list(state(SHIP, f"/scene in {name}")["rooms"])[1] == name


def test_a_room_is_spelled_as_first_mentioned():
    rooms = state(SHIP, "/scene in cargo Bay", "/close CARGO BAY")["rooms"]
    assert rooms == {"Primary Airlock": "open", "cargo Bay": "closed"}


def test_a_player_called_shadow_goes_in_quotes():
    lines = (MATCH, "/player Shadow")
    assert last_entry(*lines, '/support Ana to "shadow" +3 joy').target == 3
    assert last_entry(*lines, "/support Ana to Shadow -3 pain").target == "shadow"


def test_set_up_lines_come_in_any_order():
    lines = (
        "/date 2026-11-14",
        "/player Cy",
        "/say Ana",
        "/game among-shadows",
        "/player Ana: Ilse",
    )
    session = session_of(*lines, "/title: Warm: a tale", "/player cy: Juno")
    assert (session.title, session.date) == ("Warm: a tale", datetime.date(2026, 11, 14))
    cast = [(player.name, player.character) for player in session.roster.players.values()]
    assert cast == [("Cy", "Juno"), ("Ana", "Ilse")]


def test_renaming_keeps_what_was_played():
    lines = ("/fate Ana close Bay", "/rename Ana: Anna", "/rename bay: Hold", "/death Anna")
    board = state(SHIP, *lines)
    assert (board["players"]["Anna"]["tokens"], board["rooms"]["Hold"]) == (2, "closed")


def test_blank_lines_comments_and_cut_are_skipped():
    assert session_of(SHIP, "", "  // Aside.", "/cut", " \t").records == []


def test_the_quick_line_reports_a_cut_and_stores_nothing():
    line = read_line("/Cut", session_of(SHIP), HOST_OWNER)
    assert (line.is_cut, line.entry) == (True, None)


def test_each_entry_knows_its_line():
    assert read_log(SHIP + "\nDust.\n// Aside.\n/endgame").lines == {1: 6, 2: 8}


@pytest.mark.parametrize(
    ("set_up", "line", "cause"),
    [
        (SHIP, "/clew Ben for Ana: Ash.", "Did you mean /clue?"),
        (SHIP, "/usr/bin/env", "use /narrate"),
        (SHIP, "/count", "It belongs to Mind Shadows."),
        (SHIP, "/clue Benn for Ana", "No player is called “Benn”. Did you mean Ben?"),
        (SHIP, "/dream Zoltan", "Seat them with /player first."),
        (SHIP, "/clue Ben", "“Whose Mystery” is missing. The form is “/clue P for P[, P]: text”."),
        (SHIP, "/fate Ana clsoe Bay", "“clsoe Bay” does not belong after Ana. Did you mean close?"),
        (SHIP, "/fate Ana close", "is missing after close"),
        (SHIP, "/event The lights fail.", "does not belong here"),
        (SHIP, "/say Ana" + " and on" * 100, "come after a colon"),
        (SHIP, '/room "Bay', "A quotation mark is never closed."),
        (SHIP, "/room Bay passages many", "“many” is not a whole number"),
        (SHIP, "/challenge Ana to Ben slot 6", "from 1 to 5"),
        (SHIP, "/challenge Ana to Ben slot 1 slot 2", "“Slot” is given twice."),
        (SHIP, "/escape Ana answer maybe", "must be one of yes, yes-and"),
        (SHIP, '/say Ana text "One": Two', "The words are given twice"),
        (SHIP, "/set tokens 3", "Name either a player or a slot."),
        (SHIP, "/player ana", "There is already a player called"),
        (SHIP, "/rename Ana: Ben", "There is already a player called Ben."),
        (SHIP, "/game mind-shadows", "already one of A Shadow Among Shadows"),
        (SHIP, "/date 3/4/2026", "could be 2026-03-04 or 2026-04-03"),
        (SHIP + "/title: One\n", "/title: Two", "already has a title"),
        (MATCH, "/support Ana to Ben -3", "-3 needs an emotion"),
        (MATCH, "/support Ana to Ben", "“Effect” is missing."),
        (MATCH, "/event negative", "needs its emotion"),
        (MATCH, "/attack Ben", "Give one of field, destruction and devastation."),
        (MATCH, "/rule max-resistence 15", "Did you mean max-resistance?"),
        (MATCH, "/rule next-level most", "can be sum or highest"),
        (MATCH, "/rule max-level 0", "a number from 1 to 9999"),
        (MATCH, "/set Ana level 3", "Only the Shadow has a level."),
        ("", "/game among-shadow", "Did you mean among-shadows?"),
        ("", "/clue Ben for Ana", "Start the file with /game among-shadows."),
    ],
)
def test_a_line_that_is_not_understood_is_kept_whole_with_a_warning(set_up, line, cause):
    reading = read_log(f"{set_up}{line}\nThe next line.")
    (warning,) = reading.warnings
    assert warning.startswith(f"Line {len(set_up.splitlines()) + 1}: ")
    assert cause in warning
    kept = [(entry.kind, entry.text) for entry in reading.session.entries()][-2:]
    assert kept == [("narrate", line), ("narrate", "The next line.")]
    assert reading.session.roster.rooms == reading.session.game.new_roster().rooms


@pytest.mark.parametrize(
    ("typed", "meant"), [("siobhan", "Siobhán"), ("soren", "Søren"), ("zoe", "Zoe"), ("zoë", "Zoë")]
)
def test_a_name_needs_its_accents_only_to_tell_two_players_apart(typed, meant):
    players = (f"/player {name}" for name in ("Siobhán", "Søren", "Zoë", "Zoe"))
    session = session_of("/game among-shadows", *players, f"/dream {typed}")
    assert session.roster.name(session.records[-1].entry.player) == meant
