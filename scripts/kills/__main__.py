"""The long run."""

import tempfile
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from scripts.kills import pocket
from scripts.kills.run import run
from scripts.pocket.build import build


@click.command()
@click.option("--rounds", default=50, show_default=True, help="Each is nine kills.")
@click.option("--browser-kills", default=40, show_default=True, help="Of the phone edition.")
@click.option("--seed", default=1, show_default=True)
def main(rounds: int, browser_kills: int, seed: int) -> None:
    """Kill a writing server or browser, and check after each kill that the journal is whole."""
    with tempfile.TemporaryDirectory() as name:
        tally = run(rounds, seed, folder := Path(name))
        if browser_kills:
            build(site := folder / "site")
            with sync_playwright() as playwright:
                tally += pocket.run(browser_kills, seed, folder, playwright.chromium, site)
    for what, times in tally.items():
        click.echo(f"{times:6} {what}")
    click.echo("Nothing was lost, doubled or half applied.")


if __name__ == "__main__":
    main()
