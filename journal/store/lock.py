"""The keys of a locked journal. SQLCipher encrypts its databases, and libsodium its other files.

Every key is derived from the recovery code, which is random. The passphrase only opens a box that
holds the code, so the code outlives a change of passphrase. Each encrypted file begins with a mark
and a check of its key, so that a wrong key is never taken for damage.
"""

import hashlib
import re
import secrets
import struct
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import IO, NamedTuple

from journal.core.errors import InputError, UnavailableError
from journal.store.failures import DamagedError
from journal.store.folder import layout

DATABASE_MARK, FILE_MARK, _KEYRING_MARK = b"SJLOCKED", b"SJSEALED", b"SJKEYS01"
_KEYRING = struct.Struct("8s 8s 16s 64s")
KEYRING_BYTES = _KEYRING.size
PASSES, MEMORY = 3, 64 * 2**20
"""For Argon2id: RFC 9106's choice where memory is short. Others need a new `_KEYRING_MARK`."""
_ALPHABET, _CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 24
_CHUNK = 2**20


class LockedError(UnavailableError):
    """The key to the journal, or to a backup, has not been given."""

    standing = "locked"
    """Tells a page's script to hide itself."""


class Keyring(NamedTuple):
    """What it takes to get the keys from a passphrase. It is no secret."""

    check: bytes
    salt: bytes = b""
    box: bytes = b""

    def __bytes__(self) -> bytes:
        return _KEYRING.pack(_KEYRING_MARK, *self)

    def open(self, secret: str) -> "Cipher":
        """Return the keys for a passphrase or a recovery code, or refuse a wrong one."""
        require_libraries()
        from nacl.exceptions import CryptoError
        from nacl.secret import SecretBox

        if _derived(code := plain_code(secret), b"check")[:8] == self.check:
            return Cipher(code, self)
        with suppress(CryptoError):
            return Cipher(SecretBox(_stretched(secret, self.salt)).decrypt(self.box).decode(), self)
        raise InputError("That passphrase or recovery code is wrong.", "passphrase")


@dataclass(frozen=True)
class Cipher:
    """The keys of an unlocked journal or backup."""

    code: str = field(repr=False)
    keyring: Keyring

    @classmethod
    def for_passphrase(cls, passphrase: str, code: str) -> "Cipher":
        require_libraries()
        from nacl.secret import SecretBox

        salt, code = secrets.token_bytes(16), plain_code(code)
        if len(code) != _CODE_LENGTH:
            raise InputError("That is no recovery code.")
        box = SecretBox(_stretched(passphrase, salt)).encrypt(code.encode())
        return cls(code, Keyring(_derived(code, b"check")[:8], salt, bytes(box)))

    @property
    def check(self) -> bytes:
        return self.keyring.check

    @property
    def database_key(self) -> str:
        """SQLCipher's raw key, and the salt that it writes at the start of the file."""
        return (_derived(self.code, b"database") + DATABASE_MARK + self.check).hex()

    def encrypt(self, source: IO[bytes]) -> Iterator[bytes]:
        """Yield a file's contents as libsodium's secret stream."""
        from nacl.bindings import crypto_secretstream as sodium

        state = sodium.crypto_secretstream_xchacha20poly1305_state()
        key = _derived(self.code, b"files")
        yield FILE_MARK + self.check
        yield sodium.crypto_secretstream_xchacha20poly1305_init_push(state, key)
        while True:  # A short chunk, be it empty, is the last.
            chunk = source.read(_CHUNK)
            yield sodium.crypto_secretstream_xchacha20poly1305_push(state, chunk)
            if len(chunk) < _CHUNK:
                return

    def decrypt(self, source: IO[bytes]) -> Iterator[bytes]:
        """Yield what `encrypt` was given. A file that is changed or cut short is refused."""
        from nacl.bindings import crypto_secretstream as sodium
        from nacl.exceptions import CryptoError

        state = sodium.crypto_secretstream_xchacha20poly1305_state()
        source.seek(len(FILE_MARK + self.check))
        try:
            header = source.read(sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES)
            key = _derived(self.code, b"files")
            sodium.crypto_secretstream_xchacha20poly1305_init_pull(state, header, key)
            while True:
                sealed = source.read(_CHUNK + sodium.crypto_secretstream_xchacha20poly1305_ABYTES)
                chunk, _ = sodium.crypto_secretstream_xchacha20poly1305_pull(state, sealed)
                yield chunk
                if len(chunk) < _CHUNK:
                    return
        except CryptoError:
            raise DamagedError("An encrypted file is damaged.") from None


def is_available() -> bool:
    return all(map(find_spec, ("nacl", "sqlcipher3")))


def require_libraries() -> None:
    if not is_available():
        raise UnavailableError(
            "This copy of Shadow Journal has no lock, and opens nothing that is locked. "
            "Use one on a computer, installed with Python 3.11 to 3.14."
        )


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))


def printed_code(code: str) -> str:
    return "-".join(re.findall("....", code))


def plain_code(typed: str) -> str:
    """Return a recovery code without its dashes, and with look-alike letters read as digits."""
    return re.sub("[^0-9A-Z]", "", typed.upper()).translate(str.maketrans("OIL", "011"))


def mark_of(path: Path) -> tuple[bytes, bytes]:
    """Return a file's first bytes: where it is encrypted, its mark and the check of its key."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(8), file.read(8)
    return b"", b""


def keyring_of(database: Path) -> Keyring | None:
    """Return the keyring at the end of a locked database. Without one, only the code opens it."""
    mark, check = mark_of(database)
    if mark != DATABASE_MARK:
        return None
    kept = _keyring_at_end(database)
    return kept if kept and kept.check == check else Keyring(check)


def keyring_in(folder: Path) -> Keyring | None:
    """Return the keyring of the journal in a data folder, or None if it has no passphrase."""
    kept, own = _keyring_at_end(folder / layout.KEYRING), keyring_of(folder / layout.DATABASE)
    return kept if kept and (own is None or own.check == kept.check) else own


def cipher_for(database: Path, cipher: Cipher | None) -> Cipher | None:
    """Return the cipher if a database needs it, or None for a plain one."""
    mark, check = mark_of(database)
    if mark == DATABASE_MARK and not (cipher and cipher.check == check):
        raise LockedError(f"{database} is locked with another passphrase.")
    return cipher if mark == DATABASE_MARK else None


def _keyring_at_end(path: Path) -> Keyring | None:
    with suppress(FileNotFoundError), path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - KEYRING_BYTES))
        if (end := file.read()).startswith(_KEYRING_MARK) and len(end) == KEYRING_BYTES:
            return Keyring(*_KEYRING.unpack(end)[1:])
    return None


def _derived(code: str, purpose: bytes) -> bytes:
    return hashlib.blake2b(code.encode(), digest_size=32, person=purpose).digest()


def _stretched(passphrase: str, salt: bytes) -> bytes:
    from nacl.pwhash import argon2id

    typed = unicodedata.normalize("NFC", passphrase).encode(errors="surrogatepass")
    return argon2id.kdf(32, typed, salt, PASSES, MEMORY)
