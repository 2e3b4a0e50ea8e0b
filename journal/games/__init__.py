"""The games that the journal keeps the books for."""

from typing import Any

from journal.core.entries import text_fields
from journal.core.errors import InputError
from journal.core.game import Game
from journal.core.ruleset import Ruleset
from journal.core.text import did_you_mean, fold, listed, shorten
from journal.games import among_shadows, mind_shadows, notes

PLAIN_NOTES: Game[Any] = notes.GAME
GAMES: dict[str, Game[Any]] = {
    game.slug: game for game in (among_shadows.GAME, mind_shadows.GAME, PLAIN_NOTES)
}
WORD_FIELDS = {
    field for game in GAMES.values() for kind in game.entries for field in text_fields(kind)
}
"""The names of the fields that hold players' words, in any kind of entry."""


def stored_game(slug: str) -> Ruleset[Any]:
    """The game that a stored session names. An unknown one gets a stand-in with no entries."""
    return GAMES.get(slug) or Ruleset(
        slug=slug,
        title="An unknown game",
        entries=(),
        set_up=PLAIN_NOTES.set_up,
        play=lambda _board, _entry: (),
    )


def find_game(name: str) -> Game[Any]:
    """The game with this slug or title."""
    wanted = fold(name).replace("-", " ")
    if wanted == "plain notes":  # its title in logs of the first release
        return PLAIN_NOTES
    for game in GAMES.values():
        if wanted in (game.slug.replace("-", " "), fold(game.title)):
            return game
    fix = did_you_mean(name, GAMES) or f" There are {listed(GAMES)}."
    raise InputError(f"There is no game “{shorten(name)}”.{fix}", "game")
