"""Small files as other programs save them. All are fiction."""

import pytest

from tests.importing.files import NOTES, imported, recap


@pytest.mark.parametrize("file_format", ["html", "markdown"])
def test_brackets_stay_in_a_line_that_has_emphasis(file_format):
    told = recap(imported((NOTES / "emphasis-and-brackets.txt").read_bytes()), file_format)
    assert told.replace("\\", "").count("[3](aft) and saw it![sic](twice)") == 2
