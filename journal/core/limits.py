"""How much the journal takes. docs/limits.md states the same numbers."""

from journal.core.errors import LimitError

TEXT = 20_000
NAME = 200
TITLE = 500
ENTRIES = 25_000
PLAYERS = 50
ROOMS = 500
FILE_BYTES = 25 * 1024 * 1024
JSON_DEPTH = 16


def check(amount: int, limit: int, what: str) -> None:
    """Refuse an amount over its limit. `what` completes "The limit is 200 …"."""
    if amount > limit:
        raise LimitError(f"The limit is {limit:,} {what}, and this has {amount:,}.")
