"""The command that runs the app."""

import click


@click.command()
def serve() -> None:
    """Serve the app."""


COMMANDS = (serve,)
