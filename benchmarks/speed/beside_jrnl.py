"""Adding and searching in 15,000 entries, beside jrnl, a journal for the command line."""

import datetime
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import journals, servers
from benchmarks.speed.timing import Row, command, in_turn
from journal.core.session import Session
from scripts.bootstrap import TOOLS, program

JRNL = "jrnl==4.6"
ENTRIES = 15_000
ROUNDS = 15
WORD = "envelopes"
_LIBRARIES_ALONE = "import gc; gc.disable(); import click, journal.store.tables; gc.freeze()"


def add_and_search(folder: Path) -> Iterator[Row]:
    sessions = journals.evenings(ENTRIES)
    ours = journals.store(folder / "ours", sessions)
    jrnl = (_install_jrnl(), "--config-file", _same_words_for_jrnl(folder, sessions))
    journal = (Path(sys.executable).with_name("journal"), "--data", ours)
    add, least, their_add = in_turn(
        ROUNDS,
        lambda: command(*journal, "add", "1", servers.WORDS),
        lambda: command(sys.executable, "-c", _LIBRARIES_ALONE),
        lambda: command(*jrnl, servers.WORDS),
    )
    yield Row("`journal add`, whole process", add, their_add, 1)
    yield Row("A process that only loads Click and our tables", least, their_add, None)

    with servers.ours(ours) as app:
        assert b"<mark>" in app.ask("POST", "/search", text=WORD)
        assert WORD in command(*jrnl, "-contains", WORD)
        search, their_search = in_turn(
            ROUNDS,
            lambda: app.ask("POST", "/search", text=WORD),
            lambda: command(*jrnl, "-contains", WORD),
        )
    yield Row("Search in the running app", search, their_search, 0.1)


def _install_jrnl() -> str:
    """In an environment of its own: it is no dependency of the journal."""
    home = TOOLS / JRNL.replace("==", "-")
    if not Path(program(home, "jrnl")).exists():
        command(sys.executable, "-m", "venv", home)
        command(program(home, "pip"), "install", JRNL)
    return program(home, "jrnl")


def _same_words_for_jrnl(folder: Path, sessions: list[Session]) -> Path:
    """One plain file with no tags, which is its fast case. Gives its configuration."""
    entries = (
        entry.text or entry.headline(session.roster)
        for session in sessions
        for entry in session.entries()
    )
    start, file, config = datetime.datetime(2020, 1, 1), folder / "jrnl.txt", folder / "jrnl.yaml"
    with file.open("w", encoding="utf-8") as out:
        for hours, words in enumerate(entries):
            out.write(f"[{start + datetime.timedelta(hours=hours):%Y-%m-%d %H:%M}] {words}\n\n")
    config.write_text(
        f"journals: {json.dumps({'default': str(file)})}\n"
        "timeformat: '%Y-%m-%d %H:%M'\ntagsymbols: '@'\nversion: '4.6'\n"
    )
    return config
