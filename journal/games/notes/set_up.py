"""The set-up of any story game, which asks for players and their characters."""

from journal.core.set_up import Preparation

PREPARATION = Preparation(characters_with_players=True)
