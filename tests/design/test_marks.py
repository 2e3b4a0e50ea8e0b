"""A player's mark."""

import pytest

from journal.core import limits
from journal.core.marks import mark_of


def luminance(colour):
    parts = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    red, green, blue = (p / 12.92 if p < 0.04 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_no_two_players_share_a_mark():
    assert len({mark_of(n) for n in range(1, limits.PLAYERS + 1)}) == limits.PLAYERS


def test_a_table_of_eight_shares_neither_a_shape_nor_a_colour():
    marks = [mark_of(player) for player in range(1, 9)]
    assert len({mark.path for mark in marks}) == len({mark.colour for mark in marks}) == 8


@pytest.mark.parametrize("player", range(1, 9))
def test_a_colour_stands_out_on_its_ground(player):
    mark = mark_of(player)
    assert 1.05 / (luminance(mark.colour) + 0.05) >= 4.5
    assert (luminance(mark.colour_on_dark) + 0.05) / (luminance("#1f1e28") + 0.05) >= 4.5
