"""Modules import each other one way, and what a release offered can still be imported."""

from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import grimp
import pytest

from journal import moved

LISTING = Path(__file__).parents[1] / "fixtures/released-names.txt"
RELEASED = dict(line.split(":") for line in LISTING.read_text().splitlines())


def test_there_is_no_circle_of_imports_not_even_for_types():
    graph = grimp.build_graph("journal", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("journal.core.session") < order.index("journal.core.game")


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_module_has_all_its_names(path):
    module = import_module(path)
    assert [name for name in RELEASED[path].split() if not hasattr(module, name)] == []


@pytest.mark.parametrize(("old", "today"), moved.MODULES.items())
def test_an_old_path_gives_the_very_module_and_lies_over_none(old, today):
    assert import_module(f"journal.{old}") is import_module(f"journal.{today}")
    assert not Path(moved.__file__).parent.joinpath(*old.split(".")).with_suffix(".py").exists()


def test_a_program_written_against_the_first_release_runs(db):
    from journal.core.book import write_story
    from journal.core.story import RecapOptions
    from journal.service.writing import Write

    from journal.core.entries import HOST
    from journal.core.reflection import sheet
    from journal.core.replay import Step, replay
    from journal.notation.reader import read_log
    from journal.service import keeping, recording, sessions
    from journal.service.access import COMMAND_LINE

    session = read_log("/game mind-shadows\n/player Ana\n/player Ben", None).session
    number = sessions.store(db, COMMAND_LINE, session)
    saved = recording.add_line(Write(db, COMMAND_LINE, number), "/gift Ana to Ben: patient")
    played = replay(saved.session)
    assert isinstance(played.log[0], Step)
    assert sheet(played)
    assert write_story(saved.session, RecapOptions()).players == ("Ana", "Ben")
    assert keeping.candidates(db, COMMAND_LINE, number)[0].offer.keepsake.text == "patient"
    assert saved.session.game.keeping.kinds
    assert HOST == 0


def test_a_name_that_never_was_is_missing():
    with pytest.raises(ImportError):
        from journal.core.replay import Stride  # noqa: F401
