"""Partylog and Lonelog."""

import pytest

from journal.core.replay import replay
from tests.importing.files import PARTY, imported, lines, recap, understood

HEAD = "---\nplayers: Ana (Wick), Ben (Orla)\n---\n```partylog\n"


def test_the_party_log_has_two_scenes_and_a_closed_thread():
    state = replay(imported(PARTY)).state()
    assert state["scenes"] == 2
    assert state["threads"] == {"Who rings the bell": {"closed": True, "entries": 2}}


def test_rolls_are_in_the_margin_and_notes_in_the_full_record():
    story, margin, full = (recap(imported(PARTY), depth=d) for d in ("story", "margin", "full"))
    assert ["Nerve d6=2" in each for each in (story, margin, full)] == [False, True, True]
    assert ["stopped early" in each for each in (story, margin, full)] == [False, False, True]
    assert "The Tollkeeper is, from below." in story
    assert [markup for markup in ("```", "=>", "@(", "N:", "PC(") if markup in full] == []


def test_split_it_gives_two_sessions_each_with_its_date_and_the_players():
    sessions = [reading.session for reading in understood(PARTY, split=True).readings]
    assert [(s.title, str(s.date), len(s.roster.players)) for s in sessions] == [
        ("Salt Road, Session 1", "2026-09-12", 2),
        ("Salt Road, Session 2", "2026-09-19", 2),
    ]


def test_without_its_fences_it_is_the_same_session():
    assert imported(PARTY.replace("```\n", "")) == imported(PARTY)


def test_a_notebooks_headers_are_read():
    session = imported(
        "=== Campaign Log: Salt Road ===\n[Players] Ana (Wick)\n[Tone] Damp\n\n"
        "=== Session 4 ===\n[Date] 2026-09-12\n\nS1 *The ferry*\n@(Wick) Board\n=> It tips.\n"
    )
    assert (session.title, str(session.date)) == ("Salt Road", "2026-09-12")
    kinds = [entry.kind for entry in session.entries()]
    assert kinds == ["aside", "part", "scene", "action", "narrate"]


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("@ Row", ["/action: Row"]),
        ("@(W) Row", ["/action Ana: Row"]),
        ("@(Wick+Orla) Row", ['/action as "Wick and Orla": Row']),
        ("@(Wick) Race @(Orla) home", ["/action Ana: Race Orla home"]),
        ("d(Orla): 5>=4 -> S", ["/margin: Orla: 5>=4 → S"]),
        ("? Awake? -> No", ["Awake?", "/margin: No"]),
        ("=> It tips\n   and sinks.", ["It tips and sinks."]),
        ('N(Pilot): "Hold\nOn."', ['/say as "Pilot": Hold On.']),
        ('PC(Orla): [wet] "Fine."', ['/say Ben: (wet) "Fine."']),
        ("=> We meet [N:Pilot|old]", ["We meet Pilot", "/person Pilot: old"]),
        ("=> Safe. [L:Jetty|dry]", ["Safe.", "/margin: Place: Jetty (dry)"]),
        ("[N:Pilot\n  | old\n  | kind\n]", ["/person Pilot: old, kind"]),
        ("[Goal:Cross|Abandoned]", ["/thread Cross closed: Abandoned"]),
        ("[OOC: Break | tea]", ["/aside: OOC: Break, tea"]),
        ("! Fog (note: Ben left)", ["/event: Fog", "/aside: note: Ben left"]),
        ("\\---\n! Keep out\n---\\", ["/quote: ! Keep out"]),
        ("T1-S2a *Earlier*", ['/scene title "Scene T1-2a: Earlier"']),
        ("S1 @(O)Row d:2 F => wet", ["/scene", "/action Ben: Row", "/margin: 2 F", "wet"]),
    ],
)
def test_what_each_line_becomes(log, expected):
    assert lines(f"{HEAD}{log}\n```") == expected


def test_a_character_tag_seats_its_player():
    session = imported("```lonelog\n[PC:Wick|Player:Ana]\n@(Wick) Row\n```")
    assert [*session.entries()][-1].player == session.roster.find_player("Ana")


def test_prose_is_not_taken_for_the_notation():
    assert lines("! It was cold.\n\n? Who knows.") == ["! It was cold.", "? Who knows."]
