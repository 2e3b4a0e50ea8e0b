"""How much the journal takes. docs/limits.md states those that a user could meet."""

from journal.core.errors import LimitError

TEXT = 20_000
NAME = 200
TITLE = 500
EFFECTS = 12
ENTRIES = 25_000
PLAYERS = 50
ROOMS = 500
FILE_BYTES = 25 * 1024 * 1024
LINES = 200_000
SET_UP_LINES = 1_000
LINE = 600_000
"""Room for the longest entry, with every character of its words escaped."""
JSON_DEPTH = 16
JSON_VALUES = 1_000_000
JSON_CONTAINERS = 300_000
NOTE = 1_000_000
NOTE_STEPS = 150_000
"""Of the Markdown parser, whose time goes by a note's markup and not by its length."""
NOTE_DEPTH = 40
SESSIONS_IN_FILE = 500
WORD_BYTES = 60 * 1024 * 1024
WORD_MARKUP = 6 * 1024 * 1024
"""The XML of a Word file, or Rich Text without its pictures."""
PHOTOS = 100
PHOTO_BYTES = 80 * 1024 * 1024
JPEG_PIXELS = 210_000_000
PHOTO_PIXELS = 65_000_000
PHOTO_SIDE = 2_000
ZIP_BYTES = 500 * 1024 * 1024


def check(amount: int, limit: int, what: str) -> None:
    """Refuse an amount over its limit. `what` completes "The limit is 200 …"."""
    if amount > limit:
        raise LimitError(f"The limit is {limit:,} {what}, and this has {amount:,}.")


def exceeded(limit: int, what: str) -> LimitError:
    """The refusal of a reader that stops at the limit, and so never learns the whole amount."""
    return LimitError(f"The limit is {limit:,} {what}, and this has more.")
