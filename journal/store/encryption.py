"""Encrypting and decrypting a whole data folder, file by file.

Each file is replaced whole and says itself whether it is encrypted, so the work can be taken up
again after a crash. The database and the automatic backups become SQLCipher databases. Any other
file, a damaged backup too, is encrypted as it is. The caller holds the lock on the backups.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path

from journal.core.errors import UnavailableError
from journal.store import lock
from journal.store.backup import backups, snapshots
from journal.store.connections import connect
from journal.store.failures import DamagedError, explained
from journal.store.folder import disk, layout
from journal.store.lock import Cipher


def is_unfinished(folder: Path, cipher: Cipher) -> bool:
    if lock.mark_of(folder / layout.KEYRING)[1] != cipher.check:
        return True
    is_plain = lock.mark_of(folder / layout.DATABASE)[0] not in (b"", lock.DATABASE_MARK)
    return is_plain or not all(_is_encrypted(path, cipher) for path in layout.files(folder))


def encrypt(folder: Path, cipher: Cipher) -> None:
    """Encrypt every file. One that fails does not hold up the others."""
    if lock.mark_of(folder / layout.KEYRING)[1] != cipher.check:
        disk.write_whole(folder / layout.KEYRING, bytes(cipher.keyring))
    with _converting_database(folder, cipher, to=cipher):
        failures = _for_each_file(folder, _encrypt_file, cipher)
    if failures:
        raise UnavailableError(
            f"The passphrase is set, but not all is encrypted yet. {failures[0]}"
        )


def decrypt(folder: Path, cipher: Cipher) -> None:
    """Decrypt every file. The database comes last, and stays encrypted if another file fails."""
    with _converting_database(folder, cipher, to=None):
        if failures := _for_each_file(folder, _decrypt_file, cipher):
            raise UnavailableError(f"The passphrase stays on. {failures[0]}")


@contextmanager
def _converting_database(folder: Path, cipher: Cipher, to: Cipher | None) -> Iterator[None]:
    """Keep writers out of the database during the block, and convert it if the block succeeds."""
    path = Path(os.path.realpath(folder / layout.DATABASE))
    if not path.stat().st_size:  # a new one, which is encrypted from its first page
        yield
        return
    source = lock.cipher_for(path, cipher)
    with explained(path), closing(connect(path, source)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        yield
        if to != source:
            with snapshots.copy(path, source, to, folder) as snapshot:
                if os.name != "posix":
                    holder.close()  # Windows replaces no file that is open
                disk.write_whole(path, disk.chunks(snapshot.finish(with_keyring=False)))


def _for_each_file(
    folder: Path, convert: Callable[[Path, Cipher], None], cipher: Cipher
) -> list[str]:
    """Return what went wrong. Drafts that a crash left are copies, and are deleted."""
    failures = []
    for path in list(layout.files(folder)):
        try:
            if disk.is_draft(path):
                path.unlink()
            else:
                convert(path, cipher)
        except (UnavailableError, OSError) as error:
            failures.append(
                f"{path}: {error.strerror}." if isinstance(error, OSError) else f"{error}"
            )
    return failures


def _is_encrypted(path: Path, cipher: Cipher) -> bool:
    """Tell whether a file is done. A backup is not while an earlier passphrase opens it."""
    with suppress(OSError):
        mark, check = lock.mark_of(path)
        if (mark, check) == (lock.DATABASE_MARK, cipher.check):
            return lock.keyring_of(path) in (cipher.keyring, lock.Keyring(check))
        return mark in (b"", lock.FILE_MARK, lock.DATABASE_MARK)
    return False


def _encrypt_file(path: Path, cipher: Cipher) -> None:
    if _is_encrypted(path, cipher):
        return
    if lock.keyring_of(path):
        length = path.stat().st_size - lock.KEYRING_BYTES
        disk.rewrite(path, lambda file: chain(disk.chunks(file, length), [bytes(cipher.keyring)]))
    elif not _convert_backup(path, None, cipher):
        disk.rewrite(path, cipher.encrypt)


def _decrypt_file(path: Path, cipher: Cipher) -> None:
    """Decrypt what these keys open. A file that is too damaged for that stays as it is."""
    mark = lock.mark_of(path)
    if mark == (lock.DATABASE_MARK, cipher.check):
        _convert_backup(path, cipher, None)
    elif mark == (lock.FILE_MARK, cipher.check):
        with suppress(DamagedError):
            disk.rewrite(path, cipher.decrypt)


def _convert_backup(path: Path, source: Cipher | None, target: Cipher | None) -> bool:
    """Convert a file if it is a sound automatic backup, and tell whether it was."""
    if not (backup := backups.named(path)):
        return False
    with suppress(DamagedError), snapshots.copy(path, source, target, path.parent) as snapshot:
        backup.rewrite(snapshot)
        return True
    return False
