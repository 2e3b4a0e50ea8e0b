import pytest

from journal.service import photos
from tests.pictures import picture

PILE = """/game mind-shadows
/player Ana
/player Ben
/shadow voice Ana: Dusk
/pile support by Ana for Ben new: We walk it off.
/pile super
/pile event private Ben: The letter came.
/outcome won"""


@pytest.fixture
def pile(stored):
    """Entries 2 to 4 are cards, each with the picture of that seed. The last is Ben's secret."""
    by = stored(PILE)
    for entry_id in (2, 3, 4):
        photos.attach(by, entry_id, [picture(entry_id)])
    return by
