"""macOS cannot be run here. Each test imposes what its documents say that it does."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from journal.export import pango
from journal.store.folder import disk


@pytest.mark.parametrize("own", [{}, {"DYLD_FALLBACK_LIBRARY_PATH": "/mine"}])
def test_homebrews_pango_is_found_however_the_journal_was_started(monkeypatch, own):
    """cffi falls back on `ctypes.util.find_library`, which there is this search."""
    dyld = pytest.importorskip("ctypes.macholib.dyld")
    brewed = "/opt/homebrew/lib/libpango-1.0.dylib"
    monkeypatch.setattr(os, "environ", dict(own))
    monkeypatch.setattr(os.path, "isfile", brewed.__eq__)
    monkeypatch.setattr(pango, "sys", SimpleNamespace(platform="darwin"))
    with pytest.raises(ValueError, match="could not be found"):
        dyld.dyld_find("libpango-1.0.dylib")
    pango._name_the_folders()
    assert dyld.dyld_find("libpango-1.0.dylib") == brewed
    assert set(own.values()) <= set(os.environ["DYLD_FALLBACK_LIBRARY_PATH"].split(":"))


def test_the_database_asks_the_drive_to_empty_its_cache(db):
    with db.writing() as tx:
        assert tx.connection().exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.parametrize(("is_share", "flushed"), [(False, "full"), (True, "plain")])
def test_so_does_a_file_with_its_folder(tmp_path, monkeypatch, is_share, flushed):
    flushes = []

    def control(handle, command):
        if is_share:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        flushes.append(command)

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC="full", fcntl=control))
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda handle: flushes.append("plain"))
    disk.write_whole(tmp_path / "backup.db", b"whole")
    assert (flushes, (tmp_path / "backup.db").read_bytes()) == ([flushed] * 2, b"whole")
