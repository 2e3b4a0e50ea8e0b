"""A zip file carries a whole session with its photos."""

import zipfile

import pytest

from journal.core.merging import Typed
from journal.service import photos, sessions
from journal.service.access import HOST


def test_a_zip_imports_as_the_same_and_json_says_what_it_leaves(db, pile, run, tmp_path):
    photos.change(
        pile,
        sessions.view(db, HOST, 1).photos()[0].id,
        photos.Change(90, Typed("Ours"), use="cover"),
    )
    for file_format in ("json", "log"):
        assert "leaves 3 photos behind" in run("export", 1, "--format", file_format).stderr
    run("export", 1, "--format", "zip", "-o", file := tmp_path / "evening.zip")
    assert run("import", file).stdout == "2\n"

    def whole(number):
        session = sessions.view(db, HOST, number, history=True)
        versions = [each for record in session.records for each in (*record.history, record.entry)]
        return [
            (each.with_photos(()), [{**dict(p), "id": db.pictures[p.id]} for p in each.photos])
            for each in versions
        ]

    assert whole(2) == whole(1)
    run("export", 1, "--format", "json", "-o", bare := tmp_path / "evening.json")
    assert "3 photos" in run("import", bare).stderr
    assert sessions.view(db, HOST, 3).photos() == []


@pytest.mark.parametrize(
    ("picture_file", "cause"), [(None, "lacks packed again/photos/"), (b"<svg/>", "not a JPEG")]
)
def test_a_zip_with_a_fault_is_refused_whole(db, pile, run, tmp_path, picture_file, cause):
    run("export", 1, "--format", "zip", "-o", good := tmp_path / "good.zip")
    with zipfile.ZipFile(good) as old, zipfile.ZipFile(bad := tmp_path / "bad.zip", "w") as new:
        *kept, last = old.namelist()
        for name in kept:
            new.writestr(f"packed again/{name}", old.read(name))
        if picture_file:
            new.writestr(f"packed again/{last}", picture_file)
    refused = run("import", bad)
    assert (refused.exit_code, cause in refused.stderr, len(db.pictures)) == (1, True, 3)
