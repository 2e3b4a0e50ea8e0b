"""What a release offered can be called as it was: functions, routes and the commands' options."""

import inspect
import re
import sqlite3
from contextlib import closing
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from journal import moved
from journal.cli import main
from journal.core.recap.story import plain
from journal.core.replay import replay
from journal.service.access import HOST
from journal.service.privacy import pausing
from journal.store.database import connect
from tests.logs import session_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
MADE_BY_THE_JOURNAL_ALONE = {"store.deletion:Taken", "web.site:Site"}
TABLE = ("/player Ana", "/player Ben")
MATCH = (
    *("/game mind-shadows", *TABLE, "/gift Ana to Ben new: patient", "/shadow emotion fear: Exam"),
    *("/field 1 +2 guilt: Too late", "/attack Ana field 1", "/event negative pain: rain"),
    *("/support Ana to Ben -3 pain new: tea", "/support Ben to shadow -3 fear: a walk"),
)


def released(what):
    return (FIXTURES / f"released-{what}.txt").read_text().splitlines()


def takes(path, parameters):
    """A parameter is written `name`, with `*` before it if keyword-only, and `=` if optional."""
    module, name = path.split(":")
    home = import_module(f"journal.{module}")
    function = attrgetter(name)(home)
    if isinstance(function, property):  # a method under its old name
        function = function.fget(getattr(home, name.split(".")[0]))
    called = function.__init__ if inspect.isclass(function) else function
    renamed = moved.KEYWORDS if inspect.unwrap(called) is not called else {}
    now = {n: p for n, p in inspect.signature(function).parameters.items() if n != "self"}
    then = {p: new for p in parameters if (new := renamed.get(p.strip("*="), p.strip("*=")))}
    by_position = [new for p, new in then.items() if not p.startswith("*")]
    needed = {n for n, p in now.items() if p.default is p.empty and "VAR" not in p.kind.name}
    return (
        [*now][: len(by_position)] == by_position
        and now.keys() >= {*then.values()}
        and needed <= {new for p, new in then.items() if not p.endswith("=")}
    )


def test_every_released_function_takes_its_arguments_by_place_and_by_name():
    calls = (line.split() for line in released("calls"))
    assert {path for path, *rest in calls if not takes(path, rest)} == MADE_BY_THE_JOURNAL_ALONE


def test_every_released_route_is_there(app):
    adapter, examples = app.url_map.bind("localhost"), {"int": ["1"], "str": ["x"], "path": ["x"]}
    for method, rule in map(str.split, released("routes")):
        choices = re.search(r"<any\((.*?)\)>", rule)
        for choice in choices[1].split(",") if choices else [""]:
            address = re.sub(r"<(\w+).*?>", lambda m, c=choice: examples.get(m[1], [c])[0], rule)
            assert adapter.test(address, method), (method, address)


def test_every_released_option_is_there_with_its_choices():
    for name, option, *choice in map(str.split, released("options")):
        command = main if name == "journal" else main.commands[name]
        [parameter] = [each for each in command.params if option in each.opts]
        assert all(each in parameter.type.choices for each in choice)


def test_an_old_keyword_does_what_its_new_name_does():
    from journal.notation.lines import read_line
    from journal.notation.printer import write_line

    session = session_of(*MATCH)
    entry = read_line("/field 4: the worst", session, keeper=2).entry
    assert entry.private == entry.private_by_default(keeper=2) == {"text": 2}
    assert entry.next_keeper(keeper=2) == 2
    assert write_line(entry, session.roster, keeper=2) == "/field 4: the worst"


def test_the_tellers_give_a_passage_for_each_entry():
    from journal.games.among_shadows.passages import Teller as ShipTeller
    from journal.games.mind_shadows.passages import Teller

    played = replay(session_of(*MATCH))
    teller = Teller(played.session.roster)
    assert not teller.has_shadow
    told = [plain(*teller.passage(step.entry, step).lines) for step in played.steps]
    assert teller.has_shadow
    for words, passage in zip(
        ("patient", "", "", "Too late", "rain", "tea", "a walk"), told, strict=True
    ):
        assert words in passage if words else not passage
    assert teller.say("says") != teller.say("says")

    played = replay(session_of("/game among-shadows", *TABLE, "/say Ana: Go", "/dream Ben"))
    teller = ShipTeller(played.board, played.steps)
    told = [plain(*teller.passage(step.entry).lines) for step in played.steps]
    assert told == ["Ana: “Go”", "Ben dreams."]
    assert teller.say("escaped", who="Ana") == ("Ana", " gets out.")


def test_what_lost_its_job_gives_what_it_gave():
    from journal.core.phrases import quoted
    from journal.games.mind_shadows.files import written_cards
    from journal.web.keepsakes import deck

    played = replay(session_of(*MATCH))
    rows = written_cards(played.session.roster, played.steps).rows
    assert [(row.label, plain(row.line)) for row in rows] == [
        ("A super power from Ana for Ben", "patient"),
        ("Support card from Ana", "tea"),
    ]
    assert len(played.session.game.outlook(played.board).tallies) == 2
    assert [plain(quoted(text)) for text in (" Go ", '"Go"', "")] == ["“Go”", '"Go"', ""]
    assert callable(deck)


def test_the_site_tells_which_sessions_are_paused(app, db, stored):
    number = stored(*MATCH).number
    assert not app.extensions["journal"].paused
    pausing.cut(db, HOST, number)
    assert app.extensions["journal"].paused == {number}


def test_connecting_makes_a_missing_file_unless_told_not_to(tmp_path):
    with pytest.raises(sqlite3.OperationalError):
        connect(tmp_path / "new.db", create=False)
    with closing(connect(tmp_path / "new.db")):
        assert (tmp_path / "new.db").exists()
