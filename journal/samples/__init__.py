"""A full game of each kind, made up to show what the journal does."""

from importlib.resources import files

NAMES = ("among-shadows", "mind-shadows")


def logs() -> list[str]:
    """The samples, in the notation."""
    return [(files(__name__) / f"{name}.txt").read_text(encoding="utf-8") for name in NAMES]
