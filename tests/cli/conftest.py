"""A journal that holds one game."""

import pytest

from tests.logs import GAMES


@pytest.fixture
def ship(run):
    """The number of the stored worked game."""
    return int(run("import", GAMES / "among-shadows.txt").stdout)
