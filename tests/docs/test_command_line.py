"""The manual's page on the command line is complete, and true."""

import re
import shlex
import shutil

import click
import pytest

from journal import paths
from journal.cli import main
from tests.logs import GAMES

PAGE = (paths.DOCS / "command-line.md").read_text(encoding="utf-8")
SYNOPSES = dict(re.findall(r"^\| `journal (\w+)(.*?)` \|", PAGE, re.MULTILINE))


def options(command):
    return [each for each in command.params if isinstance(each, click.Option)]


def test_it_names_every_command_and_no_other():
    assert SYNOPSES.keys() == main.commands.keys()


@pytest.mark.parametrize("name", main.commands)
def test_a_synopsis_has_its_commands_arguments_and_options(name):
    command = main.commands[name]
    usage = command.collect_usage_pieces(click.Context(command))[1:]
    assert re.match(r"[A-Z .\[\]-]*?(?= \[?--|$)", SYNOPSES[name])[0].split() == usage
    named = re.findall(r"[ \[](--?[a-z][a-z-]*)", SYNOPSES[name])
    assert sorted(named) == sorted(option.opts[0] for option in options(command))


def test_it_names_every_spelling_and_every_choice():
    for command in (main, *main.commands.values()):
        for option in options(command):
            for word in (*option.opts, *getattr(option.type, "choices", ())):
                assert re.search(rf"[`\[]{word}[`\] ]", PAGE), word


def test_its_example_runs(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(GAMES / "among-shadows.txt", "evening.txt")
    example = PAGE.partition("## An example")[2].replace("$number", "1")
    results = [run(*shlex.split(line)) for line in re.findall(r"journal ([^)\n]+)", example)]
    assert [result.exit_code for result in results] == [0] * 4
    assert "The lights go out." in results[-1].stdout
