from functools import partial

import pytest

from tests.browsers import joined
from tests.reflection.conftest import keep

__all__ = ["keep"]


@pytest.fixture
def phone(app):
    """Joins a phone to session 1."""
    return partial(joined, app)
