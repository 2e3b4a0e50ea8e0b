"""The long run."""

import tempfile
from pathlib import Path

import click

from scripts.kills.run import run


@click.command()
@click.option("--rounds", default=50, show_default=True, help="Each is nine kills.")
@click.option("--seed", default=1, show_default=True)
def main(rounds: int, seed: int) -> None:
    """Kill a writing server, and check after each kill that the journal is whole."""
    with tempfile.TemporaryDirectory() as folder:
        for what, times in run(rounds, seed, Path(folder)).items():
            click.echo(f"{times:6} {what}")
    click.echo("Nothing was lost, doubled or half applied.")


if __name__ == "__main__":
    main()
