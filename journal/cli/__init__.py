"""The `journal` command. Results go to standard output; hints and warnings to standard error.

Commands import what they need when they run, so that `--help` and `add` start quickly.
"""

import errno
import glob
import io
import os
import re
import sys
from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from journal import paths
from journal.core.errors import InputError, JournalError

_MODULES = ("entries", "serving", "sessions", "backups", "exporting")
"""Each has its `COMMANDS`. The slowest to load comes last."""


class _Text(click.types.StringParamType):
    """Python passes on the bytes that it cannot decode as halves of characters."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if param and re.search(r"[\ud800-\udfff]", value):
            raise InputError(
                f"{param.get_error_hint(ctx)} is not valid text: a byte of it is no character in "
                f"{sys.getfilesystemencoding()}. Check the terminal's encoding."
            )
        return value


def _matching_files(_: click.Context, __: click.Parameter, names: tuple[Any, ...]) -> Any:
    """Windows' shells leave `*.txt` to the program. No file there can have such a name."""
    if sys.platform == "win32":
        patterns = (glob.escape(str(n)).replace("[*]", "*").replace("[?]", "?") for n in names)
        matches = (sorted(glob.glob(pattern)) for pattern in patterns)  # noqa: PTH207
        found = zip(names, matches, strict=True)
        names = tuple(type(name)(each) for name, files in found for each in files or [name])
    return names


class _Commands(Mapping[str, click.Command]):
    """Loads no more of the commands' modules than it takes to find the one that is asked for."""

    def __getitem__(self, name: str) -> click.Command:
        for commands in map(_commands_in, _MODULES):
            if name in commands:
                return commands[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for module in _MODULES for name in _commands_in(module))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def _commands_in(module: str) -> dict[str, click.Command]:
    commands = import_module(f"{__name__}.{module}").COMMANDS
    for param in (param for command in commands for param in command.params):
        if param.type is click.STRING:
            param.type = _Text()
        elif param.nargs == -1 and isinstance(param.type, click.Path):
            param.callback = _matching_files
    return {command.name: command for command in commands}


class _Journal(click.Group):
    """Turns the errors that a user can cause into one line and exit status 1."""

    def main(self, *args: Any, **options: Any) -> Any:
        """The same on Windows, where Click would take a `*` or `$` in a line for a shell's."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="backslashreplace")
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except JournalError as error:
            from journal.cli.common import printable

            raise click.ClickException(printable(str(error))) from None
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EFBIG):
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries again as it exits
            raise click.ClickException(f"Cannot write the output: {error.strerror}.") from None


@click.group(
    cls=_Journal,
    invoke_without_command=True,
    commands=ChainMap({}, _Commands()),  # type: ignore[arg-type]
)
@click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The folder that holds the journal. Also JOURNAL_DATA.",
)
@click.version_option(package_name="shadow-journal")
@click.pass_context
def main(ctx: click.Context, data: Path | None) -> None:
    """A journal for A Shadow Among Shadows and Mind Shadows. With no command, serves the app."""
    ctx.obj = paths.data_folder(data)
    if ctx.invoked_subcommand is None:
        ctx.invoke(main.commands["serve"])
